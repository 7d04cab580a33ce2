// Craft's globals. The table `craft` is filled when it is first read, so a program that does not use it pays nothing.
#include "api/craft/craft.h"
#include "api/craft/voxels/voxels.h"
#include "api/families.h"

void rt_craft_push_table(lua_State *L, const char *name, const char *mode) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, name) != LUA_TNIL) {
        return;
    }
    lua_pop(L, 1);
    if (mode) {
        rt_push_weak_table(L, mode);
    } else {
        lua_newtable(L);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, name);
}

void rt_craft_push_constructor(lua_State *L, lua_CFunction construct, const luaL_Reg *functions) {
    lua_newtable(L);
    if (functions) {
        luaL_setfuncs(L, functions, 0);
    }
    rt_set_call(L, construct);
}

// Fills the table that is the running function's upvalue, leaving what a program has put there.
static void fill_craft(lua_State *L) {
    RtApi *api = rt_api(L);
    if (api->craft && api->craft->is_open) {
        return;
    }
    api->craft = api->craft ? api->craft : rt_new(RtCraftApi);
    RtError error;
    rt_render_list_free(&api->craft->list);
    if (!rt_render_list_init(&api->craft->list, api->budget, &error)) {
        rt_raise(L, "craft: %s", error.message);
    }
    lua_newtable(L);
    for (const RtCraftPart *const *part = rt_craft_parts; *part; part++) {
        if ((*part)->open) {
            (*part)->open(L);
        }
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_settop(L, -3)) {
        lua_pushvalue(L, -2);
        if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) {
            lua_pushvalue(L, -3);
            lua_pushvalue(L, -3);
            lua_rawset(L, lua_upvalueindex(1));
        }
    }
    api->craft->is_open = true;
}

static int l_craft_index(lua_State *L) {
    lua_settop(L, 2);
    fill_craft(L);
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    return 1;
}

static int l_craft_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

static int l_craft_pairs(lua_State *L) {
    fill_craft(L);
    lua_pushcfunction(L, l_craft_next);
    lua_pushvalue(L, lua_upvalueindex(1));
    return 2;
}

static void open_craft(RtApi *api) {
    static const luaL_Reg metamethods[] = {{"__index", l_craft_index}, {"__pairs", l_craft_pairs}, {0}};
    static const luaL_Reg functions[] = {{"bounds", rt_l_bounds}, {0}};
    static const RtConstant constants[] = {
        {"DIRECTIONAL", RT_LIGHT_DIRECTIONAL},
        {"POINT", RT_LIGHT_POINT},
        {"SPOT", RT_LIGHT_SPOT},
        {"OPAQUE", RT_CRAFT_OPAQUE},
        {"TRANSPARENT", RT_CRAFT_TRANSPARENT},
        {"AR_NOT_AVAILABLE", 0},
        {"AR_LIMITED", 1},
        {"AR_NORMAL", 2},
        {"AR_WORLD_TRACKING", 0},
        {"AR_FACE_TRACKING", 1},
        {"AR_FEATURE_POINT", 1},
        {"AR_ESTIMATED_PLANE", 2},
        {"AR_EXISTING_PLANE", 8},
        {"AR_EXISTING_PLANE_CLIPPED", 16},
        {0},
    };
    lua_State *L = api->L;
    rt_set_globals(L, functions, constants);
    lua_pushglobaltable(L);
    rt_set_block_constants(L);
    lua_pop(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, metamethods, 1);
    lua_setmetatable(L, -2);
    lua_setglobal(L, "craft");
}

const RtFamily rt_craft_family = {
    .open = open_craft,
    .begin_draw = rt_craft_begin_draw,
    .file_changed = rt_craft_file_changed,
    .close = rt_craft_close,
};
