// The licences of the system's libraries that an exported executable carries.
#pragma once
#include "base/str.h"

// Appends the copyright files of the Debian packages that hold these libraries ("libzip.so.4"), and the common
// licences that anything in `text` refers to.
void rt_licences_append(RtBuffer *text, const RtStrings *libraries);
