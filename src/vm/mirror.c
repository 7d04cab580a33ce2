#include "vm/mirror.h"

#include <lauxlib.h>
#include <ldebug.h>
#include <lstring.h>
#include <ltable.h>
#include <string.h>

// In the registry.
#define REFLECTION "reflection"   // their metatable
#define REFLECTIONS "reflections" // by address, so that equal values have one reflection
#define SEEN "seen state"

static lua_State *seen_by(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, SEEN);
    lua_State *seen = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!seen) {
        luaL_error(L, "no program is running");
    }
    return seen;
}

static void push_reflection(lua_State *L, const TValue *value) {
    lua_getfield(L, LUA_REGISTRYINDEX, REFLECTIONS);
    if (lua_rawgetp(L, -1, value->value_.p) == LUA_TNIL) {
        lua_pop(L, 1);
        TValue *copy = lua_newuserdatauv(L, sizeof *copy, 0);
        *copy = (TValue){value->value_, value->tt_}; // a table's node has other fields in the padding
        luaL_setmetatable(L, REFLECTION);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, value->value_.p);
    }
    lua_remove(L, -2);
}

static void push(lua_State *L, const TValue *value) {
    if (ttisnil(value)) {
        lua_pushnil(L);
    } else if (ttisboolean(value)) {
        lua_pushboolean(L, !l_isfalse(value));
    } else if (ttisinteger(value)) {
        lua_pushinteger(L, ivalue(value));
    } else if (ttisfloat(value)) {
        lua_pushnumber(L, fltvalue(value));
    } else if (ttisstring(value)) {
        lua_pushlstring(L, getstr(tsvalue(value)), tsslen(tsvalue(value)));
    } else {
        push_reflection(L, value);
    }
}

static void push_object(lua_State *L, GCObject *object) {
    object ? push_reflection(L, &(TValue){{.gc = object}, ctb(object->tt)}) : lua_pushnil(L);
}

static const TValue *check_reflection(lua_State *L, int index) {
    return luaL_checkudata(L, index, REFLECTION);
}

static Table *check_table(lua_State *L, int index) {
    const TValue *value = check_reflection(L, index);
    luaL_argexpected(L, ttistable(value), index, "table");
    return hvalue(value);
}

// Short strings are compared by address, so this finds the other state's. All states hash alike (config.h).
static TString *find_interned(lua_State *seen, const TString *own) {
    const stringtable *strings = &G(seen)->strt;
    TString *string = strings->hash[lmod(own->hash, strings->size)];
    while (string && (string->shrlen != own->shrlen || memcmp(string->contents, own->contents, own->shrlen) != 0)) {
        string = string->u.hnext;
    }
    return string;
}

// mirror.get(table, key) -> value
static int l_get(lua_State *L) {
    Table *table = check_table(L, 1);
    lua_settop(L, 2);
    lua_State *seen = seen_by(L);
    const TValue *key = lua_isuserdata(L, 2) ? check_reflection(L, 2) : s2v(L->top.p - 1);
    if (ttisshrstring(key)) {
        TString *interned = find_interned(seen, tsvalue(key));
        interned ? push(L, luaH_getshortstr(table, interned)) : lua_pushnil(L);
    } else {
        push(L, luaH_get(table, key));
    }
    return 1;
}

// mirror.entry(table, position) -> nextPosition, key, value
static int l_entry(lua_State *L) {
    const Table *table = check_table(L, 1);
    lua_Integer in_array = luaH_realasize(table);
    for (lua_Integer at = luaL_checkinteger(L, 2); at >= 0 && at < in_array + sizenode(table); at++) {
        const Node *node = at < in_array ? NULL : gnode(table, at - in_array);
        const TValue *value = node ? gval(node) : &table->array[at];
        if (!isempty(value)) {
            lua_pushinteger(L, at + 1);
            node ? push(L, &(TValue){keyval(node), keytt(node)}) : lua_pushinteger(L, at + 1);
            push(L, value);
            return 3;
        }
    }
    return 0;
}

// mirror.length(table) -> integer
static int l_length(lua_State *L) {
    Table copy = *check_table(L, 1); // Lua leaves itself a hint there
    lua_pushinteger(L, (lua_Integer)luaH_getn(&copy));
    return 1;
}

// mirror.type(value) -> name
static int l_type(lua_State *L) {
    lua_pushstring(L, lua_typename(L, lua_isuserdata(L, 1) ? ttype(check_reflection(L, 1)) : lua_type(L, 1)));
    return 1;
}

// mirror.metatable(reflection) -> table?
static int l_metatable(lua_State *L) {
    const TValue *value = check_reflection(L, 1);
    Table *metatable = ttistable(value)          ? hvalue(value)->metatable
                       : ttisfulluserdata(value) ? uvalue(value)->metatable
                                                 : NULL;
    push_object(L, (GCObject *)metatable);
    return 1;
}

// mirror.userValue(userdata, number) -> value
static int l_user_value(lua_State *L) {
    const TValue *value = check_reflection(L, 1);
    lua_Integer number = luaL_checkinteger(L, 2);
    bool exists = ttisfulluserdata(value) && number >= 1 && number <= uvalue(value)->nuvalue;
    exists ? push(L, &uvalue(value)->uv[number - 1].uv) : lua_pushnil(L);
    return 1;
}

// mirror.upvalue(function, number) -> name, value
static int l_upvalue(lua_State *L) {
    const TValue *function = check_reflection(L, 1);
    lua_Integer index = luaL_checkinteger(L, 2) - 1;
    if (!ttisclosure(function) || index < 0 || index >= clvalue(function)->c.nupvalues) {
        return 0;
    }
    const TString *name = ttisLclosure(function) ? clLvalue(function)->p->upvalues[index].name : NULL;
    lua_pushstring(L, name ? getstr(name) : "");
    push(L, ttisLclosure(function) ? clLvalue(function)->upvals[index]->v.p : &clCvalue(function)->upvalue[index]);
    return 2;
}

// mirror.definition(function) -> chunk, line
static int l_definition(lua_State *L) {
    const TValue *function = check_reflection(L, 1);
    if (!ttisLclosure(function) || !clLvalue(function)->p->source) {
        return 0;
    }
    lua_pushstring(L, getstr(clLvalue(function)->p->source));
    lua_pushinteger(L, clLvalue(function)->p->linedefined);
    return 2;
}

// mirror.registry() -> table
static int l_registry(lua_State *L) {
    push(L, &G(seen_by(L))->l_registry);
    return 1;
}

static void add_lines(lua_State *L, const Proto *function) {
    for (int i = function->is_vararg; i < function->sizecode; i++) {
        lua_pushboolean(L, true);
        lua_rawseti(L, -2, luaG_getfuncline(function, i));
    }
    for (int i = 0; i < function->sizep; i++) {
        add_lines(L, function->p[i]);
    }
}

// mirror.linesWithCode(source) -> set of lines, or nothing if it does not compile
static int l_lines_with_code(lua_State *L) {
    size_t size;
    const char *source = luaL_checklstring(L, 1, &size);
    if (luaL_loadbufferx(L, source, size, "=", "t") != LUA_OK) {
        return 0;
    }
    const Proto *chunk = clLvalue(s2v(L->top.p - 1))->p;
    lua_newtable(L);
    add_lines(L, chunk);
    return 1;
}

void rt_mirror_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"get", l_get},
        {"entry", l_entry},
        {"length", l_length},
        {"type", l_type},
        {"metatable", l_metatable},
        {"userValue", l_user_value},
        {"upvalue", l_upvalue},
        {"definition", l_definition},
        {"registry", l_registry},
        {"linesWithCode", l_lines_with_code},
        {0},
    };
    luaL_newlib(L, functions);
    luaL_newmetatable(L, REFLECTION);
    lua_setfield(L, -2, "Reflection");
}

void rt_mirror_reset(lua_State *L, lua_State *seen) {
    lua_pushlightuserdata(L, seen);
    lua_setfield(L, LUA_REGISTRYINDEX, SEEN);
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, REFLECTIONS);
}

void rt_mirror_push(lua_State *L, lua_State *seen, int index) {
    push(L, s2v(seen->top.p + index));
}

static void add_local(lua_State *L, const char *name, const TValue *value) {
    lua_createtable(L, 2, 0);
    lua_pushstring(L, name);
    lua_rawseti(L, -2, 1);
    push(L, value);
    lua_rawseti(L, -2, 2);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

void rt_mirror_push_frame(lua_State *L, lua_State *seen, const lua_Debug *frame) {
    push(L, s2v(frame->i_ci->func.p));
    lua_newtable(L);
    StkId slot;
    const char *name;
    for (int i = 1; (name = luaG_findlocal(seen, frame->i_ci, i, &slot)); i++) {
        if (name[0] != '(') {
            add_local(L, name, s2v(slot));
        }
    }
    for (int i = -1; luaG_findlocal(seen, frame->i_ci, i, &slot); i--) {
        add_local(L, "...", s2v(slot));
    }
}

const void *rt_mirror_userdata(lua_State *L, int index, size_t *size) {
    const TValue *value = check_reflection(L, index);
    *size = ttisfulluserdata(value) ? uvalue(value)->len : 0;
    return ttisfulluserdata(value) ? getudatamem(uvalue(value)) : NULL;
}

lua_State *rt_mirror_thread(lua_State *L, int index) {
    const TValue *value = check_reflection(L, index);
    luaL_argexpected(L, ttisthread(value), index, "coroutine");
    return thvalue(value);
}

void rt_mirror_push_original(lua_State *seen, lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING) {
        lua_pushlstring(seen, lua_tostring(L, index), lua_rawlen(L, index));
        return;
    }
    lua_pushvalue(L, index);
    const TValue *value = lua_isuserdata(L, -1) ? lua_touserdata(L, -1) : s2v(L->top.p - 1);
    lua_pushnil(seen);
    s2v(seen->top.p - 1)->value_ = value->value_;
    s2v(seen->top.p - 1)->tt_ = value->tt_;
    lua_pop(L, 1);
}
