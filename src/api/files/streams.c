// Lua's own file objects, opened through the sandbox.
#include "api/files/files.h"
#include "base/escape.h"
#include "files/sandbox/stream.h"
#include "platform/terminal.h"

// No number is longer when written.
#define NUMBER_BYTES 24

typedef struct Handle {
    luaL_Stream lua;
    RtStream *stream;
} Handle;

static int close_handle(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    return luaL_fileresult(L, rt_stream_close(handle->stream), NULL);
}

// The open file at `index` if it was opened here; NULL for one such as io.stdout.
static Handle *test_handle(lua_State *L, int index) {
    luaL_Stream *file = luaL_testudata(L, index, LUA_FILEHANDLE);
    return file && file->closef == close_handle ? (Handle *)file : NULL;
}

static bool is_mode(const char *mode) {
    if (!*mode || !strchr("rwa", *mode)) {
        return false;
    }
    return mode[1 + strspn(mode + 1, "+bt")] == '\0';
}

// open(path, [mode]) -> file
static int l_open(lua_State *L) {
    const char *path = rt_check_path(L, 1);
    const char *mode = luaL_optstring(L, 2, "r");
    luaL_argcheck(L, is_mode(mode), 2, "invalid mode");
    Handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
    *handle = (Handle){0};
    luaL_setmetatable(L, LUA_FILEHANDLE);

    RtError error;
    const char plain_mode[] = {*mode, strchr(mode, '+') ? '+' : '\0', '\0'};
    handle->stream = rt_stream_open(rt_files_sandbox(L), path, plain_mode, &handle->lua.f, &error);
    if (!handle->stream) {
        return rt_file_result(L, false, &error);
    }
    handle->lua.closef = close_handle;
    return 1;
}

static int l_flush(lua_State *L) {
    Handle *handle = test_handle(L, 1);
    if (handle && !rt_stream_flush(handle->stream)) {
        return luaL_fileresult(L, false, NULL);
    }
    return rt_call_wrapped(L);
}

// Joins the arguments of a write to a terminal, since a colour code may be split among them, and escapes them.
static void escape_for_terminal(lua_State *L) {
    const luaL_Stream *file = luaL_testudata(L, 1, LUA_FILEHANDLE);
    if (!file || !file->closef || (file->f != stdout && file->f != stderr) || !rt_is_terminal(file->f)) {
        return;
    }
    for (int i = 2; i <= lua_gettop(L); i++) {
        luaL_checkstring(L, i);
    }
    lua_concat(L, lua_gettop(L) - 1);
    RtBuffer escaped = {0};
    rt_buffer_append(&escaped, "", 0);
    rt_escape_controls(&escaped, lua_tostring(L, 2), lua_rawlen(L, 2), true);
    rt_push_owned(L, escaped.items, escaped.count);
    lua_replace(L, 2);
}

static int l_write(lua_State *L) {
    escape_for_terminal(L);
    const luaL_Stream *file = luaL_testudata(L, 1, LUA_FILEHANDLE);
    if (rt_api(L)->silent && file && (file->f == stdout || file->f == stderr)) {
        lua_settop(L, 1);
        return 1;
    }
    Handle *handle = test_handle(L, 1);
    uint64_t size = 0;
    for (int i = 2; handle && i <= lua_gettop(L); i++) {
        size += lua_type(L, i) == LUA_TSTRING ? lua_rawlen(L, i) : NUMBER_BYTES;
    }
    RtError error;
    if (size > 0 && !rt_stream_prepare_write(handle->stream, size, &handle->lua.f, &error)) {
        return rt_file_result(L, false, &error);
    }
    return rt_call_wrapped(L);
}

void rt_add_stream_functions(lua_State *L) {
    luaL_getmetatable(L, LUA_FILEHANDLE);
    lua_getfield(L, -1, "__index");
    rt_wrap_field(L, "flush", l_flush);
    rt_wrap_field(L, "write", l_write);
    lua_pop(L, 2);
    lua_pushcfunction(L, l_open);
    lua_setfield(L, -2, "open");
}
