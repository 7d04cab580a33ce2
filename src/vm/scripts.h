// Loads the Lua that is built into the executable. Each function raises an error if it fails.
#pragma once
#include <lua.h>

// Chunks of the engine's own Lua have names that start with this. Tracebacks leave them out.
#define RT_ENGINE_CHUNK "=[reticle] "

// Copies the globals. Scripts that load later see the copy, as a program may put names such as `type` to its own use.
void rt_script_freeze_globals(lua_State *L);

// Runs scripts/NAME.lua as lua_call would: it takes `arguments` values from the stack as its `...`.
void rt_script_run(lua_State *L, const char *name, int arguments, int results);

// Pushes a `require` for the engine's scripts: require("a.b") runs scripts/a/b.lua once. It pops two tables: the
// globals that those scripts see, and above it the modules that are already loaded, by name.
void rt_script_push_require(lua_State *L);

// Runs the Lua library modules/FILE.lua and pushes its result. Errors call it `name`.
void rt_script_push_library(lua_State *L, const char *file, const char *name);
