// physics.joint and its userdata, which keeps its two bodies alive.
#include "api/physics/physics.h"
#include "base/numbers.h"

enum {
    BODY_A = 1, // user values
    BODY_B = 2,
    BYTES_PER_JOINT = 512,
};

static const RtPhysicsField shared_fields[] = {
    {"type", RT_JOINT_KIND, RT_FIELD_CONSTANT},
    {"anchorA", RT_JOINT_ANCHOR_A_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS},
    {"anchorB", RT_JOINT_ANCHOR_B_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS},
    {"reactionForce", RT_JOINT_REACTION_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS}, // Codea scales this one force
    {"reactionTorque", RT_JOINT_REACTION_TORQUE},
};

static const RtPhysicsField revolute_fields[] = {
    {"enableLimit", RT_JOINT_LIMITED, RT_FIELD_FLAG},
    {"lowerLimit", RT_JOINT_LOWER_LIMIT, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"upperLimit", RT_JOINT_UPPER_LIMIT, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"enableMotor", RT_JOINT_MOTORISED, RT_FIELD_FLAG},
    {"motorSpeed", RT_JOINT_MOTOR_SPEED, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"maxMotorTorque", RT_JOINT_MAX_MOTOR_EFFORT},
    {"jointAngle", RT_JOINT_OFFSET, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"jointSpeed", RT_JOINT_SPEED, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"referenceAngle", RT_JOINT_REFERENCE_ANGLE}, // in radians, as in Codea
    {"collideConnected", RT_JOINT_BODIES_COLLIDE, RT_FIELD_FLAG},
};

static const RtPhysicsField prismatic_fields[] = {
    {"enableLimit", RT_JOINT_LIMITED, RT_FIELD_FLAG},
    {"lowerLimit", RT_JOINT_LOWER_LIMIT, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"upperLimit", RT_JOINT_UPPER_LIMIT, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"enableMotor", RT_JOINT_MOTORISED, RT_FIELD_FLAG},
    {"motorSpeed", RT_JOINT_MOTOR_SPEED, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"maxMotorForce", RT_JOINT_MAX_MOTOR_EFFORT},
    {"jointTranslation", RT_JOINT_OFFSET, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"jointSpeed", RT_JOINT_SPEED, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"referenceAngle", RT_JOINT_REFERENCE_ANGLE, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"motorForce", RT_JOINT_MOTOR_EFFORT},
};

static const RtPhysicsField distance_fields[] = {
    {"length", RT_JOINT_LENGTH, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"frequency", RT_JOINT_FREQUENCY},
    {"dampingRatio", RT_JOINT_DAMPING_RATIO},
};

static const RtPhysicsField weld_fields[] = {
    {"frequency", RT_JOINT_FREQUENCY},
    {"dampingRatio", RT_JOINT_DAMPING_RATIO},
};

static const RtPhysicsField rope_fields[] = {
    {"maxLength", RT_JOINT_LENGTH, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
};

static const struct {
    const RtPhysicsField *rows;
    size_t count;
} fields_of_kind[] = {
    [RT_JOINT_REVOLUTE] = {revolute_fields, RT_COUNT(revolute_fields)},
    [RT_JOINT_PRISMATIC] = {prismatic_fields, RT_COUNT(prismatic_fields)},
    [RT_JOINT_DISTANCE] = {distance_fields, RT_COUNT(distance_fields)},
    [RT_JOINT_WELD] = {weld_fields, RT_COUNT(weld_fields)},
    [RT_JOINT_ROPE] = {rope_fields, RT_COUNT(rope_fields)},
};

static void destroy(RtApi *api, void *object) {
    RtPhysicsHandle *handle = object;
    RtJoint *joint = rt_joint_find(api->physics->world, handle->id);
    if (joint) {
        rt_joint_destroy(joint);
    }
    rt_refund_handle(api, handle);
}

static const RtType joint_type = {.name = "joint", .finalize = destroy};

// NULL if the joint has been destroyed.
static RtJoint *find_joint(lua_State *L) {
    const RtPhysicsHandle *handle = rt_check_object(L, 1, &joint_type);
    return rt_joint_find(rt_physics(L)->world, handle->id);
}

static const RtPhysicsField *find_field(lua_State *L, const RtJoint *joint) {
    int kind = (int)rt_joint_get(joint, RT_JOINT_KIND);
    const RtPhysicsField *own_fields = fields_of_kind[kind].rows;
    int row = rt_find_name(rt_string_or_empty(L, 2), own_fields, fields_of_kind[kind].count, sizeof *own_fields);
    if (row >= 0) {
        return &own_fields[row];
    }
    row = RT_FIND_KEY(L, 2, shared_fields);
    return row < 0 ? NULL : &shared_fields[row];
}

static RtPoint check_point(lua_State *L, int index) {
    RtPoint point = rt_check_physics_point(L, index, RT_UNIT_PIXELS);
    luaL_argcheck(L, !isnan(point.x) && !isnan(point.y), index, "vec2 holds a NaN");
    return point;
}

static RtJointPlan check_plan(lua_State *L) {
    int kind = rt_check_int(L, 1);
    luaL_argcheck(L, kind >= 0 && kind < (int)RT_COUNT(fields_of_kind) && fields_of_kind[kind].rows, 1,
                  "REVOLUTE, PRISMATIC, DISTANCE, WELD or ROPE expected");
    RtJointPlan plan = {.kind = (RtJointKind)kind, .anchor = check_point(L, 4)};
    if (kind == RT_JOINT_PRISMATIC) {
        plan.axis = check_point(L, 5);
        luaL_argcheck(L, plan.axis.x != 0 || plan.axis.y != 0, 5, "direction has no length");
    }
    if (kind == RT_JOINT_DISTANCE || kind == RT_JOINT_ROPE) {
        plan.anchor_b = check_point(L, 5);
    }
    if (kind == RT_JOINT_ROPE) {
        plan.length = luaL_checknumber(L, 6) / rt_physics(L)->pixels_per_metre;
        luaL_argcheck(L, !isnan(plan.length), 6, "length is NaN");
    }
    return plan;
}

static RtBody *check_live_body(lua_State *L, int index) {
    const RtPhysicsHandle *handle = rt_check_object(L, index, &rt_body_type);
    RtBody *body = rt_body_find(rt_physics(L)->world, handle->id);
    luaL_argcheck(L, body, index, "body has been destroyed");
    return body;
}

// physics.joint(kind, bodyA, bodyB, anchor, [direction or anchorB, [maxLength]]) -> joint
static int l_joint(lua_State *L) {
    RtJointPlan plan = check_plan(L);
    RtPhysicsHandle *handle = rt_new_handle(L, &joint_type, 2, BYTES_PER_JOINT);
    RtBody *a = check_live_body(L, 2);
    RtBody *b = check_live_body(L, 3);
    luaL_argcheck(L, a != b, 3, "cannot join a body to itself");
    handle->id = rt_joint_new(a, b, plan);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, -2, BODY_A);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, BODY_B);
    rt_register_handle(L, handle);
    return 1;
}

// joint.field, joint.method
static int l_index(lua_State *L) {
    lua_settop(L, 2);
    const RtJoint *joint = find_joint(L);
    const RtPhysicsField *field = joint ? find_field(L, joint) : NULL;
    if (field) {
        double numbers[2] = {0};
        for (int i = 0; i < rt_field_size(field); i++) {
            numbers[i] = rt_joint_get(joint, field->value + i);
        }
        rt_push_field(L, field, numbers);
    } else if (joint && rt_is_string(L, 2, "bodyA")) {
        lua_getiuservalue(L, 1, BODY_A);
    } else if (joint && rt_is_string(L, 2, "bodyB")) {
        lua_getiuservalue(L, 1, BODY_B);
    } else {
        lua_rawget(L, lua_upvalueindex(1));
    }
    return 1;
}

// joint.field = value. What this kind of joint has no use for is ignored.
static int l_newindex(lua_State *L) {
    lua_settop(L, 3);
    RtJoint *joint = find_joint(L);
    const RtPhysicsField *field = joint ? find_field(L, joint) : NULL;
    double numbers[2];
    if (field && field->value < RT_JOINT_KIND && rt_check_field(L, field, numbers)) {
        rt_joint_set(joint, field->value, numbers[0]);
    }
    return 0;
}

// joint:destroy()
static int l_destroy(lua_State *L) {
    destroy(rt_api(L), rt_check_object(L, 1, &joint_type));
    for (int body = BODY_A; body <= BODY_B; body++) {
        lua_pushnil(L);
        lua_setiuservalue(L, 1, body);
    }
    return 0;
}

static const luaL_Reg methods[] = {
    {"__index", l_index},
    {"__newindex", l_newindex},
    {"destroy", l_destroy},
    {NULL, NULL},
};

static const RtConstant constants[] = {
    {"REVOLUTE", RT_JOINT_REVOLUTE}, {"PRISMATIC", RT_JOINT_PRISMATIC}, {"DISTANCE", RT_JOINT_DISTANCE},
    {"WELD", RT_JOINT_WELD},         {"ROPE", RT_JOINT_ROPE},           {NULL},
};

void rt_open_joints(lua_State *L) {
    rt_define_type(L, &joint_type, methods);
    lua_pop(L, 1);
    rt_set_globals(L, NULL, constants);
    lua_pushcfunction(L, l_joint);
    lua_setfield(L, -2, "joint");
}
