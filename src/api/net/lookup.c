#include "api/net/lookup.h"

#include "api/bind.h"
#include "api/net/socket_results.h"
#include "platform/task.h"
#include "vm/hook.h"

#define MOST_ARGUMENTS 2
#define SLICE 0.05 // seconds

typedef struct Lookup {
    lua_CFunction function;
    char *arguments[MOST_ARGUMENTS];
    RtBuffer results;
} Lookup;

static int l_look_up(lua_State *L) {
    Lookup *lookup = lua_touserdata(L, 1);
    lua_settop(L, 0);
    lua_pushcfunction(L, lookup->function);
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        lua_pushstring(L, lookup->arguments[i]);
    }
    lua_call(L, MOST_ARGUMENTS, LUA_MULTRET);
    rt_encode_socket_results(L, lua_gettop(L), 0, &lookup->results);
    return 0;
}

static void look_up(void *lookup) {
    lua_State *L = luaL_newstate();
    if (L) {
        lua_pushcfunction(L, l_look_up);
        lua_pushlightuserdata(L, lookup);
        lua_pcall(L, 1, 0, 0); // a failure leaves no results
        lua_close(L);
    }
}

static void discard(void *context) {
    Lookup *lookup = context;
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        free(lookup->arguments[i]);
    }
    rt_array_free(&lookup->results);
    free(lookup);
}

static int l_push_results(lua_State *L) {
    RtBuffer *results = lua_touserdata(L, 1);
    return rt_decode_socket_results(L, rt_buffer_text(results), results->count, 0, NULL);
}

int rt_look_up_aside(lua_State *L) {
    const char *arguments[MOST_ARGUMENTS] = {luaL_optstring(L, 1, NULL), luaL_optstring(L, 2, NULL)};
    Lookup *lookup = rt_new(Lookup);
    *lookup = (Lookup){lua_tocfunction(L, lua_upvalueindex(1))};
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        lookup->arguments[i] = arguments[i] ? rt_strdup(arguments[i]) : NULL;
    }
    RtTask *task = rt_task_start(look_up, discard, lookup);
    while (!rt_task_wait(task, SLICE)) {
        if (rt_hook_must_stop(L)) {
            rt_task_release(task);
            return 0;
        }
    }
    lua_settop(L, 0);
    lua_pushcfunction(L, l_push_results);
    lua_pushlightuserdata(L, &lookup->results);
    int status = lua_pcall(L, 1, LUA_MULTRET, 0);
    rt_task_release(task);
    if (status == LUA_OK && lua_gettop(L) == 0) {
        rt_type_error(L, 1, "string");
    }
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}
