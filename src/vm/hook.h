// The one owner of Lua's hook. A hook slows a script by half or more, and does not run in a finalizer, so none is set
// but the program's own, from debug.sethook. There is one running program in a process.
#pragma once
#include <lua.h>
#include <stdbool.h>

// Runs in the interrupted coroutine, between two instructions or in a loop of a library (interruptible.h). It must
// neither run the program's code nor allocate in its state, or a replay would differ. Returns NULL to go on, or the
// message of an error that `pcall` cannot hold: it is raised again at every instruction until rt_hook_leave.
typedef const char *(*RtInterruptHandler)(lua_State *L);

// Bracket the outermost call into a program.
void rt_hook_enter(lua_State *L, RtInterruptHandler handler);
void rt_hook_leave(void);

// Has the handler run soon, if the program is running. Safe in a signal handler.
void rt_hook_interrupt(void);
// For a binding that waits: runs the handler if it is due. Once this is true, the binding should return at once.
bool rt_hook_must_stop(lua_State *L);

// Whether the handler has stopped the program, and a way to take that back once the error has been caught.
bool rt_hook_is_stopping(void);
void rt_hook_forgive(void);

// The running coroutine, which is NULL outside the program, and those that wait for it, down to the main one.
typedef struct RtResumer {
    lua_State *thread;
    const struct RtResumer *resumer;
} RtResumer;
RtResumer rt_hook_threads(void);

// Has `handler` run before the program's next instruction, or as the running function returns. It may read the stack
// with lua_getinfo, and must change nothing. `level` is that of the frame that was running. Safe in a signal handler.
typedef void (*RtSampleHandler)(int level);
void rt_hook_ask_for_sample(RtSampleHandler handler);

// For trace.c: the bits of trace_points.h that whichever coroutine runs should have.
void rt_hook_set_tracing(int mask);

// Lua calls this just before it frees a state, which ends the call into it (config.h).
void rt_hook_state_closed(const lua_State *L);

// Lua's libraries call these in place of lua_resume, lua_closethread and lua_sethook (config.h).
int rt_hook_resume(lua_State *L, lua_State *from, int arguments, int *results);
int rt_hook_close_thread(lua_State *L, lua_State *from);
void rt_hook_set_for_program(lua_State *L, lua_Hook function, int mask, int count);
