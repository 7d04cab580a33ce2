// What stb_image leaves undone for a PNG: checksums, gamma and EXIF data.
#include "gfx/codec/formats.h"

#include <zlib.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12, // the length and type before its data, and the checksum after
};

#define SCREEN_GAMMA 2.2
#define GAMMA_UNITS 100000

// A difference of a twentieth is not worth the shades that a correction loses.
static double exponent_for(uint32_t gamma) {
    double exponent = gamma > 0 ? GAMMA_UNITS / (gamma * SCREEN_GAMMA) : 1;
    return fabs(exponent - 1) > 0.05 ? exponent : 0;
}

static bool read_header(RtPictureFile *file, RtError *error) {
    uint32_t gamma = 0;
    bool is_srgb = false;
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_FRAME <= file->size;) {
        size_t length = rt_read_integer(file->bytes + at, 4, true);
        const uint8_t *type = file->bytes + at + 4;
        if (memcmp(type, "IEND", 4) == 0) {
            break;
        }
        if (length > file->size - at - CHUNK_FRAME) {
            return rt_fail(error, RT_PICTURE_CUT_SHORT);
        }
        bool is_critical = type[0] < 'a';
        if (is_critical && crc32(0, type, (uInt)length + 4) != rt_read_integer(type + 4 + length, 4, true)) {
            return rt_fail(error, "a checksum is wrong");
        }
        if (memcmp(type, "eXIf", 4) == 0) {
            file->exif = type + 4;
            file->exif_size = length;
        }
        gamma = memcmp(type, "gAMA", 4) == 0 && length == 4 ? rt_read_integer(type + 4, 4, true) : gamma;
        is_srgb |= memcmp(type, "sRGB", 4) == 0;
        at += CHUNK_FRAME + length;
    }
    file->exponent = is_srgb ? 0 : exponent_for(gamma);
    return rt_stb_read_header(file, error);
}

// A file whose pixels are whole may do without its last chunk.
static RtPixel *read_pixels(const RtPictureFile *file, RtError *error) {
    static const char last_chunk[] = "\0\0\0\0IEND";
    return rt_stb_read_with_ending(file, last_chunk, sizeof last_chunk - 1, &(bool){false}, error);
}

const RtPictureReader rt_png_reader = {read_header, read_pixels};
