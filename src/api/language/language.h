// What the files of the language family share.
#pragma once
#include "api/bind.h"

// Each changes Lua's standard library in place.
void rt_open_old_maths(lua_State *L);
void rt_open_old_arguments(lua_State *L);
void rt_open_environments(lua_State *L);
void rt_open_load(lua_State *L);
void rt_open_guarded_debug(lua_State *L);

// Whether a program may look inside the function at `index`. C functions are closed to it, and so is the engine's Lua,
// whose variables hold powers that programs lack.
bool rt_is_open_function(lua_State *L, int index);
