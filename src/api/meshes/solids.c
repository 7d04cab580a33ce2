// reticle.box, .sphere, .cylinder and .terrain
#include "draw/lit/solids.h"

#include "api/maths/values.h"
#include "api/meshes/family.h"
#include "api/picking/arguments.h"

#define MOST_CELLS 1024 // along one side of a terrain

// Gives the solid to the mesh on top of the stack, and frees it.
static int finish(lua_State *L, RtMesh *mesh, RtSolid *solid, const char *function) {
    RtError error;
    bool filled = rt_solid_fill_mesh(solid, mesh, &error);
    size_t bytes = solid->indices.count * sizeof(float[8]);
    rt_solid_free(solid);
    if (!filled) {
        rt_raise(L, "%s: %s", function, error.message);
    }
    rt_report_memory(L, bytes);
    return 1;
}

static float opt_length(lua_State *L, int index, const char *function, const char *name, double fallback) {
    return (float)(lua_isnoneornil(L, index) ? fallback : rt_check_positive(L, index, function, name));
}

// The first argument: a number for every side, or a vector of `type` with `count` of them.
static vec3s check_size(lua_State *L, const RtType *type, int count, const char *function) {
    const double *sides = rt_test_value(L, 1, type);
    vec3s size = glms_vec3_broadcast(sides ? 1 : opt_length(L, 1, function, "size", 1));
    for (int i = 0; sides && i < count; i++) {
        if (!(sides[i] > 0 && sides[i] <= RT_LARGEST_NUMBER)) {
            rt_refuse(L, 1, function, "size", "positive and finite on every side");
        }
        size.raw[i] = (float)sides[i];
    }
    return size;
}

// reticle.box([size]) -> mesh
static int l_box(lua_State *L) {
    vec3s size = check_size(L, &rt_vec3_type, 3, "box");
    RtMesh *mesh = rt_push_mesh(L);
    RtSolid solid = {0};
    rt_solid_add_box(&solid, size, glms_vec3_zero());
    return finish(L, mesh, &solid, "box");
}

// reticle.sphere([radius]) -> mesh
static int l_sphere(lua_State *L) {
    float radius = opt_length(L, 1, "sphere", "radius", 1);
    RtMesh *mesh = rt_push_mesh(L);
    RtSolid solid = {0};
    rt_solid_add_sphere(&solid, radius);
    return finish(L, mesh, &solid, "sphere");
}

// reticle.cylinder([radius[, height]]) -> mesh
static int l_cylinder(lua_State *L) {
    float radius = opt_length(L, 1, "cylinder", "radius", 1), height = opt_length(L, 2, "cylinder", "height", 1);
    RtMesh *mesh = rt_push_mesh(L);
    RtSolid solid = {0};
    rt_solid_add_cylinder(&solid, radius, height);
    return finish(L, mesh, &solid, "cylinder");
}

typedef struct Heights {
    const RtType *type; // NULL
    float values[];
} Heights;

// Pushes a userdata that holds what the function at index 3, if there is one, gives at each corner of the cells.
static const float *push_heights(lua_State *L, vec3s size, int cells) {
    size_t bytes = sizeof(Heights) + (size_t)(cells + 1) * (size_t)(cells + 1) * sizeof(float);
    float *heights = ((Heights *)memset(lua_newuserdatauv(L, bytes, 0), 0, bytes))->values;
    for (int i = 0; !lua_isnil(L, 3) && i < (cells + 1) * (cells + 1); i++) {
        int row = i / (cells + 1), column = i % (cells + 1);
        lua_pushvalue(L, 3);
        lua_pushnumber(L, ((double)column / cells - 0.5) * size.x);
        lua_pushnumber(L, ((double)row / cells - 0.5) * size.y);
        lua_call(L, 2, 1);
        heights[i] = (float)rt_check_finite(L, lua_gettop(L), "terrain", "the height");
        lua_pop(L, 1);
    }
    return heights;
}

// reticle.terrain(size, cells[, height]) -> mesh
static int l_terrain(lua_State *L) {
    lua_settop(L, 3);
    vec3s size = check_size(L, &rt_vec2_type, 2, "terrain");
    double cells = rt_check_positive(L, 2, "terrain", "cells");
    if (cells != floor(cells) || cells > MOST_CELLS) {
        rt_refuse(L, 2, "terrain", "cells", rt_push_formatted(L, "a whole number from 1 to %d", MOST_CELLS));
    }
    if (!lua_isnil(L, 3) && !lua_isfunction(L, 3)) {
        rt_refuse(L, 3, "terrain", "the height", "a function of x and z");
    }
    const float *heights = push_heights(L, size, (int)cells);
    RtMesh *mesh = rt_push_mesh(L);
    RtSolid solid = {0};
    rt_solid_add_terrain(&solid, (vec2s){{size.x, size.y}}, (int)cells, heights);
    return finish(L, mesh, &solid, "terrain");
}

void rt_open_solids(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"box", l_box}, {"sphere", l_sphere}, {"cylinder", l_cylinder}, {"terrain", l_terrain}, {0}};
    luaL_setfuncs(L, functions, 0);
}
