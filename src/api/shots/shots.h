// What the files of this family share.
#pragma once
#include "aim/shots/pool.h"
#include "api/picking/picking.h"

typedef struct RtPoolObject {
    const RtType *type;
    RtPool pool;
    RtBlock *instances; // for drawing
    bool is_updating;   // scripts run meanwhile, and must not change the pool
    bool is_collected;  // one of them called the finalizer
} RtPoolObject;

// The user values of a pool. The first four are tables, by slot.
typedef enum RtPoolValue {
    RT_POOL_OWNERS = 1,
    RT_POOL_TARGETS,
    RT_POOL_DATA,
    RT_POOL_PIERCED, // each is a set of objects
    RT_POOL_OPTIONS, // a table of those that are Lua values
    RT_POOL_VALUES = RT_POOL_OPTIONS,
} RtPoolValue;

// pool.c
extern const RtType rt_pool_type;

// The pool at index 1. A script can finalize it, so check again after running one.
RtPoolObject *rt_check_pool(lua_State *L);
// The same, and raises during its update.
RtPoolObject *rt_check_idle_pool(lua_State *L, const char *function);
void rt_free_pool(RtPoolObject *object);
void rt_open_pools(lua_State *L);

// Pushes a vec2 or a vec3, as the pool's shots are.
static inline void rt_push_pool_vector(lua_State *L, int axes, RtVec3 v) {
    axes == 2 ? rt_push_vec2(L, v.x, v.y) : rt_push_vec3(L, v.x, v.y, v.z);
}

// update.c
int rt_l_pool_update(lua_State *L);

// draw.c
int rt_l_pool_draw(lua_State *L);
