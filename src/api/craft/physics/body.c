// craft.rigidbody
#include "api/craft/physics/physics.h"
#include "base/numbers.h"

static const RtCraftClass body_class;

void rt_craft_get_number(lua_State *L, void *place) {
    lua_pushnumber(L, *(double *)place);
}

void rt_craft_get_triple(lua_State *L, void *place) {
    rt_craft_push_vec3(L, rt_triple_vec3(*(RtTriple *)place));
}

bool rt_craft_store_number(lua_State *L, double *place) {
    double number = luaL_checknumber(L, 3);
    if (!isfinite(number)) {
        rt_craft_warn_not_finite(L);
        return false;
    }
    *place = number;
    return true;
}

bool rt_craft_store_triple(lua_State *L, RtTriple *place) {
    RtVec3 vector = rt_craft_check_vec3(L, 3);
    if (!rt_vec3_is_finite(vector)) {
        rt_craft_warn_not_finite(L);
        return false;
    }
    *place = rt_triple(vector);
    return true;
}

static RtRigidBody *check_body(lua_State *L) {
    return rt_craft_check(L, 1, &body_class);
}

static void wake(lua_State *L) {
    RtRigidBody *body = check_body(L);
    body->state.awake = true;
    rt_rigid_body_touch(body);
}

static void set_number(lua_State *L, void *place) {
    if (rt_craft_store_number(L, place)) {
        wake(L);
    }
}

static void set_triple(lua_State *L, void *place) {
    if (rt_craft_store_triple(L, place)) {
        wake(L);
    }
}

static void get_spin(lua_State *L, void *spin) {
    rt_craft_push_vec3(L, rt_vec3_scale(rt_triple_vec3(*(RtTriple *)spin), rt_degrees(1)));
}

static void set_spin(lua_State *L, void *spin) {
    RtTriple degrees;
    if (rt_craft_store_triple(L, &degrees)) {
        *(RtTriple *)spin = rt_triple(rt_vec3_scale(rt_triple_vec3(degrees), rt_radians(1)));
        wake(L);
    }
}

static RtBodyMotion check_motion(lua_State *L, int index) {
    int type = rt_check_int(L, index);
    if (type < RT_MOTION_STATIC || type > RT_MOTION_DYNAMIC) {
        rt_raise(L, "a rigid body's type must be STATIC, KINEMATIC or DYNAMIC, got %d", type);
    }
    return (RtBodyMotion)type;
}

static void get_motion(lua_State *L, void *motion) {
    lua_pushinteger(L, *(RtBodyMotion *)motion);
}

static void set_motion(lua_State *L, void *motion) {
    *(RtBodyMotion *)motion = check_motion(L, 3);
    wake(L);
}

static void get_mask(lua_State *L, void *mask) {
    lua_pushinteger(L, *(int32_t *)mask);
}

static void set_mask(lua_State *L, void *mask) {
    *(uint32_t *)mask = rt_craft_check_mask(L, 3);
    wake(L);
}

static void get_flag(lua_State *L, void *flag) {
    lua_pushboolean(L, *(bool *)flag);
}

static void set_flag(lua_State *L, void *flag) {
    wake(L);
    *(bool *)flag = lua_toboolean(L, 3);
}

static void get_center(lua_State *L, void *body) {
    RtEntity *entity = ((RtComponent *)body)->entity;
    rt_craft_push_vec3(L, entity ? rt_entity_world_position(entity)
                                 : rt_triple_vec3(((RtRigidBody *)body)->state.position));
}

#define STATE(name, member, get_, set_)                                                                                \
    { name, .offset = offsetof(RtRigidBody, state.member), .get = (get_), .set = (set_) }

static const RtCraftField fields[] = {
    {"entity", .get = rt_craft_get_entity},
    {"centerOfMass", .get = get_center},
    STATE("type", motion, get_motion, set_motion),
    STATE("mass", mass, rt_craft_get_number, set_number),
    STATE("linearVelocity", velocity, rt_craft_get_triple, set_triple),
    STATE("angularVelocity", spin, get_spin, set_spin),
    STATE("linearFactor", linear_factor, rt_craft_get_triple, set_triple),
    STATE("angularFactor", angular_factor, rt_craft_get_triple, set_triple),
    STATE("linearDamping", linear_damping, rt_craft_get_number, set_number),
    STATE("angularDamping", angular_damping, rt_craft_get_number, set_number),
    STATE("friction", friction, rt_craft_get_number, set_number),
    STATE("rollingFriction", rolling_friction, rt_craft_get_number, set_number),
    STATE("restitution", restitution, rt_craft_get_number, set_number),
    STATE("group", group, get_mask, set_mask),
    STATE("mask", mask, get_mask, set_mask),
    STATE("awake", awake, get_flag, set_flag),
    STATE("sleepingAllowed", may_sleep, get_flag, set_flag),
    {0},
};

// body:applyForce(force[, worldPoint])
static int l_apply_force(lua_State *L) {
    RtRigidBody *body = check_body(L);
    RtVec3 force = rt_craft_check_vec3(L, 2), point = luaL_opt(L, rt_craft_check_vec3, 3, (RtVec3){0});
    if (rt_vec3_is_finite(force) && rt_vec3_is_finite(point)) {
        rt_rigid_body_push(body, force, lua_isnoneornil(L, 3) ? NULL : &point);
    } else {
        rt_api_warn(L, "applyForce was given NaN or an infinity, and does nothing");
    }
    return 0;
}

// body:applyTorque(torque)
static int l_apply_torque(lua_State *L) {
    RtRigidBody *body = check_body(L);
    RtVec3 torque = rt_craft_check_vec3(L, 2);
    if (rt_vec3_is_finite(torque)) {
        rt_rigid_body_twist(body, torque);
    } else {
        rt_api_warn(L, "applyTorque was given NaN or an infinity, and does nothing");
    }
    return 0;
}

static const luaL_Reg methods[] = {{"applyForce", l_apply_force}, {"applyTorque", l_apply_torque}, {0}};
static const RtCraftClass body_class = {RT_CRAFT_TYPE("rigidbody"), fields, methods, RT_COMPONENT_ENTITY};

// entity:add(craft.rigidbody[, type[, mass]])
int rt_l_create_rigid_body(lua_State *L) {
    RtBodyMotion motion = luaL_opt(L, check_motion, 2, RT_MOTION_DYNAMIC);
    double mass = luaL_optnumber(L, 3, 1);
    if (!isfinite(mass)) {
        rt_raise(L, "a rigid body's mass must be finite, got %f", mass);
    }
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, RT_ENTITY_SCENE);
    rt_craft_push_part(L, 2, &rt_craft_physics_part); // from now on, the scene takes steps
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &body_class);
    rt_craft_fill(L, handle, rt_rigid_body_create(motion, mass, rt_api(L)->budget, &error), &error);
    rt_craft_attach(L);
    return 1;
}
