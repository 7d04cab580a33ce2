// Images: pixels in main memory, and a note of which side, this or the renderer's, has the newer ones.
#pragma once
#include "base/memory.h"
#include "scene/geometry.h"
#include "scene/resource.h"

#define RT_LARGEST_IMAGE 16384 // pixels a side

// What the renderer stores. The values are Codea's.
typedef enum RtImageFormat {
    RT_IMAGE_RGBA = 6408,
    RT_IMAGE_RGB = 6407,
    RT_IMAGE_R8 = 33321,
    RT_IMAGE_R16F = 33325,
    RT_IMAGE_RGB16F = 34843,
    RT_IMAGE_RGBA16F = 34842,
} RtImageFormat;

static inline bool rt_image_format_is_float(RtImageFormat format) {
    return format == RT_IMAGE_R16F || format == RT_IMAGE_RGB16F || format == RT_IMAGE_RGBA16F;
}

static inline int rt_image_format_channels(RtImageFormat format) {
    if (format == RT_IMAGE_R8 || format == RT_IMAGE_R16F) {
        return 1;
    }
    return format == RT_IMAGE_RGB || format == RT_IMAGE_RGB16F ? 3 : 4;
}

typedef struct RtPixel {
    uint8_t r, g, b, a;
} RtPixel;

// The latest draw of an image in one of a scene's two frame records.
typedef struct RtImageUse {
    uint64_t serial; // of that record, when it was made
    uint32_t draw;   // one more than its index; 0 for none
    bool is_sampled; // by a shader that the record keeps
} RtImageUse;

typedef struct RtImage {
    RtResource resource;
    int width, height; // pixels; may be 0
    int scale;         // pixels per point
    RtImageFormat format;
    bool premultiplied; // picks the kind of blending; says nothing certain of the pixels
    bool drawn_into;    // the renderer's pixels are the newer: call rt_image_fetch (gfx/canvas.h) before using these
    bool starts_blank;  // every pixel is known to be zero while the version is 0
    RtPixelRect edited; // the part that the renderer has yet to be given
    RtPixel *pixels;    // whatever the format; rows from the bottom up
    RtImageUse uses[2];
    uint64_t opaque_at, see_through_at; // one more than the version at which it was found to be so
    RtBudget *budget;
} RtImage;

// A transparent black image with one reference. Fails past RT_LARGEST_IMAGE or the budget.
RtImage *rt_image_create(int width, int height, int scale, RtImageFormat format, RtBudget *budget, RtError *error);

// A new image holding `area`, which must lie inside `image`.
RtImage *rt_image_copy(const RtImage *image, RtPixelRect area, RtError *error);

// A new image in which each pixel is the mean of a block of `factor` pixels a side.
RtImage *rt_image_shrink(const RtImage *image, int factor, RtError *error);

// Gives `image` the size and pixels of `source`, and releases `source`, to which there must be no other reference.
void rt_image_replace(RtImage *image, RtImage *source);

// The pixels must be current. It looks at them once for each version.
bool rt_image_is_opaque(RtImage *image);

// Turns packed rows of pixels upside down.
void rt_flip_rows(RtPixel *pixels, int width, int height);

// Both accept NULL.
static inline RtImage *rt_image_retain(RtImage *image) {
    return (RtImage *)rt_retain((RtResource *)image);
}

static inline void rt_image_release(RtImage *image) {
    rt_release((RtResource *)image);
}

static inline RtPixelRect rt_image_bounds(const RtImage *image) {
    return (RtPixelRect){0, 0, image->width, image->height};
}

// From 0, 0 at the bottom left.
static inline RtPixel *rt_image_at(const RtImage *image, int x, int y) {
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

// Call after writing to `area` of the pixels.
static inline void rt_image_mark_edited(RtImage *image, RtPixelRect area) {
    image->edited = rt_pixel_rect_join(image->edited, area);
    image->resource.version++;
}

// Sets every pixel of `area`, which must lie inside the image, and marks it.
static inline void rt_image_fill(RtImage *image, RtPixelRect area, RtPixel pixel) {
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            *rt_image_at(image, x, y) = pixel;
        }
    }
    rt_image_mark_edited(image, area);
}

// Codea's rule: texture coordinates wrap round when both sides are powers of two, and otherwise stop at the edge.
static inline bool rt_image_repeats(const RtImage *image) {
    return (image->width & (image->width - 1)) == 0 && (image->height & (image->height - 1)) == 0;
}
