// EXIF data is a TIFF header, which points to a list of 12-byte entries.
#include "gfx/codec/formats.h"

enum {
    HEADER_SIZE = 8,
    ENTRY_SIZE = 12,
    ORIENTATION_TAG = 0x112,
    TYPE_LONG = 4,
};

int rt_exif_orientation(const uint8_t *exif, size_t size) {
    static const char label[] = "Exif\0";
    if (size >= sizeof label && memcmp(exif, label, sizeof label) == 0) {
        exif += sizeof label;
        size -= sizeof label;
    }
    if (size < HEADER_SIZE) {
        return 1;
    }
    bool big_endian = exif[0] == 'M';
    size_t list = rt_read_integer(exif + 4, 4, big_endian);
    if (list > size - 2) {
        return 1;
    }
    size_t count = rt_read_integer(exif + list, 2, big_endian);
    for (size_t at = list + 2; count > 0 && size - at >= ENTRY_SIZE; at += ENTRY_SIZE, count--) {
        if (rt_read_integer(exif + at, 2, big_endian) == ORIENTATION_TAG) {
            int value_size = rt_read_integer(exif + at + 2, 2, big_endian) == TYPE_LONG ? 4 : 2;
            uint32_t value = rt_read_integer(exif + at + 8, value_size, big_endian);
            return value >= 1 && value <= 8 ? (int)value : 1;
        }
    }
    return 1;
}
