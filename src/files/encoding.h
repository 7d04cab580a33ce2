// Turns text files, however they were saved, into UTF-8. Each result ends with a NUL and is the caller's to free.
#pragma once
#include <stdbool.h>
#include <stddef.h>

bool rt_is_utf8(const char *bytes, size_t size);

// Follows a byte-order mark, and drops it. Without one, bytes that are not UTF-8 are read as Windows-1252, which
// includes Latin-1. `size` is updated.
char *rt_to_utf8(const char *bytes, size_t *size);

// As rt_to_utf8, and every line ends with a plain line feed.
char *rt_to_plain_text(const char *bytes, size_t *size);
