// Tells from its text which Codea a program was written for.
#pragma once
#include <stddef.h>

// The first line of code that names `displayMode` or `supportedOrientations`, which Codea dropped in 2020; 0 if none
// does. Comments, strings and fields do not count. If any tab has one, color:mix runs the way it did before then.
int rt_pre_2020_line(const char *source, size_t size);
