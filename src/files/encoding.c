#include "files/encoding.h"

#include "base/error.h"
#include "base/str.h"

#include <utf8proc.h>

#define UTF8_MARK "\xEF\xBB\xBF"
#define REPLACEMENT_CHARACTER 0xFFFD
#define DOS_END_OF_FILE '\x1A'

size_t rt_utf8_length(const char *bytes, size_t size) {
    size_t at = 0;
    while (at < size) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length =
            (unsigned char)bytes[at] < 0x80
                ? 1
                : utf8proc_iterate((const utf8proc_uint8_t *)bytes + at, (utf8proc_ssize_t)(size - at), &character);
        if (length < 0) {
            break;
        }
        at += (size_t)length;
    }
    return at;
}

bool rt_is_utf8(const char *bytes, size_t size) {
    return rt_utf8_length(bytes, size) == size;
}

static int32_t utf16_unit(const char *bytes, bool big_endian) {
    return (unsigned char)bytes[!big_endian] << 8 | (unsigned char)bytes[big_endian];
}

// `bytes` starts with the mark.
static char *from_utf16(const char *bytes, size_t *size) {
    bool big_endian = bytes[0] == '\xFE';
    char *text = rt_alloc(*size / 2 + 1, 3);
    size_t length = 0;
    for (size_t at = 2; at + 1 < *size; at += 2) {
        int32_t character = utf16_unit(bytes + at, big_endian);
        int32_t next = at + 3 < *size ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if ((character & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) { // a surrogate pair
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        character = utf8proc_codepoint_valid(character) ? character : REPLACEMENT_CHARACTER;
        length += (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)text + length);
    }
    *size = length;
    return text;
}

char *rt_to_utf8(const char *bytes, size_t *size) {
    if (*size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        return from_utf16(bytes, size);
    }
    while (*size >= 3 && memcmp(bytes, UTF8_MARK, 3) == 0) {
        bytes += 3;
        *size -= 3;
    }
    return rt_copy(bytes, *size);
}

char *rt_to_plain_text(const char *bytes, size_t *size) {
    char *text = rt_to_utf8(bytes, size);
    size_t kept = 0;
    for (size_t at = 0; at < *size; at++) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    *size = kept - (kept > 0 && text[kept - 1] == DOS_END_OF_FILE);
    text[*size] = '\0';
    return text;
}

char *rt_encoding_fault(const char *text, size_t size, int *line) {
    *line = 1;
    if (memchr(text, '\0', size < 2 ? size : 2)) {
        return rt_strdup("is not UTF-8: it starts with a zero byte, as UTF-16 with no byte-order mark does");
    }
    size_t valid = rt_utf8_length(text, size);
    if (valid == size) {
        return NULL;
    }
    for (size_t at = 0; at < valid; at++) {
        *line += text[at] == '\n';
    }
    return rt_format("is not UTF-8: the byte 0x%02X is of another encoding, and stays as it is",
                     (unsigned char)text[valid]);
}

void rt_warn_of_encoding(const char *file, const char *text, size_t size) {
    int line;
    char *fault = rt_encoding_fault(text, size, &line);
    if (fault) {
        rt_log("%s:%d: the file %s; " RT_ENCODING_FIX, file, line, fault);
    }
    free(fault);
}
