// Tells scripts/picking/overlay.lua how each shot went, and what spared the object that it missed.
#include "api/picking/filter.h"

// How far from a pick that missed, in points, to look for what it was meant for.
#define NEAR_MISS 60
// How much of an endless ray is shown, in world units.
#define LONGEST_RAY 1e5

// One of `point` and `cast` is NULL.
typedef struct Shot {
    RtPickIndex *index;
    const RtVec2 *point;
    const RtCast *cast;
    const RtFilter *filter;
} Shot;

static bool strikes_object(const Shot *shot, const RtQuery *query, RtAnswer *answer) {
    RtOutcome outcome = shot->point ? rt_pick(shot->index, query, *shot->point, answer)
                                    : rt_cast(shot->index, query, shot->cast, answer);
    return outcome == RT_OUTCOME_HIT && answer->first.tag != RT_TAG_NONE;
}

// Takes the shot again with one rule after another lifted. Returns the one that spared an object, or NULL. The script's
// filter is not called again, and a shooter is never in its own way.
static const char *find_excuse(const Shot *shot, RtQuery query, RtAnswer *answer) {
    RtFilter listed = {shot->filter->L, .list = shot->filter->list, .ignored = {shot->filter->ignored[0]}};
    RtFilter shooter = {shot->filter->L, .ignored = {shot->filter->ignored[0]}};
    query.all = false;
    query.accepts = NULL;
    RtQuery unlisted = query;
    rt_filter_attach(&shooter, &unlisted);
    rt_filter_attach(&listed, &query);
    if (shot->filter->function && strikes_object(shot, &query, answer)) {
        return "filter";
    }
    query.alpha = 0;
    if (strikes_object(shot, &query, answer)) {
        return "hole";
    }
    // What a cast starts in is the shooter, however it was left out.
    if (listed.list && strikes_object(shot, &unlisted, answer) && answer->first.hit.distance > 0) {
        return "ignore";
    }
    query.radius += NEAR_MISS;
    return shot->point && strikes_object(shot, &query, answer) ? "wide" : NULL;
}

void rt_note_source(lua_State *L, const RtFilter *filter) {
    luaL_where(L, 1);
    lua_setfield(L, -2, "site");
    lua_pushboolean(L, !rt_picking(L)->worlds.is_drawing);
    lua_setfield(L, -2, "fromInput");
    if (filter->ignored[0]) {
        lua_pushvalue(L, filter->ignored[0]);
    } else if (filter->list) {
        lua_rawgeti(L, filter->list, 1);
    } else {
        lua_pushnil(L);
    }
    lua_setfield(L, -2, filter->ignored[0] ? "shooter" : "firstIgnored");
}

// Pushes the hook and {hit, excuse, spared} with the shot's source, for the caller to add to.
static void push_shot(lua_State *L, const Shot *shot, const RtQuery *query, RtOutcome outcome, const RtAnswer *answer) {
    luaL_checkstack(L, 14, NULL);
    rt_push_picking_hook(L, "shot");
    lua_newtable(L);
    rt_note_source(L, shot->filter);
    if (outcome == RT_OUTCOME_HIT) {
        rt_push_hit(L, &answer->first);
        lua_setfield(L, -2, "hit");
        if (answer->first.tag != RT_TAG_NONE) {
            return;
        }
    }
    RtAnswer again;
    const char *excuse = outcome == RT_OUTCOME_RANGE ? "range" : find_excuse(shot, *query, &again);
    if (excuse) {
        lua_pushstring(L, excuse);
        lua_setfield(L, -2, "excuse");
        rt_push_hit(L, outcome == RT_OUTCOME_RANGE ? &answer->first : &again.first);
        lua_setfield(L, -2, "spared");
    }
}

// Adds the part of `ray` that a shot covered, in the space of the draws.
static void set_course(lua_State *L, const RtQuery *query, RtRay ray, double length) {
    const RtMat4 *world = query->view ? &query->view->drawn_world : &rt_mat4_identity;
    rt_set_position(L, "from", rt_mat4_point(world, ray.origin));
    rt_set_position(L, "to", rt_mat4_point(world, rt_ray_at(ray, fmin(length, LONGEST_RAY))));
}

void rt_note_pick(lua_State *L, const RtQuery *query, const RtFilter *filter, RtVec2 point, RtOutcome outcome,
                  const RtAnswer *answer) {
    RtPickIndex *pick_index = &rt_picking(L)->index;
    push_shot(L, &(Shot){pick_index, .point = &point, .filter = filter}, query, outcome, answer);
    rt_push_vec2(L, point.x, point.y);
    lua_setfield(L, -2, "point");
    const RtCamera *camera = rt_pick_index_choose(pick_index, query->target, NULL).camera;
    if (outcome == RT_OUTCOME_HIT && camera &&
        !rt_cameras_match(
            camera,
            &pick_index->scene->finished.cameras.items[rt_pick_index_draw(pick_index, answer->first.draw)->camera])) {
        camera = NULL;
    }
    RtView view;
    if (camera && !query->view && rt_camera_view(camera, &view)) {
        bool hit = outcome == RT_OUTCOME_HIT;
        set_course(L, query, rt_view_ray(&view, hit ? answer->first.hit.screen : point),
                   hit ? answer->first.hit.distance : query->range);
    }
    lua_call(L, 1, 0);
}

void rt_note_cast(lua_State *L, const RtQuery *query, const RtFilter *filter, const RtCast *cast, RtOutcome outcome,
                  const RtAnswer *answer) {
    push_shot(L, &(Shot){&rt_picking(L)->index, .cast = cast, .filter = filter}, query, outcome, answer);
    set_course(L, query, cast->ray,
               outcome == RT_OUTCOME_HIT ? answer->first.hit.distance : fmin(cast->length, query->range));
    lua_pushboolean(L, cast->planar);
    lua_setfield(L, -2, "flat");
    lua_call(L, 1, 0);
}
