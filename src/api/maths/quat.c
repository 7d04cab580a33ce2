// quat: rotations.
#include "api/maths/maths.h"
#include "base/numbers.h"
#include "base/quaternion.h"

static RtQuat check_quat(lua_State *L, int index) {
    const double *q = rt_check_value(L, index, &rt_quat_type);
    return (RtQuat){q[0], q[1], q[2], q[3]};
}

static RtQuat check_vec3(lua_State *L, int index) {
    const double *v = rt_check_value(L, index, &rt_vec3_type);
    return (RtQuat){v[0], v[1], v[2], 0};
}

static int push_quat(lua_State *L, RtQuat q) {
    memcpy(rt_new_own_value(L, &rt_quat_type, 4), &q, sizeof q);
    return 1;
}

// quat(w = 1, x = 0, y = 0, z = 0). The first argument is the table `quat` itself.
static int l_quat(lua_State *L) {
    RtQuat q = {.w = luaL_optnumber(L, 2, 1)};
    q.x = luaL_optnumber(L, 3, 0);
    q.y = luaL_optnumber(L, 4, 0);
    q.z = luaL_optnumber(L, 5, 0);
    return push_quat(L, q);
}

// quat.angleAxis(degrees, axis) -> quat
static int l_angle_axis(lua_State *L) {
    double angle = rt_radians(luaL_checknumber(L, 1));
    RtQuat axis = check_vec3(L, 2);
    return push_quat(L, rt_quat_from_axis(axis, angle));
}

// quat.eulerAngles(x, y, z), quat.eulerAngles(vec3) -> the turn about z, then x, then y, in degrees
static int l_euler_angles(lua_State *L) {
    RtQuat degrees = lua_isuserdata(L, 1)
                         ? check_vec3(L, 1)
                         : (RtQuat){luaL_checknumber(L, 1), luaL_optnumber(L, 2, 0), luaL_optnumber(L, 3, 0), 0};
    RtQuat angles = {rt_radians(degrees.x), rt_radians(degrees.y), rt_radians(degrees.z), 0};
    return push_quat(L, rt_quat_from_euler(angles));
}

// quat.lookRotation(forward, up = +y) -> the turn that takes +z to forward, and +y toward up
static int l_look_rotation(lua_State *L) {
    RtQuat forward = check_vec3(L, 1);
    RtQuat up = lua_isnoneornil(L, 2) ? (RtQuat){.y = 1} : check_vec3(L, 2);
    return push_quat(L, rt_quat_look(forward, up));
}

// quat.fromToRotation(from, to) -> quat
static int l_from_to_rotation(lua_State *L) {
    RtQuat from = check_vec3(L, 1);
    RtQuat to = check_vec3(L, 2);
    return push_quat(L, rt_quat_between(from, to));
}

static int component_key(lua_State *L) {
    size_t length = 0;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : NULL;
    return length == 1 ? rt_xyzw_component(*key) : -1;
}

// q.x, q.method
static int l_index(lua_State *L) {
    const double *q = rt_check_value(L, 1, &rt_quat_type);
    int component = component_key(L);
    if (component < 0) {
        return rt_index_method(L);
    }
    lua_pushnumber(L, q[component]);
    return 1;
}

// q.x = number. An unknown key is ignored.
static int l_newindex(lua_State *L) {
    double *q = rt_check_value(L, 1, &rt_quat_type);
    double number = luaL_checknumber(L, 3);
    int component = component_key(L);
    if (component >= 0) {
        q[component] = number;
    }
    return 0;
}

// a * b, in which b acts first; q * vec3
static int l_multiply(lua_State *L) {
    RtQuat q = check_quat(L, 1);
    if (rt_test_value(L, 2, &rt_quat_type)) {
        return push_quat(L, rt_quat_multiply(q, check_quat(L, 2)));
    }
    if (!rt_test_value(L, 2, &rt_vec3_type)) {
        rt_type_error(L, 2, "quat or vec3");
    }
    RtQuat v = rt_quat_rotate(q, check_vec3(L, 2));
    rt_push_vec3(L, v.x, v.y, v.z);
    return 1;
}

// a == b
static int l_equal(lua_State *L) {
    return rt_compare_values(L, &rt_quat_type, 4);
}

// tostring(q) -> "(w, x, y, z)"
static int l_tostring(lua_State *L) {
    RtQuat q = check_quat(L, 1);
    rt_push_tuple(L, (double[]){q.w, q.x, q.y, q.z}, 4, 6);
    return 1;
}

// a:slerp(b, t) -> a at 0 and b at 1, by the shorter way round
static int l_slerp(lua_State *L) {
    RtQuat a = check_quat(L, 1);
    RtQuat b = check_quat(L, 2);
    return push_quat(L, rt_quat_slerp(a, b, luaL_checknumber(L, 3)));
}

// q:angles() -> the vec3 that quat.eulerAngles turns into q
static int l_angles(lua_State *L) {
    RtQuat angles = rt_quat_to_euler(check_quat(L, 1));
    rt_push_vec3(L, rt_degrees(angles.x), rt_degrees(angles.y), rt_degrees(angles.z));
    return 1;
}

// q:normalized() -> a new quat of length 1
static int l_normalized(lua_State *L) {
    return push_quat(L, rt_quat_normalize(check_quat(L, 1)));
}

// q:normalize() -> q, changed
static int l_normalize(lua_State *L) {
    RtQuat unit = rt_quat_normalize(check_quat(L, 1));
    memcpy(rt_check_value(L, 1, &rt_quat_type), &unit, sizeof unit);
    lua_settop(L, 1);
    return 1;
}

// q:conjugate() -> quat
static int l_conjugate(lua_State *L) {
    return push_quat(L, rt_quat_conjugate(check_quat(L, 1)));
}

// q:len() -> number
static int l_len(lua_State *L) {
    RtQuat q = check_quat(L, 1);
    lua_pushnumber(L, sqrt(rt_quat_dot(q, q)));
    return 1;
}

// q:lenSqr() -> number
static int l_len_sqr(lua_State *L) {
    RtQuat q = check_quat(L, 1);
    lua_pushnumber(L, rt_quat_dot(q, q));
    return 1;
}

static const luaL_Reg methods[] = {
    {"__index", l_index},
    {"__newindex", l_newindex},
    {"__mul", l_multiply},
    {"__eq", l_equal},
    {"__tostring", l_tostring},
    {"slerp", l_slerp},
    {"angles", l_angles},
    {"normalized", l_normalized},
    {"normalize", l_normalize},
    {"conjugate", l_conjugate},
    {"len", l_len},
    {"lenSqr", l_len_sqr},
    {NULL, NULL},
};

static const luaL_Reg constructors[] = {
    {"angleAxis", l_angle_axis},
    {"eulerAngles", l_euler_angles},
    {"lookRotation", l_look_rotation},
    {"fromToRotation", l_from_to_rotation},
    {NULL, NULL},
};

void rt_open_quat(lua_State *L) {
    rt_define_type(L, &rt_quat_type, methods);
    int metatable = lua_gettop(L);

    luaL_newlibtable(L, constructors);
    lua_pushvalue(L, metatable);
    luaL_setfuncs(L, constructors, 1);
    lua_pushliteral(L, "quat");
    lua_setfield(L, -2, "___type"); // programs recognise Codea's classes by it

    lua_newtable(L);
    lua_pushvalue(L, metatable);
    lua_pushcclosure(L, l_quat, 1);
    lua_setfield(L, -2, "__call");
    lua_setmetatable(L, -2);

    lua_setglobal(L, "quat");
    lua_pop(L, 1);
}
