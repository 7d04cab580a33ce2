#include "host/reload/heap_walk.h"

#include "base/map.h"

#include <lauxlib.h>
#include <stdbool.h>

#define WORDS_IN_STRETCH (8 * sizeof(uintptr_t))

// Looks at the value on top of the stack. Returns true if it has put another in its place, for the slot to take.
typedef bool (*Visit)(lua_State *L, void *context);

static void visit_table(lua_State *L, int table, Visit visit, void *context) {
    int moved = 0; // a table of the entries whose keys have changed: a walk cannot add keys as it goes
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 2)) {
        bool new_value = visit(L, context);
        lua_pushvalue(L, -2);
        if (visit(L, context)) {
            if (!moved) {
                lua_newtable(L);
                lua_replace(L, moved = lua_absindex(L, -5));
            }
            lua_pushvalue(L, -1);
            lua_pushvalue(L, -3);
            lua_rawset(L, moved);
            lua_pushvalue(L, -3);
            lua_pushnil(L);
            lua_rawset(L, table);
        } else if (new_value) {
            lua_pushvalue(L, -1);
            lua_pushvalue(L, -3);
            lua_rawset(L, table);
        }
    }
    for (lua_pushnil(L); moved && lua_next(L, moved); lua_rawset(L, table)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
}

static void visit_upvalues(lua_State *L, int function, Visit visit, void *context) {
    for (int i = 1; lua_getupvalue(L, function, i); i++) {
        if (visit(L, context)) {
            lua_setupvalue(L, function, i);
        } else {
            lua_pop(L, 1);
        }
    }
}

static void visit_user_values(lua_State *L, int userdata, Visit visit, void *context) {
    for (int i = 1; lua_getiuservalue(L, userdata, i) != LUA_TNONE; i++) {
        if (visit(L, context)) {
            lua_setiuservalue(L, userdata, i);
        } else {
            lua_pop(L, 1);
        }
    }
}

// Visits the value on top of the coroutine's stack. If that returns true, its replacement is there; otherwise nothing.
static bool visit_across(lua_State *L, lua_State *coroutine, Visit visit, void *context) {
    lua_xmove(coroutine, L, 1);
    if (!visit(L, context)) {
        lua_pop(L, 1);
        return false;
    }
    lua_xmove(L, coroutine, 1);
    return true;
}

// The functions that are running stay as they are.
static void visit_coroutine(lua_State *L, lua_State *coroutine, Visit visit, void *context) {
    if (coroutine == L || !lua_checkstack(coroutine, 1)) {
        return;
    }
    lua_Debug frame;
    int level = 0;
    for (; lua_getstack(coroutine, level, &frame); level++) {
        lua_getinfo(coroutine, "f", &frame);
        if (visit_across(L, coroutine, visit, context)) {
            lua_pop(coroutine, 1);
        }
        for (int i = 1; lua_getlocal(coroutine, &frame, i); i++) {
            if (visit_across(L, coroutine, visit, context)) {
                lua_setlocal(coroutine, &frame, i);
            }
        }
    }
    if (level == 0 && lua_gettop(coroutine) > 0) { // it has yet to start
        lua_pushvalue(coroutine, 1);
        if (visit_across(L, coroutine, visit, context)) {
            lua_replace(coroutine, 1);
        }
    }
}

// Visits what the object on top of the stack holds, and pops it.
static void visit_contents(lua_State *L, Visit visit, void *context) {
    int object = lua_gettop(L);
    if (lua_getmetatable(L, object)) {
        visit(L, context);
        lua_pop(L, 1);
    }
    switch (lua_type(L, object)) {
    case LUA_TTABLE:
        visit_table(L, object, visit, context);
        break;
    case LUA_TFUNCTION:
        visit_upvalues(L, object, visit, context);
        break;
    case LUA_TUSERDATA:
        visit_user_values(L, object, visit, context);
        break;
    default:
        visit_coroutine(L, lua_tothread(L, object), visit, context);
    }
    lua_settop(L, object - 1);
}

// Places on the stack while finding.
enum {
    SEARCH = 1,
    SKIPPED,
    FUNCTIONS,
    HOLDERS,
    OBJECTS,
    COROUTINES,
};

typedef struct Search {
    RtMap seen; // by address. As keys of a table they would all take stable addresses, which the program would notice
    lua_Integer objects, functions, holders, coroutines; // how many each list has
    bool holds_function;
} Search;

// An entry of the map has a bit for each word in a stretch of memory, as objects that are made together lie together.
static bool mark_as_seen(lua_State *L, Search *search) {
    // An empty userdata ends where it starts, which may be where another object does.
    uintptr_t word = ((uintptr_t)lua_topointer(L, -1) - (lua_type(L, -1) == LUA_TUSERDATA)) / sizeof(void *);
    uintptr_t bit = (uintptr_t)1 << word % WORDS_IN_STRETCH;
    uintptr_t bits = (uintptr_t)rt_map_get(&search->seen, word / WORDS_IN_STRETCH);
    if (!(bits & bit)) {
        rt_map_set(&search->seen, word / WORDS_IN_STRETCH, (void *)(bits | bit)); // NOLINT(performance-no-int-to-ptr)
    }
    return !(bits & bit);
}

static bool discover(lua_State *L, void *context) {
    Search *search = context;
    int type = lua_type(L, -1);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TUSERDATA && type != LUA_TTHREAD) {
        return false;
    }
    bool is_lua_function = type == LUA_TFUNCTION && !lua_iscfunction(L, -1);
    search->holds_function |= is_lua_function;
    if (mark_as_seen(L, search)) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, OBJECTS, ++search->objects);
        if (is_lua_function) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, FUNCTIONS, ++search->functions);
        } else if (type == LUA_TTHREAD) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, COROUTINES, ++search->coroutines);
        }
    }
    return false;
}

static int l_search(lua_State *L) {
    Search *search = lua_touserdata(L, SEARCH);
    for (int list = FUNCTIONS; list <= COROUTINES; list++) {
        lua_newtable(L);
    }
    for (lua_Integer i = 1; lua_rawgeti(L, SKIPPED, i) != LUA_TNIL; i++) {
        mark_as_seen(L, search);
        lua_pop(L, 1);
    }
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    discover(L, search);
    lua_settop(L, COROUTINES);

    for (lua_Integer next = 1; next <= search->objects; next++) {
        lua_rawgeti(L, OBJECTS, next);
        lua_pushvalue(L, -1);
        search->holds_function = false;
        visit_contents(L, discover, search);
        if (search->holds_function) {
            lua_rawseti(L, HOLDERS, ++search->holders);
        } else {
            lua_pop(L, 1);
        }
    }
    return 4;
}

int rt_l_find_functions(lua_State *L) {
    Search search = {0};
    lua_pushcfunction(L, l_search);
    lua_pushlightuserdata(L, &search);
    lua_pushvalue(L, 1);
    int status = lua_pcall(L, 2, 4, 0);
    rt_map_free(&search.seen, NULL);
    return status == LUA_OK ? 4 : lua_error(L);
}

static bool succeed(lua_State *L, void *successors) {
    if (lua_type(L, -1) != LUA_TFUNCTION) {
        return false;
    }
    lua_pushvalue(L, -1);
    bool found = lua_rawget(L, *(int *)successors) != LUA_TNIL;
    lua_remove(L, found ? -2 : -1);
    return found;
}

int rt_l_replace_functions(lua_State *L) {
    int successors = 2;
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++) {
        visit_contents(L, succeed, &successors);
    }
    return 0;
}
