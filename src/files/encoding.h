// Text is UTF-8, unless a byte-order mark says otherwise. Bytes that are not UTF-8 stay as they are.
// A returned `char *` ends with a NUL, and is the caller's to free.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// How many bytes at the start are UTF-8.
size_t rt_utf8_length(const char *bytes, size_t size);
bool rt_is_utf8(const char *bytes, size_t size);

// Follows a byte-order mark, and drops it. `size` is updated.
char *rt_to_utf8(const char *bytes, size_t *size);
// As rt_to_utf8, and every line ends with a plain line feed.
char *rt_to_plain_text(const char *bytes, size_t *size);

#define RT_ENCODING_FIX "save the file as UTF-8"

// Ends the sentence "the file ..." with why its plain text is not UTF-8, and gives the line; or returns NULL.
char *rt_encoding_fault(const char *text, size_t size, int *line);
// Logs that as a warning about `file`.
void rt_warn_of_encoding(const char *file, const char *text, size_t size);
