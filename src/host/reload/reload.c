#include "host/reload/reload.h"

#include "api/bind.h"
#include "api/meshes/reload.h"
#include "base/embedded.h"
#include "host/reload/heap_walk.h"
#include "host/reload/outline_table.h"
#include "platform/file.h"

#define MODULES "reticle.reload"         // by name
#define ENVIRONMENT "reticle.reload.env" // the globals that they see

// require("reload.NAME") -> module
static int l_require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES);
    int modules = lua_gettop(L);
    if (lua_getfield(L, modules, name) != LUA_TNIL) {
        return 1;
    }
    const RtEmbedded *script = rt_embedded_find(lua_pushfstring(L, "scripts/%s.lua", luaL_gsub(L, name, ".", "/")));
    if (luaL_loadbufferx(L, script->text, script->size, lua_pushfstring(L, RT_ENGINE_CHUNK "%s", name), "t") !=
        LUA_OK) {
        return lua_error(L);
    }
    lua_getfield(L, LUA_REGISTRYINDEX, ENVIRONMENT);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules, name);
    return 1;
}

static void push_module(lua_State *L, const char *name) {
    lua_pushcfunction(L, l_require);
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
static void make_environment(lua_State *L) {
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
    lua_pushcfunction(L, l_require);
    lua_setfield(L, -2, "require");
    lua_setfield(L, LUA_REGISTRYINDEX, ENVIRONMENT);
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
    make_environment(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, MODULES);
    luaL_newlib(L, host);
    lua_pushglobaltable(L);
    copy_table(L);
    lua_setfield(L, -2, "builtins");
    lua_setfield(L, -2, "reload.host");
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
        lua_call(L, 0, 2);
        reload->init_edited = lua_toboolean(L, -2);
        snprintf(reload->caveat, sizeof reload->caveat, "%s", luaL_optstring(L, -1, ""));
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
