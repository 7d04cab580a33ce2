// reticle.aim
#include "aim/intercept.h"
#include "api/aiming/aiming.h"
#include "api/maths/values.h"
#include "api/picking/queries.h"

enum {
    FROM = 1,
    TO,
    SPEED,
    OPTIONS
};

// An arc is checked as this many chords, which stray from it by a thousandth of its height.
enum {
    CHORDS = 32
};

// This share of a flight is left unchecked at each end, so that a shot may start and land on the ground.
static const double END_MARGIN = 1e-4;

typedef struct Request {
    RtCourse gun, target;
    bool flat;
    const RtView *view;
} Request;

static RtCourse course_of(const Request *request, RtShot shot) {
    return (RtCourse){request->gun.pos, rt_vec3_add(request->gun.vel, shot.velocity), request->gun.acc};
}

static void push_vector(lua_State *L, RtVec3 v, bool flat) {
    if (flat) {
        rt_push_vec2(L, v.x, v.y);
    } else {
        rt_push_vec3(L, v.x, v.y, v.z);
    }
}

// shot:at(t) -> position
static int l_shot_at(lua_State *L) {
    const RtCourse *course = lua_touserdata(L, lua_upvalueindex(1));
    if (!lua_istable(L, 1)) {
        rt_raise(L, "at: call it with a colon, as shot:at(t)");
    }
    double time = rt_check_finite(L, 2, "at", "t");
    push_vector(L, rt_course_at(course, time), lua_toboolean(L, lua_upvalueindex(2)));
    return 1;
}

static void push_shot(lua_State *L, const Request *request, RtShot shot) {
    lua_createtable(L, 0, 5);
    push_vector(L, shot.velocity, request->flat);
    lua_setfield(L, -2, "velocity");
    lua_pushnumber(L, shot.time);
    lua_setfield(L, -2, "time");
    push_vector(L, rt_course_at(&request->target, shot.time), request->flat);
    lua_setfield(L, -2, "point");
    push_vector(L, rt_vec3_add_scaled(request->gun.pos, shot.velocity, shot.time), request->flat);
    lua_setfield(L, -2, "lead");

    *(RtCourse *)rt_push_scratch(L, 1, sizeof(RtCourse)) = course_of(request, shot);
    lua_pushboolean(L, request->flat);
    lua_pushcclosure(L, l_shot_at, 2);
    lua_setfield(L, -2, "at");
}

// An end of the flight that was given as a bare position stands for the tagged object that is there, so that
// aim(gun.pos, enemy.pos, ...) is not blocked by the enemy. If the hit on top of the stack is on such an object, this
// puts the object in the argument's place and drops the hit.
static bool adopt_end(lua_State *L, const Request *request) {
    const RtVec3 ends[] = {[FROM] = request->gun.pos, [TO] = request->target.pos};
    double tolerance = END_MARGIN * rt_vec3_distance(ends[FROM], ends[TO]);
    RtTarget struck;
    lua_getfield(L, -1, "object");
    bool placed = rt_test_target(L, -1, request->view, "aim", "an object in the way", &struck);
    for (int end = FROM; placed && end <= TO; end++) {
        bool bare = rt_test_value(L, end, &rt_vec2_type) || rt_test_value(L, end, &rt_vec3_type);
        if (bare && !rt_test_value(L, -1, &rt_vec2_type) && !rt_test_value(L, -1, &rt_vec3_type) &&
            rt_vec3_distance(struck.position, ends[end]) <= tolerance) {
            lua_replace(L, end);
            lua_pop(L, 1);
            return true;
        }
    }
    lua_pop(L, 1);
    return false;
}

// Pushes the first thing in the shot's way, if there is one.
static bool push_obstacle(lua_State *L, const Request *request, RtShot shot) {
    RtCourse course = course_of(request, shot);
    int chords = rt_vec3_length(course.acc) > 0 ? CHORDS : 1;
    double start = shot.time * END_MARGIN;
    double step = (shot.time - 2 * start) / chords;
    RtSegment chord = {
        .from = course.pos,
        .to = rt_course_at(&course, start),
        .view = request->view,
        .flat = request->flat,
        .ignored = {FROM, TO},
    };
    for (int i = 1; i <= chords; i++) {
        chord.travelled += rt_vec3_distance(chord.from, chord.to);
        chord.from = chord.to;
        chord.to = rt_course_at(&course, start + i * step);
        while (rt_segment_push_hit(L, &chord)) {
            if (!adopt_end(L, request)) {
                return true;
            }
        }
    }
    return false;
}

static Request check_request(lua_State *L, RtOptionTable options, const RtView *view) {
    const RtVec3 none = {0};
    RtTarget from = rt_check_target(L, FROM, view, "aim", "from");
    RtTarget to = rt_check_target(L, TO, view, "aim", "to");
    Request request = {.gun.pos = from.position, .target.pos = to.position, .view = view};
    request.gun.vel = rt_option_vector(options, "inherit", none);
    request.gun.acc = rt_option_vector(options, "gravity", none);
    request.target.vel = rt_option_vector(options, "velocity", none);
    request.target.acc = rt_option_vector(options, "accel", none);
    request.flat = from.flat && to.flat && request.gun.vel.z == 0 && request.gun.acc.z == 0 &&
                   request.target.vel.z == 0 && request.target.acc.z == 0;
    return request;
}

// reticle.aim(from, to, speed[, options]) -> shot, or nil and "reach", or nil, "blocked" and a hit
int rt_l_aim(lua_State *L) {
    static const char *const names[] = {"velocity", "accel", "inherit", "gravity", "arc", "clear", "view", NULL};
    static const char *const arcs[] = {"low", "high", NULL};
    lua_settop(L, OPTIONS);
    RtOptionTable options = rt_check_options(L, OPTIONS, "aim", names);
    RtView view;
    Request request = check_request(L, options, rt_option_view(options, &view) ? &view : NULL);
    double speed = rt_check_positive(L, SPEED, "aim", "speed");
    int arc = rt_option_choice(options, "arc", arcs);
    bool must_be_clear = rt_option_boolean(options, "clear", false);

    RtShot shots[2];
    int count = rt_intercept(&request.gun, &request.target, speed, shots);
    for (int i = 0; i < count; i++) {
        RtShot shot = shots[(arc + i) % count];
        if (!must_be_clear || !push_obstacle(L, &request, shot)) {
            push_shot(L, &request, shot);
            return 1;
        }
    }
    lua_pushnil(L);
    lua_pushstring(L, count == 0 ? "reach" : "blocked");
    if (count == 0) {
        return 2;
    }
    lua_pushvalue(L, OPTIONS + 1); // what blocks the arc that was asked for
    return 3;
}
