// Writes PNG files.
#include "gfx/codec.h"

#include <png.h>

static uint8_t divide(uint8_t channel, uint8_t alpha) {
    return (uint8_t)(alpha ? rt_min((channel * 255 + alpha / 2) / alpha, 255) : 0);
}

static void unpremultiply(RtPixel *out, const RtImage *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        RtPixel in = image->pixels[i];
        out[i] = in.a == 255 ? in : (RtPixel){divide(in.r, in.a), divide(in.g, in.a), divide(in.b, in.a), in.a};
    }
}

bool rt_image_encode(const RtImage *image, RtBuffer *png, RtError *error) {
    if (rt_pixel_rect_is_empty(rt_image_bounds(image))) {
        return rt_fail(error, "a PNG cannot be %d by %d pixels", image->width, image->height);
    }
    RtPixel *straight = NULL;
    if (image->premultiplied) {
        straight = rt_alloc((size_t)image->width * (size_t)image->height, sizeof *straight);
        unpremultiply(straight, image);
    }
    png_image file = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)image->width,
        .height = (png_uint_32)image->height,
        .format = PNG_FORMAT_RGBA,
    };
    png_int_32 stride = -4 * image->width; // negative, as rows run from the bottom up
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(file);
    rt_array_reserve(png, png->count + size + 1);
    bool written = png_image_write_to_memory(&file, png->items + png->count, &size, false,
                                             straight ? straight : image->pixels, stride, NULL);
    free(straight);
    png->count += written ? size : 0;
    png->items[png->count] = '\0';
    return written || rt_fail(error, "cannot make a PNG: %s", file.message);
}
