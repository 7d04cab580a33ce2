// reticle.center, overlap, sees, move and turn.
#include "aim/volume/overlap.h"
#include "aim/volume/vision.h"
#include "aim/volume/walker.h"
#include "api/picking/filter.h"
#include "base/numbers.h"

#define SPACE_OPTIONS "filter", "ignore", "alpha", "target", "view"

// A radius must be at least this share of the position's size, or rounding would be all of it.
#define LEAST_RADIUS 1e-9

// Owns a query's hits, which a Lua error could otherwise lose.
typedef struct HitsObject {
    const RtType *type;
    RtRankedHits hits;
} HitsObject;

static void free_hits(RtApi *api, void *object) {
    (void)api;
    rt_array_free(&((HitsObject *)object)->hits);
}

static const RtType hits_type = {.name = "hits", .finalize = free_hits};

static RtRankedHits *new_hits(lua_State *L) {
    return &((HitsObject *)rt_new_object(L, &hits_type, sizeof(HitsObject), 0))->hits;
}

static void push_hits(lua_State *L, RtRankedHits *hits) {
    lua_createtable(L, (int)hits->count, 0);
    for (size_t i = 0; i < hits->count; i++) {
        rt_push_hit(L, &hits->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    rt_array_free(hits);
}

static void keep_first_of_each_object(lua_State *L, RtRankedHits *hits) {
    if (hits->count < 2) {
        return;
    }
    lua_createtable(L, 0, (int)hits->count);
    size_t kept = 0;
    rt_array_each (ranked, hits) {
        rt_push_tagged_object(L, ranked->tag);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, -3) == LUA_TNIL) {
            hits->items[kept++] = *ranked;
        }
        if (lua_rawequal(L, -2, -2)) { // NaN cannot be a key
            lua_pushvalue(L, -2);
            lua_pushboolean(L, true);
            lua_rawset(L, -5);
        }
        lua_pop(L, 2);
    }
    hits->count = kept;
    lua_pop(L, 1);
}

static void push_vector(lua_State *L, RtVec3 v, bool flat) {
    flat ? rt_push_vec2(L, v.x, v.y) : rt_push_position(L, v);
}

// One call's space, and the filters that it refers to.
typedef struct Call {
    const char *function;
    RtSpace space;
    RtFilter filter;
    RtFilter ignoring; // the same without the script's function
} Call;

// Leaves on the stack whatever the call refers to.
static void read_space(Call *call, RtOptionTable options) {
    luaL_checkstack(options.L, 24, NULL);
    *call = (Call){options.function, {rt_default_query()}, {options.L}};
    call->space.query.alpha = rt_option_alpha(options);
    call->space.query.target = rt_option_push_target(options);
    call->space.query.view = rt_option_push_view(options);
    rt_filter_read_function(&call->filter, options);
    rt_filter_read_list(&call->filter, options);
}

// The call's first argument, if it is an object, is never in its own way.
static void open_space(lua_State *L, Call *call, const RtTarget *origin) {
    bool is_vector = rt_test_value(L, 1, &rt_vec2_type) || rt_test_value(L, 1, &rt_vec3_type);
    call->filter.ignored[0] = is_vector ? 0 : 1;
    call->ignoring = call->filter;
    call->ignoring.function = 0;
    rt_filter_attach(&call->filter, &call->space.query);
    rt_filter_attach(&call->ignoring, &call->space.ignoring);
    call->space.planar = origin->flat;
    rt_space_open(&call->space, &rt_picking(L)->index);
}

static RtVec3 in_space(const Call *call, RtVec3 v) {
    return (RtVec3){v.x, v.y, call->space.planar ? 0 : v.z};
}

static void check_space(lua_State *L, const Call *call) {
    rt_filter_finish(&call->filter);
    if (call->space.search.failed) {
        rt_raise(L, "%s: %s", call->function, call->space.error.message);
    }
}

// Pushes the overlay's hook and a note of a call that reached from `from` to `to`, for the caller to add to.
static void push_note(lua_State *L, const Call *call, RtVec3 from, RtVec3 to) {
    const RtView *view = call->space.query.view;
    const RtMat4 *world = view ? &view->drawn_world : &rt_mat4_identity;
    rt_push_picking_hook(L, "shot");
    lua_newtable(L);
    rt_note_source(L, &call->filter);
    lua_pushstring(L, call->function);
    lua_setfield(L, -2, "kind");
    rt_set_position(L, "from", rt_mat4_point(world, from));
    rt_set_position(L, "to", rt_mat4_point(world, to));
    lua_pushboolean(L, call->space.planar);
    lua_setfield(L, -2, "flat");
}

// Adds a sphere or a capsule round the note's `to`, and its hits, which are at `hits`. Then hands the note over.
static void finish_note(lua_State *L, const Call *call, double radius, double length, int hits) {
    lua_pushnumber(L, radius * call->space.stretch);
    lua_setfield(L, -2, "radius");
    lua_pushnumber(L, length * call->space.stretch);
    lua_setfield(L, -2, "length");
    lua_pushvalue(L, hits);
    lua_setfield(L, -2, "hits");
    lua_call(L, 1, 0);
}

// reticle.center(object[, part[, options]]) -> position | nil
static int l_center(lua_State *L) {
    static const char *const names[] = {"view", NULL};
    if (lua_isnoneornil(L, 1)) {
        rt_refuse(L, 1, "center", "object", "a value that draws were tagged with");
    }
    lua_settop(L, 3);
    const RtView *view = rt_option_push_view(rt_check_options(L, 3, "center", names));
    RtTarget center;
    if (rt_tagged_part_center(L, 1, lua_isnil(L, 2) ? 0 : 2, view, &center)) {
        push_vector(L, center.position, center.flat);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// reticle.overlap(center, radius[, options]) -> hits
static int l_overlap(lua_State *L) {
    static const char *const names[] = {"visible", SPACE_OPTIONS, NULL};
    lua_settop(L, 3);
    RtOptionTable options = rt_check_options(L, 3, "overlap", names);
    Call call;
    read_space(&call, options);
    RtTarget origin = rt_check_target(L, 1, call.space.query.view, "overlap", "center");
    double radius = rt_check_not_negative(L, 2, "overlap", "radius");
    bool visible = rt_option_boolean(options, "visible", false);
    RtRankedHits *hits = new_hits(L);
    open_space(L, &call, &origin);

    RtVec3 center = in_space(&call, origin.position);
    rt_overlap(&call.space, center, radius, hits);
    check_space(L, &call);
    keep_first_of_each_object(L, hits);
    RtPickingApi *picking = visible ? rt_picking_with_objects(L) : rt_picking(L);
    if (visible) {
        rt_overlap_keep_visible(&call.space, &picking->table, center, radius, hits);
    }
    check_space(L, &call);
    push_hits(L, hits);
    if (picking->debugging) {
        push_note(L, &call, center, center);
        finish_note(L, &call, radius, 0, lua_absindex(L, -3));
    }
    return 1;
}

static double option_degrees(RtOptionTable options, const char *name, double fallback, double most) {
    double degrees = rt_option_not_negative(options, name, fallback);
    if (degrees > most) {
        const char *rule = rt_push_formatted(options.L, "at most %g degrees", most);
        rt_option_push(options, name);
        rt_refuse(options.L, -1, options.function, name, rule);
    }
    return degrees;
}

static bool has_option(RtOptionTable options, const char *name) {
    bool found = rt_option_push(options, name);
    lua_pop(options.L, found);
    return found;
}

static RtVision read_vision(RtOptionTable options, const Call *call, RtVec3 eye) {
    double cone = option_degrees(options, "cone", 180, 180);
    RtVision vision = {
        .eye = in_space(call, eye),
        .forward = in_space(call, rt_option_vector(options, "forward", (RtVec3){0, 0, 0})),
        .cone = cone < 180 ? rt_radians(cone) : RT_PI,
        .range = rt_option_not_negative(options, "range", INFINITY),
    };
    if (!rt_vec3_normalize(&vision.forward) && (cone < 180 || has_option(options, "forward"))) {
        lua_getfield(options.L, options.index, "forward");
        rt_refuse(options.L, -1, "sees", "forward", "the direction of the cone, so not zero");
    }
    return vision;
}

// reticle.sees(from, object[, options]) -> hit | nil, reason
static int l_sees(lua_State *L) {
    static const char *const names[] = {"forward", "cone", "range", SPACE_OPTIONS, NULL};
    static const char *const reasons[] = {
        [RT_SEEING_RANGE] = "range", [RT_SEEING_CONE] = "cone", [RT_SEEING_HIDDEN] = "hidden"};
    lua_settop(L, 3);
    RtOptionTable options = rt_check_options(L, 3, "sees", names);
    Call call;
    read_space(&call, options);
    const RtView *view = call.space.query.view;
    RtTarget origin;
    if (lua_isnil(L, 1) || !rt_tagged_center(L, 1, view, &origin)) {
        origin = rt_check_target(L, 1, view, "sees", "from");
    }
    if (!lua_toboolean(L, 2) || rt_test_value(L, 2, &rt_vec2_type) || rt_test_value(L, 2, &rt_vec3_type)) {
        rt_refuse(L, 2, "sees", "object", "a value that draws were tagged with (use cast for a position)");
    }
    open_space(L, &call, &origin);
    RtVision vision = read_vision(options, &call, origin.position);

    RtObject object;
    RtRankedHit hit;
    RtSeeing seeing = rt_find_object(L, 2, call.space.layers, &object)
                          ? rt_vision_look(&call.space, &vision, &object, &hit)
                          : RT_SEEING_HIDDEN;
    check_space(L, &call);
    bool is_visible = seeing == RT_SEEING_VISIBLE;
    is_visible ? rt_push_hit(L, &hit) : lua_pushnil(L);
    lua_pushstring(L, reasons[seeing]);
    if (rt_picking(L)->debugging) {
        RtTarget center = origin;
        rt_tagged_center(L, 2, view, &center);
        push_note(L, &call, vision.eye, is_visible ? hit.hit.point : center.position);
        lua_pushvalue(L, 2);
        lua_setfield(L, -2, "sought");
        lua_pushvalue(L, is_visible ? -4 : -3);
        lua_setfield(L, -2, is_visible ? "hit" : "reason");
        lua_call(L, 1, 0);
    }
    lua_pop(L, is_visible);
    return is_visible ? 1 : 2;
}

static RtWalker read_walker(RtOptionTable options, const Call *call, RtVec3 position) {
    lua_State *L = options.L;
    lua_getfield(L, options.index, "radius");
    RtWalker walker = {
        .radius = rt_check_positive(L, -1, "move", "radius"),
        .height = rt_option_positive(options, "height", 0),
        .stair = rt_option_not_negative(options, "stair", 0),
        .slope = rt_radians(option_degrees(options, "slope", 45, 90)),
    };
    if (walker.radius < LEAST_RADIUS * rt_vec3_sum_of_sizes(position)) {
        rt_refuse(L, -1, "move", "radius", "at least a billionth of the size of pos");
    }
    lua_pop(L, 1);
    if (walker.height > 0 && walker.height < 2 * walker.radius) {
        rt_raise(L, "move: height must be at least twice the radius, %g, got %g (leave it out for a sphere)",
                 2 * walker.radius, walker.height);
    }
    walker.floats =
        call->space.planar && walker.height == 0 && !has_option(options, "stair") && !has_option(options, "slope");
    return walker;
}

// reticle.move(pos, step, options) -> position, grounded, hits
static int l_move(lua_State *L) {
    static const char *const names[] = {"radius", "height", "stair", "slope", SPACE_OPTIONS, NULL};
    lua_settop(L, 3);
    if (!lua_istable(L, 3)) {
        rt_refuse(L, 3, "move", "options", "a table with a radius");
    }
    RtOptionTable options = rt_check_options(L, 3, "move", names);
    Call call;
    read_space(&call, options);
    RtTarget origin = rt_check_target(L, 1, call.space.query.view, "move", "pos");
    RtVec3 step = rt_check_vector(L, 2, "move", "step");
    RtRankedHits *hits = new_hits(L);
    rt_filter_ignore_owner(&call.filter, 1);
    open_space(L, &call, &origin);
    RtWalker walker = read_walker(options, &call, origin.position);

    RtVec3 position = origin.position;
    bool grounded = rt_walker_move(&call.space, &walker, &position, step, hits);
    check_space(L, &call);
    push_vector(L, position, origin.flat);
    lua_pushboolean(L, grounded);
    push_hits(L, hits);
    if (rt_picking(L)->debugging) {
        RtVec3 lift = {0, walker.height > 0 ? walker.radius : 0, 0};
        push_note(L, &call, rt_vec3_add(origin.position, lift), rt_vec3_add(position, lift));
        lua_pushboolean(L, grounded);
        lua_setfield(L, -2, "grounded");
        finish_note(L, &call, walker.radius, fmax(0, walker.height - 2 * walker.radius), lua_absindex(L, -3));
    }
    return 3;
}

// reticle.turn(dir, toward, degrees) -> vector
static int l_turn(lua_State *L) {
    RtVec3 dir = rt_check_vector(L, 1, "turn", "dir");
    RtVec3 toward = rt_check_vector(L, 2, "turn", "toward");
    double degrees = rt_check_not_negative(L, 3, "turn", "degrees");
    bool flat = rt_test_value(L, 1, &rt_vec2_type) != NULL;
    toward.z = flat ? 0 : toward.z;
    push_vector(L, rt_vec3_turn(dir, toward, rt_radians(degrees), flat), flat);
    return 1;
}

void rt_open_volumes(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {{"center", l_center}, {"overlap", l_overlap}, {"sees", l_sees},
                                         {"move", l_move},     {"turn", l_turn},       {NULL, NULL}};
    rt_define_type(L, &hits_type, no_methods);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
}
