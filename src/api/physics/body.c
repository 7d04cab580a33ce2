// physics.body and its userdata. Once a body is destroyed its fields read nil, and all else does nothing.
#include "api/physics/physics.h"
#include "base/numbers.h"

enum {
    STORED_FIELDS = 1, // the user value that holds `info`, and any other key that a program sets
    MAX_POLYGON_POINTS = 8192,
    BYTES_PER_BODY = 1024,
    BYTES_PER_POINT = 512,
};

static const RtPhysicsField fields[] = {
    {"x", RT_BODY_X, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"y", RT_BODY_Y, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"position", RT_BODY_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS},
    {"angle", RT_BODY_ANGLE, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"linearVelocity", RT_BODY_VELOCITY_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS},
    {"angularVelocity", RT_BODY_SPIN, RT_FIELD_NUMBER, RT_UNIT_DEGREES},
    {"type", RT_BODY_TYPE, RT_FIELD_CONSTANT},
    {"shapeType", RT_BODY_SHAPE_KIND, RT_FIELD_CONSTANT},
    {"radius", RT_BODY_RADIUS, RT_FIELD_NUMBER, RT_UNIT_PIXELS},
    {"density", RT_BODY_DENSITY},
    {"mass", RT_BODY_MASS},
    {"inertia", RT_BODY_INERTIA},
    {"friction", RT_BODY_FRICTION},
    {"restitution", RT_BODY_RESTITUTION},
    {"linearDamping", RT_BODY_LINEAR_DAMPING},
    {"angularDamping", RT_BODY_ANGULAR_DAMPING},
    {"gravityScale", RT_BODY_GRAVITY_SCALE},
    {"fixedRotation", RT_BODY_FIXED_ROTATION, RT_FIELD_FLAG},
    {"bullet", RT_BODY_BULLET, RT_FIELD_FLAG},
    {"sensor", RT_BODY_SENSOR, RT_FIELD_FLAG},
    {"active", RT_BODY_ACTIVE, RT_FIELD_FLAG},
    {"sleepingAllowed", RT_BODY_MAY_SLEEP, RT_FIELD_FLAG},
    {"awake", RT_BODY_AWAKE, RT_FIELD_FLAG},
    {"interpolate", RT_BODY_INTERPOLATE, RT_FIELD_FLAG},
    {"categories", RT_BODY_CATEGORIES, RT_FIELD_CATEGORIES},
    {"mask", RT_BODY_MASK, RT_FIELD_CATEGORIES},
    {"worldCenter", RT_BODY_WORLD_CENTER_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS},
    {"localCenter", RT_BODY_LOCAL_CENTER_X, RT_FIELD_VECTOR, RT_UNIT_PIXELS},
};

// The field that the key of __index or __newindex names, or NULL.
static const RtPhysicsField *find_field(lua_State *L) {
    int row = RT_FIND_KEY(L, 2, fields);
    return row < 0 ? NULL : &fields[row];
}

static void destroy(RtApi *api, void *object) {
    RtPhysicsHandle *handle = object;
    RtBody *body = rt_body_find(api->physics->world, handle->id);
    if (body) {
        rt_body_destroy(body);
    }
    rt_refund_handle(api, handle);
}

const RtType rt_body_type = {.name = "rigidbody", .finalize = destroy};

// NULL if the body at `index` has been destroyed.
static RtBody *find_body(lua_State *L, int index) {
    const RtPhysicsHandle *handle = rt_check_object(L, index, &rt_body_type);
    return rt_body_find(rt_physics(L)->world, handle->id);
}

// Reads the arguments from `first` on. A shape with a NaN in it gets no points.
static void check_points(lua_State *L, int first, int last, RtBodyShape *shape) {
    size_t count = (size_t)(last - first) + 1;
    RtPoint *points = lua_newuserdatauv(L, count * sizeof *points, 0); // on the stack, so an error cannot leak it
    bool has_nan = false;
    for (size_t i = 0; i < count; i++) {
        points[i] = rt_check_physics_point(L, first + (int)i, RT_UNIT_PIXELS);
        has_nan |= isnan(points[i].x) || isnan(points[i].y);
    }
    shape->points = points;
    shape->count = has_nan ? 0 : count;
}

// Returns false when there are too few arguments.
static bool check_shape(lua_State *L, RtBodyShape *shape) {
    int count = lua_gettop(L);
    if (count < 2) {
        return false;
    }
    int kind = rt_check_int(L, 1);
    luaL_argcheck(L, kind >= RT_SHAPE_CIRCLE && kind <= RT_SHAPE_CHAIN, 1, "CIRCLE, POLYGON, EDGE or CHAIN expected");
    if (count < (kind == RT_SHAPE_CIRCLE ? 2 : kind == RT_SHAPE_EDGE ? 3 : 4)) {
        return false;
    }
    *shape = (RtBodyShape){.kind = (RtShapeKind)kind};
    if (kind == RT_SHAPE_CIRCLE) {
        shape->radius = fmax(luaL_checknumber(L, 2), 0) / rt_physics(L)->pixels_per_metre;
    } else if (kind == RT_SHAPE_CHAIN) {
        shape->loop = lua_toboolean(L, 2);
        check_points(L, 3, count, shape);
    } else if (kind == RT_SHAPE_POLYGON && count - 1 > MAX_POLYGON_POINTS) {
        rt_raise(L, "physics.body: a POLYGON may have %d points, not %d; use a CHAIN", MAX_POLYGON_POINTS, count - 1);
    } else {
        check_points(L, 2, kind == RT_SHAPE_EDGE ? 3 : count, shape);
    }
    return true;
}

// physics.body(CIRCLE, radius), (POLYGON, points...), (EDGE, from, to), (CHAIN, loop, points...) -> body
static int l_body(lua_State *L) {
    RtBodyShape shape;
    if (!check_shape(L, &shape)) {
        rt_api_warn(L, "physics.body: too few arguments, so no body was made");
        return 0;
    }
    RtPhysicsHandle *handle = rt_new_handle(L, &rt_body_type, 1, BYTES_PER_BODY + shape.count * BYTES_PER_POINT);
    RtWorld *world = rt_physics(L)->world;
    handle->id = rt_body_new(world, shape);
    bool is_empty = rt_body_get(rt_body_find(world, handle->id), RT_BODY_PIECES) == 0;
    rt_register_handle(L, handle);
    if (is_empty) {
        rt_api_warn(L, "physics.body: this shape has no size, or holds a NaN, so nothing will collide with it");
    }
    return 1;
}

static int push_points(lua_State *L) {
    lua_newtable(L);
    const RtBody *body;
    for (size_t i = 0; (body = find_body(L, 1)) && i < rt_body_shape(body).count; i++) {
        rt_push_physics_point(L, rt_body_shape(body).points[i], RT_UNIT_PIXELS);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static bool is_circle(const RtBody *body) {
    return rt_body_shape(body).kind == RT_SHAPE_CIRCLE;
}

// body.field, body.method
static int l_index(lua_State *L) {
    lua_settop(L, 2);
    RtBody *body = find_body(L, 1);
    const RtPhysicsField *field = body ? find_field(L) : NULL;
    if (field) {
        if (field->value == RT_BODY_RADIUS && !is_circle(body)) {
            return 0;
        }
        double numbers[2] = {0};
        for (int i = 0; i < rt_field_size(field); i++) {
            numbers[i] = rt_body_get(body, field->value + i);
        }
        rt_push_field(L, field, numbers);
        return 1;
    }

    if (body && rt_is_string(L, 2, "points")) {
        return is_circle(body) ? 0 : push_points(L);
    }
    if (body && rt_is_string(L, 2, "joints")) {
        rt_body_list_joints(body);
        rt_push_result_handles(L);
        return 1;
    }
    if (body && rt_push_stored_field(L, 1, 2) != LUA_TNIL) {
        return 1;
    }
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    return 1;
}

// body.field = value
static int l_newindex(lua_State *L) {
    lua_settop(L, 3);
    if (!find_body(L, 1)) {
        return 0;
    }
    const RtPhysicsField *field = find_field(L);
    double numbers[2];
    if (!field) {
        rt_store_field(L, 1, 2, 3);
    } else if (field->value < RT_BODY_SHAPE_KIND && rt_check_field(L, field, numbers)) {
        RtBody *body = find_body(L, 1);
        for (int i = 0; i < rt_field_size(field); i++) {
            rt_body_set(body, field->value + i, numbers[i]);
        }
    }
    return 0;
}

static int apply_at_point(lua_State *L, const char *name, void (*apply)(RtBody *, RtPoint, const RtPoint *)) {
    RtBody *body = find_body(L, 1);
    RtPoint push = rt_check_physics_point(L, 2, RT_UNIT_PLAIN);
    bool has_point = !lua_isnoneornil(L, 3);
    RtPoint point = has_point ? rt_check_physics_point(L, 3, RT_UNIT_PIXELS) : (RtPoint){0};
    if (body && rt_accept_numbers(L, name, push.x, push.y) && rt_accept_numbers(L, name, point.x, point.y)) {
        apply(body, push, has_point ? &point : NULL);
    }
    return 0;
}

static int twist(lua_State *L, const char *name, void (*apply)(RtBody *, double)) {
    RtBody *body = find_body(L, 1);
    double amount = luaL_checknumber(L, 2);
    if (body && rt_accept_numbers(L, name, amount, 0)) {
        apply(body, amount);
    }
    return 0;
}

static int map_point(lua_State *L, RtPoint (*map)(const RtBody *, RtPoint)) {
    const RtBody *body = find_body(L, 1);
    if (!body) {
        return 0;
    }
    RtPoint point = rt_check_physics_point(L, 2, RT_UNIT_PIXELS);
    rt_push_physics_point(L, isnan(point.x) || isnan(point.y) ? point : map(body, point), RT_UNIT_PIXELS);
    return 1;
}

// body:applyForce(newtons, [worldPoint])
static int l_apply_force(lua_State *L) {
    return apply_at_point(L, "applyForce", rt_body_apply_force);
}

// body:applyLinearImpulse(newtonSeconds, [worldPoint])
static int l_apply_linear_impulse(lua_State *L) {
    return apply_at_point(L, "applyLinearImpulse", rt_body_apply_impulse);
}

// body:applyTorque(newtonMetres)
static int l_apply_torque(lua_State *L) {
    return twist(L, "applyTorque", rt_body_apply_torque);
}

// body:applyAngularImpulse(newtonMetreSeconds)
static int l_apply_angular_impulse(lua_State *L) {
    return twist(L, "applyAngularImpulse", rt_body_apply_angular_impulse);
}

// body:getLocalPoint(worldPoint) -> vec2
static int l_get_local_point(lua_State *L) {
    return map_point(L, rt_body_to_local);
}

// body:getWorldPoint(localPoint) -> vec2
static int l_get_world_point(lua_State *L) {
    return map_point(L, rt_body_to_world);
}

// body:getLinearVelocityFromWorldPoint(worldPoint) -> vec2
static int l_velocity_from_world_point(lua_State *L) {
    return map_point(L, rt_body_velocity_at);
}

// body:getLinearVelocityFromLocalPoint(localPoint) -> vec2
static int l_velocity_from_local_point(lua_State *L) {
    return map_point(L, rt_body_velocity_at_local);
}

// body:testPoint(worldPoint) -> boolean
static int l_test_point(lua_State *L) {
    const RtBody *body = find_body(L, 1);
    if (!body) {
        return 0;
    }
    RtPoint point = rt_check_physics_point(L, 2, RT_UNIT_PIXELS);
    lua_pushboolean(L, !isnan(point.x) && !isnan(point.y) && rt_body_contains(body, point));
    return 1;
}

// body:testOverlap(other) -> boolean; nothing for itself or a destroyed body
static int l_test_overlap(lua_State *L) {
    const RtBody *body = find_body(L, 1);
    const RtBody *other = find_body(L, 2);
    if (!body || !other || body == other) {
        return 0;
    }
    lua_pushboolean(L, rt_bodies_overlap(body, other));
    return 1;
}

// body:destroy()
static int l_destroy(lua_State *L) {
    destroy(rt_api(L), rt_check_object(L, 1, &rt_body_type));
    lua_pushnil(L);
    lua_setiuservalue(L, 1, STORED_FIELDS);
    return 0;
}

static const luaL_Reg methods[] = {
    {"__index", l_index},
    {"__newindex", l_newindex},
    {"applyForce", l_apply_force},
    {"applyLinearImpulse", l_apply_linear_impulse},
    {"applyTorque", l_apply_torque},
    {"applyAngularImpulse", l_apply_angular_impulse},
    {"getLocalPoint", l_get_local_point},
    {"getWorldPoint", l_get_world_point},
    {"getLinearVelocityFromWorldPoint", l_velocity_from_world_point},
    {"getLinearVelocityFromLocalPoint", l_velocity_from_local_point},
    {"testPoint", l_test_point},
    {"testOverlap", l_test_overlap},
    {"destroy", l_destroy},
    {NULL, NULL},
};

static const RtConstant constants[] = {
    {"CIRCLE", RT_SHAPE_CIRCLE},      {"EDGE", RT_SHAPE_EDGE},          {"POLYGON", RT_SHAPE_POLYGON},
    {"CHAIN", RT_SHAPE_CHAIN},        {"COMPOUND", RT_SHAPE_CHAIN + 1}, {"STATIC", RT_BODY_STATIC},
    {"KINEMATIC", RT_BODY_KINEMATIC}, {"DYNAMIC", RT_BODY_DYNAMIC},     {NULL},
};

void rt_open_bodies(lua_State *L) {
    rt_define_type(L, &rt_body_type, methods);
    lua_pop(L, 1);
    rt_set_globals(L, NULL, constants);
    lua_pushcfunction(L, l_body);
    lua_setfield(L, -2, "body");
}
