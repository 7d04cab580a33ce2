#include "files/encoding.h"

#include "base/str.h"

#include <iconv.h>
#include <utf8proc.h>

#define UTF8_MARK "\xEF\xBB\xBF"
#define DOS_END_OF_FILE '\x1A'

static size_t valid_length(const char *bytes, size_t size) {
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
    return valid_length(bytes, size) == size;
}

// What cannot be converted ends in a question mark.
static void append_converted(RtBuffer *text, iconv_t converter, const char *bytes, size_t size) {
    size_t room = 3 * size;
    rt_array_reserve(text, text->count + room + 1);
    char *in = (char *)bytes;
    char *out = text->items + text->count;
    bool whole = converter != (iconv_t)-1 && iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    text->count = (size_t)(out - text->items);
    rt_buffer_append(text, "?", !whole);
}

static void append_mixed(RtBuffer *text, iconv_t converter, const char *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) {
        size_t valid = valid_length(bytes + at, size - at);
        rt_buffer_append(text, bytes + at, valid);
        at += valid;
        if (at < size) {
            append_converted(text, converter, bytes + at, 1);
        }
    }
}

char *rt_to_utf8(const char *bytes, size_t *size) {
    while (*size >= 3 && memcmp(bytes, UTF8_MARK, 3) == 0) {
        bytes += 3;
        *size -= 3;
    }
    if (rt_is_utf8(bytes, *size)) {
        return rt_copy(bytes, *size);
    }
    RtBuffer text = {0};
    bool wide = *size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    iconv_t converter = iconv_open("UTF-8", wide ? "UTF-16" : "WINDOWS-1252");
    (wide ? append_converted : append_mixed)(&text, converter, bytes, *size);
    if (converter != (iconv_t)-1) {
        iconv_close(converter);
    }
    *size = text.count;
    return text.items;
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
