// The shape type: its fields and methods.
#include "api/aiming/aiming.h"
#include "api/maths/values.h"

typedef struct Shape {
    const RtType *type;
    RtShape shape;
    size_t charged; // bytes
} Shape;

static void finalize_shape(RtApi *api, void *object) {
    Shape *shape = object;
    rt_shape_free(&shape->shape);
    rt_budget_give(api->budget, shape->charged);
}

static const RtType shape_type = {"shape", finalize_shape};

// A program's own __gc can get hold of a shape whose description was refused. That one has no tree.
RtShape *rt_test_shape(lua_State *L, int index) {
    Shape *shape = rt_test_object(L, index, &shape_type);
    return shape && shape->shape.tree.nodes.count > 0 ? &shape->shape : NULL;
}

static RtShape *check_self(lua_State *L) {
    return &((Shape *)rt_check_object(L, 1, &shape_type))->shape;
}

RtShape *rt_push_shape(lua_State *L, size_t pieces) {
    lua_newtable(L); // for the program's own fields
    Shape *shape = rt_new_object(L, &shape_type, sizeof *shape, 1);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    RtError error;
    if (!rt_budget_take(rt_api(L)->budget, pieces * RT_BYTES_PER_PIECE, &error)) {
        rt_raise(L, "shape: %s", error.message);
    }
    shape->charged = pieces * RT_BYTES_PER_PIECE;
    shape->shape = rt_shape_make(pieces);
    return &shape->shape;
}

static double check_scale(lua_State *L, int index, const char *function) {
    double scale = rt_check_positive(L, index, function, "scale");
    if (scale < RT_SMALLEST_SCALE) {
        rt_refuse(L, index, function, "scale", "at least 1e-9");
    }
    return scale;
}

static int return_self(lua_State *L) {
    lua_settop(L, 1);
    return 1;
}

// shape:place(pos[, angle[, scale]]) -> shape
static int l_place(lua_State *L) {
    rt_drop_extra_results(L, 2);
    RtShape *shape = check_self(L);
    RtVec2 pos = rt_check_vec2(L, 2, "place", "pos");
    double angle = lua_isnoneornil(L, 3) ? shape->angle : rt_check_finite(L, 3, "place", "angle");
    double scale = lua_isnoneornil(L, 4) ? shape->scale : check_scale(L, 4, "place");
    rt_shape_place(shape, pos, angle, scale);
    return return_self(L);
}

// shape:move(pos[, angle]) -> shape
static int l_move(lua_State *L) {
    rt_drop_extra_results(L, 2);
    RtShape *shape = check_self(L);
    RtVec2 pos = rt_check_vec2(L, 2, "move", "pos");
    if (!lua_isnoneornil(L, 3)) {
        rt_shape_rotate(shape, rt_check_finite(L, 3, "move", "angle"));
    }
    rt_shape_move(shape, pos);
    return return_self(L);
}

// shape:turn(angle, speed) -> shape
static int l_turn(lua_State *L) {
    RtShape *shape = check_self(L);
    double angle = rt_check_finite(L, 2, "turn", "angle");
    rt_shape_swing(shape, angle, rt_check_positive(L, 3, "turn", "speed"));
    return return_self(L);
}

// shape:velocityAt(point) -> vec2
static int l_velocity_at(lua_State *L) {
    check_self(L);
    RtVec2 point = rt_check_point(L, 2, "velocityAt", "point");
    RtVec2 velocity = rt_shape_velocity_at(check_self(L), point);
    rt_push_vec2(L, velocity.x, velocity.y);
    return 1;
}

// shape:draw()
int rt_l_draw_shape(lua_State *L) {
    for (size_t i = 0; i < check_self(L)->pieces.count; i++) {
        const RtShape *shape = check_self(L);
        RtPose pose = rt_pose_make(shape->pos, shape->angle, shape->scale);
        RtPiece piece = rt_piece_place(&shape->pieces.items[i], &pose);
        double numbers[] = {piece.a.x, piece.a.y, piece.radius_a, piece.b.x, piece.b.y, piece.radius_b};
        for (size_t k = 0; k < RT_COUNT(numbers); k++) {
            lua_pushnumber(L, numbers[k]);
        }
        rt_paint(L, "piece", RT_COUNT(numbers));
    }
    return 0;
}

typedef enum Field {
    POS,
    ANGLE,
    SCALE,
    BOUNCE,
    FRICTION,
    OTHER
} Field;

static Field field_at(lua_State *L, int index) {
    static const char *const names[] = {"pos", "angle", "scale", "bounce", "friction"};
    int field = RT_FIND_KEY(L, index, names);
    return field < 0 ? OTHER : (Field)field;
}

static int l_index(lua_State *L) {
    const RtShape *shape = check_self(L);
    lua_settop(L, 2);
    Field field = field_at(L, 2);
    if (field == POS) {
        rt_push_vec2(L, shape->pos.x, shape->pos.y);
    } else if (field != OTHER) {
        double numbers[] = {
            [ANGLE] = shape->angle, [SCALE] = shape->scale, [BOUNCE] = shape->bounce, [FRICTION] = shape->friction};
        lua_pushnumber(L, numbers[field]);
    } else {
        lua_getiuservalue(L, 1, 1);
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) == LUA_TNIL) {
            lua_pushvalue(L, 2);
            lua_rawget(L, lua_upvalueindex(1));
        }
    }
    return 1;
}

static int l_new_index(lua_State *L) {
    RtShape *shape = check_self(L);
    lua_settop(L, 3);
    switch (field_at(L, 2)) {
    case POS:
        rt_shape_place(shape, rt_check_vec2(L, 3, "shape", "pos"), shape->angle, shape->scale);
        break;
    case ANGLE:
        rt_shape_place(shape, shape->pos, rt_check_finite(L, 3, "shape", "angle"), shape->scale);
        break;
    case SCALE:
        rt_shape_place(shape, shape->pos, shape->angle, check_scale(L, 3, "shape"));
        break;
    case BOUNCE:
        shape->bounce = rt_check_not_negative(L, 3, "shape", "bounce");
        break;
    case FRICTION:
        shape->friction = rt_check_not_negative(L, 3, "shape", "friction");
        break;
    case OTHER:
        lua_getiuservalue(L, 1, 1);
        lua_insert(L, 2);
        lua_rawset(L, 2);
        break;
    }
    return 0;
}

void rt_define_shape(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"place", l_place},
        {"move", l_move},
        {"turn", l_turn},
        {"velocityAt", l_velocity_at},
        {"draw", rt_l_draw_shape},
        {"__index", l_index},
        {"__newindex", l_new_index},
        {NULL, NULL},
    };
    rt_define_type(L, &shape_type, functions);
    lua_pop(L, 1);
}
