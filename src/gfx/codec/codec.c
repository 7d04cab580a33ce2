// Tells a picture's format from its first bytes, and turns what its reader gives into an image.
#include "gfx/codec/formats.h"

typedef struct Format {
    const char *signature; // ? stands for any byte
    const char *name;
    bool (*read)(RtPictureFile *file); // NULL for one that is only named
} Format;

static const Format formats[] = {
    {"\x89PNG", "PNG", rt_png_read},
    {"\xff\xd8\xff", "JPEG", rt_jpeg_read},
    {"GIF8", "GIF", rt_stb_read},
    {"BM", "BMP", rt_bmp_read},
    {"RIFF????WEBP", "WebP", rt_webp_read},
    {"%PDF", "a PDF"},
    {"II*", "a TIFF"},
    {"MM?*", "a TIFF"},
    {"????ftypavi", "an AVIF picture"},
    {"????ftyphe", "a HEIC picture"},
    {"????ftypmif1", "a HEIF picture"},
};

static const Format *find_format(const char *bytes, size_t size) {
    for (const Format *format = formats; format < formats + RT_COUNT(formats); format++) {
        const char *signature = format->signature;
        size_t i = 0;
        while (signature[i] && i < size && (signature[i] == '?' || signature[i] == bytes[i])) {
            i++;
        }
        if (!signature[i]) {
            return format;
        }
    }
    return NULL;
}

static uint8_t multiply(uint8_t channel, uint8_t alpha) {
    return (uint8_t)((channel * alpha + 127) / 255);
}

static void premultiply(RtImage *image, bool makes_opaque) {
    RtPixel *end = image->pixels + (size_t)image->width * (size_t)image->height;
    for (RtPixel *pixel = image->pixels; pixel < end; pixel++) {
        RtPixel in = *pixel;
        if (in.a != 255) {
            *pixel = makes_opaque ? (RtPixel){in.r, in.g, in.b, 255}
                                  : (RtPixel){multiply(in.r, in.a), multiply(in.g, in.a), multiply(in.b, in.a), in.a};
        }
    }
}

// Where the stored picture's first pixel belongs, and whether its rows are the image's columns.
typedef struct Orientation {
    bool at_right, at_bottom, transposed;
} Orientation;

// In the order of EXIF's numbers.
static const Orientation orientations[] = {
    {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1},
};

// Takes the place of `stored`, which it releases.
static RtImage *turn_upright(RtImage *stored, Orientation turn, RtError *error) {
    RtImage *image = rt_image_create(turn.transposed ? stored->height : stored->width,
                                     turn.transposed ? stored->width : stored->height, stored->scale, stored->format,
                                     stored->budget, error);
    if (image) {
        RtPixel *first =
            rt_image_at(image, turn.at_right ? image->width - 1 : 0, turn.at_bottom ? 0 : image->height - 1);
        ptrdiff_t across = turn.at_right ? -1 : 1;
        ptrdiff_t down = turn.at_bottom ? image->width : -image->width;
        ptrdiff_t next_pixel = turn.transposed ? down : across;
        ptrdiff_t next_row = turn.transposed ? across : down;
        for (int y = 0; y < stored->height; y++) {
            const RtPixel *row = rt_image_at(stored, 0, stored->height - 1 - y);
            for (int x = 0; x < stored->width; x++) {
                first[y * next_row + x * next_pixel] = row[x];
            }
        }
        image->premultiplied = stored->premultiplied;
    }
    rt_image_release(stored);
    return image;
}

bool rt_picture_begin(RtPictureFile *file, int64_t width, int64_t height) {
    if (width <= 0 || height <= 0) {
        return rt_fail(&file->cause, "it has no pixels");
    }
    file->image = rt_image_create(rt_to_int((double)width), rt_to_int((double)height), file->scale, RT_IMAGE_RGBA,
                                  file->budget, &file->cause);
    file->is_refused = !file->image;
    return file->image != NULL;
}

void rt_picture_fill(RtPictureFile *file, const void *pixels) {
    RtImage *image = file->image;
    memcpy(image->pixels, pixels, (size_t)image->width * (size_t)image->height * sizeof(RtPixel));
    rt_flip_rows(image->pixels, image->width, image->height);
}

// Leaves the image as it is stored, but premultiplied.
static bool decode(RtPictureFile *file, bool makes_opaque, RtError *error) {
    const Format *format = find_format((const char *)file->bytes, file->size);
    if (!format) {
        return rt_fail(error, "%s",
                       file->size == 0 ? "it is empty" : "it is neither a PNG nor a JPEG, GIF, BMP or WebP");
    }
    if (!format->read) {
        return rt_fail(error, "it is %s, which Reticle cannot draw; export it as a PNG", format->name);
    }
    if (!format->read(file)) {
        rt_image_release(file->image);
        return file->is_refused ? rt_fail(error, "%s", file->cause.message)
                                : rt_fail(error, "the %s is broken: %s", format->name, file->cause.message);
    }
    if (!file->is_opaque) {
        premultiply(file->image, makes_opaque);
    }
    file->image->premultiplied = true;
    return true;
}

RtImage *rt_image_decode(const void *bytes, size_t size, int scale, RtBudget *budget, RtError *error) {
    RtPictureFile file = {bytes, size, .scale = scale, .budget = budget};
    if (!decode(&file, false, error)) {
        return NULL;
    }
    return file.orientation > 1 ? turn_upright(file.image, orientations[file.orientation - 1], error) : file.image;
}

RtImage *rt_image_decode_texture(const void *bytes, size_t size, bool opaque, RtBudget *budget, RtError *error) {
    RtPictureFile file = {bytes, size, .ignores_gamma = true, .scale = 1, .budget = budget};
    return decode(&file, opaque, error) ? file.image : NULL;
}
