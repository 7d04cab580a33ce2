// scene.debug
#include "api/craft/craft.h"

static const RtCraftClass debug_class;

static void add_line(lua_State *L, RtVec3 from, RtVec3 to, int color) {
    vec4s tint = lua_isnoneornil(L, color) ? glms_vec4_one() : rt_craft_check_color(L, color);
    RtError error;
    if (!rt_craft_scene_add_line(rt_craft_check(L, 1, &debug_class), from, to, glms_vec4_scale(tint, 255), &error)) {
        rt_raise(L, "scene.debug: %s", error.message);
    }
}

// debug:line(from, to[, color])
static int l_line(lua_State *L) {
    add_line(L, rt_craft_check_vec3(L, 2), rt_craft_check_vec3(L, 3), 4);
    return 0;
}

static RtVec3 corner_of(RtBox3 box, int bits) {
    return (RtVec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                    bits & 4 ? box.max.z : box.min.z};
}

// debug:bounds(bounds[, color])
static int l_bounds(lua_State *L) {
    RtBox3 box = rt_craft_check_bounds(L, 2);
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                add_line(L, corner_of(box, corner), corner_of(box, corner | axis), 3);
            }
        }
    }
    return 0;
}

static const luaL_Reg methods[] = {{"line", l_line}, {"bounds", l_bounds}, {0}};
static const RtCraftClass debug_class = {RT_CRAFT_TYPE("debug"), .methods = methods};

static void create_debug(lua_State *L, int scene) {
    RtCraftHandle *handle = rt_craft_push_empty(L, &debug_class);
    handle->object = rt_craft_retain(rt_craft_check(L, scene, &rt_scene_class));
}

const RtCraftPart rt_craft_debug = {.field = "debug", .create = create_debug};
