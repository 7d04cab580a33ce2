// Calls into scripts/aiming.lua, which decides what indicators and outlines look like.
#include "api/aiming/aiming.h"
#include "api/picking/queries.h"

#define PAINTER "reticle.painter"

void rt_open_painter(lua_State *L) {
    lua_pushcfunction(L, rt_l_draw_shape);
    rt_script_run(L, "aiming", 1, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, PAINTER);
}

static void insert_function(lua_State *L, const char *name, int arguments) {
    lua_getfield(L, LUA_REGISTRYINDEX, PAINTER);
    lua_getfield(L, -1, name);
    lua_insert(L, -arguments - 2);
    lua_pop(L, 1);
}

void rt_paint(lua_State *L, const char *name, int arguments) {
    insert_function(L, name, arguments);
    lua_call(L, arguments, 0);
}

void rt_paint_overlay(lua_State *L, const char *name, int arguments) {
    insert_function(L, name, arguments);
    rt_call_over_picture(L, arguments);
}
