#include "host/scope.h"

#include "host/reload/reload.h"

#define DEEPEST_LEVEL 200

RtStackFrame rt_scope_innermost(lua_State *thread) {
    RtStackFrame frame = {thread};
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(thread, level, &frame.level); level++) {
        lua_getinfo(thread, "S", &frame.level);
        if (rt_find_chunk(&rt_run_of(thread)->sources, frame.level.source)) {
            return frame;
        }
    }
    return (RtStackFrame){0};
}

void rt_scope_push_copy(lua_State *L, const RtStackFrame *frame) {
    if (!frame->thread || !lua_checkstack(frame->thread, 1) || !lua_checkstack(L, 6)) {
        lua_pushnil(L);
        return;
    }
    lua_newtable(L);
    lua_Debug level = frame->level;
    lua_getinfo(frame->thread, "f", &level);
    lua_xmove(frame->thread, L, 1);
    lua_setfield(L, -2, "func");
    lua_newtable(L);
    const char *name;
    for (int i = 1; (name = lua_getlocal(frame->thread, &level, i)); i++) {
        lua_xmove(frame->thread, L, 1);
        if (name[0] == '(') {
            lua_pop(L, 1);
            continue;
        }
        lua_createtable(L, 0, 3);
        lua_insert(L, -2);
        lua_setfield(L, -2, "value");
        lua_pushinteger(L, i);
        lua_setfield(L, -2, "number");
        lua_setfield(L, -2, name);
    }
    lua_setfield(L, -2, "locals");
}

static void assign_locals(lua_State *L, int copy, const RtStackFrame *frame) {
    luaL_checkstack(L, 6, NULL);
    lua_getfield(L, copy, "locals");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 3)) {
        lua_getfield(L, -1, "number");
        if (lua_getfield(L, -2, "assigned") != LUA_TNIL) {
            int number = (int)lua_tointeger(L, -2);
            lua_getfield(L, -3, "value");
            lua_xmove(L, frame->thread, 1);
            lua_setlocal(frame->thread, &frame->level, number);
        }
    }
    lua_pop(L, 1);
}

void rt_scope_call(lua_State *L, int arguments, const RtStackFrame *frame) {
    int copy = lua_gettop(L) - arguments - 1;
    lua_rotate(L, copy, 1 + arguments); // the copy, the arguments, the chunk
    lua_insert(L, copy + 1);
    lua_pushvalue(L, copy);
    lua_getfield(L, LUA_REGISTRYINDEX, "reticle.debug");
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    rt_reload_push_require(L);
    rt_script_run(L, "scope", 4, 1);
    lua_setupvalue(L, copy + 1, 1);
    lua_call(L, arguments, LUA_MULTRET);
    if (frame->thread && lua_istable(L, copy)) {
        assign_locals(L, copy, frame);
    }
    lua_remove(L, copy);
}
