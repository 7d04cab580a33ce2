// What lua.patch adds to Lua's interpreter: quick ways through its commonest work. Each gives the result that Lua's own
// code would, or returns false having changed nothing, and that code runs.
#pragma once
#include <ldo.h>
#include <lgc.h>
#include <lstate.h>
#include <ltable.h>
#include <lvm.h>
#include <math.h>
#include <stdbool.h>

#define RT_ALWAYS_INLINE static inline __attribute__((always_inline))
#define RT_LIKELY(condition) __builtin_expect(!!(condition), 1)

// The parameters of a shortcut (shortcuts.h). Of the `count` arguments, any after `b` follow it as on the stack. It
// returns how many results it has, 0 or 1, or RT_DECLINED. `result` may be one of the arguments.
#define RT_SHORTCUT(name)                                                                                              \
    static int name(__attribute__((unused)) lua_State *L, __attribute__((unused)) const CClosure *self,                \
                    const TValue *a, __attribute__((unused)) const TValue *b, int count,                               \
                    __attribute__((unused)) TValue *result)
#define RT_DECLINED (-1)

#define rt_often(condition) __builtin_expect_with_probability(!!(condition), 1, 0.6)

// The register or constant that an instruction's operand names, by one shift and a mask.
#define rt_operand(first, instruction, position)                                                                       \
    ((__typeof__(first))((char *)(first) + (((instruction) >> ((position)-4)) & 0xFF0)))
_Static_assert(sizeof(TValue) == 16 && sizeof(StackValue) == 16, "rt_operand multiplies by 16");

int luaB_next(lua_State *L);
int luaB_ipairsaux(lua_State *L);

RT_ALWAYS_INLINE const TValue *rt_following(const TValue *argument, int places) {
    return s2v((const StackValue *)argument + places);
}

RT_ALWAYS_INLINE bool rt_to_number(const TValue *value, lua_Number *number) {
    return RT_LIKELY(ttisfloat(value)) ? (*number = fltvalue(value), true)
           : ttisinteger(value)        ? (*number = (lua_Number)ivalue(value), true)
                                       : false;
}

// luaH_getshortstr
RT_ALWAYS_INLINE const TValue *rt_table_field(const Table *table, const TString *key) {
    static const TValue absent = {ABSTKEYCONSTANT};
    const Node *node = gnode(table, key->hash & ~(~0U << table->lsizenode));
    while (!RT_LIKELY(keyisshrstr(node) && keyval(node).gc == (const GCObject *)key)) {
        if (gnext(node) == 0) {
            return &absent;
        }
        node += gnext(node);
    }
    return gval(node);
}

// The same for a key from the code. The node where it was last found is tried first, as tables that were built alike
// keep it in the same one.
RT_ALWAYS_INLINE const TValue *rt_constant_field(const Table *table, TValue *key) {
    const Node *node = gnode(table, key->last_node & ~(~0U << table->lsizenode));
    if (RT_LIKELY(keyisshrstr(node) && keyval(node).gc == gcvalue(key))) {
        return gval(node);
    }
    const TValue *value = rt_table_field(table, tsvalue(key));
    if (!isabstkey(value)) {
        key->last_node = (unsigned)(nodefromval(value) - table->node);
    }
    return value;
}

// luaH_getstr
RT_ALWAYS_INLINE const TValue *rt_table_string(Table *table, TString *key) {
    return RT_LIKELY(key->tt == LUA_VSHRSTR) ? rt_table_field(table, key) : luaH_getstr(table, key);
}

// luaV_equalobj, for values that need no metamethod or conversion.
RT_ALWAYS_INLINE bool rt_plainly_compare(const TValue *a, const TValue *b, int *equal) {
    if (rawtt(a) != rawtt(b)) {
        *equal = false;
        return ttype(a) != ttype(b);
    }
    if (ttisinteger(a)) {
        *equal = ivalue(a) == ivalue(b);
        return true;
    }
    if (ttisshrstring(a) || (ttistable(a) && !hvalue(a)->metatable && !hvalue(b)->metatable)) {
        *equal = gcvalue(a) == gcvalue(b);
        return true;
    }
    *equal = true;
    return ttisnil(a) || ttisboolean(a);
}

// luaV_modf. A number that wraps round is mostly in its range already, and fmod is slow to say so.
RT_ALWAYS_INLINE lua_Number rt_float_modulo(lua_State *L, lua_Number a, lua_Number b) {
    return a >= 0 && a < b ? a : luaV_modf(L, a, b);
}

RT_ALWAYS_INLINE bool rt_calls_are_watched(const lua_State *L) {
    return L->hookmask & (LUA_MASKCALL | LUA_MASKRET);
}

RT_ALWAYS_INLINE int rt_run_shortcut(lua_State *L, const TValue *function, const TValue *a, const TValue *b, int count,
                                     TValue *result) {
    if (!ttisCclosure(function) || !clCvalue(function)->shortcut || rt_calls_are_watched(L)) {
        return RT_DECLINED;
    }
    return clCvalue(function)->shortcut(L, clCvalue(function), a, b, count, result);
}

// Calls `function` with the values above it, and leaves any result in its place. Returns their number, or RT_DECLINED.
RT_ALWAYS_INLINE int rt_call_shortcut(lua_State *L, StkId function) {
    int results = rt_run_shortcut(L, s2v(function), s2v(function + 1), s2v(function + 2),
                                  (int)(L->top.p - function) - 1, s2v(function));
    if (results != RT_DECLINED) {
        L->top.p = function + results;
    }
    return results;
}

// luaD_precall
RT_ALWAYS_INLINE CallInfo *rt_precall(lua_State *L, CallInfo *caller, StkId function, int wanted) {
    CallInfo *call = caller->next;
    const TValue *value = s2v(function);
    StkId top = L->top.p;
    if (ttisLclosure(value)) {
        const Proto *code = clLvalue(value)->p;
        if (RT_LIKELY(call && top + code->maxstacksize < L->stack_last.p && top > function + code->numparams)) {
            call->func.p = function;
            call->top.p = function + 1 + code->maxstacksize;
            call->nresults = (short)wanted;
            call->callstatus = 0;
            call->u.l.savedpc = code->code;
            return L->ci = call;
        }
    } else if (ttislcf(value)) {
        if (RT_LIKELY(call && wanted == 0 && top + LUA_MINSTACK < L->stack_last.p && !L->hookmask)) {
            call->func.p = function;
            call->top.p = top + LUA_MINSTACK;
            call->nresults = 0;
            call->callstatus = CIST_C;
            L->ci = call;
            int results = fvalue(value)(L);
            if (RT_LIKELY(!L->hookmask && call->nresults == 0)) {
                L->top.p = call->func.p;
                L->ci = caller;
            } else {
                luaD_poscall(L, call, results);
            }
            return NULL;
        }
    } else if (wanted <= 1 && rt_call_shortcut(L, function) != RT_DECLINED) {
        return NULL;
    }
    return luaD_precall(L, function, wanted);
}

RT_ALWAYS_INLINE bool rt_userdata_event(lua_State *L, const TValue *object, TMS event, const TValue *a, const TValue *b,
                                        int count, TValue *result) {
    const Table *metatable = ttisfulluserdata(object) ? uvalue(object)->metatable : NULL;
    return metatable &&
           rt_run_shortcut(L, rt_table_field(metatable, G(L)->tmname[event]), a, b, count, result) != RT_DECLINED;
}

// `a + b` and its kin, where one is a userdata.
RT_ALWAYS_INLINE bool rt_operate(lua_State *L, const TValue *a, const TValue *b, StkId result, TMS event) {
    bool leaves_it_to_b = ttisnumber(a) && !G(L)->mt[LUA_TNUMBER];
    return rt_userdata_event(L, leaves_it_to_b ? b : a, event, a, b, 2, s2v(result));
}

// The same with a number from the code, which came first if `flipped`.
RT_ALWAYS_INLINE bool rt_operate_constant(lua_State *L, const TValue *a, const TValue *constant, bool flipped,
                                          StkId result, TMS event) {
    return rt_operate(L, flipped ? constant : a, flipped ? a : constant, result, event);
}

// `object.key`, where the object has no such field of its own: that of its class, or of a userdata.
RT_ALWAYS_INLINE bool rt_get_inherited(lua_State *L, const TValue *object, const TValue *key, StkId result) {
    if (!ttistable(object)) {
        return rt_userdata_event(L, object, TM_INDEX, object, key, 2, s2v(result));
    }
    const Table *metatable = hvalue(object)->metatable;
    if (!metatable) {
        setnilvalue(s2v(result));
        return true;
    }
    const TValue *class = rt_table_field(metatable, G(L)->tmname[TM_INDEX]);
    const TValue *field = ttistable(class) ? rt_table_field(hvalue(class), tsvalue(key)) : NULL;
    if (!field || isempty(field)) {
        return false;
    }
    setobj2s(L, result, field);
    return true;
}

// `table[key] = value`, where `slot` is the key's empty place, if the table has one.
RT_ALWAYS_INLINE bool rt_fill_slot(lua_State *L, const TValue *table, const TValue *slot, const TValue *value) {
    if (!slot || isabstkey(slot) || hvalue(table)->metatable) {
        return false;
    }
    invalidateTMcache(hvalue(table));
    luaV_finishfastset(L, table, slot, value);
    return true;
}

// `object.key = value`, for a userdata.
RT_ALWAYS_INLINE bool rt_set_userdata_field(lua_State *L, const TValue *object, const TValue *key,
                                            const TValue *value) {
    if (!ttisfulluserdata(object)) {
        return false;
    }
    StackValue arguments[2] = {{*key}, {*value}};
    return rt_userdata_event(L, object, TM_NEWINDEX, object, s2v(arguments), 3, s2v(arguments));
}

// As `next`, with the key and the value going to `results`. It declines at the end of the table.
bool rt_step_pairs(lua_State *L, const Table *table, const TValue *key, StkId results);

// A step of a generic `for` over `ipairs` or `pairs`. `loop` has the iterator, its table and the control variable.
RT_ALWAYS_INLINE bool rt_step_loop(lua_State *L, StkId loop, int variables) {
    if (!ttislcf(s2v(loop)) || !ttistable(s2v(loop + 1)) || variables > 2 || rt_calls_are_watched(L)) {
        return false;
    }
    const Table *table = hvalue(s2v(loop + 1));
    const TValue *control = s2v(loop + 2);
    if (!RT_LIKELY(fvalue(s2v(loop)) == luaB_ipairsaux)) {
        return fvalue(s2v(loop)) == luaB_next && rt_step_pairs(L, table, control, loop + 4);
    }
    if (!ttisinteger(control)) {
        return false;
    }
    lua_Unsigned done = (lua_Unsigned)ivalue(control);
    if (done >= table->alimit || isempty(&table->array[done])) {
        return false;
    }
    setivalue(s2v(loop + 4), (lua_Integer)done + 1);
    setobj2s(L, loop + 5, &table->array[done]); // Lua leaves room here to call the iterator
    return true;
}
