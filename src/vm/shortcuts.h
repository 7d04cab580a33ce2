// A shortcut does the usual case of a C function with no call frame. It belongs to the function's value, so a program
// that replaces the function, or the metamethod, gets its own. It never raises an error or runs the garbage collector:
// for anything but the usual case it declines, and the function is called. So it is too under a call or return hook.
#pragma once
#include <lua.h>

// Gives shortcuts to `setmetatable`, `table.insert` and the most used functions of `math`. It changes the identity of
// some, so call it before a script can keep them.
void rt_add_library_shortcuts(lua_State *L);

// Gives shortcuts to the operators, fields and methods in the metatable at -2, and to the constructor at -1. Each must
// have that metatable as its first upvalue. A vector is a userdata that holds `type` and then `size` doubles.
void rt_add_vector_shortcuts(lua_State *L, const void *type, int size);
