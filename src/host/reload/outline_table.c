#include "host/reload/outline_table.h"

#include "api/bind.h"
#include "source/outline.h"

// Lua counts from 1.
static void set_token(lua_State *L, const char *name, size_t token) {
    if (token != RT_OUTLINE_NONE) {
        lua_pushinteger(L, (lua_Integer)token + 1);
        lua_setfield(L, -2, name);
    }
}

static void set_flag(lua_State *L, const char *name, bool flag) {
    if (flag) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, name);
    }
}

static void set_tokens(lua_State *L, const RtTokens *tokens) {
    for (int list = 0; list < 3; list++) {
        lua_createtable(L, (int)tokens->count, 0);
    }
    for (size_t i = 0; i + 1 < tokens->count; i++) {
        const RtToken *token = &tokens->items[i];
        lua_pushlstring(L, tokens->source + token->offset, token->length);
        lua_rawseti(L, -4, (lua_Integer)i + 1);
        lua_pushinteger(L, token->line);
        lua_rawseti(L, -3, (lua_Integer)i + 1);
        lua_pushinteger(L, (lua_Integer)token->offset + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -4, "offsets");
    lua_setfield(L, -3, "lines");
    lua_setfield(L, -2, "words");
}

static void set_statements(lua_State *L, const RtOutline *outline) {
    lua_newtable(L);
    for (size_t i = 0; i < outline->statements.count; i++) {
        lua_pushinteger(L, (lua_Integer)outline->statements.items[i] + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "statements");
}

static void set_functions(lua_State *L, const RtOutline *outline) {
    lua_newtable(L);
    for (size_t i = 1; i < outline->functions.count; i++) {
        const RtFunction *function = &outline->functions.items[i];
        lua_pushinteger(L, (lua_Integer)function->last + 1);
        lua_rawseti(L, -2, (lua_Integer)function->parameters + 1);
    }
    lua_setfield(L, -2, "functionEnds");
}

static void set_references(lua_State *L, const RtOutline *outline) {
    lua_newtable(L);
    rt_array_each (reference, &outline->references) {
        lua_createtable(L, 0, 4);
        set_token(L, "last", reference->last);
        set_token(L, "declaration", reference->declaration);
        set_flag(L, "global", reference->global);
        set_flag(L, "assigned", reference->assigned);
        set_flag(L, "called", reference->called);
        lua_rawseti(L, -2, (lua_Integer)reference->first + 1);
    }
    lua_setfield(L, -2, "references");
}

static int l_push_outline(lua_State *L) {
    const RtOutline *outline = lua_touserdata(L, 1);
    lua_newtable(L);
    set_tokens(L, &outline->tokens);
    set_statements(L, outline);
    set_functions(L, outline);
    set_references(L, outline);
    return 1;
}

int rt_l_outline(lua_State *L) {
    size_t size;
    const char *source = luaL_checklstring(L, 1, &size);
    RtOutline outline = rt_outline(source, size);
    lua_pushcfunction(L, l_push_outline);
    lua_pushlightuserdata(L, &outline);
    int status = lua_pcall(L, 1, 1, 0);
    rt_outline_free(&outline);
    return status == LUA_OK ? 1 : lua_error(L);
}
