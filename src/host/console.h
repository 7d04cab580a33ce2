// The console: a line of Lua that the user types while the program runs. It sees file-level locals too.
#pragma once
#include "host/scope.h"

// Prints the line's values. An error in it is shown as a warning, and does not stop the program.
void rt_console_run(RtRun *run, const char *line);
// The same while the program is stopped in `frame`, in the middle of a callback.
void rt_console_run_in(RtRun *run, const RtStackFrame *frame, const char *line);

// Compiles a line as an expression, or else as statements, and pushes the chunk. Raises an error if it is neither.
void rt_console_compile(lua_State *L, const char *line);

// Shows later lines the locals of the program's innermost function in `L`, as they are now, until they are forgotten.
void rt_console_keep_locals(lua_State *L);
void rt_console_forget_locals(RtRun *run);
