// What scripts/picking/lock.lua needs to know of the last frame. Its functions read their options from the lock itself.
#include "aim/lock/lock.h"
#include "api/picking/filter.h"

static RtOptionTable options_of_lock(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    return (RtOptionTable){L, index, "lock"};
}

static double read_cone(RtOptionTable options) {
    double cone = rt_option_positive(options, "cone", 180);
    if (cone > 180) {
        rt_option_push(options, "cone");
        rt_refuse(options.L, -1, "lock", "cone", "at most 180 degrees");
    }
    return cone;
}

// checkOptions(options)
static int l_check_options(lua_State *L) {
    static const char *const names[] = {"cone",  "range", "part", "filter", "ignore",
                                        "grace", "stick", "view", "target", NULL};
    RtOptionTable options = rt_check_options(L, 1, "lock", names);
    RtFilter filter = {L};
    read_cone(options);
    rt_option_not_negative(options, "range", 0);
    rt_option_not_negative(options, "grace", 0);
    rt_option_not_negative(options, "stick", 0);
    rt_filter_read_function(&filter, options);
    rt_filter_read_list(&filter, options);
    rt_option_push_view(options);
    rt_option_push_target(options);
    return 0;
}

static RtLayerChoice read_layers(RtOptionTable options, const RtView **view) {
    *view = rt_option_push_view(options);
    const RtImage *target = rt_option_push_target(options);
    return rt_pick_index_choose(&rt_picking(options.L)->index, target, *view);
}

// From the lock at index 1, and the point or nil at index 2. Leaves on the stack what the result refers to.
static RtLock read_lock(lua_State *L) {
    RtOptionTable options = options_of_lock(L, 1);
    RtLock lock = {.cone = read_cone(options), .range = rt_option_not_negative(options, "range", INFINITY)};
    bool has_aim = !lua_isnil(L, 2);
    RtVec2 aim = has_aim ? rt_check_point(L, 2, "update", "point") : (RtVec2){0};
    lock.layers = read_layers(options, &lock.world);
    rt_lock_aim(&lock, &rt_picking_with_objects(L)->index, has_aim ? &aim : NULL);
    return lock;
}

static void push_sighting(lua_State *L, const RtSighting *sighting, int number) {
    lua_createtable(L, 0, 8);
    rt_push_tagged_object(L, number);
    lua_setfield(L, -2, "object");
    if (!sighting->is_behind) {
        rt_set_position(L, "center", sighting->center);
    }
    rt_push_vec2(L, sighting->screen.x, sighting->screen.y);
    lua_setfield(L, -2, "screen");
    lua_pushnumber(L, sighting->least_angle);
    lua_setfield(L, -2, "leastAngle");
    lua_pushinteger(L, number);
    lua_setfield(L, -2, "order");
}

// sightings(lock, point) -> an array of what may be in the cone and in range, visible or not; the point as a vec2
static int l_sightings(lua_State *L) {
    lua_settop(L, 2);
    int part = rt_option_push(options_of_lock(L, 1), "part") ? lua_gettop(L) : 0;
    RtLock lock = read_lock(L);
    RtPickingApi *picking = rt_picking(L);
    lua_newtable(L);
    lua_Integer count = 0;
    for (int tag = 1; lock.sight.view && tag <= picking->finished.count; tag++) {
        RtObject object = {&picking->index, &picking->table, tag, lock.layers};
        if (!rt_lock_may_sight(&lock, &object)) {
            continue;
        }
        RtBounds whole = rt_check_object_bounds(L, &object);
        RtSighting sighting;
        if (rt_lock_sight(&lock, &object, whole, part ? rt_check_part_bounds(L, &object, part) : whole, &sighting)) {
            push_sighting(L, &sighting, tag);
            lua_rawseti(L, -2, ++count);
        }
    }
    rt_push_vec2(L, lock.aim.x, lock.aim.y);
    return 2;
}

// isDrawn(lock, object) -> boolean
static int l_is_drawn(lua_State *L) {
    lua_settop(L, 2);
    const RtView *view;
    RtObject object;
    lua_pushboolean(L, rt_find_object(L, 2, read_layers(options_of_lock(L, 1), &view), &object) &&
                           rt_object_next(&object, NULL));
    return 1;
}

// nearestPiece(lock, point, object) -> degrees, position | nil, whether the object is outside the cone
static int l_nearest_piece(lua_State *L) {
    lua_settop(L, 3);
    RtQuery query = rt_default_query();
    RtFilter filter = {L};
    rt_filter_read_list(&filter, options_of_lock(L, 1));
    RtLock lock = read_lock(L);
    rt_filter_attach(&filter, &query);
    RtObject object;
    RtVisiblePiece piece;
    RtPieceOutcome outcome = lock.sight.view && rt_find_object(L, 3, lock.layers, &object)
                                 ? rt_lock_find_piece(&lock, &object, query, &piece)
                                 : RT_PIECE_HIDDEN;
    if (outcome == RT_PIECE_FAILED) {
        rt_raise(L, "lock: %s", piece.error.message);
    }
    if (outcome == RT_PIECE_FOUND) {
        lua_pushnumber(L, piece.angle);
        rt_push_position(L, piece.position);
    } else {
        lua_pushnil(L);
        lua_pushboolean(L, outcome == RT_PIECE_OUTSIDE);
    }
    return 2;
}

// checkDirection(direction) -> a vec2 of length 1
static int l_check_direction(lua_State *L) {
    RtVec2 point = rt_check_point(L, 1, "next", "direction");
    RtVec3 direction = {point.x, point.y, 0};
    if (!rt_vec3_normalize(&direction)) {
        rt_refuse(L, 1, "next", "direction", "a direction, so not zero");
    }
    rt_push_vec2(L, direction.x, direction.y);
    return 1;
}

static double read_share(RtOptionTable options, const char *name) {
    double share = rt_option_not_negative(options, name, 0.5);
    if (share > 1) {
        rt_option_push(options, name);
        rt_refuse(options.L, -1, "assist", name, "from 0 to 1");
    }
    return share;
}

// checkAssist(turn, options) -> slow, follow
static int l_check_assist(lua_State *L) {
    static const char *const names[] = {"slow", "follow", NULL};
    if (!rt_test_value(L, 1, &rt_vec2_type)) {
        rt_refuse(L, 1, "assist", "turn", "a vec2 of degrees");
    }
    rt_check_vector(L, 1, "assist", "turn");
    RtOptionTable options = rt_check_options(L, 2, "assist", names);
    lua_pushnumber(L, read_share(options, "slow"));
    lua_pushnumber(L, read_share(options, "follow"));
    return 2;
}

// turnBetween(lock, nil, from, to) -> the vec2 of degrees by which the view must turn to keep up with that move
static int l_turn_between(lua_State *L) {
    RtVec3 from = rt_check_vector(L, 3, "assist", "lock.point");
    RtVec3 to = rt_check_vector(L, 4, "assist", "lock.point");
    RtLock lock = read_lock(L);
    RtVec2 turn = {0, 0};
    if (lock.sight.view) {
        RtView view = *lock.sight.view;
        view.drawn_world = lock.world ? lock.world->drawn_world : rt_mat4_identity;
        turn = rt_vec2_sub(rt_sight_turn_toward(&view, to), rt_sight_turn_toward(&view, from));
    }
    rt_push_vec2(L, remainder(turn.x, 360), turn.y);
    return 1;
}

// now() -> seconds
static int l_now(lua_State *L) {
    lua_pushnumber(L, rt_api(L)->elapsed_time);
    return 1;
}

void rt_open_lock(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"checkOptions", l_check_options},
        {"checkDirection", l_check_direction},
        {"sightings", l_sightings},
        {"isDrawn", l_is_drawn},
        {"nearestPiece", l_nearest_piece},
        {"checkAssist", l_check_assist},
        {"turnBetween", l_turn_between},
        {"now", l_now},
        {NULL, NULL},
    };
    rt_run_picking_script(L, "picking/lock", functions);
}
