#include "base/escape.h"

#include <string.h>

#define ESCAPE 0x1b
#define DELETE 0x7f

// The length of the colour code that starts the text, or 0.
static size_t colour_length(const unsigned char *text, size_t size) {
    if (size < 3 || text[0] != ESCAPE || text[1] != '[') {
        return 0;
    }
    size_t end = 2;
    while (end < size && text[end] >= '0' && text[end] <= ';') {
        end++;
    }
    return end < size && text[end] == 'm' ? end + 1 : 0;
}

// The length of the well-formed UTF-8 sequence of two bytes or more that starts the text, or 0.
static size_t sequence_length(const unsigned char *text, size_t size) {
    unsigned lead = text[0];
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (lead < 0xc2 || lead > 0xf4 || size < length || text[1] < lowest || text[1] > highest) {
        return 0;
    }
    for (size_t i = 2; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    return length;
}

// How many bytes at the start of the text may go to a terminal as they are.
static size_t safe_length(const unsigned char *text, size_t size, bool keep_colours) {
    switch (text[0]) {
    case '\t':
    case '\n':
        return 1;
    case '\r':
        return size > 1 && text[1] == '\n';
    case ESCAPE:
        return keep_colours ? colour_length(text, size) : 0;
    default:
        return text[0] > DELETE ? sequence_length(text, size) : text[0] >= ' ' && text[0] != DELETE;
    }
}

void rt_escape_controls(RtBuffer *escaped, const char *text, size_t size, bool keep_colours) {
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t at = 0; at < size;) {
        size_t length = safe_length(bytes + at, size - at, keep_colours);
        if (length == 0) {
            rt_buffer_printf(escaped, "\\x%02x", bytes[at]);
            length = 1;
        } else if (bytes[at] == 0xc2 && bytes[at + 1] < 0xa0) {
            rt_buffer_printf(escaped, "\\u{%02x}", bytes[at + 1]);
        } else {
            rt_buffer_append(escaped, text + at, length);
        }
        at += length;
    }
}
