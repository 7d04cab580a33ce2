#include "project/plist_size.h"

#include <stdint.h>

#define TRAILER_SIZE 32
#define NODE_BYTES 64

// The high half of an object's first byte. The low half is its length, or LONG_LENGTH if an integer object gives that.
enum {
    DATA = 0x4,
    WIDE_STRING = 0x6,
    ARRAY = 0xA,
    DICTIONARY = 0xD,
    LONG_LENGTH = 0xF,
};

typedef struct Reader {
    const unsigned char *bytes;
    size_t size;
    uint64_t offset_width, reference_width, offsets;
    uint64_t room;
} Reader;

// Big-endian. What lies outside the file reads as zero, and libplist will refuse it.
static uint64_t read_number(const Reader *reader, uint64_t at, uint64_t width) {
    uint64_t number = 0;
    for (uint64_t i = 0; i < width; i++) {
        number = number << 8 | (at + i < reader->size ? reader->bytes[at + i] : 0);
    }
    return number;
}

static bool object_fits(Reader *reader, uint64_t object, int levels_left) {
    uint64_t at = read_number(reader, reader->offsets + object * reader->offset_width, reader->offset_width);
    uint64_t marker = read_number(reader, at++, 1);
    uint64_t type = marker >> 4;
    bool is_container = type >= ARRAY && type <= DICTIONARY;
    uint64_t length = is_container || (type >= DATA && type <= WIDE_STRING) ? marker & 0xF : 0;
    if (length == LONG_LENGTH) {
        uint64_t width = 1U << (read_number(reader, at, 1) & 0xF);
        length = width <= sizeof length ? read_number(reader, at + 1, width) : UINT64_MAX;
        at += 1 + width;
    }
    if (levels_left < 0 || reader->room < NODE_BYTES || length > reader->room - NODE_BYTES) {
        return false;
    }
    reader->room -= NODE_BYTES + length;
    uint64_t references = !is_container ? 0 : type == DICTIONARY ? 2 * length : length;
    for (uint64_t i = 0; i < references; i++) {
        if (!object_fits(reader, read_number(reader, at + i * reader->reference_width, reader->reference_width),
                         levels_left - 1)) {
            return false;
        }
    }
    return true;
}

bool rt_binary_plist_fits(const char *bytes, size_t size, size_t most_bytes, int deepest) {
    Reader reader = {.bytes = (const unsigned char *)bytes, .size = size, .room = most_bytes};
    uint64_t trailer = size - TRAILER_SIZE;
    reader.offset_width = read_number(&reader, trailer + 6, 1);
    reader.reference_width = read_number(&reader, trailer + 7, 1);
    reader.offsets = read_number(&reader, trailer + 24, 8);
    return size >= TRAILER_SIZE && reader.offset_width <= 8 && reader.reference_width <= 8 &&
           object_fits(&reader, read_number(&reader, trailer + 16, 8), deepest);
}
