// Makes Lua that was written for an older Codea, or pasted from a web page, acceptable to Lua 5.4.
#pragma once
#include <stddef.h>

// Returns a mended copy of `source` for the caller to free, and its size; or NULL when there is nothing to mend.
// Every line keeps its number. It mends:
// - no-break and other Unicode spaces between tokens, and a first line that starts with #!
// - unknown string escapes such as \^, which stand for the character itself
// - `goto` used as a name, which becomes `goto_`
// - a number that touches the next word, as in `1then`
// - `arg` in a vararg function that never mentions `...`, which becomes the table of its arguments
char *rt_repair_source(const char *source, size_t size, size_t *repaired_size);
