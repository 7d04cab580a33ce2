// Tells a picture's format from its first bytes, and turns what its reader gives into an image.
#include "gfx/codec/formats.h"

typedef struct Format {
    const char *signature; // ? stands for any byte
    const char *name;
    const RtPictureReader *reader; // NULL for one that is only named
} Format;

static const Format formats[] = {
    {"\x89PNG", "PNG", &rt_png_reader},
    {"\xff\xd8\xff", "JPEG", &rt_jpeg_reader},
    {"GIF8", "GIF", &rt_gif_reader},
    {"BM", "BMP", &rt_bmp_reader},
    {"RIFF????WEBP", "WebP", &rt_webp_reader},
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

static RtPixel premultiply(RtPixel in, bool opaque) {
    in.a = opaque ? 255 : in.a;
    return in.a == 255 ? in : (RtPixel){multiply(in.r, in.a), multiply(in.g, in.a), multiply(in.b, in.a), in.a};
}

// Where the stored picture's first pixel belongs, and whether its rows are the image's columns.
typedef struct Orientation {
    bool at_right, at_bottom, transposed;
} Orientation;

// In the order of EXIF's numbers.
static const Orientation orientations[] = {
    {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1},
};

static void copy_upright(RtImage *image, const RtPictureFile *file, const RtPixel *pixels, Orientation turn,
                         bool opaque) {
    RtPixel *first = rt_image_at(image, turn.at_right ? image->width - 1 : 0, turn.at_bottom ? 0 : image->height - 1);
    ptrdiff_t across = turn.at_right ? -1 : 1;
    ptrdiff_t down = turn.at_bottom ? image->width : -image->width;
    ptrdiff_t next_pixel = turn.transposed ? down : across;
    ptrdiff_t next_row = turn.transposed ? across : down;
    for (int y = 0; y < file->height; y++) {
        for (int x = 0; x < file->width; x++) {
            first[y * next_row + x * next_pixel] = premultiply(*pixels++, opaque);
        }
    }
    image->premultiplied = true;
}

typedef struct Request {
    int scale;
    bool as_stored; // whatever the file says of its orientation and gamma
    bool opaque;
    RtBudget *budget;
} Request;

static RtImage *fail_as_broken(const Format *format, const RtError *cause, RtError *error) {
    rt_fail(error, "the %s is broken: %s", format->name, cause->message);
    return NULL;
}

static RtImage *read_image(const Format *format, RtPictureFile file, Request request, RtError *error) {
    RtError cause = {"it has no pixels"};
    if (!format->reader->read_header(&file, &cause) || file.width <= 0 || file.height <= 0) {
        return fail_as_broken(format, &cause, error);
    }
    Orientation turn = orientations[request.as_stored ? 0 : rt_exif_orientation(file.exif, file.exif_size) - 1];
    file.exponent = request.as_stored ? 0 : file.exponent;
    RtImage *image =
        rt_image_create(turn.transposed ? file.height : file.width, turn.transposed ? file.width : file.height,
                        request.scale, RT_IMAGE_RGBA, request.budget, error);
    if (!image) {
        return NULL;
    }
    RtPixel *pixels = format->reader->read_pixels(&file, &cause);
    if (!pixels) {
        rt_image_release(image);
        return fail_as_broken(format, &cause, error);
    }
    copy_upright(image, &file, pixels, turn, request.opaque);
    free(pixels);
    return image;
}

static RtImage *decode(const void *bytes, size_t size, Request request, RtError *error) {
    const Format *format = find_format(bytes, size);
    if (!format) {
        rt_fail(error, "%s", size == 0 ? "it is empty" : "it is neither a PNG nor a JPEG, GIF, BMP or WebP");
        return NULL;
    }
    if (!format->reader) {
        rt_fail(error, "it is %s, which Reticle cannot draw; export it as a PNG", format->name);
        return NULL;
    }
    return read_image(format, (RtPictureFile){bytes, size}, request, error);
}

RtImage *rt_image_decode(const void *bytes, size_t size, int scale, RtBudget *budget, RtError *error) {
    return decode(bytes, size, (Request){scale, .budget = budget}, error);
}

RtImage *rt_image_decode_texture(const void *bytes, size_t size, bool opaque, RtBudget *budget, RtError *error) {
    return decode(bytes, size, (Request){1, .as_stored = true, .opaque = opaque, .budget = budget}, error);
}
