// bounds: an upright box.
#include "api/craft/craft.h"

typedef struct Bounds {
    RtCraftObject object;
    RtBox3 box;
} Bounds;

static const RtCraftClass bounds_class;

static RtBox3 *check_box(lua_State *L, int index) {
    return &((Bounds *)rt_craft_check(L, index, &bounds_class))->box;
}

RtBox3 rt_craft_check_bounds(lua_State *L, int index) {
    return *check_box(L, index);
}

void rt_craft_push_bounds(lua_State *L, RtBox3 box) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &bounds_class);
    Bounds *bounds = rt_craft_fill(L, handle, rt_craft_create(sizeof *bounds, NULL, rt_api(L)->budget, &error), &error);
    bounds->box = box;
}

// bounds([min, max])
int rt_l_bounds(lua_State *L) {
    rt_craft_push_bounds(L,
                         lua_gettop(L) ? (RtBox3){rt_craft_check_vec3(L, 1), rt_craft_check_vec3(L, 2)} : (RtBox3){0});
    return 1;
}

static void get_corner(lua_State *L, void *corner) {
    rt_craft_push_vec3(L, *(RtVec3 *)corner);
}

static void set_corner(lua_State *L, void *corner) {
    *(RtVec3 *)corner = rt_craft_check_vec3(L, 3);
}

static void get_size(lua_State *L, void *place) {
    const RtBox3 *box = place;
    rt_craft_push_vec3(L, rt_vec3_sub(box->max, box->min));
}

static void get_center(lua_State *L, void *place) {
    const RtBox3 *box = place;
    rt_craft_push_vec3(L, rt_vec3_scale(rt_vec3_add(box->min, box->max), 0.5));
}

static void get_valid(lua_State *L, void *box) {
    lua_pushboolean(L, rt_box3_is_valid(*(RtBox3 *)box));
}

// bounds:intersects(other), bounds:intersects(origin, direction) -> boolean
static int l_intersects(lua_State *L) {
    RtBox3 box = *check_box(L, 1);
    lua_pushboolean(L, rt_test_value(L, 2, &rt_vec3_type)
                           ? rt_box3_meets_ray(box, rt_craft_check_vec3(L, 2), rt_craft_check_vec3(L, 3))
                           : rt_box3_overlap(box, *check_box(L, 2)));
    return 1;
}

// bounds:encapsulate(point)
static int l_encapsulate(lua_State *L) {
    RtBox3 *box = check_box(L, 1);
    RtVec3 point = rt_craft_check_vec3(L, 2);
    *box = rt_box3_join(*box, (RtBox3){point, point});
    return 0;
}

// bounds:translate(step)
static int l_translate(lua_State *L) {
    RtBox3 *box = check_box(L, 1);
    RtVec3 step = rt_craft_check_vec3(L, 2);
    *box = (RtBox3){rt_vec3_add(box->min, step), rt_vec3_add(box->max, step)};
    return 0;
}

// bounds:set(size, offset)
static int l_set(lua_State *L) {
    RtBox3 *box = check_box(L, 1);
    RtVec3 size = rt_craft_check_vec3(L, 2), offset = rt_craft_check_vec3(L, 3);
    *box = (RtBox3){offset, rt_vec3_add(offset, size)};
    return 0;
}

static const RtCraftField fields[] = {
    {"min", .offset = offsetof(Bounds, box.min), .get = get_corner, .set = set_corner},
    {"max", .offset = offsetof(Bounds, box.max), .get = get_corner, .set = set_corner},
    {"offset", .offset = offsetof(Bounds, box.min), .get = get_corner},
    {"size", .offset = offsetof(Bounds, box), .get = get_size},
    {"center", .offset = offsetof(Bounds, box), .get = get_center},
    {"valid", .offset = offsetof(Bounds, box), .get = get_valid},
    {0},
};

static const luaL_Reg methods[] = {
    {"intersects", l_intersects}, {"encapsulate", l_encapsulate}, {"translate", l_translate}, {"set", l_set}, {0}};

static const RtCraftClass bounds_class = {RT_CRAFT_TYPE("bounds"), fields, methods};
