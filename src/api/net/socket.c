// The C half of LuaSocket, guarded. Left alone it would reach the network unasked, take a value's type from a
// metatable that scripts can change, and use any file descriptor that it is told to.
#include "api/net/lookup.h"
#include "api/net/net.h"
#include "api/net/socket_results.h"
#include "api/runtime/runtime.h"
#include "base/journal.h"
#include "base/numbers.h"
#include "net/sockets.h"
#include "platform/clock.h"
#include "platform/watchdog.h"

#define CREATE_TCP "reticle.socket.tcp" // in the registry

// The names of their metatables.
static const char *const classes[] = {"tcp{master}", "tcp{client}", "tcp{server}", "udp{connected}",
                                      "udp{unconnected}"};

static bool is_socket(lua_State *L, int index) {
    for (size_t i = 0; i < RT_COUNT(classes); i++) {
        if (luaL_testudata(L, index, classes[i])) {
            return true;
        }
    }
    return false;
}

// Why the network cannot be used, or NULL.
static const char *refusal(lua_State *L) {
    const char *reason = rt_sockets_refusal();
    if (reason || !rt_api(L)->allow_net) {
        return reason ? reason : RT_NETWORK_OFF;
    }
    return rt_journal_repeats(rt_api(L)->journal) ? "sockets are not used while frames are played again" : NULL;
}

// A socket whose calls have been answered by the journal was never really connected, so afterwards it counts as closed.
// Its user value says so.
static void mark_as_repeated(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_pushboolean(L, true);
    lua_setiuservalue(L, index, 1);
}

static bool was_repeated(lua_State *L, int index) {
    if (!is_socket(L, index)) {
        return false;
    }
    bool repeated = lua_getiuservalue(L, index, 1) == LUA_TBOOLEAN;
    lua_pop(L, 1);
    return repeated;
}

static void push_accepted_socket(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, CREATE_TCP);
    lua_call(L, 0, 1);
    if (is_socket(L, -1)) {
        mark_as_repeated(L, -1);
    }
}

// A guard's second upvalue is its topic in the journal.
static int recall(lua_State *L, int lists) {
    int count = rt_recall_socket_results(L, lua_tostring(L, lua_upvalueindex(2)), lists, push_accepted_socket);
    if (count >= 0 && is_socket(L, 1)) {
        mark_as_repeated(L, 1);
    }
    return count;
}

static int call_and_note(lua_State *L, lua_CFunction call, int lists) {
    if (was_repeated(L, 1)) {
        lua_pushnil(L);
        lua_pushliteral(L, "closed");
        return rt_note_socket_results(L, lua_tostring(L, lua_upvalueindex(2)), 2, lists);
    }
    return rt_note_socket_results(L, lua_tostring(L, lua_upvalueindex(2)), call(L), lists);
}

static int guard_reading(lua_State *L) {
    int count = recall(L, 0);
    return count >= 0 ? count : call_and_note(L, rt_call_wrapped, 0);
}

// Fails as LuaSocket does, with nil and a message.
static int call_if_allowed(lua_State *L, lua_CFunction call) {
    int count = recall(L, 0);
    if (count >= 0 || !refusal(L)) {
        return count >= 0 ? count : call_and_note(L, call, 0);
    }
    rt_api_warn(L, "socket: %s", refusal(L));
    lua_pushnil(L);
    lua_pushstring(L, refusal(L));
    return 2;
}

static int guard_lookup(lua_State *L) {
    return call_if_allowed(L, rt_look_up_aside);
}

static int guard_method(lua_State *L) {
    if (!is_socket(L, 1)) {
        rt_type_error(L, 1, "socket");
    }
    return rt_call_wrapped(L);
}

static int guard_reading_method(lua_State *L) {
    if (!is_socket(L, 1)) {
        rt_type_error(L, 1, "socket");
    }
    return guard_reading(L);
}

static int guard_network_method(lua_State *L) {
    if (!is_socket(L, 1)) {
        rt_type_error(L, 1, "socket");
    }
    return call_if_allowed(L, rt_call_wrapped);
}

// Replaces a list with a copy that is known to hold only sockets.
static void check_sockets(lua_State *L, int index) {
    if (lua_isnil(L, index)) {
        return;
    }
    luaL_checktype(L, index, LUA_TTABLE);
    lua_newtable(L);
    for (lua_Integer i = 1; lua_geti(L, index, i) != LUA_TNIL; i++) {
        luaL_argcheck(L, is_socket(L, -1), index, "the list may hold only sockets");
        lua_rawseti(L, -2, i);
    }
    lua_pop(L, 1);
    lua_replace(L, index);
}

// socket.select(readers, writers, timeout) -> readable, writable, message
static int guard_select(lua_State *L) {
    lua_settop(L, 3);
    check_sockets(L, 1);
    check_sockets(L, 2);
    int count = recall(L, 2);
    if (count >= 0 || !refusal(L)) {
        return count >= 0 ? count : call_and_note(L, rt_call_wrapped, 2);
    }
    lua_newtable(L);
    lua_newtable(L);
    lua_pushstring(L, refusal(L));
    return 3;
}

// socket.skip(count, ...) -> the rest
static int guard_skip(lua_State *L) {
    lua_Integer count = luaL_checkinteger(L, 1);
    luaL_argcheck(L, count >= 0, 1, "the count may not be negative");
    return count < lua_gettop(L) ? rt_call_wrapped(L) : 0;
}

// sleepBriefly(seconds): sleeps for a tenth of a second at most
static int l_sleep_briefly(lua_State *L) {
    double seconds = rt_clamp(luaL_checknumber(L, 1), 0, 0.1);
    rt_clock_sleep(rt_api(L)->silent ? 0 : seconds);
    return 0;
}

// calendar() -> seconds since 1970
static int l_calendar(lua_State *L) {
    lua_pushnumber(L, rt_runtime_calendar(rt_api(L)));
    return 1;
}

static void guard_fields(lua_State *L, const char *const *names, lua_CFunction guard) {
    for (; *names; names++) {
        if (lua_getfield(L, -1, *names) == LUA_TFUNCTION) {
            lua_pushfstring(L, "socket.%s", *names);
            lua_pushcclosure(L, guard, 2);
        }
        lua_setfield(L, -2, *names);
    }
}

static void guard_class(lua_State *L, const char *class) {
    static const char *const local[] = {"close", "gettimeout", "setstats", "settimeout", NULL};
    static const char *const reading[] = {"dirty",       "getfamily", "getfd",     "getoption", "getpeername",
                                          "getsockname", "getstats",  "setoption", "shutdown",  NULL};
    static const char *const networked[] = {"accept", "bind",   "connect",     "listen",      "receive", "receivefrom",
                                            "send",   "sendto", "setpeername", "setsockname", NULL};
    luaL_getmetatable(L, class);
    lua_pushstring(L, class);
    lua_setfield(L, -2, "__metatable");
    lua_getfield(L, -1, "__index");
    guard_fields(L, local, guard_method);
    guard_fields(L, reading, guard_reading_method);
    guard_fields(L, networked, guard_network_method);
    lua_pushnil(L);
    lua_setfield(L, -2, "setfd");
    lua_pop(L, 2);
}

// The module is on top of the stack. The script replaces its `connect`, and the methods that wait.
static void slice_waits(lua_State *L) {
    lua_pushvalue(L, -1);
    lua_newtable(L);
    for (size_t i = 0; i < RT_COUNT(classes); i++) {
        luaL_getmetatable(L, classes[i]);
        lua_getfield(L, -1, "__index");
        lua_rawseti(L, -3, (lua_Integer)i + 1);
        lua_pop(L, 1);
    }
    rt_script_run(L, "socket_waits", 2, 0);
}

void rt_open_socket_core(lua_State *L) {
    static const char *const lookups[] = {"getaddrinfo", "gethostname", "getnameinfo", "tohostname", "toip", NULL};
    luaopen_socket_core(L);
    rt_watchdog_watch_pipes();
    for (size_t i = 0; i < RT_COUNT(classes); i++) {
        guard_class(L, classes[i]);
    }
    lua_getfield(L, -1, "tcp");
    lua_setfield(L, LUA_REGISTRYINDEX, CREATE_TCP);
    guard_fields(L, (const char *const[]){"select", NULL}, guard_select);
    guard_fields(L, (const char *const[]){"gettime", NULL}, guard_reading);
    rt_wrap_field(L, "skip", guard_skip);
    lua_getfield(L, -1, "dns");
    guard_fields(L, lookups, guard_lookup);
    lua_pop(L, 1);
    slice_waits(L);
    lua_pushcfunction(L, l_sleep_briefly);
    lua_pushcfunction(L, l_calendar);
    rt_script_run(L, "socket", 3, 1);
}
