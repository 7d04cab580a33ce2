// reticle.sweep
#include "api/aiming/aiming.h"
#include "api/maths/values.h"

enum {
    BALLS = 1,
    SHAPES,
    DT,
    OPTIONS
};

// Holds a sweep's impacts while their tables are made, which can raise.
typedef struct Results {
    const RtType *type;
    RtImpacts impacts;
} Results;

static void finalize_results(RtApi *api, void *object) {
    (void)api;
    rt_array_free(&((Results *)object)->impacts);
}

static const RtType results_type = {"sweep results", finalize_results};

void rt_define_sweep(lua_State *L) {
    rt_define_type(L, &results_type, (const luaL_Reg[]){{NULL, NULL}});
    lua_pop(L, 1);
}

// Replaces the array at `index` with a copy that no script can change, and returns its length.
static int copy_list(lua_State *L, int index, const char *name, const char *rule) {
    int count = rt_check_list(L, index, "sweep", name, rule);
    lua_createtable(L, count, 0);
    lua_createtable(L, 0, count); // each item's number
    for (int i = 1; i <= count; i++) {
        int type = lua_rawgeti(L, index, i);
        if (index == BALLS ? type != LUA_TTABLE : !rt_test_shape(L, -1)) {
            rt_refuse(L, lua_gettop(L), "sweep", name, rule);
        }
        lua_pushvalue(L, -1);
        if (lua_rawget(L, -3) != LUA_TNIL) {
            rt_raise(L, "sweep: items %d and %d of %s are the same", (int)lua_tointeger(L, -1), i, name);
        }
        lua_copy(L, -2, -1);
        lua_rawseti(L, -4, i);
        lua_pushinteger(L, i);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
    lua_replace(L, index);
    return count;
}

static double check_amount(lua_State *L, int index, const char *name) {
    double amount = rt_check_positive(L, index, "sweep", name);
    if (amount < RT_SMALLEST_BALL) {
        rt_refuse(L, index, "sweep", name, "at least 1e-9");
    }
    return amount;
}

static RtBall read_ball(lua_State *L, int number) {
    RtBall ball;
    lua_rawgeti(L, BALLS, number);
    lua_getfield(L, -1, "pos");
    ball.pos = rt_check_vec2(L, -1, "sweep", "a ball's pos");
    lua_getfield(L, -2, "vel");
    ball.vel = rt_check_vec2(L, -1, "sweep", "a ball's vel");
    lua_getfield(L, -3, "radius");
    ball.radius = check_amount(L, -1, "a ball's radius");
    ball.mass = lua_getfield(L, -4, "mass") == LUA_TNIL ? 1 : check_amount(L, -1, "a ball's mass");
    lua_pop(L, 5);
    return ball;
}

static void set_vec2(lua_State *L, const char *field, RtVec2 v) {
    rt_push_vec2(L, v.x, v.y);
    lua_setfield(L, -2, field);
}

// The ball gets new vectors, as its old ones may be shared with the rest of the program.
static void write_ball(lua_State *L, int number, const RtBall *ball) {
    lua_rawgeti(L, BALLS, number);
    set_vec2(L, "pos", ball->pos);
    set_vec2(L, "vel", ball->vel);
    lua_pop(L, 1);
}

static void push_contact(lua_State *L, const RtImpact *impact) {
    lua_createtable(L, 0, 6);
    lua_rawgeti(L, BALLS, impact->ball + 1);
    lua_setfield(L, -2, "ball");
    lua_rawgeti(L, impact->with_ball ? BALLS : SHAPES, impact->other + 1);
    lua_setfield(L, -2, "other");
    set_vec2(L, "point", impact->point);
    set_vec2(L, "normal", impact->normal);
    lua_pushnumber(L, impact->time);
    lua_setfield(L, -2, "time");
    lua_pushnumber(L, impact->speed);
    lua_setfield(L, -2, "speed");
}

static RtSweep check_settings(lua_State *L) {
    static const char *const names[] = {"gravity", "maxSpeed", "ballBounce", NULL};
    RtSweep sweep = {.dt = rt_check_not_negative(L, DT, "sweep", "dt"), .loads = &rt_api(L)->aiming->loads};
    RtOptionTable options = rt_check_options(L, OPTIONS, "sweep", names);
    if (rt_option_push(options, "gravity")) { // a vec3 too, such as a multiple of Gravity
        RtVec3 gravity = rt_check_vector(L, -1, "sweep", "gravity");
        sweep.gravity = (RtVec2){gravity.x, gravity.y};
        lua_pop(L, 1);
    }
    sweep.max_speed = rt_option_positive(options, "maxSpeed", 100000);
    sweep.ball_bounce = rt_option_not_negative(options, "ballBounce", 1);
    if (sweep.ball_bounce > 1) {
        rt_raise(L, "sweep: ballBounce must be from 0 to 1, got %g", sweep.ball_bounce);
    }
    return sweep;
}

// Runs no script and allocates nothing, so the shapes are still there when it returns.
static void find_shapes(lua_State *L, RtShape **shapes, int count) {
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SHAPES, i + 1);
        shapes[i] = rt_test_shape(L, -1);
        if (!shapes[i]) {
            rt_raise(L, "sweep: shape %d has been collected", i + 1);
        }
        lua_pop(L, 1);
    }
}

// Keeps the sweep whose contacts are on top of the stack for the debug overlay, if that is on.
static void note_for_overlay(lua_State *L) {
    rt_api_push_reticle(L);
    lua_getfield(L, -1, "debug");
    bool wanted = lua_toboolean(L, -1);
    lua_pop(L, 2);
    if (wanted) {
        lua_pushvalue(L, BALLS);
        lua_pushvalue(L, SHAPES);
        lua_pushvalue(L, -3);
        lua_pushnumber(L, rt_api(L)->elapsed_time);
        rt_paint(L, "noteSweep", 4);
        rt_api(L)->aiming->has_sweeps = true;
    }
}

// reticle.sweep(balls, shapes, dt[, options]) -> contacts
int rt_l_sweep(lua_State *L) {
    lua_settop(L, OPTIONS);
    int ball_count = copy_list(L, BALLS, "balls", "an array of tables with pos, vel and radius");
    int shape_count = copy_list(L, SHAPES, "shapes", "an array of shapes and flippers");
    RtSweep sweep = check_settings(L);
    rt_check_room(L, "sweep", (size_t)(ball_count + shape_count) * RT_SWEEP_BYTES_PER_ITEM);
    RtShape **shapes = rt_push_scratch(L, shape_count, sizeof(RtShape *));
    Results *results = rt_new_object(L, &results_type, sizeof *results, 0);
    sweep.balls = rt_push_scratch(L, ball_count, sizeof *sweep.balls);
    sweep.ball_count = ball_count;
    sweep.shapes = shapes;
    sweep.shape_count = shape_count;
    for (int i = 0; i < ball_count; i++) {
        sweep.balls[i] = read_ball(L, i + 1);
    }
    find_shapes(L, shapes, shape_count);

    rt_sweep(&sweep, &results->impacts);

    for (int i = 0; i < ball_count && sweep.dt > 0; i++) {
        write_ball(L, i + 1, &sweep.balls[i]);
    }
    lua_createtable(L, (int)results->impacts.count, 0);
    for (size_t i = 0; i < results->impacts.count; i++) {
        push_contact(L, &results->impacts.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    rt_array_free(&results->impacts);
    note_for_overlay(L);
    return 1;
}
