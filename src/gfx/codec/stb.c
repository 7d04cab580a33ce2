// GIF and BMP, through stb_image. It reads zeros past the end of a file, so its input comes from here.
#include "gfx/codec/formats.h"

#define STBI_MALLOC(size) calloc(1, size) // a palette may have fewer colours than a file uses
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

typedef struct Input {
    const RtPictureFile *file;
    size_t position;
    bool ran_out;
} Input;

static int is_at_end(void *context) {
    const Input *input = context;
    return input->position >= input->file->size;
}

static int read_input(void *context, char *into, int wanted) {
    Input *input = context;
    size_t count = is_at_end(input) ? 0 : input->file->size - input->position;
    count = count < (size_t)wanted ? count : (size_t)wanted;
    if (count > 0) {
        memcpy(into, input->file->bytes + input->position, count);
    }
    input->position += count;
    input->ran_out |= count == 0 && wanted > 0;
    return (int)count;
}

static void skip_input(void *context, int count) {
    Input *input = context;
    input->position += is_at_end(input) ? 0 : (size_t)count;
}

static const stbi_io_callbacks callbacks = {read_input, skip_input, is_at_end};

bool rt_stb_read(RtPictureFile *file) {
    Input input = {file};
    int width = 0;
    int height = 0;
    if (!stbi_info_from_callbacks(&callbacks, &input, &width, &height, NULL)) {
        return rt_fail(&file->cause, "%s",
                       input.ran_out ? RT_PICTURE_CUT_SHORT : "its header is damaged or of a rare kind");
    }
    if (!rt_picture_begin(file, width, llabs(height))) { // a BMP's is negative if its rows run from the top down
        return false;
    }
    input = (Input){file};
    void *pixels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, NULL, 4);
    bool is_whole = pixels && !input.ran_out && width == file->image->width && height == file->image->height;
    if (is_whole) {
        rt_picture_fill(file, pixels);
    }
    free(pixels);
    return is_whole ||
           rt_fail(&file->cause, "%s", input.ran_out ? RT_PICTURE_CUT_SHORT : "its pixels cannot be decoded");
}
