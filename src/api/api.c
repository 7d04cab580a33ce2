#include "api/api.h"

#include "api/bind.h"
#include "base/str.h"

#include <lualib.h>
#include <stdarg.h>
#include <stdio.h>

#define RETICLE_TABLE "reticle.table"
#define WARNINGS_SHOWN "reticle.warnings"

void rt_api_open(RtApi *api, const RtFamily *const *families) {
    lua_State *L = api->L;
    *(RtApi **)lua_getextraspace(L) = api;
    api->families = families;
    luaL_openlibs(L);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    rt_api_push_reticle(L);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "reticle");
    lua_setfield(L, -2, "reticle");
    lua_pop(L, 1);

    RT_API_RUN(api, open, api)
    if (api->project) {
        rt_script_freeze_globals(L);
    }
}

void rt_api_close(RtApi *api) {
    api->closing = true;
    lua_close(api->L);
    api->L = NULL;
    size_t count = 0;
    while (api->families && api->families[count]) {
        count++;
    }
    while (count-- > 0) {
        if (api->families[count]->close) {
            api->families[count]->close(api);
        }
    }
}

void rt_api_push_reticle(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, RETICLE_TABLE);
}

// Calls a field of the table on top of the stack, which lies above the arguments.
static void call_field(lua_State *L, const char *name, int arguments) {
    // A program may keep data under a callback's name, such as `scroll = 0`.
    int type = lua_getfield(L, -1, name);
    lua_remove(L, -2);
    bool callable = type == LUA_TFUNCTION;
    if (type == LUA_TTABLE && luaL_getmetafield(L, -1, "__call") != LUA_TNIL) {
        lua_pop(L, 1);
        callable = true;
    }
    if (callable) {
        lua_insert(L, -arguments - 1);
        lua_call(L, arguments, 0);
    } else {
        lua_pop(L, arguments + 1);
    }
}

void rt_api_callback(lua_State *L, const char *name, int arguments) {
    lua_pushglobaltable(L);
    call_field(L, name, arguments);
}

void rt_api_reticle_callback(lua_State *L, const char *name, int arguments) {
    rt_api_push_reticle(L);
    call_field(L, name, arguments);
}

// Finds the innermost frame that is the program's own.
static bool find_program_frame(lua_State *L, lua_Debug *frame) {
    for (int level = 0; lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "Sl", frame);
        if (frame->currentline > 0 && !rt_starts_with(frame->source, RT_ENGINE_CHUNK)) {
            return true;
        }
    }
    return false;
}

// An error names its chunk, as Lua's own do, and is given the file's name when it is shown. A warning is shown at once.
static void push_position(lua_State *L, bool as_shown) {
    lua_Debug frame;
    if (!find_program_frame(L, &frame)) {
        lua_pushliteral(L, "");
        return;
    }
    const RtApi *api = rt_api(L);
    const char *label = as_shown && api->label_chunk ? api->label_chunk(L, frame.source) : NULL;
    lua_pushfstring(L, "%s:%d: ", label ? label : frame.short_src, frame.currentline);
}

void rt_api_push_position(lua_State *L) {
    push_position(L, false);
}

void rt_api_warn(lua_State *L, const char *format, ...) {
    RtError warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);

    luaL_checkstack(L, 4, NULL);
    int top = lua_gettop(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, WARNINGS_SHOWN);
    if (lua_getfield(L, -1, warning.message) == LUA_TNIL) {
        lua_pushboolean(L, true);
        lua_setfield(L, -3, warning.message);
        push_position(L, true);
        lua_pushstring(L, warning.message);
        lua_concat(L, 2);
        const RtApi *api = rt_api(L);
        api->output(api->output_context, RT_OUTPUT_WARNING, lua_tostring(L, -1), lua_rawlen(L, -1));
    }
    lua_settop(L, top);
}
