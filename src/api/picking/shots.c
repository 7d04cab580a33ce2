// reticle.pick and reticle.cast.
#include "api/graphics/graphics.h"
#include "api/picking/filter.h"

// Owns the answer to a query for all hits, which a Lua error could otherwise lose.
typedef struct AnswerObject {
    const RtType *type;
    RtAnswer answer;
} AnswerObject;

static void free_answer(RtApi *api, void *object) {
    (void)api;
    rt_array_free(&((AnswerObject *)object)->answer.all);
}

static const RtType answer_type = {.name = "answer", .finalize = free_answer};

const RtImage *rt_option_push_target(RtOptionTable options) {
    if (!rt_option_push(options, "target")) {
        return NULL;
    }
    const RtImage *image = rt_test_image(options.L, -1);
    if (!image) {
        rt_refuse(options.L, -1, options.function, "target", "an image");
    }
    return image;
}

double rt_option_alpha(RtOptionTable options) {
    double alpha = rt_option_finite(options, "alpha", rt_default_query().alpha);
    if (alpha < 0 || alpha > 255) {
        rt_option_push(options, "alpha");
        rt_refuse(options.L, -1, options.function, "alpha", "from 0 to 255");
    }
    return alpha;
}

// Leaves on the stack whatever the query and the filter refer to.
static void read_query(lua_State *L, int index, const char *function, RtQuery *query, RtFilter *filter) {
    static const char *const names[] = {"radius", "range", "filter", "ignore", "alpha", "all", "target", "view", NULL};
    *query = rt_default_query();
    RtOptionTable options = rt_check_options(L, index, function, names);
    if (options.index == 0) {
        return;
    }
    query->radius = rt_option_not_negative(options, "radius", query->radius);
    query->range = rt_option_not_negative(options, "range", query->range);
    query->all = rt_option_boolean(options, "all", query->all);
    query->alpha = rt_option_alpha(options);
    query->target = rt_option_push_target(options);
    query->view = rt_option_push_view(options);
    rt_filter_read_function(filter, options);
    rt_filter_read_list(filter, options);
}

static RtAnswer *place_answer(lua_State *L, const RtQuery *query, RtAnswer *local) {
    return query->all ? &((AnswerObject *)rt_new_object(L, &answer_type, sizeof(AnswerObject), 0))->answer : local;
}

static void check_outcome(lua_State *L, const char *function, RtOutcome outcome, const RtAnswer *answer) {
    if (outcome == RT_OUTCOME_FAILED) {
        rt_raise(L, "%s: %s", function, answer->error.message);
    }
}

// Pushes a hit or an array of them, and after a miss the reason. Returns how many values.
static int push_answer(lua_State *L, const RtQuery *query, RtOutcome outcome, RtAnswer *answer) {
    if (query->all) {
        lua_createtable(L, (int)answer->all.count, 0);
        for (size_t i = 0; i < answer->all.count; i++) {
            rt_push_hit(L, &answer->all.items[i]);
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
        rt_array_free(&answer->all);
    } else if (outcome == RT_OUTCOME_HIT) {
        rt_push_hit(L, &answer->first);
    } else {
        lua_pushnil(L);
    }
    if (outcome == RT_OUTCOME_HIT) {
        return 1;
    }
    lua_pushstring(L, outcome == RT_OUTCOME_RANGE ? "range" : "nothing");
    return 2;
}

// reticle.pick(point[, options]) -> hit | nil, reason
static int l_pick(lua_State *L) {
    static const char *const unprojected[] = {"behind"};
    if (lua_gettop(L) > 1) {
        if (lua_isnil(L, 1) && RT_FIND_KEY(L, 2, unprojected) >= 0) {
            lua_settop(L, 2);
            return 2; // project found no point, and its reason is the pick's
        }
        rt_drop_extra_results(L, 1);
    }
    RtVec2 point = rt_check_point(L, 1, "pick", "point");
    RtQuery query;
    RtFilter filter = {L};
    read_query(L, 2, "pick", &query, &filter);
    RtAnswer local;
    RtAnswer *answer = place_answer(L, &query, &local);
    rt_filter_attach(&filter, &query);
    RtPickingApi *picking = rt_picking(L);

    RtOutcome outcome = rt_pick(&picking->index, &query, point, answer);
    rt_filter_finish(&filter);
    check_outcome(L, "pick", outcome, answer);
    if (picking->debugging) {
        rt_note_pick(L, &query, &filter, point, outcome, answer);
    }
    return push_answer(L, &query, outcome, answer);
}

// A segment of no length has no direction either, and misses.
static RtCast cast_between(RtVec3 from, RtVec3 to, bool planar) {
    RtCast cast = {{from, rt_vec3_sub(to, from)}, rt_vec3_distance(from, to), planar};
    rt_vec3_normalize(&cast.ray.dir);
    return cast;
}

// reticle.cast(ray[, options]), reticle.cast(from, to[, options]) -> hit | nil, reason
static int l_cast(lua_State *L) {
    const RtRayObject *ray = rt_test_object(L, 1, &rt_ray_type);
    rt_drop_extra_results(L, 2);
    lua_settop(L, 3);
    RtQuery query;
    RtFilter filter = {L};
    read_query(L, ray ? 2 : 3, "cast", &query, &filter);
    RtCast cast;
    if (ray) {
        cast = (RtCast){ray->ray, INFINITY, ray->planar};
    } else {
        RtTarget from = rt_check_target(L, 1, query.view, "cast", "from");
        cast = cast_between(from.position, rt_check_target(L, 2, query.view, "cast", "to").position, from.flat);
        filter.ignored[0] = lua_isuserdata(L, 1) ? 0 : 1; // a shot from an object starts inside it
    }
    RtAnswer local;
    RtAnswer *answer = place_answer(L, &query, &local);
    rt_filter_attach(&filter, &query);
    RtPickingApi *picking = rt_picking(L);

    RtOutcome outcome = rt_cast(&picking->index, &query, &cast, answer);
    rt_filter_finish(&filter);
    check_outcome(L, "cast", outcome, answer);
    if (picking->debugging) {
        rt_note_cast(L, &query, &filter, &cast, outcome, answer);
    }
    return push_answer(L, &query, outcome, answer);
}

static bool cast_segment(lua_State *L, const RtSegment *segment, RtAnswer *answer) {
    RtQuery query = rt_default_query();
    query.view = segment->view;
    RtFilter filter = {L, .ignored = {segment->ignored[0], segment->ignored[1]}, .rejects_all = segment->scenery_only};
    rt_filter_attach(&filter, &query);
    RtCast cast = cast_between(segment->from, segment->to, segment->flat);
    RtOutcome outcome = rt_cast(&rt_picking(L)->index, &query, &cast, answer);
    check_outcome(L, "cast", outcome, answer);
    return outcome == RT_OUTCOME_HIT;
}

bool rt_segment_is_blocked(lua_State *L, const RtSegment *segment) {
    RtAnswer answer;
    return cast_segment(L, segment, &answer);
}

bool rt_segment_push_hit(lua_State *L, const RtSegment *segment) {
    RtAnswer answer;
    bool blocked = cast_segment(L, segment, &answer);
    if (blocked) {
        answer.first.hit.distance += segment->travelled;
        rt_push_hit(L, &answer.first);
    }
    return blocked;
}

void rt_open_shots(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {{"pick", l_pick}, {"cast", l_cast}, {NULL, NULL}};
    rt_define_type(L, &answer_type, no_methods);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
}
