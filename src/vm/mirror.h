// Shows one Lua state's values to another without touching the first: nothing is pushed, allocated or run there, so
// a replay comes out the same however much was looked at. Numbers, strings and booleans are copied. Any other value is
// shown as a userdata, its reflection, which holds until the first state next collects garbage.
//
// `L` is the state that looks, and `seen` any coroutine of the other.
#pragma once
#include <lua.h>
#include <stdbool.h>

// Pushes the library that scripts/debug/mirror.lua describes.
void rt_mirror_open(lua_State *L);
// Says which state is seen, if any, and forgets all reflections. Call it once the program has run.
void rt_mirror_reset(lua_State *L, lua_State *seen);

// Pushes the value at a negative `index` of the running function of `seen`.
void rt_mirror_push(lua_State *L, lua_State *seen, int index);
// Pushes the function of a frame from lua_getstack, and then a list of its locals, each {name, value}.
void rt_mirror_push_frame(lua_State *L, lua_State *seen, const lua_Debug *frame);
// The block of the reflected full userdata at `index`, or NULL.
const void *rt_mirror_userdata(lua_State *L, int index, size_t *size);
// The reflected coroutine at `index`. Raises an error if it is something else.
lua_State *rt_mirror_thread(lua_State *L, int index);

// The way back, which does touch: pushes on `seen` what the value at `index` of `L` shows.
void rt_mirror_push_original(lua_State *seen, lua_State *L, int index);
