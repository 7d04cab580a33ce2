// reticle.center and reticle.turn.
#include "api/picking/picking.h"
#include "base/numbers.h"

static void push_vector(lua_State *L, RtVec3 v, bool flat) {
    flat ? rt_push_vec2(L, v.x, v.y) : rt_push_position(L, v);
}

// reticle.center(object[, part][, options]) -> position | nil
static int l_center(lua_State *L) {
    static const char *const names[] = {"view", NULL};
    luaL_checkany(L, 1);
    lua_settop(L, 3);
    const RtView *view = rt_option_push_view(rt_check_options(L, 3, "center", names));
    RtTarget center;
    if (rt_tagged_part_center(L, 1, lua_isnil(L, 2) ? 0 : 2, view, &center)) {
        push_vector(L, center.position, center.flat);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// reticle.turn(dir, toward, degrees) -> vector
static int l_turn(lua_State *L) {
    RtVec3 dir = rt_check_vector(L, 1, "turn", "dir");
    RtVec3 toward = rt_check_vector(L, 2, "turn", "toward");
    double degrees = rt_check_not_negative(L, 3, "turn", "degrees");
    bool flat = rt_test_value(L, 1, &rt_vec2_type) != NULL;
    toward.z = flat ? 0 : toward.z;
    push_vector(L, rt_vec3_turn(dir, toward, rt_radians(degrees), flat), flat);
    return 1;
}

void rt_open_volumes(lua_State *L) {
    static const luaL_Reg functions[] = {{"center", l_center}, {"turn", l_turn}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
