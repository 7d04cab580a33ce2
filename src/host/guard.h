// Gets control back from a script that runs for too long. The watchdog interrupts it when the main loop is overdue.
// There is one guard in a process, as there is one watchdog.
#pragma once
#include "api/api.h"

#include <stdbool.h>

// Runs several times a second in the middle of a slow callback, which has run for `seconds` and is now in `L`.
// Returns a reason to stop it, or NULL. It must neither run the program's code nor allocate in its state.
typedef const char *(*RtOverdue)(void *context, lua_State *L, double seconds);

// `overdue` begins to run when the main loop has waited for `patience`. Both times are in seconds, or 0 for no limit.
void rt_guard_start(double timeout, double patience, RtOverdue overdue, void *context);
void rt_guard_stop(void);

// Has `observer` run before `overdue`, with the same rights. It is the debugger's, and outlives the guard.
void rt_guard_observe(const char *(*observer)(lua_State *L));
// Starts the callback's time afresh, after it has been stopped at a breakpoint.
void rt_guard_excuse(void);

// Bracket each call into a program. They nest.
void rt_guard_enter(lua_State *L);
void rt_guard_leave(void);

// As rt_trace_call_aside, in the running coroutine or else in `L`. It is stopped if it takes more than a few seconds.
bool rt_guard_call_aside(lua_State *L, lua_CFunction function, void *context);
// As rt_api_close. The program's finalizers have as long as a call aside.
void rt_guard_close_api(RtApi *api);
bool rt_guard_is_aside(void);

// Says that --timeout has passed; NULL until it has.
const char *rt_guard_timeout_message(void);
