// Strings. A returned `char *` is the caller's to free().
#pragma once
#include "base/array.h"

#include <stdarg.h>

char *rt_strdup(const char *text);
char *rt_format(const char *format, ...) RT_PRINTF(1);
char *rt_vformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
bool rt_starts_with(const char *text, const char *prefix);
bool rt_ends_with(const char *text, const char *suffix);
// As strncmp(a, b, size) == 0, ignoring ASCII case. SIZE_MAX compares whole strings.
bool rt_equal_ignoring_case(const char *a, const char *b, size_t size);

// A list that owns its strings.
typedef RT_ARRAY(char *) RtStrings;
void rt_strings_free(RtStrings *strings);
// Into byte order.
void rt_strings_sort(RtStrings *strings);

// Bytes being built up. A zeroed buffer is empty; after any append, a NUL follows the last byte.
typedef RT_ARRAY(char) RtBuffer;
void rt_buffer_append(RtBuffer *buffer, const void *bytes, size_t size);
void rt_buffer_printf(RtBuffer *buffer, const char *format, ...) RT_PRINTF(2);
// The contents as a string, never NULL. The buffer keeps them.
const char *rt_buffer_text(const RtBuffer *buffer);

// The candidate that `word` is most likely a typo for, ignoring ASCII case; NULL when none is close.
const char *rt_nearest_word(const char *word, const char *const *candidates, size_t count);
