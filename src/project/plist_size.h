// A binary plist can refer to one object many times, and libplist copies it each time, so a small file can fill memory.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// True if the binary plist stays within about `most_bytes` when it is read, and nests at most `deepest` levels.
bool rt_binary_plist_fits(const char *bytes, size_t size, size_t most_bytes, int deepest);
