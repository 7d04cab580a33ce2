// `load`, which mends old source as the project's own tabs are mended. It takes text only: Lua does not verify
// bytecode, so a crafted chunk could do anything.
#include "api/language/language.h"
#include "source/repair.h"

#include <stdlib.h>
#include <string.h>

// readAll(reader) -> the pieces that it gives, joined
static int l_read_all(lua_State *L) {
    luaL_Buffer source;
    luaL_buffinit(L, &source);
    for (;;) {
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (!lua_isnil(L, -1) && !lua_isstring(L, -1)) {
            return luaL_error(L, "reader function must return a string");
        }
        size_t size = 0;
        lua_tolstring(L, -1, &size);
        if (size == 0) {
            lua_pop(L, 1);
            luaL_pushresult(&source);
            return 1;
        }
        luaL_addvalue(&source);
    }
}

static int load_mended(lua_State *L, int index, const char *name, const char *mode) {
    size_t size;
    const char *source = lua_tolstring(L, index, &size);
    char *mended = rt_repair_source(source, size, &size);
    int status = luaL_loadbufferx(L, mended ? mended : source, size, name, mode);
    free(mended);
    return status;
}

// load(text or reader, [name, [mode, [environment]]]) -> function, or nil and a message
static int l_load(lua_State *L) {
    const char *text = lua_tostring(L, 1);
    const char *name = luaL_optstring(L, 2, text ? text : "=(load)");
    const char *mode = strchr(luaL_optstring(L, 3, "t"), 't') ? "t" : "";
    bool has_environment = !lua_isnone(L, 4);

    int status = LUA_OK;
    if (!text) {
        luaL_checktype(L, 1, LUA_TFUNCTION);
        lua_pushcfunction(L, l_read_all);
        lua_pushvalue(L, 1);
        status = lua_pcall(L, 1, 1, 0);
    }
    if (status != LUA_OK || load_mended(L, text ? 1 : -1, name, mode) != LUA_OK) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(L, 4);
        lua_setupvalue(L, -2, 1);
    }
    return 1;
}

void rt_open_load(lua_State *L) {
    lua_register(L, "load", l_load);
}
