// Property lists, held as libplist's nodes.
#pragma once
#include "base/str.h"

#include <plist/plist.h>

#define RT_LARGEST_PLIST ((size_t)64 << 20)

// Reads a binary or XML plist whose root is a dictionary. A bare & or < in a string stands for itself. Release the
// result with plist_free.
plist_t rt_plist_decode(const char *bytes, size_t size, RtError *error);
// The same for the file at a real path.
plist_t rt_plist_read(const char *path);

plist_t rt_plist_new_integer(int64_t value);

// The plist as XML, for the caller to free.
char *rt_plist_write(plist_t root, size_t *size);

// The text of a string node; NULL for any other node, or none.
const char *rt_plist_string(plist_t node);

// Appends the strings of the array under `key`. `dictionary` may be NULL.
void rt_plist_get_strings(plist_t dictionary, const char *key, RtStrings *strings);
void rt_plist_set_strings(plist_t dictionary, const char *key, const RtStrings *strings);
