#include "host/replay/fingerprint.h"

#include "api/maths/values.h"

#define DEPTH 2         // of tables within tables
#define MOST_ENTRIES 16 // of each
#define MOST_GLOBALS 4000
#define MOST_VALUES 400 // in all the tables together
#define LONGEST_TEXT 64 // bytes of a string

typedef struct Walk {
    lua_State *L;
    const RtMap *library_tables;
    int values_left;
    uint64_t hash;
} Walk;

static uint64_t key_of_table(lua_State *L) {
    return (uintptr_t)lua_topointer(L, -1);
}

void rt_note_library_tables(lua_State *L, RtMap *tables) {
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_istable(L, -1)) {
            rt_map_set(tables, key_of_table(L), tables);
        }
    }
    lua_pop(L, 1);
}

// A sum, so that the order of the values does not matter.
static void add(Walk *walk, const void *bytes, size_t size) {
    walk->hash += rt_hash(bytes, size < LONGEST_TEXT ? size : LONGEST_TEXT, size);
}

// The value is on top of the stack.
static void add_value(Walk *walk, int depth) {
    lua_State *L = walk->L;
    int type = lua_type(L, -1);
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        double number = type == LUA_TNUMBER ? lua_tonumber(L, -1) : lua_toboolean(L, -1);
        add(walk, &number, sizeof number);
    } else if (type == LUA_TSTRING) {
        add(walk, lua_tostring(L, -1), lua_rawlen(L, -1));
    } else if (type == LUA_TUSERDATA) {
        const double *vector = rt_test_value(L, -1, &rt_vec2_type);
        vector = vector ? vector : rt_test_value(L, -1, &rt_vec3_type);
        if (vector) {
            add(walk, vector, 2 * sizeof *vector);
        }
    } else if (type == LUA_TTABLE && depth > 0 && !rt_map_get(walk->library_tables, key_of_table(L))) {
        int table = lua_gettop(L);
        lua_pushnil(L);
        for (int i = 0; i < MOST_ENTRIES && walk->values_left-- > 0 && lua_next(L, table); i++) {
            add_value(walk, depth - 1);
            lua_pop(L, 1);
        }
        lua_settop(L, table);
    }
}

static void add_variables(Walk *walk) {
    lua_State *L = walk->L;
    for (int i = 1; lua_getupvalue(L, -1, i); i++) {
        add_value(walk, DEPTH);
        lua_pop(L, 1);
    }
}

uint32_t rt_hash_state(lua_State *L, const RtMap *library_tables) {
    Walk walk = {L, library_tables, MOST_VALUES};
    int top = lua_gettop(L);
    lua_pushglobaltable(L);
    lua_pushnil(L);
    for (int i = 0; i < MOST_GLOBALS && lua_next(L, top + 1); i++) {
        if (lua_type(L, -1) != LUA_TFUNCTION) {
            add_value(&walk, DEPTH);
        } else if (!lua_iscfunction(L, -1) && lua_type(L, -2) == LUA_TSTRING &&
                   strcmp(lua_tostring(L, -2), "draw") == 0) {
            add_variables(&walk);
        }
        lua_pop(L, 1);
    }
    lua_settop(L, top);
    return (uint32_t)(walk.hash ^ walk.hash >> 32);
}
