// The readers behind rt_image_decode. The size comes first, so that a file is refused before room is made for it.
#pragma once
#include "gfx/codec.h"

typedef struct RtPictureFile {
    const uint8_t *bytes;
    size_t size;
    bool ignores_gamma;
    int scale;
    RtBudget *budget;

    // What a reader makes of it.
    RtImage *image;  // as it is stored, and not premultiplied
    bool is_opaque;  // it is known to have no alpha
    int orientation; // as rt_exif_orientation gives it, or 0
    bool is_refused; // it may be sound, but there is no room for it
    RtError cause;   // of a failure
} RtPictureFile;

// Each returns false if it fails, and may leave an image even then.
bool rt_png_read(RtPictureFile *file);
bool rt_jpeg_read(RtPictureFile *file);
bool rt_bmp_read(RtPictureFile *file);
bool rt_webp_read(RtPictureFile *file);
bool rt_stb_read(RtPictureFile *file);

#define RT_PICTURE_CUT_SHORT "it ends too soon"

// Makes the file's image.
bool rt_picture_begin(RtPictureFile *file, int64_t width, int64_t height);
// Fills it from rows that run from the top down.
void rt_picture_fill(RtPictureFile *file, const void *pixels);

// EXIF's number for how the stored picture is turned and mirrored: from 1, which is upright, to 8.
int rt_exif_orientation(const uint8_t *exif, size_t size);

static inline uint32_t rt_read_integer(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    }
    return value;
}
