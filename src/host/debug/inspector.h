// What the debugger's scripts can learn of the program that has stopped, and do to it.
#pragma once
#include "host/run.h"

// Adds its functions to the table on top of the stack of the debugger's state.
void rt_inspector_open(lua_State *L);
// Says which run the scripts look at, if any. `failed` is a coroutine whose frames come first in the stack, or NULL.
// Frames and reflections from before are void.
void rt_inspector_look_at(lua_State *L, RtRun *run, lua_State *failed);
