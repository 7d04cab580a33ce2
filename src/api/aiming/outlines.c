// reticle.shape and reticle.flipper: from a description to a shape's pieces.
#include "api/aiming/aiming.h"

#define POLYLINES "an array of polylines, each an array of at least two vec2s"
#define CIRCLES "an array of {center=, radius=}"

static RtOptionTable check_description(lua_State *L, const char *function, const char *const *names) {
    if (!lua_istable(L, 1)) {
        rt_refuse(L, 1, function, "its argument", "a table");
    }
    lua_settop(L, 1);
    return rt_check_options(L, 1, function, names);
}

// Pushes an option that is an array, or an empty one, and returns its length.
static int push_list(RtOptionTable options, const char *name, const char *rule) {
    if (!rt_option_push(options, name)) {
        lua_newtable(options.L);
    }
    return rt_check_list(options.L, -1, "shape", name, rule);
}

static RtVec2 option_vec2(RtOptionTable options, const char *name) {
    RtVec2 v = {0};
    if (rt_option_push(options, name)) {
        v = rt_check_vec2(options.L, -1, options.function, name);
        lua_pop(options.L, 1);
    }
    return v;
}

static double required_size(RtOptionTable options, const char *name) {
    lua_getfield(options.L, options.index, name);
    double size = rt_check_positive(options.L, -1, options.function, name);
    lua_pop(options.L, 1);
    return size;
}

// Pushes polyline `number` of the array at `list`, and returns its count of points.
static int push_polyline(lua_State *L, int list, int number) {
    lua_rawgeti(L, list, number);
    int points = rt_check_list(L, -1, "shape", "segments", POLYLINES);
    if (points < 2) {
        rt_raise(L, "shape: segments must be %s, but polyline %d has %d", POLYLINES, number, points);
    }
    return points;
}

static size_t count_segments(lua_State *L, int list, int polylines) {
    size_t count = 0;
    for (int i = 1; i <= polylines; i++) {
        count += push_polyline(L, list, i) - 1;
        lua_pop(L, 1);
    }
    return count;
}

// Stops at `count`, in case a finalizer has changed the polylines since they were counted.
static void read_segments(lua_State *L, int list, RtPiece *pieces, size_t count) {
    size_t filled = 0;
    for (int i = 1; filled < count; i++) {
        int points = push_polyline(L, list, i);
        RtVec2 previous = {0};
        for (int k = 1; k <= points && filled < count; k++) {
            lua_rawgeti(L, -1, k);
            RtVec2 point = rt_check_vec2(L, -1, "shape", "each point of segments");
            lua_pop(L, 1);
            if (k > 1) {
                pieces[filled++] = (RtPiece){.a = previous, .b = point};
            }
            previous = point;
        }
        lua_pop(L, 1);
    }
}

static void read_circles(lua_State *L, int list, RtPiece *pieces, int count) {
    static const char *const names[] = {"center", "radius", NULL};
    for (int i = 0; i < count; i++) {
        if (lua_rawgeti(L, list, i + 1) != LUA_TTABLE) {
            rt_refuse(L, -1, "shape", "circles", CIRCLES);
        }
        RtOptionTable circle = rt_check_options(L, -1, "shape", names);
        RtVec2 center = option_vec2(circle, "center");
        double radius = required_size(circle, "radius");
        pieces[i] = (RtPiece){center, center, radius, radius};
        lua_pop(L, 1);
    }
}

static void read_surface(RtOptionTable options, RtShape *shape) {
    shape->bounce = rt_option_not_negative(options, "bounce", shape->bounce);
    shape->friction = rt_option_not_negative(options, "friction", shape->friction);
}

// reticle.shape{segments=, circles=, bounce=, friction=} -> shape
int rt_l_shape(lua_State *L) {
    enum {
        SEGMENT_LIST = 2,
        CIRCLE_LIST,
        MOST_PIECES = 1 << 26
    };
    static const char *const names[] = {"segments", "circles", "bounce", "friction", NULL};
    RtOptionTable options = check_description(L, "shape", names);
    size_t segments = count_segments(L, SEGMENT_LIST, push_list(options, "segments", POLYLINES));
    int circles = push_list(options, "circles", CIRCLES);
    if (segments + circles == 0 || segments + circles > MOST_PIECES) {
        rt_raise(L, "shape: it needs from 1 to %d segments and circles, got %zu", MOST_PIECES, segments + circles);
    }
    RtShape *shape = rt_push_shape(L, segments + circles);
    read_segments(L, SEGMENT_LIST, shape->pieces.items, segments);
    read_circles(L, CIRCLE_LIST, shape->pieces.items + segments, circles);
    read_surface(options, shape);
    rt_shape_finish(shape);
    return 1;
}

// reticle.flipper{pivot=, length=, radius=, tip=, angle=, bounce=, friction=} -> shape
int rt_l_flipper(lua_State *L) {
    static const char *const names[] = {"pivot", "length", "radius", "tip", "angle", "bounce", "friction", NULL};
    RtOptionTable options = check_description(L, "flipper", names);
    double length = required_size(options, "length");
    double radius = rt_option_positive(options, "radius", length / 10);
    double tip = rt_option_not_negative(options, "tip", radius);
    RtVec2 pivot = option_vec2(options, "pivot");
    double angle = rt_option_finite(options, "angle", 0);

    RtShape *shape = rt_push_shape(L, 1);
    shape->pieces.items[0] = (RtPiece){{0, 0}, {length, 0}, radius, tip};
    read_surface(options, shape);
    rt_shape_finish(shape);
    rt_shape_place(shape, pivot, angle, 1);
    return 1;
}
