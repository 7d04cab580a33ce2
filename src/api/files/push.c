#include "api/files/files.h"
#include "platform/system.h"

#include <errno.h>

typedef struct Bytes {
    const char *start;
    size_t size;
} Bytes;

static int push_bytes(lua_State *L) {
    const Bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, bytes->start, bytes->size);
    return 1;
}

static int push_list(lua_State *L) {
    const RtStrings *strings = lua_touserdata(L, 1);
    lua_createtable(L, (int)strings->count, 0);
    for (size_t i = 0; i < strings->count; i++) {
        lua_pushstring(L, strings->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

bool rt_try_push(lua_State *L, lua_CFunction push, void *data) {
    lua_pushcfunction(L, push);
    lua_pushlightuserdata(L, data);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

void rt_push_owned(lua_State *L, char *bytes, size_t size) {
    bool ok = rt_try_push(L, push_bytes, &(Bytes){bytes, size});
    free(bytes);
    if (!ok) {
        lua_error(L);
    }
}

void rt_push_owned_list(lua_State *L, RtStrings *strings) {
    bool ok = rt_try_push(L, push_list, strings);
    rt_strings_free(strings);
    if (!ok) {
        lua_error(L);
    }
}

bool rt_push_file(lua_State *L, const char *path, RtError *error) {
    size_t size;
    char *bytes = rt_sandbox_read(rt_files_sandbox(L), path, &size, error);
    if (!bytes) {
        return false;
    }
    rt_push_owned(L, bytes, size);
    return true;
}

int rt_file_result(lua_State *L, bool ok, const RtError *error) {
    int code = errno;
    if (ok) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    lua_pushinteger(L, rt_system_error_number(code));
    return 3;
}
