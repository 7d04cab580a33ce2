// Makes untrusted text safe for a terminal, which would take its control characters as commands.
#pragma once
#include "base/str.h"

// Appends `text`, with each control character (C0, DEL and C1) and each byte that is not UTF-8 written as in a Lua
// string: \x1b, \u{9b}. Tabs and line endings stay. With `keep_colours`, so do codes such as ESC [ 31 m.
void rt_escape_controls(RtBuffer *escaped, const char *text, size_t size, bool keep_colours);
