// Lua as Codea programs know it: the names of Lua 5.1, `class` and `tween`, and nothing that could harm the host.
#include "api/families.h"
#include "api/language/language.h"
#include "base/numbers.h"
#include "vm/shortcuts.h"

#define OWN_TWEEN "reticle.tween"

// newInstance(class, fields) -> an empty table with that metatable, and room for that many fields
static int l_new_instance(lua_State *L) {
    enum {
        MAX_ROOM = 64
    };
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_createtable(L, 0, (int)rt_clamp(lua_tonumber(L, 2), 0, MAX_ROOM));
    lua_pushvalue(L, 1);
    lua_setmetatable(L, -2);
    return 1;
}

static void open_language(RtApi *api) {
    lua_State *L = api->L;
    rt_open_old_maths(L);
    rt_open_old_arguments(L);
    rt_add_library_shortcuts(L);
    rt_open_environments(L);
    rt_open_load(L);
    rt_open_guarded_debug(L);
    rt_script_run(L, "library", 0, 0);

    lua_pushcfunction(L, l_new_instance);
    rt_script_run(L, "class", 1, 1);
    lua_setglobal(L, "class");

    rt_script_run(L, "easing", 0, 1);
    rt_script_run(L, "tween", 1, 1);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "tween");
    lua_setfield(L, LUA_REGISTRYINDEX, OWN_TWEEN);
}

// Programs wrap or replace `tween.update`. One that reuses the name `tween` still has its tweens played.
static void update_tweens(RtApi *api) {
    lua_State *L = api->L;
    int top = lua_gettop(L);
    if (lua_getglobal(L, "tween") != LUA_TTABLE || lua_getfield(L, -1, "update") != LUA_TFUNCTION) {
        lua_getfield(L, LUA_REGISTRYINDEX, OWN_TWEEN);
        lua_getfield(L, -1, "update");
    }
    if (lua_isfunction(L, -1)) {
        lua_pushnumber(L, api->delta_time);
        lua_call(L, 1, 0);
    }
    lua_settop(L, top);
}

const RtFamily rt_language_family = {.open = open_language, .after_draw = update_tweens};
