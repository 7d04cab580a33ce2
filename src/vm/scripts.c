#include "vm/scripts.h"

#include "base/embedded.h"

#include <lauxlib.h>
#include <stdio.h>

#define FROZEN_GLOBALS "reticle.globals"

void rt_script_freeze_globals(lua_State *L) {
    lua_newtable(L);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, FROZEN_GLOBALS);
}

static void load(lua_State *L, const char *folder, const char *file, const char *name) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s.lua", folder, file);
    const RtEmbedded *script = rt_embedded_find(path);
    if (!script) {
        luaL_error(L, "this build of Reticle lacks %s", path);
        return;
    }
    char chunk_name[128];
    snprintf(chunk_name, sizeof chunk_name, RT_ENGINE_CHUNK "%s", name);
    if (luaL_loadbufferx(L, script->text, script->size, chunk_name, "t") != LUA_OK) {
        lua_error(L);
    }
}

void rt_script_run(lua_State *L, const char *name, int arguments, int results) {
    load(L, "scripts", name, name);
    if (lua_getfield(L, LUA_REGISTRYINDEX, FROZEN_GLOBALS) == LUA_TTABLE) {
        lua_setupvalue(L, -2, 1);
    } else {
        lua_pop(L, 1);
    }
    lua_insert(L, -arguments - 1);
    lua_call(L, arguments, results);
}

static int l_require(lua_State *L) {
    const int globals = lua_upvalueindex(1), modules = lua_upvalueindex(2);
    const char *name = luaL_checkstring(L, 1);
    if (lua_getfield(L, modules, name) == LUA_TNIL) {
        load(L, "scripts", luaL_gsub(L, name, ".", "/"), name);
        lua_pushvalue(L, globals);
        lua_setupvalue(L, -2, 1);
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, modules, name);
    }
    return 1;
}

void rt_script_push_require(lua_State *L) {
    lua_pushcclosure(L, l_require, 2);
}

void rt_script_push_library(lua_State *L, const char *file, const char *name) {
    load(L, "modules", file, name);
    lua_call(L, 0, 1);
}
