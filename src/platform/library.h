// Shared libraries that are loaded when they are first needed, and stay until the process ends.
#pragma once
#include "base/str.h"

// Loads version `major` of the library `name`, which has no prefix or suffix: "curl". NULL if it cannot.
void *rt_shared_library_open(const char *name, int major, RtError *error);
// NULL if the library has no such function.
void *rt_shared_library_function(void *library, const char *name);

// Appends the path of each library that the process has loaded.
void rt_shared_libraries_list(RtStrings *paths);
