// Tools that every binding uses: userdata types, argument checks and registration.
#pragma once
#include "api/api.h"

#include <stdint.h>
#include <string.h>

// Every userdata of ours starts with a `const RtType *`, and that pointer alone decides its type: scripts can reach
// and change metatables. Reading it is safe because scripts are never given light userdata, and no library makes a
// userdata smaller than a pointer.
typedef struct RtType {
    const char *name;
    // Optional. Runs at most once, after which the value is no longer of this type. It must not call Lua. A script can
    // keep it from running, so C must hold no pointer to the userdata that relies on it.
    void (*finalize)(RtApi *api, void *object);
} RtType;

// Makes the type's metatable, holding `functions` (methods beside metamethods), and leaves it on the stack.
// It indexes itself unless `functions` has an __index. Each function gets the metatable as its first upvalue.
void rt_define_type(lua_State *L, const RtType *type, const luaL_Reg *functions);

// The registry key of a type's metatable. Its address would differ from run to run, and with it the moments at which
// the registry grows, and so the addresses of a program's objects.
static inline void *rt_type_key(const RtType *type) {
    return (void *)((uintptr_t)type - (uintptr_t)rt_program_families);
}

static inline void rt_push_metatable(lua_State *L, const RtType *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, rt_type_key(type));
}

// Pushes a new userdata, zeroed but for its type. Make it before the resource that it will own. If that then fails, a
// program's own __gc can still get hold of the userdata, so the type's check must refuse it with rt_check_made.
void *rt_new_object(lua_State *L, const RtType *type, size_t size, int user_values);

// The userdata at `index` if it is of this type, or NULL.
static inline void *rt_test_object(lua_State *L, int index, const RtType *type) {
    const RtType **object = lua_touserdata(L, index);
    return object && *object == type ? object : NULL;
}

// Raises "bad argument #index (EXPECTED expected, got ...)".
_Noreturn void rt_type_error(lua_State *L, int index, const char *expected);

static inline void *rt_check_object(lua_State *L, int index, const RtType *type) {
    void *object = rt_test_object(L, index, type);
    if (!object) {
        rt_type_error(L, index, type->name);
    }
    return object;
}

// Raises unless the userdata at `index` was given its resource.
static inline void rt_check_made(lua_State *L, int index, const void *resource) {
    luaL_argcheck(L, resource, index, "this value could not be made, and cannot be used");
}

// Tells Lua's collector of memory that a small userdata holds. It may run finalizers.
void rt_report_memory(lua_State *L, size_t bytes);

// Stores the value at `value` under the key at `key`, in the table that is the first user value of the object at
// `object`. The indices must be absolute.
void rt_store_field(lua_State *L, int object, int key, int value);
// Pushes the value so stored under the key at `key`, or nil, and returns its type.
int rt_push_stored_field(lua_State *L, int object, int key);

// Raises an error at the program's line, with printf's formats: rt_raise(L, "sprite: %s", error.message).
_Noreturn void rt_raise(lua_State *L, const char *format, ...) RT_PRINTF(2);

// An integer argument as Lua 5.1 read it: a fraction is truncated. Saturates; NaN gives 0.
int rt_check_int(lua_State *L, int index);
int rt_opt_int(lua_State *L, int index, int fallback);

// As luaL_checknumber, one call sooner.
static inline float rt_check_float(lua_State *L, int index) {
    int is_number;
    lua_Number number = lua_tonumberx(L, index, &is_number);
    if (!is_number) {
        rt_type_error(L, index, "number");
    }
    return (float)number;
}

// The number at `index`. Many Codea functions take anything else to mean the default.
static inline double rt_number_or(lua_State *L, int index, double fallback) {
    return lua_isnumber(L, index) ? lua_tonumber(L, index) : fallback;
}

// The string at `index`, or "". Unlike lua_tostring it never allocates, so no finalizer can run.
static inline const char *rt_string_or_empty(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
}

static inline bool rt_is_string(lua_State *L, int index, const char *text) {
    return strcmp(rt_string_or_empty(L, index), text) == 0;
}

// The position of `name` in the array `rows`, or -1. A row is a name, or a struct that starts with one; a NULL name is
// skipped. With an array indexed by an enum, a binding can switch on the result.
#define RT_FIND_NAME(name, rows) rt_find_name(name, rows, RT_COUNT(rows), sizeof *(rows))
// The same for the key at `index`, which may be of any type. It never allocates.
#define RT_FIND_KEY(L, index, rows) RT_FIND_NAME(rt_string_or_empty(L, index), rows)

static inline int rt_find_name(const char *name, const void *rows, size_t count, size_t row_size) {
    for (size_t i = 0; i < count; i++) {
        const char *candidate = *(const char *const *)((const char *)rows + i * row_size);
        if (candidate && *candidate == *name && strcmp(candidate, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

typedef struct RtConstant {
    const char *name; // NULL ends a list
    lua_Integer value;
} RtConstant;

// Sets fields of the table on top of the stack.
void rt_set_constants(lua_State *L, const RtConstant *constants);
// The same for `count` pairs of a name and a string.
void rt_set_strings(lua_State *L, const char *const fields[][2], size_t count);
// Sets globals. Either list may be NULL.
void rt_set_globals(lua_State *L, const luaL_Reg *functions, const RtConstant *constants);

// Gives the table on top of the stack fields that are computed. `newindex` may be NULL.
void rt_set_accessors(lua_State *L, lua_CFunction index, lua_CFunction newindex);
// Makes the table on top of the stack callable. `call` gets the table as its first argument.
void rt_set_call(lua_State *L, lua_CFunction call);

// Pushes a new table whose keys ("k") or values ("v") are weak.
void rt_push_weak_table(lua_State *L, const char *mode);

// Replaces the C function in the field `name` of the table on top of the stack, if there is one, with `wrapper`.
void rt_wrap_field(lua_State *L, const char *name, lua_CFunction wrapper);

// For a wrapper: runs the function that it replaced, which is its first upvalue and must have none of its own. It runs
// in the wrapper's frame, so stack levels and the names in error messages stay as they were.
static inline int rt_call_wrapped(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}
