// Craft's userdata. Each holds a reference to a counted object, and has fields, methods, and any keys that a script
// stores on it.
//
// A finalizer, or a script that calls __gc by hand, can drop that reference whenever Lua allocates or is called. So
// check the value again after either, and do not keep the object's address across them.
#pragma once
#include "aim/vector.h"
#include "api/maths/values.h"
#include "craft/object.h"

typedef enum RtCraftFieldKind {
    RT_CRAFT_COMPUTED, // by `get` and `set`
    RT_CRAFT_FLOAT,    // NaN is refused with a warning, here and in vectors
    RT_CRAFT_BOOL,
    RT_CRAFT_MASK,  // a uint32_t, from the low bits of any integer
    RT_CRAFT_COLOR, // a vec4s from 0 to 255. It also takes a vec3 or vec4 from 0 to 1
    RT_CRAFT_TINT,  // a vec3s from 0 to 1, which reads as a vec3. It also takes a color
    RT_CRAFT_VEC2,  // a vec2s
    RT_CRAFT_VEC4,  // a vec4s
} RtCraftFieldKind;

// `get` pushes the field's value. Both find the userdata at index 1 and the key at 2, and `set` finds the value at 3.
// Their `place` is `offset` bytes into the object.
typedef struct RtCraftField {
    const char *name; // NULL ends a list
    RtCraftFieldKind kind;
    size_t offset;
    void (*get)(lua_State *L, void *place);
    void (*set)(lua_State *L, void *place); // a computed field without it is read-only
} RtCraftField;

// Make it a static object, whose `type` is RT_CRAFT_TYPE("name"). Its metatable is made when first needed.
typedef struct RtCraftClass {
    RtType type;
    const RtCraftField *fields; // or NULL. Setting one raises the object's version
    const luaL_Reg *methods;    // or NULL
    int user_values;            // the first holds the stored keys, and is there even if this is 0
    // Optional, and asked before anything else. Each acts as a field's does and returns true, or else returns false.
    bool (*get_special)(lua_State *L, void *object);
    bool (*set_special)(lua_State *L, void *object);
} RtCraftClass;

typedef struct RtCraftHandle {
    const RtType *type;
    void *object;
} RtCraftHandle;

void rt_craft_finalize(RtApi *api, void *handle);
#define RT_CRAFT_TYPE(name_)                                                                                           \
    { .name = (name_), .finalize = rt_craft_finalize }

void rt_craft_push_metatable(lua_State *L, const RtCraftClass *class);

// Pushes a value that has no object yet. Give it one with rt_craft_fill, before any other call to Lua.
RtCraftHandle *rt_craft_push_empty(lua_State *L, const RtCraftClass *class);
// The value takes over the reference, and the object is returned. If it is NULL, this raises `error`.
void *rt_craft_fill(lua_State *L, RtCraftHandle *handle, void *object, const RtError *error);

// The object of the value at `index` if that is of this class, or NULL.
static inline void *rt_craft_test(lua_State *L, int index, const RtCraftClass *class) {
    const RtCraftHandle *handle = rt_test_object(L, index, &class->type);
    return handle ? handle->object : NULL;
}

static inline void *rt_craft_check(lua_State *L, int index, const RtCraftClass *class) {
    const RtCraftHandle *handle = rt_check_object(L, index, &class->type);
    rt_check_made(L, index, handle->object);
    return handle->object;
}

// For a `set`: warns that the field was given NaN or an infinity, and is left as it was.
void rt_craft_warn_not_finite(lua_State *L);

static inline RtVec3 rt_craft_check_vec3(lua_State *L, int index) {
    const double *v = rt_check_value(L, index, &rt_vec3_type);
    return (RtVec3){v[0], v[1], v[2]};
}

static inline void rt_craft_push_vec3(lua_State *L, RtVec3 v) {
    rt_push_vec3(L, v.x, v.y, v.z);
}

// A color, or a vec3 or vec4 in which 1 is full; as the latter.
vec4s rt_craft_check_color(lua_State *L, int index);
// The low 32 bits of an integer.
uint32_t rt_craft_check_mask(lua_State *L, int index);
