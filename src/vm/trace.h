// Follows a program line by line, for the debugger. Lua's own line hook would slow every function, and grow the stack,
// which moves later objects in memory and so spoils a replay. This looks only at the functions that hold a breakpoint,
// or that a step could end in, and changes nothing.
#pragma once
#include <lua.h>
#include <stdbool.h>

// A `chunk` is a chunk's name. Nothing is traced while one of these runs.
typedef struct RtTracer {
    bool (*is_program)(const char *chunk);
    bool (*has_breakpoint)(const char *chunk, int line);
    // Runs before a line that has a breakpoint, or where a step ends, which may be in the middle of a line. It may
    // take as long as it likes.
    void (*arrived)(const char *chunk, int line, bool at_breakpoint, bool stepped);
    // An error has ended a coroutine that the running one resumed. Its frames are still there, and the error is on top.
    void (*failed)(lua_State *coroutine);
} RtTracer;

typedef enum RtStepKind {
    RT_STEP_NONE,
    RT_STEP_IN,   // to the next line of the program's, wherever that is
    RT_STEP_OVER, // to the next line of the program's innermost function, or back to its caller
    RT_STEP_OUT,  // back to its caller
} RtStepKind;

void rt_trace_set_tracer(const RtTracer *tracer);
// Call it whenever has_breakpoint would answer differently. `L` is the program's state, or NULL if there is none.
void rt_trace_set_breakpoints(lua_State *L, bool any);
// A step over or out stays with its coroutine through a yield. If that ends, it ends at the next line anywhere.
void rt_trace_step(RtStepKind step);
// The frames on the stacks of the running coroutine and of those that wait for it.
int rt_trace_depth(void);

// Calls `function` with `context` as a light userdata, in the middle of whatever `L` is doing. It is not traced, and no
// garbage is collected meanwhile. Returns false, and drops the error, if it raises one.
bool rt_trace_call_aside(lua_State *L, lua_CFunction function, void *context);

// For hook.c. The main coroutine ends with each callback.
void rt_trace_thread_failed(lua_State *L);
void rt_trace_thread_ended(const lua_State *L);
