// Emscripten's stat gives whole seconds, which would hide a change that soon follows another.
#pragma once
#include <stdint.h>

// When something that exists was last changed, in nanoseconds since 1970.
int64_t rt_exact_file_time(const char *path);
