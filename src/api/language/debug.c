// The `debug` library that programs see. It works on their own functions and tables, and refuses whatever could break
// the host: C functions and frames, the engine's Lua, the registry, and the insides of userdata. The engine finds the
// real library in the registry, under "reticle.debug".
#include "api/language/language.h"
#include "base/str.h"
#include "vm/heap.h"

bool rt_is_open_function(lua_State *L, int index) {
    if (!lua_isfunction(L, index) || lua_iscfunction(L, index)) {
        return false;
    }
    lua_Debug function;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &function);
    // Programs patch `tween` through its upvalues, and it holds nothing that they lack.
    return !rt_starts_with(function.source, RT_ENGINE_CHUNK) || strcmp(function.source, RT_ENGINE_CHUNK "tween") == 0;
}

static void check_open_function(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TFUNCTION);
    luaL_argcheck(L, rt_is_open_function(L, index), index, "cannot change a built-in function");
}

// Many functions take a thread before their other arguments. Gives the index of the first of those.
static int after_thread(lua_State *L) {
    return lua_isthread(L, 1) ? 2 : 1;
}

// A closed function that is running may be one that programs have no other way to reach.
static int l_getinfo(lua_State *L) {
    bool by_level = !lua_isfunction(L, after_thread(L));
    int results = rt_call_wrapped(L);
    if (by_level && lua_istable(L, -1)) {
        lua_getfield(L, -1, "func");
        bool is_open = rt_is_open_function(L, -1);
        lua_pop(L, 1);
        if (!is_open) {
            lua_pushnil(L);
            lua_setfield(L, -2, "func");
        }
    }
    return results;
}

// The name of the variable that the arguments ([thread], level, index) pick, or NULL if there is none that is open.
static const char *open_local_name(lua_State *L) {
    int first = after_thread(L);
    lua_State *thread = first == 2 ? lua_tothread(L, 1) : L;
    int level = (int)luaL_checkinteger(L, first);
    int local = (int)luaL_checkinteger(L, first + 1);
    lua_Debug frame;
    luaL_argcheck(L, lua_getstack(thread, level, &frame), first, "level out of range");
    if (!lua_checkstack(thread, 1)) {
        return NULL;
    }
    lua_getinfo(thread, "f", &frame);
    lua_xmove(thread, L, 1);
    bool is_open = rt_is_open_function(L, -1);
    lua_pop(L, 1);
    const char *name = is_open ? lua_getlocal(thread, &frame, local) : NULL;
    if (name) {
        lua_pop(thread, 1);
    }
    // A temporary may hold whatever an earlier call left in that slot.
    return name && strcmp(name, "(temporary)") != 0 ? name : NULL;
}

static int push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

static int l_getlocal(lua_State *L) {
    return lua_isfunction(L, after_thread(L)) || open_local_name(L) ? rt_call_wrapped(L) : push_nil(L);
}

// The virtual machine trusts the types of a loop's hidden variables.
static int l_setlocal(lua_State *L) {
    const char *name = open_local_name(L);
    return name && strcmp(name, "(for state)") != 0 ? rt_call_wrapped(L) : push_nil(L);
}

static int l_getupvalue(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    return rt_is_open_function(L, 1) ? rt_call_wrapped(L) : push_nil(L);
}

static int l_setupvalue(lua_State *L) {
    check_open_function(L, 1);
    return rt_call_wrapped(L);
}

static int l_upvaluejoin(lua_State *L) {
    check_open_function(L, 1);
    check_open_function(L, 3);
    return rt_call_wrapped(L);
}

// Gives an integer, because bindings take every userdata for a full one.
static int l_upvalueid(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    void *id = rt_is_open_function(L, 1) ? lua_upvalueid(L, 1, rt_check_int(L, 2)) : NULL;
    if (!id) {
        return push_nil(L);
    }
    lua_pushinteger(L, (lua_Integer)rt_heap_object_address(L, id));
    return 1;
}

// Sees no more of a userdata than plain getmetatable does.
static int l_getmetatable(lua_State *L) {
    return lua_isuserdata(L, 1) && luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL ? 1 : rt_call_wrapped(L);
}

static int l_setmetatable(lua_State *L) {
    luaL_argcheck(L, !lua_isuserdata(L, 1), 1, "cannot replace the metatable of a userdata");
    return rt_call_wrapped(L);
}

static int l_refuse(lua_State *L) {
    rt_raise(L, "debug.%s is not available: it would let a program break the engine",
             lua_tostring(L, lua_upvalueindex(2)));
}

// Each holds the real function and its name as upvalues.
static const luaL_Reg guards[] = {
    {"debug", l_refuse},
    {"gethook", rt_call_wrapped},
    {"getinfo", l_getinfo},
    {"getlocal", l_getlocal},
    {"getmetatable", l_getmetatable},
    {"getregistry", l_refuse},
    {"getupvalue", l_getupvalue},
    {"getuservalue", l_refuse},
    {"sethook", rt_call_wrapped},
    {"setlocal", l_setlocal},
    {"setmetatable", l_setmetatable},
    {"setupvalue", l_setupvalue},
    {"setuservalue", l_refuse},
    {"traceback", rt_call_wrapped},
    {"upvalueid", l_upvalueid},
    {"upvaluejoin", l_upvaluejoin},
};

void rt_open_guarded_debug(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, "debug");
    lua_newtable(L);
    for (size_t i = 0; i < RT_COUNT(guards); i++) {
        lua_getfield(L, -2, guards[i].name);
        lua_pushstring(L, guards[i].name);
        lua_pushcclosure(L, guards[i].func, 2);
        lua_setfield(L, -2, guards[i].name);
    }
    lua_pushvalue(L, -1);
    lua_setglobal(L, "debug");
    lua_setfield(L, -3, "debug");
    lua_setfield(L, LUA_REGISTRYINDEX, "reticle.debug");
    lua_pop(L, 1);
}
