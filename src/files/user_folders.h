// The folders in which unrelated files pile up.
#pragma once
#include <stdbool.h>

// True for the home folder, Desktop, Downloads and Documents by whatever name the desktop gives them,
// and the temporary folders.
bool rt_is_general_folder(const char *folder);
