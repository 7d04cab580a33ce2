// LPeg, guarded. It counts a pattern's nodes in an int, compiles them recursively, and frees a pattern's code in a
// finalizer that does not ask whether that code is running.
#include "api/net/net.h"

#include <math.h>

#define PATTERN_METATABLE "lpeg-pattern"

int luaopen_lpeg(lua_State *L); // it has no header

enum {
    NODE_BYTES = 8,
    MOST_NODES = 1 << 15 // even nested one in another, they compile within the C stack
};

// About how many nodes the pattern has that LPeg would make of a value other than a grammar.
static double count_plain_nodes(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        return 2 * fabs(lua_tonumber(L, index));
    case LUA_TSTRING:
        return 2 * (double)lua_rawlen(L, index);
    case LUA_TUSERDATA:
        return (double)lua_rawlen(L, index) / NODE_BYTES;
    default:
        return 1;
    }
}

static double count_nodes(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        return count_plain_nodes(L, index);
    }
    double nodes = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        nodes += count_plain_nodes(L, -1);
    }
    return nodes;
}

static void check_nodes(lua_State *L, double nodes) {
    if (!(nodes <= MOST_NODES)) {
        rt_raise(L, "lpeg: a pattern of %.0f nodes is over the limit of %d", nodes, MOST_NODES);
    }
}

static int guard_unary(lua_State *L) {
    check_nodes(L, count_nodes(L, 1));
    return rt_call_wrapped(L);
}

static int guard_binary(lua_State *L) {
    check_nodes(L, count_nodes(L, 1) + count_nodes(L, 2));
    return rt_call_wrapped(L);
}

static int guard_repetition(lua_State *L) {
    check_nodes(L, fmax(1, count_nodes(L, 1)) * fmax(1, fabs(lua_tonumber(L, 2))));
    return rt_call_wrapped(L);
}

static int guard_match(lua_State *L) {
    check_nodes(L, count_nodes(L, 1));
    luaL_checkstring(L, 2);
    RtNetApi *net = rt_api(L)->net;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    net->matches_running++;
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    net->matches_running--;
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

// Another finalizer may have brought this pattern back into use. Setting its metatable again puts this one off.
static int guard_finalizer(lua_State *L) {
    if (rt_api(L)->net->matches_running == 0) {
        return rt_call_wrapped(L);
    }
    luaL_setmetatable(L, PATTERN_METATABLE);
    return 0;
}

// getmetatable gives a copy without the finalizer: libraries such as `re` take the operators from there.
static void guard_metatable(lua_State *L) {
    static const luaL_Reg operators[] = {
        {"__add", guard_binary}, {"__sub", guard_binary}, {"__mul", guard_binary}, {"__pow", guard_repetition},
        {"__div", guard_unary},  {"__mod", guard_unary},  {"__unm", guard_unary},  {"__len", guard_unary},
    };
    lua_newtable(L);
    luaL_getmetatable(L, PATTERN_METATABLE);
    for (size_t i = 0; i < RT_COUNT(operators); i++) {
        rt_wrap_field(L, operators[i].name, operators[i].func);
        lua_getfield(L, -1, operators[i].name);
        lua_setfield(L, -3, operators[i].name);
    }
    rt_wrap_field(L, "__gc", guard_finalizer);
    lua_insert(L, -2);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}

void rt_open_lpeg(lua_State *L) {
    static const char *const unary[] = {"P", "B", "C", "Cf", "Cg", "Cmt", "Cs", "Ct", "pcode", "ptree"};
    luaopen_lpeg(L);
    for (size_t i = 0; i < RT_COUNT(unary); i++) {
        rt_wrap_field(L, unary[i], guard_unary);
    }
    rt_wrap_field(L, "match", guard_match);
    guard_metatable(L);
}
