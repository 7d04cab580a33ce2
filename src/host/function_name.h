// What to call a function of the program's in a stack or a profile.
#pragma once
#include "project/project.h"

#include <lua.h>

// Its name as its definition spells it, "Ship:fire", or else as its caller does. `frame` has lua_getinfo's "Sn", and
// belongs to `tab`. The caller frees the result.
char *rt_function_name(const RtTab *tab, const lua_Debug *frame);

// Whether `frame`, with "S", is that of the file itself.
bool rt_is_top_level(const RtTab *tab, const lua_Debug *frame);
