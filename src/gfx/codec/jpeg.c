// What stb_image leaves undone for a JPEG: EXIF data, and telling a file that was cut short from one that only lacks
// its end marker.
#include "gfx/codec/formats.h"

#define MOST_SCANS 500 // a small file can hold enough of them to take minutes

// The bytes that follow 0xFF in a marker.
enum {
    FIRST_SEGMENT = 0xC0,
    FIRST_RESTART = 0xD0,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    EXIF_SEGMENT = 0xE1,
};

static bool read_header(RtPictureFile *file, RtError *error) {
    int scans = 0;
    for (size_t at = 2; at + 4 <= file->size; at++) {
        const uint8_t *marker = file->bytes + at;
        if (marker[0] != 0xFF || marker[1] == 0xFF || marker[1] < FIRST_SEGMENT ||
            (marker[1] >= FIRST_RESTART && marker[1] < END_OF_IMAGE)) {
            continue;
        }
        size_t length = rt_read_integer(marker + 2, 2, true);
        if (marker[1] == END_OF_IMAGE || length > file->size - at - 2) {
            break;
        }
        if (marker[1] == EXIF_SEGMENT && !file->exif && length > 6 && memcmp(marker + 4, "Exif", 4) == 0) {
            file->exif = marker + 4;
            file->exif_size = length - 2;
        }
        scans += marker[1] == START_OF_SCAN;
        at += 1 + length;
    }
    return scans <= MOST_SCANS ? rt_stb_read_header(file, error) : rt_fail(error, "it has too many scans");
}

// The picture is whole if it comes out the same whatever follows the file.
static RtPixel *read_pixels(const RtPictureFile *file, RtError *error) {
    static const char end_marker[] = "\xff\xd9";
    static const char other_ending[] = "\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xff\xd9";
    bool lacks_marker;
    RtPixel *pixels = rt_stb_read_with_ending(file, end_marker, sizeof end_marker - 1, &lacks_marker, error);
    if (!pixels || !lacks_marker) {
        return pixels;
    }
    RtPixel *other = rt_stb_read_with_ending(file, other_ending, sizeof other_ending - 1, &lacks_marker, error);
    bool is_whole = other && memcmp(pixels, other, (size_t)file->width * (size_t)file->height * sizeof *other) == 0;
    free(other);
    if (!is_whole) {
        free(pixels);
        rt_fail(error, RT_PICTURE_CUT_SHORT);
        return NULL;
    }
    return pixels;
}

const RtPictureReader rt_jpeg_reader = {read_header, read_pixels};
