// reticle.indicators, indicator and drawIndicators
#include "aim/marks/marks.h"
#include "api/aiming/aiming.h"
#include "api/graphics/graphics.h"
#include "api/maths/values.h"
#include "api/picking/queries.h"

enum {
    TARGETS = 1,
    OPTIONS
};

#define LAYOUT_OPTIONS "shape", "margin", "origin", "gap", "occlude", "view"

static const double THINNEST_BORDER = 1e-6; // points

// This share of the way to a target is left unchecked, so that one on the ground is not hidden by the ground.
static const double SIGHT_MARGIN = 1e-4;

typedef struct Layout {
    const char *function;
    RtView view;
    RtBorder border;
    RtVec2 origin;
    double gap;
    bool occlude;
} Layout;

static RtBox2 check_inset(RtOptionTable options, const RtView *view) {
    static const char *const sides[] = {"left", "right", "top", "bottom", NULL};
    lua_State *L = options.L;
    RtBox2 inset = view->pane;
    if (!rt_option_push(options, "margin")) {
        return inset;
    }
    if (!lua_istable(L, -1) && lua_type(L, -1) != LUA_TNUMBER) {
        rt_refuse(L, -1, options.function, "margin", "a number, or a table of left, right, top and bottom");
    }
    double all = lua_istable(L, -1) ? 0 : rt_check_finite(L, -1, options.function, "margin");
    RtOptionTable each = lua_istable(L, -1) ? rt_check_options(L, -1, options.function, sides) : (RtOptionTable){0};
    inset.min.x += rt_option_finite(each, "left", all);
    inset.max.x -= rt_option_finite(each, "right", all);
    inset.max.y -= rt_option_finite(each, "top", all);
    inset.min.y += rt_option_finite(each, "bottom", all);
    lua_pop(L, 1);
    return inset;
}

static RtBorder check_border(RtOptionTable options, const RtView *view) {
    enum {
        RECT,
        ELLIPSE,
        CIRCLE
    };
    static const char *const shapes[] = {"rect", "ellipse", "circle", NULL};
    int shape = rt_option_choice(options, "shape", shapes);
    RtBox2 inset = check_inset(options, view);
    RtVec2 size = rt_vec2_sub(inset.max, inset.min);
    double shorter = fmin(size.x, size.y);
    if (shorter < THINNEST_BORDER) {
        rt_raise(options.L, "%s: margin leaves an empty border, %g by %g, on a screen of %g by %g", options.function,
                 size.x, size.y, view->width, view->height);
    }
    RtVec2 half = rt_vec2_scale(shape == CIRCLE ? (RtVec2){shorter, shorter} : size, 0.5);
    return (RtBorder){rt_box2_center(inset), half, shape != RECT};
}

static Layout check_layout(RtOptionTable options) {
    Layout layout = {.function = options.function};
    if (!rt_option_view(options, &layout.view)) {
        layout.view = rt_main_view(options.L, options.function);
    }
    layout.border = check_border(options, &layout.view);
    RtVec2 middle = rt_box2_center(layout.view.pane);
    RtVec2 usual = rt_border_contains(&layout.border, middle) ? middle : layout.border.center;
    layout.origin = rt_option_point(options, "origin", usual);
    if (!rt_border_contains(&layout.border, layout.origin)) {
        rt_raise(options.L, "%s: origin must be inside the border, got (%g, %g)", options.function, layout.origin.x,
                 layout.origin.y);
    }
    layout.gap = rt_option_not_negative(options, "gap", 0);
    layout.occlude = rt_option_boolean(options, "occlude", false);
    return layout;
}

static bool is_hidden(lua_State *L, const RtView *view, RtVec3 target) {
    RtVec3 eye = view->eye;
    if (view->orthographic) {
        RtProjected projected;
        if (!rt_view_project(view, target, &projected)) {
            return false;
        }
        eye = rt_view_ray(view, projected.screen).origin;
    }
    RtVec3 end = rt_vec3_add_scaled(target, rt_vec3_sub(eye, target), SIGHT_MARGIN);
    return rt_segment_is_blocked(L, &(RtSegment){.from = eye, .to = end, .view = view, .scenery_only = true});
}

// The position of the value on top of the stack, which is item `number` of the targets.
static RtVec3 check_item(lua_State *L, const Layout *layout, int number) {
    RtTarget target;
    if (!rt_test_target(L, -1, &layout->view, layout->function, "a target", &target)) {
        const char *name = lua_pushfstring(L, "target %d", number);
        target = rt_check_target(L, -2, &layout->view, layout->function, name);
        lua_pop(L, 1);
    }
    return target.position;
}

typedef enum Field {
    ITEM,
    X,
    Y,
    ANGLE,
    DISTANCE,
    ON_SCREEN,
    BEHIND,
    HIDDEN,
    FIELD_COUNT
} Field;

// Making the tables is most of the work, so their keys wait on the stack. Returns the index of the first.
static int push_keys(lua_State *L) {
    static const char *const keys[] = {"item", "x", "y", "angle", "distance", "onScreen", "behind", "hidden"};
    luaL_checkstack(L, FIELD_COUNT + LUA_MINSTACK, NULL);
    for (int i = 0; i < FIELD_COUNT; i++) {
        lua_pushstring(L, keys[i]);
    }
    return lua_absindex(L, -FIELD_COUNT);
}

static void set_number(lua_State *L, int key, double number) {
    lua_pushvalue(L, key);
    lua_pushnumber(L, number);
    lua_rawset(L, -3);
}

static void set_flag(lua_State *L, int key, bool flag) {
    lua_pushvalue(L, key);
    lua_pushboolean(L, flag);
    lua_rawset(L, -3);
}

// Pushes the array of marks for the first `count` of the targets.
static void push_marks(lua_State *L, const Layout *layout, int count) {
    rt_check_room(L, layout->function, (size_t)count * (sizeof(RtMark) + RT_SPREAD_BYTES_PER_MARK));
    lua_createtable(L, count, 0);
    int list = lua_gettop(L);
    RtMark *marks = rt_push_scratch(L, count, sizeof *marks);
    bool *hidden = rt_push_scratch(L, count, sizeof *hidden);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, TARGETS, i + 1);
        RtVec3 position = check_item(L, layout, i + 1);
        marks[i] = rt_mark_make(&layout->view, &layout->border, layout->origin, position);
        hidden[i] = layout->occlude && is_hidden(L, &layout->view, position);
        lua_rawseti(L, list, i + 1);
    }
    rt_marks_spread(marks, count, &layout->border, layout->gap);

    int keys = push_keys(L);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, FIELD_COUNT);
        lua_pushvalue(L, keys + ITEM);
        lua_rawgeti(L, list, i + 1);
        lua_rawset(L, -3);
        set_number(L, keys + X, marks[i].pos.x);
        set_number(L, keys + Y, marks[i].pos.y);
        set_number(L, keys + ANGLE, marks[i].angle);
        set_number(L, keys + DISTANCE, marks[i].distance);
        set_flag(L, keys + ON_SCREEN, marks[i].inside);
        set_flag(L, keys + BEHIND, marks[i].behind);
        set_flag(L, keys + HIDDEN, hidden[i]);
        lua_rawseti(L, list, i + 1);
    }
    lua_settop(L, list);
}

static const char *const layout_names[] = {LAYOUT_OPTIONS, NULL};

// reticle.indicators(targets[, options]) -> marks
int rt_l_indicators(lua_State *L) {
    rt_drop_extra_results(L, TARGETS);
    int count = rt_check_list(L, TARGETS, "indicators", "targets", "an array of targets");
    Layout layout = check_layout(rt_check_options(L, OPTIONS, "indicators", layout_names));
    push_marks(L, &layout, count);
    return 1;
}

// reticle.indicator(target[, options]) -> mark
int rt_l_indicator(lua_State *L) {
    rt_drop_extra_results(L, TARGETS);
    lua_settop(L, OPTIONS);
    Layout layout = check_layout(rt_check_options(L, OPTIONS, "indicator", layout_names));
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, TARGETS);
    lua_rawseti(L, -2, 1);
    lua_replace(L, TARGETS);
    push_marks(L, &layout, 1);
    lua_rawgeti(L, -1, 1);
    return 1;
}

// Replaces the targets with those that have not expired, and pushes an array of the seconds left to those that will.
static int keep_live_targets(lua_State *L, int count) {
    int kept = 0;
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 1; i <= count; i++) {
        double left = INFINITY;
        if (lua_rawgeti(L, TARGETS, i) == LUA_TTABLE) {
            if (lua_getfield(L, -1, "expires") != LUA_TNIL) {
                left = rt_check_finite(L, -1, "drawIndicators", "expires") - rt_api(L)->elapsed_time;
            }
            lua_pop(L, 1);
        }
        if (left <= 0) {
            lua_pop(L, 1);
            continue;
        }
        lua_rawseti(L, -2, ++kept);
        if (left < INFINITY) {
            lua_pushnumber(L, left);
            lua_rawseti(L, -3, kept);
        }
    }
    lua_replace(L, TARGETS);
    return kept;
}

// Pushes the color, size and image, each nil if it is not given.
static void push_look(RtOptionTable options) {
    lua_State *L = options.L;
    if (!rt_option_push(options, "color")) {
        lua_pushnil(L);
    } else if (!rt_test_value(L, -1, &rt_color_type)) {
        rt_refuse(L, -1, options.function, "color", "a color");
    }
    if (rt_option_push(options, "size")) {
        rt_check_positive(L, -1, options.function, "size");
    } else {
        lua_pushnil(L);
    }
    if (!rt_option_push(options, "image")) {
        lua_pushnil(L);
    } else if (lua_type(L, -1) == LUA_TNUMBER || lua_isboolean(L, -1) || lua_isfunction(L, -1)) {
        rt_refuse(L, -1, options.function, "image", "an image or an asset");
    } else {
        rt_check_picture(L, lua_gettop(L), options.function);
    }
}

// Pushes the label of each of the marks on top of the stack. A script's function runs here, in its own drawing state.
static void push_labels(RtOptionTable options, int count) {
    lua_State *L = options.L;
    int marks = lua_gettop(L);
    lua_newtable(L);
    if (!rt_option_push(options, "label")) {
        return;
    }
    if (!lua_isboolean(L, -1) && !lua_isfunction(L, -1)) {
        rt_refuse(L, -1, options.function, "label", "true, false or a function");
    }
    for (int i = 1; i <= count && lua_toboolean(L, -1); i++) {
        lua_pushvalue(L, -1);
        if (lua_isfunction(L, -1)) {
            lua_rawgeti(L, marks, i);
            lua_call(L, 1, 1);
        }
        if (!lua_isnil(L, -1) && !lua_isboolean(L, -1) && !lua_isstring(L, -1)) {
            rt_refuse(L, -1, options.function, "what label returns", "a string, a number or nil");
        }
        lua_rawseti(L, marks + 1, i);
    }
    lua_pop(L, 1);
}

// reticle.drawIndicators(targets[, options])
int rt_l_draw_indicators(lua_State *L) {
    rt_drop_extra_results(L, TARGETS);
    static const char *const names[] = {LAYOUT_OPTIONS, "color", "size", "image", "label", NULL};
    lua_settop(L, OPTIONS);
    int count = rt_check_list(L, TARGETS, "drawIndicators", "targets", "an array of targets");
    RtOptionTable options = rt_check_options(L, OPTIONS, "drawIndicators", names);
    Layout layout = check_layout(options);
    push_look(options);
    count = keep_live_targets(L, count);
    push_marks(L, &layout, count);
    push_labels(options, count);
    lua_pushnumber(L, layout.view.width);
    lua_pushnumber(L, layout.view.height);
    rt_paint_overlay(L, "indicators", lua_gettop(L) - OPTIONS);
    return 0;
}
