#include "base/str.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

char *rt_strdup(const char *text) {
    return rt_copy(text, strlen(text));
}

__attribute__((format(printf, 2, 0))) static void append_formatted(RtBuffer *buffer, const char *format,
                                                                   va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int measured = vsnprintf(NULL, 0, format, arguments);
    size_t size = measured > 0 ? (size_t)measured : 0;
    rt_array_reserve(buffer, buffer->count + size + 1);
    vsnprintf(buffer->items + buffer->count, size + 1, format, again);
    buffer->count += size;
    va_end(again);
}

char *rt_format(const char *format, ...) {
    RtBuffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&buffer, format, arguments);
    va_end(arguments);
    return buffer.items;
}

char *rt_vformat(const char *format, va_list arguments) {
    RtBuffer buffer = {0};
    append_formatted(&buffer, format, arguments);
    return buffer.items;
}

bool rt_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool rt_equal_ignoring_case(const char *a, const char *b, size_t size) {
    size_t same = 0;
    while (same < size && a[same] && tolower((unsigned char)a[same]) == tolower((unsigned char)b[same])) {
        same++;
    }
    return same == size || (!a[same] && !b[same]);
}

bool rt_ends_with(const char *text, const char *suffix) {
    size_t text_size = strlen(text);
    size_t suffix_size = strlen(suffix);
    return text_size >= suffix_size && strcmp(text + text_size - suffix_size, suffix) == 0;
}

void rt_strings_free(RtStrings *strings) {
    rt_array_each (string, strings) {
        free(*string);
    }
    rt_array_free(strings);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void rt_strings_sort(RtStrings *strings) {
    if (strings->count > 1) {
        qsort(strings->items, strings->count, sizeof *strings->items, compare_strings);
    }
}

void rt_buffer_append(RtBuffer *buffer, const void *bytes, size_t size) {
    rt_array_reserve(buffer, buffer->count + size + 1);
    if (size) {
        memcpy(buffer->items + buffer->count, bytes, size);
    }
    buffer->count += size;
    buffer->items[buffer->count] = '\0';
}

void rt_buffer_printf(RtBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(buffer, format, arguments);
    va_end(arguments);
}

const char *rt_buffer_text(const RtBuffer *buffer) {
    return buffer->count ? buffer->items : "";
}

enum {
    LONGEST_WORD = 128
};

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Counts insertions, deletions, changes and swaps of neighbours, keeping three rows of the usual table.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_size = strnlen(a, LONGEST_WORD);
    size_t b_size = strnlen(b, LONGEST_WORD);
    size_t rows[3][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                row[j] = smaller(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_size % 3][b_size];
}

const char *rt_nearest_word(const char *word, const char *const *candidates, size_t count) {
    const char *nearest = NULL;
    size_t least = strlen(word) / 3 + 2;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word, candidates[i]);
        if (distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}
