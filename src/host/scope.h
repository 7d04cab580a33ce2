// Lets code that the user types see a frame's locals, and the file-level locals. scripts/scope.lua has the rules.
// These run in the program's state, in protected mode.
#pragma once
#include "host/run.h"

// A frame of the stack of a coroutine.
typedef struct RtStackFrame {
    lua_State *thread; // NULL for none
    lua_Debug level;   // from lua_getstack
} RtStackFrame;

// The innermost frame of `thread` that runs the program's own code. It changes nothing in Lua.
RtStackFrame rt_scope_innermost(lua_State *thread);

// Pushes a copy of the frame's locals, which may outlive it; or nil for no frame.
void rt_scope_push_copy(lua_State *L, const RtStackFrame *frame);
// Calls the chunk below such a copy and `arguments` more values, with that copy in scope. Leaves all its results.
// What it assigns to the copy's locals is passed on to `frame`, unless that is none.
void rt_scope_call(lua_State *L, int arguments, const RtStackFrame *frame);
