// Compiles a program's own Lua files, and remembers their text for error reports and live reload.
#pragma once
#include "host/run.h"

// As luaL_loadbuffer, but it may raise an error.
int rt_sources_compile_tab(lua_State *L, const RtTab *tab);

// The `load_file` of an RtApi.
int rt_sources_load_file(lua_State *L, const char *source, size_t size, const char *chunk_name, const char *path);

// The `label_chunk` of an RtApi.
const char *rt_sources_label(lua_State *L, const char *chunk_name);
