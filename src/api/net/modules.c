// The Lua libraries that Codea bundles. None costs anything until a program requires it.
#include "api/net/net.h"

// A program can call a loader again, so the module is kept in the registry under `key`.
static int open_once(lua_State *L, const char *key, void (*open)(lua_State *L)) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, key) == LUA_TNIL) {
        lua_settop(L, 0);
        open(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, key);
    }
    return 1;
}

static int load_lpeg(lua_State *L) {
    return open_once(L, "reticle.lpeg", rt_open_lpeg);
}

static int load_socket_core(lua_State *L) {
    return open_once(L, "reticle.socket", rt_open_socket_core);
}

// The upvalue is the module's name.
static int load_embedded(lua_State *L) {
    const char *name = lua_tostring(L, lua_upvalueindex(1));
    rt_script_push_library(L, luaL_gsub(L, name, ".", "/"), name);
    return 1;
}

void rt_preload_modules(lua_State *L) {
    static const luaL_Reg native[] = {
        {"lpeg", load_lpeg}, {"mime.core", luaopen_mime_core}, {"socket.core", load_socket_core}, {0}};
    static const char *const embedded[] = {"ltn12",          "mime",        "re",          "socket",    "socket.ftp",
                                           "socket.headers", "socket.http", "socket.smtp", "socket.tp", "socket.url"};
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, native, 0);
    for (size_t i = 0; i < RT_COUNT(embedded); i++) {
        lua_pushstring(L, embedded[i]);
        lua_pushcclosure(L, load_embedded, 1);
        lua_setfield(L, -2, embedded[i]);
    }
    lua_pop(L, 1);
}
