#include "vm/interpreter.h"
#include "vm/shortcuts.h"

#include <lfunc.h>

#define FLOAT_FUNCTION(function)                                                                                       \
    RT_SHORTCUT(math_##function) {                                                                                     \
        lua_Number x;                                                                                                  \
        if (count != 1 || !rt_to_number(a, &x)) {                                                                      \
            return RT_DECLINED;                                                                                        \
        }                                                                                                              \
        setfltvalue(result, function(x));                                                                              \
        return 1;                                                                                                      \
    }

FLOAT_FUNCTION(sqrt)
FLOAT_FUNCTION(sin)
FLOAT_FUNCTION(cos)

RT_SHORTCUT(math_abs) {
    if (count == 1 && ttisfloat(a)) {
        setfltvalue(result, fabs(fltvalue(a)));
    } else if (count == 1 && ttisinteger(a)) {
        setivalue(result, ivalue(a) < 0 ? intop(-, 0, ivalue(a)) : ivalue(a));
    } else {
        return RT_DECLINED;
    }
    return 1;
}

static inline int round_to_integer(const TValue *a, int count, bool up, TValue *result) {
    lua_Integer whole;
    if (count == 1 && ttisfloat(a) && fabs(fltvalue(a)) < 0x1p53) {
        whole = (lua_Integer)fltvalue(a);
        whole += up ? (lua_Number)whole < fltvalue(a) : -((lua_Number)whole > fltvalue(a));
    } else if (count == 1 && ttisinteger(a)) {
        whole = ivalue(a);
    } else {
        return RT_DECLINED;
    }
    setivalue(result, whole);
    return 1;
}

RT_SHORTCUT(math_floor) {
    return round_to_integer(a, count, false, result);
}

RT_SHORTCUT(math_ceil) {
    return round_to_integer(a, count, true, result);
}

RT_SHORTCUT(math_min) {
    if (count != 2 || !ttisnumber(a) || !ttisnumber(b)) {
        return RT_DECLINED;
    }
    setobj(L, result, luaV_lessthan(L, b, a) ? b : a);
    return 1;
}

RT_SHORTCUT(math_max) {
    if (count != 2 || !ttisnumber(a) || !ttisnumber(b)) {
        return RT_DECLINED;
    }
    setobj(L, result, luaV_lessthan(L, a, b) ? b : a);
    return 1;
}

// Appends to a plain table whose array has room.
RT_SHORTCUT(table_insert) {
    if (count != 2 || !ttistable(a) || hvalue(a)->metatable) {
        return RT_DECLINED;
    }
    Table *table = hvalue(a);
    lua_Unsigned length = luaH_getn(table);
    if (length >= luaH_realasize(table)) {
        return RT_DECLINED;
    }
    setobj2t(L, (TValue *)luaH_getint(table, (lua_Integer)length + 1), b);
    luaC_barrierback(L, obj2gco(table), b);
    setnilvalue(result);
    return 0;
}

// Gives a table its first metatable, which has no finalizer.
RT_SHORTCUT(set_metatable) {
    if (count != 2 || !ttistable(a) || !ttistable(b) || hvalue(a)->metatable || fasttm(L, hvalue(b), TM_GC)) {
        return RT_DECLINED;
    }
    hvalue(a)->metatable = hvalue(b);
    luaC_objbarrier(L, gcvalue(a), hvalue(b));
    setobj(L, result, a);
    return 1;
}

bool rt_step_pairs(lua_State *L, const Table *table, const TValue *key, StkId results) {
    (void)L;
    size_t array_size = luaH_realasize(table);
    size_t at; // the next place to look: the array's come before the nodes
    if (ttisnil(key)) {
        at = 0;
    } else if (ttisinteger(key) && (lua_Unsigned)ivalue(key) - 1 < array_size) {
        at = (size_t)ivalue(key);
    } else if (iscollectable(key)) {
        const TValue *value = luaH_get((Table *)table, key);
        if (isabstkey(value)) {
            return false;
        }
        at = array_size + (size_t)(nodefromval(value) - table->node) + 1;
    } else {
        return false;
    }
    for (; at < array_size; at++) {
        if (!isempty(&table->array[at])) {
            setivalue(s2v(results), (lua_Integer)at + 1);
            setobj2s(L, results + 1, &table->array[at]);
            return true;
        }
    }
    for (const Node *node = gnode(table, at - array_size); node < gnode(table, sizenode(table)); node++) {
        if (!isempty(gval(node))) {
            getnodekey(L, s2v(results), node);
            setobj2s(L, results + 1, gval(node));
            return true;
        }
    }
    return false;
}

void rt_add_library_shortcuts(lua_State *L) {
    static const struct {
        const char *library, *name;
        luai_Shortcut shortcut;
    } functions[] = {
        {"math", "abs", math_abs},         {"math", "ceil", math_ceil},
        {"math", "cos", math_cos},         {"math", "floor", math_floor},
        {"math", "max", math_max},         {"math", "min", math_min},
        {"math", "sin", math_sin},         {"math", "sqrt", math_sqrt},
        {"table", "insert", table_insert}, {"_G", "setmetatable", set_metatable},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        lua_getglobal(L, functions[i].library);
        lua_getfield(L, -1, functions[i].name);
        TValue *function = s2v(L->top.p - 1);
        if (ttislcf(function)) { // only a closure has room for a shortcut
            CClosure *closure = luaF_newCclosure(L, 0);
            closure->f = fvalue(function);
            setclCvalue(L, function, closure);
        }
        clCvalue(function)->shortcut = functions[i].shortcut;
        lua_setfield(L, -2, functions[i].name);
        lua_pop(L, 1);
    }
}
