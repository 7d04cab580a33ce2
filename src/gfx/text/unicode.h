// The little that text layout must know of Unicode beyond what HarfBuzz and FriBidi do for it.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Reads the character at `*next`, which is before `end`, and moves past it. Bytes that are not UTF-8 give U+FFFD.
uint32_t rt_utf8_next(const char **next, const char *end);

// How many of the `count` characters, at least one, a reader sees as one: a letter with its accents, or a whole emoji.
size_t rt_cluster_length(const uint32_t *characters, size_t count);

// Whether a cluster is meant to be a picture in colour.
bool rt_is_emoji(const uint32_t *cluster, size_t length);

// Joiners, marks of direction and variation selectors, which need no glyph.
bool rt_is_invisible(uint32_t character);
bool rt_is_line_end(uint32_t character);
bool rt_is_blank(uint32_t character);
// Whether a line may wrap between two clusters that start with these characters.
bool rt_may_wrap_between(uint32_t before, uint32_t after);
