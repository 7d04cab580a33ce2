#include "host/reload/reload.h"

#include "api/bind.h"
#include "api/meshes/reload.h"
#include "host/reload/heap_walk.h"
#include "host/reload/outline_table.h"
#include "platform/file.h"
#include "vm/scripts.h"

#define REQUIRE "reticle.reload.require" // in the registry

void rt_reload_push_require(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, REQUIRE);
}

static void push_module(lua_State *L, const char *name) {
    rt_reload_push_require(L);
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
}

// host.compile(text, chunkName) -> function
static int l_compile(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    return luaL_loadbufferx(L, text, size, luaL_checkstring(L, 2), "t") == LUA_OK ? 1 : lua_error(L);
}

static int append_bytes(lua_State *L, const void *bytes, size_t size, void *buffer) {
    (void)L;
    rt_buffer_append(buffer, bytes, size);
    return 0;
}

// host.bytecode(function) -> bytes, with no names or line numbers
static int l_bytecode(lua_State *L) {
    RtBuffer bytes = {0};
    lua_settop(L, 1);
    lua_dump(L, append_bytes, &bytes, true);
    lua_pushlstring(L, bytes.items, bytes.count);
    rt_array_free(&bytes);
    return 1;
}

// host.replaceShaderSource(old, new)
static int l_replace_shader_source(lua_State *L) {
    rt_shaders_replace_source(L, luaL_checkstring(L, 1), luaL_checkstring(L, 2));
    return 0;
}

// Replaces the table on top of the stack with a copy.
static void copy_table(lua_State *L) {
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_remove(L, -2);
}

// Programs replace Lua's own functions, so the scripts have their own.
static void push_environment(lua_State *L) {
    static const char *const libraries[] = {"string", "table", "math"};
    lua_pushglobaltable(L);
    copy_table(L);
    for (size_t i = 0; i < RT_COUNT(libraries); i++) {
        lua_getfield(L, -1, libraries[i]);
        copy_table(L);
        lua_setfield(L, -2, libraries[i]);
    }
    lua_getfield(L, LUA_REGISTRYINDEX, "reticle.debug");
    lua_setfield(L, -2, "debug");
}

void rt_reload_open(lua_State *L) {
    static const luaL_Reg host[] = {
        {"compile", l_compile},
        {"bytecode", l_bytecode},
        {"outline", rt_l_outline},
        {"findFunctions", rt_l_find_functions},
        {"replaceFunctions", rt_l_replace_functions},
        {"replaceShaderSource", l_replace_shader_source},
        {0},
    };
    push_environment(L);
    lua_pushvalue(L, -1);
    lua_newtable(L);
    luaL_newlib(L, host);
    lua_pushglobaltable(L);
    copy_table(L);
    lua_setfield(L, -2, "builtins");
    lua_setfield(L, -2, "reload.host");
    rt_script_push_require(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, REQUIRE);
    lua_setfield(L, -2, "require");
    lua_pop(L, 1);
}

static void push_file(lua_State *L, const RtTab *source, bool is_tab) {
    lua_createtable(L, 0, 4);
    lua_pushstring(L, source->chunk_name);
    lua_setfield(L, -2, "chunkName");
    lua_pushstring(L, rt_path_name(source->chunk_name));
    lua_setfield(L, -2, "name");
    lua_pushlstring(L, source->source, source->size);
    lua_setfield(L, -2, "source");
    lua_pushboolean(L, is_tab);
    lua_setfield(L, -2, "isTab");
}

void rt_reload_track(lua_State *L, const RtTab *source, bool is_tab) {
    luaL_checkstack(L, 6, NULL);
    push_module(L, "reload.units");
    lua_getfield(L, -1, "track");
    lua_remove(L, -2);
    lua_insert(L, -2);
    push_file(L, source, is_tab);
    lua_call(L, 2, 1);
}

static bool compiles(lua_State *L, RtReload *reload) {
    rt_array_each (source, &reload->sources) {
        const RtTab *loaded = rt_find_chunk(&rt_run_of(L)->sources, source->chunk_name);
        if (loaded && loaded->size == source->size && memcmp(loaded->source, source->source, source->size) == 0) {
            continue;
        }
        if (luaL_loadbufferx(L, source->source, source->size, source->chunk_name, "t") != LUA_OK) {
            rt_problem_set(&reload->why, &reload->sources, lua_tostring(L, -1));
            return false;
        }
        lua_pop(L, 1);
    }
    return true;
}

static void exchange_sources(RtRun *run, RtReload *reload) {
    RtTabs sources = run->sources;
    size_t tab_count = run->tab_count;
    run->sources = reload->sources;
    run->tab_count = reload->tab_count;
    reload->sources = sources;
    reload->tab_count = tab_count;
    rt_run_date_program(run);
}

// Reads the reload.Result on top of the stack.
static void read_result(lua_State *L, RtReload *reload) {
    int result = lua_gettop(L);
    if (lua_getfield(L, result, "obstacle") != LUA_TNIL) {
        reload->outcome = RT_RELOAD_NEEDS_RESTART;
        rt_problem_set(&reload->why, &reload->sources, lua_tostring(L, -1));
    }
    lua_getfield(L, result, "initEdited");
    reload->init_edited = lua_toboolean(L, -1);
    lua_getfield(L, result, "cutShort");
    reload->cut_short = lua_toboolean(L, -1);
    lua_getfield(L, result, "caveat");
    snprintf(reload->caveat, sizeof reload->caveat, "%s", rt_string_or_empty(L, -1));
    lua_settop(L, result);
}

static void attempt(RtRun *run, const void *context) {
    static const char *const outcomes[] = {
        [RT_RELOAD_APPLIED] = "apply", [RT_RELOAD_REFUSED] = "refuse", [RT_RELOAD_NEEDS_RESTART] = "restart", NULL};
    RtReload *reload = *(RtReload *const *)context;
    lua_State *L = run->api.L;
    if (!compiles(L, reload)) {
        reload->outcome = RT_RELOAD_REFUSED;
        return;
    }
    push_module(L, "reload.plan");
    lua_createtable(L, (int)reload->sources.count, 0);
    for (size_t i = 0; i < reload->sources.count; i++) {
        push_file(L, &reload->sources.items[i], i < reload->tab_count);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushboolean(L, reload->order_chosen);
    lua_call(L, 2, 2); // the outcome, and either a reason or a function that applies the change

    reload->outcome = (RtReloadOutcome)luaL_checkoption(L, -2, NULL, outcomes);
    if (reload->outcome == RT_RELOAD_APPLIED) {
        exchange_sources(run, reload);
        lua_call(L, 0, 1);
        read_result(L, reload);
    } else {
        rt_problem_set(&reload->why, &reload->sources, lua_tostring(L, -1));
    }
}

void rt_reload(RtRun *run, RtReload *reload) {
    if (rt_run_protect(run, attempt, &reload)) {
        return;
    }
    const RtProblem *problem = &run->problem;
    reload->outcome = RT_RELOAD_NEEDS_RESTART;
    reload->why.message = problem->file ? rt_format("the change failed halfway, at %s:%d: %s", problem->file,
                                                    problem->line, problem->message)
                                        : rt_format("the change failed halfway: %s", problem->message);
}
