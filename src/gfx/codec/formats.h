// The readers behind rt_image_decode. The size comes first, so that a file is refused before room is made for it.
#pragma once
#include "gfx/codec.h"

typedef struct RtPictureFile {
    const uint8_t *bytes;
    size_t size;
    int width, height; // as stored
    const uint8_t *exif;
    size_t exif_size;
    double exponent; // that brings its colours to the screen's gamma; 0 if they have it
} RtPictureFile;

typedef struct RtPictureReader {
    // Fills in the rest of `file` from its bytes.
    bool (*read_header)(RtPictureFile *file, RtError *error);
    // Pixels for the caller to free, in rows from the top down, not premultiplied.
    RtPixel *(*read_pixels)(const RtPictureFile *file, RtError *error);
} RtPictureReader;

extern const RtPictureReader rt_png_reader, rt_jpeg_reader, rt_gif_reader, rt_bmp_reader, rt_webp_reader;

#define RT_PICTURE_CUT_SHORT "it ends too soon"

// stb.c: a reader for whatever stb_image knows.
bool rt_stb_read_header(RtPictureFile *file, RtError *error);
RtPixel *rt_stb_read_pixels(const RtPictureFile *file, RtError *error);
// Reads as if `ending` followed the file, and tells whether it came to that.
RtPixel *rt_stb_read_with_ending(const RtPictureFile *file, const char *ending, size_t ending_size, bool *used_ending,
                                 RtError *error);

// EXIF's number for how the stored picture is turned and mirrored: from 1, which is upright, to 8.
int rt_exif_orientation(const uint8_t *exif, size_t size);

static inline uint32_t rt_read_integer(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    }
    return value;
}
