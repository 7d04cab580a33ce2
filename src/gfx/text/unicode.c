#include "gfx/text/unicode.h"

#include "base/memory.h"

#include <utf8proc.h>

enum {
    ZERO_WIDTH_SPACE = 0x200B,
    AS_TEXT = 0xFE0E,
    AS_EMOJI = 0xFE0F,
    REPLACEMENT = 0xFFFD,
};

typedef struct Range {
    uint32_t first, last;
} Range;

// Characters that are pictures without being asked to be.
static const Range pictures[] = {
    {0x231A, 0x231B}, {0x23E9, 0x23F3}, {0x25FD, 0x25FE}, {0x2614, 0x2615},   {0x2648, 0x2653}, {0x267F, 0x267F},
    {0x2693, 0x2693}, {0x26A1, 0x26A1}, {0x26AA, 0x26AB}, {0x26BD, 0x26FD},   {0x2705, 0x2705}, {0x270A, 0x270B},
    {0x2728, 0x2728}, {0x274C, 0x274E}, {0x2753, 0x2757}, {0x2764, 0x2764},   {0x2795, 0x2797}, {0x27B0, 0x27B0},
    {0x27BF, 0x27BF}, {0x2B1B, 0x2B1C}, {0x2B50, 0x2B55}, {0x1F000, 0x1FAFF},
};

// Chinese, Japanese and emoji, which are written without spaces.
static const Range unspaced[] = {{0x2E80, 0x9FFF}, {0xF900, 0xFAFF}, {0xFF00, 0xFFEF}, {0x1F000, 0x3FFFF}};

// The ranges are in ascending order.
static bool within_any(uint32_t character, const Range *ranges, size_t count) {
    for (size_t i = 0; i < count && character >= ranges[i].first; i++) {
        if (character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

uint32_t rt_utf8_next(const char **next, const char *end) {
    if ((unsigned char)**next < 0x80) {
        return (unsigned char)*(*next)++;
    }
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*next, end - *next, &character);
    if (length > 0) {
        *next += length;
        return (uint32_t)character;
    }
    do {
        ++*next;
    } while (*next < end && (**next & 0xC0) == 0x80);
    return REPLACEMENT;
}

size_t rt_cluster_length(const uint32_t *characters, size_t count) {
    utf8proc_int32_t state = 0;
    size_t length = 1;
    while (length < count && !utf8proc_grapheme_break_stateful((utf8proc_int32_t)characters[length - 1],
                                                               (utf8proc_int32_t)characters[length], &state)) {
        length++;
    }
    return length;
}

bool rt_is_emoji(const uint32_t *cluster, size_t length) {
    if (length > 1 && (cluster[1] == AS_TEXT || cluster[1] == AS_EMOJI)) {
        return cluster[1] == AS_EMOJI;
    }
    return within_any(cluster[0], pictures, RT_COUNT(pictures));
}

bool rt_is_invisible(uint32_t character) {
    return utf8proc_get_property((utf8proc_int32_t)character)->ignorable;
}

bool rt_is_line_end(uint32_t character) {
    return character == '\n' || character == '\r' || character == 0x2028 || character == 0x2029;
}

bool rt_is_blank(uint32_t character) {
    return character == ' ' || character == '\t' || character == 0x3000 || character == ZERO_WIDTH_SPACE;
}

static bool is_punctuation_that_ends(uint32_t character) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category == UTF8PROC_CATEGORY_PE || category == UTF8PROC_CATEGORY_PO;
}

bool rt_may_wrap_between(uint32_t before, uint32_t after) {
    if (rt_is_blank(before) || rt_is_blank(after)) {
        return !rt_is_blank(after);
    }
    if (before == '-' || before == 0x2013 || before == 0x2014) {
        return after >= 'A'; // not inside a negative number
    }
    return (within_any(before, unspaced, RT_COUNT(unspaced)) || within_any(after, unspaced, RT_COUNT(unspaced))) &&
           !is_punctuation_that_ends(after);
}
