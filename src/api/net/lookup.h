// The system may take a minute to look up a name, and cannot be interrupted meanwhile.
#pragma once
#include "api/api.h"

// As rt_call_wrapped, for a function of socket.dns. It runs that on another thread, in a Lua state of its own, and
// gives it up if the program is stopped.
int rt_look_up_aside(lua_State *L);
