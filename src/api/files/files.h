// What the files of this family share.
#pragma once
#include "api/bind.h"
#include "project/assets/library.h"

static inline RtSandbox *rt_files_sandbox(lua_State *L) {
    return rt_project_sandbox(rt_api(L)->project);
}

// The path of the asset key or library at `index`, or NULL. It lasts as long as that value.
const char *rt_test_key(lua_State *L, int index);
// That, or a string with no NUL in it.
const char *rt_check_path(lua_State *L, int index);
// The same path always gives the same value.
void rt_push_key(lua_State *L, const char *path, bool is_library);
// Calls the `updated` function of each library that holds the real `path`.
void rt_libraries_updated(lua_State *L, const char *path);
// Gives the new text of `path` to the shaders that were made from what readText read there.
void rt_texts_file_changed(lua_State *L, const char *path);

// Pushes the one result of `push`, whose argument is `data`; or its error, so that the caller can clean up and raise
// it.
bool rt_try_push(lua_State *L, lua_CFunction push, void *data);
// Each pushes a copy and frees the original, even if Lua runs out of memory.
void rt_push_owned(lua_State *L, char *bytes, size_t size);
void rt_push_owned_list(lua_State *L, RtStrings *strings);
// Pushes a file's contents and returns true; or pushes nothing.
bool rt_push_file(lua_State *L, const char *path, RtError *error);
// Returns as Lua's file functions do: true; or nil, the message and errno.
int rt_file_result(lua_State *L, bool ok, const RtError *error);

void rt_open_keys(lua_State *L);
void rt_open_texts(lua_State *L);
void rt_open_storage(lua_State *L);

// Each adds functions to the table on top of the stack, for the scripts of scripts/files.
void rt_add_file_functions(lua_State *L);
void rt_add_stream_functions(lua_State *L);
void rt_add_source_functions(lua_State *L);
