// stb_image decodes PNG, JPEG, GIF and BMP. Left to itself it reads zeros past the end of a file, and unpacks as much
// as a file holds whatever its stated size, so it gets its input and its memory from here.
#include "gfx/codec/formats.h"

#include <limits.h>

// stb_image passes its allocator no context.
static _Thread_local size_t largest_block;

#define STBI_MALLOC(size) ((size_t)(size) <= largest_block ? calloc(1, size) : NULL)
#define STBI_REALLOC(block, size) ((size_t)(size) <= largest_block ? realloc(block, size) : NULL)
#define STBI_FREE free
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

typedef struct Input {
    const RtPictureFile *file;
    const char *ending;
    size_t ending_size, position;
    bool ran_out;
} Input;

static int read_input(void *context, char *into, int wanted) {
    Input *input = context;
    bool in_file = input->position < input->file->size;
    const char *source = in_file ? (const char *)input->file->bytes : input->ending;
    size_t size = in_file ? input->file->size : input->ending_size;
    size_t offset = in_file ? input->position : input->position - input->file->size;
    size_t count = offset < size ? size - offset : 0;
    count = count < (size_t)wanted ? count : (size_t)wanted;
    if (count > 0) {
        memcpy(into, source + offset, count);
    }
    input->position += count;
    input->ran_out |= !in_file && wanted > 0;
    return (int)count;
}

static int is_at_end(void *context) {
    const Input *input = context;
    return input->position >= input->file->size + input->ending_size;
}

static void skip_input(void *context, int count) {
    Input *input = context;
    input->position += is_at_end(input) ? 0 : (size_t)count;
}

static const stbi_io_callbacks callbacks = {read_input, skip_input, is_at_end};

// The most that a decoder holds in one block is 16-bit RGBA, in a buffer that grows by doubling.
static void allow_memory_for(const RtPictureFile *file) {
    double pixels = ((double)file->width + 32) * ((double)file->height + 32);
    largest_block = (size_t)fmin(20 * pixels + 2 * (double)file->size + (1 << 20), INT_MAX);
}

bool rt_stb_read_header(RtPictureFile *file, RtError *error) {
    allow_memory_for(file);
    Input input = {file};
    if (!stbi_info_from_callbacks(&callbacks, &input, &file->width, &file->height, NULL)) {
        return rt_fail(error, "%s",
                       input.ran_out ? RT_PICTURE_CUT_SHORT : "its header is damaged, too large or of a rare kind");
    }
    return true;
}

// In place. Gamma comes before rounding, which would otherwise cost the dark colours most of their shades.
static uint8_t *round_to_bytes(uint16_t *channels, size_t count, double exponent) {
    uint8_t *corrected = exponent > 0 ? rt_alloc(UINT16_MAX + 1, 1) : NULL; // filled as needed; 0 until then
    uint8_t *bytes = (uint8_t *)channels;
    for (size_t i = 0; channels && i < count; i++) {
        uint16_t value = channels[i];
        bool needs_gamma = corrected && i % 4 < 3;
        if (needs_gamma && corrected[value] == 0) {
            corrected[value] = (uint8_t)lround(255 * pow((double)value / UINT16_MAX, exponent));
        }
        bytes[i] = needs_gamma ? corrected[value] : (uint8_t)((value + 128) / 257);
    }
    free(corrected);
    return bytes;
}

RtPixel *rt_stb_read_with_ending(const RtPictureFile *file, const char *ending, size_t ending_size, bool *used_ending,
                                 RtError *error) {
    allow_memory_for(file);
    Input input = {file, ending, ending_size};
    int width = 0;
    int height = 0;
    void *pixels;
    if (file->exponent > 0 || stbi_is_16_bit_from_callbacks(&callbacks, &(Input){file})) {
        pixels = stbi_load_16_from_callbacks(&callbacks, &input, &width, &height, NULL, 4);
        pixels = round_to_bytes(pixels, (size_t)width * (size_t)height * 4, file->exponent);
    } else {
        pixels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, NULL, 4);
    }
    *used_ending = input.ran_out;
    if (pixels && width == file->width && height == file->height) {
        return pixels;
    }
    free(pixels);
    rt_fail(error, "%s", input.ran_out ? RT_PICTURE_CUT_SHORT : "its pixels cannot be decoded");
    return NULL;
}

RtPixel *rt_stb_read_pixels(const RtPictureFile *file, RtError *error) {
    bool ran_out;
    RtPixel *pixels = rt_stb_read_with_ending(file, NULL, 0, &ran_out, error);
    if (ran_out) {
        free(pixels);
        rt_fail(error, RT_PICTURE_CUT_SHORT);
        return NULL;
    }
    return pixels;
}

const RtPictureReader rt_gif_reader = {rt_stb_read_header, rt_stb_read_pixels};
