// What scripts/picking/lock.lua needs to know of the last frame. Its functions read their options from the lock itself.
#include "api/picking/filter.h"

// A flat scene has no eye, so its angles are those that perspective(45) would give.
#define FLAT_FIELD_OF_VIEW 45

typedef struct LockQuery {
    RtLayerChoice layers;
    const RtView *world; // the option `view`, or NULL
    RtView view;         // of the draws
    RtVec2 point;
    double cone, range;
    int part; // a stack index, or 0
} LockQuery;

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

// The view of the first chosen layer, for points of the screen or of the lock's target. False if there is none.
static bool find_view(const RtPickIndex *pick_index, LockQuery *query) {
    rt_array_each (layer, &pick_index->layers) {
        if (rt_layer_is_chosen(layer, query->layers)) {
            query->view = layer->view;
            if (!query->layers.target) {
                query->view.width = pick_index->scene->width;
                query->view.height = pick_index->scene->height;
            }
            return true;
        }
    }
    return false;
}

// The object's part if it has one of that name, or else all of it.
static RtBounds aim_bounds(lua_State *L, const RtObject *object, int part) {
    RtBounds bounds = rt_bounds_empty();
    for (const RtObjectDraw *entry = NULL; part && (entry = rt_object_next(object, entry));) {
        const RtDraw *draw = rt_pick_index_draw(object->index, entry->draw);
        rt_push_tagged_part(L, draw->tag);
        if (lua_rawequal(L, -1, part)) {
            bounds = rt_bounds_join(bounds, rt_draw_bounds(draw));
        } else if (lua_type(L, part) == LUA_TSTRING) {
            bounds = rt_bounds_join(
                bounds, rt_draw_part_bounds(draw, lua_tostring(L, part), object->index->renderer.fetch_image));
        }
        lua_pop(L, 1);
    }
    return rt_bounds_is_empty(bounds) ? rt_object_bounds(object) : bounds;
}

static RtVec3 sight_through(const RtView *view, RtVec2 point) {
    if (!view->orthographic) {
        return rt_view_ray(view, point).dir;
    }
    double focal = view->height / 2 / tan(rt_radians(FLAT_FIELD_OF_VIEW) / 2);
    return (RtVec3){point.x - view->width / 2, point.y - view->height / 2, -focal};
}

static double degrees_between(const RtView *view, RtVec2 first, RtVec2 second) {
    RtVec3 a = sight_through(view, first);
    RtVec3 b = sight_through(view, second);
    return rt_degrees(atan2(rt_vec3_length(rt_vec3_cross(a, b)), rt_vec3_dot(a, b)));
}

// From the eye; in a flat scene, from the point across the screen.
static double distance_to(const LockQuery *query, RtVec3 center) {
    RtRay ray = rt_view_ray(&query->view, query->point);
    if (!query->layers.camera) {
        ray.origin.z = center.z;
    }
    return rt_vec3_distance(rt_into_world(query->world, ray.origin), rt_into_world(query->world, center));
}

// Pushes {object, point, screen, angle, order} if the object is within the cone and the range, or returns false.
static bool push_sighting(lua_State *L, const LockQuery *query, const RtObject *object) {
    RtBounds bounds = aim_bounds(L, object, query->part);
    RtVec3 center = rt_bounds_center(bounds);
    RtProjected projected;
    if (rt_bounds_is_empty(bounds) || !rt_view_project(&query->view, center, &projected)) {
        return false;
    }
    double angle = degrees_between(&query->view, query->point, projected.screen);
    if (!(angle <= query->cone && distance_to(query, center) <= query->range)) {
        return false;
    }
    lua_createtable(L, 0, 5);
    rt_push_tagged_object(L, object->number);
    lua_setfield(L, -2, "object");
    rt_set_position(L, "point", rt_into_world(query->world, center));
    rt_push_vec2(L, projected.screen.x, projected.screen.y);
    lua_setfield(L, -2, "screen");
    lua_pushnumber(L, angle);
    lua_setfield(L, -2, "angle");
    lua_pushinteger(L, object->number);
    lua_setfield(L, -2, "order");
    return true;
}

static RtLayerChoice read_layers(RtOptionTable options, const RtView **view) {
    *view = rt_option_push_view(options);
    const RtImage *target = rt_option_push_target(options);
    return rt_pick_index_choose(&rt_picking(options.L)->pick_index, target, *view);
}

// sightings(lock, point) -> an array of what is in the cone and in range, visible or not; the point as a vec2
static int l_sightings(lua_State *L) {
    lua_settop(L, 2);
    RtOptionTable options = options_of_lock(L, 1);
    LockQuery query = {.cone = read_cone(options), .range = rt_option_not_negative(options, "range", INFINITY)};
    query.part = rt_option_push(options, "part") ? lua_gettop(L) : 0;
    query.layers = read_layers(options, &query.world);
    RtPickingApi *picking = rt_picking_with_objects(L);
    const RtScene *scene = picking->index.scene;
    bool has_draws = find_view(&picking->index, &query);
    RtVec2 size = has_draws ? (RtVec2){query.view.width, query.view.height} : (RtVec2){scene->width, scene->height};
    query.point = lua_isnil(L, 2) ? rt_vec2_scale(size, 0.5) : rt_check_point(L, 2, "update", "point");

    lua_newtable(L);
    lua_Integer count = 0;
    for (int tag = 1; has_draws && tag <= picking->finished.count; tag++) {
        RtObject object = {&picking->index, &picking->table, tag, query.layers};
        if (push_sighting(L, &query, &object)) {
            lua_rawseti(L, -2, ++count);
        }
    }
    rt_push_vec2(L, query.point.x, query.point.y);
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

// isVisible(lock, object) -> boolean
static int l_is_visible(lua_State *L) {
    lua_settop(L, 2);
    RtOptionTable options = options_of_lock(L, 1);
    RtQuery query = rt_default_query();
    RtFilter filter = {L};
    rt_filter_read_list(&filter, options);
    rt_filter_attach(&filter, &query);
    const RtView *view;
    RtObject object;
    lua_pushboolean(L,
                    rt_find_object(L, 2, read_layers(options, &view), &object) && rt_object_is_visible(&object, query));
    return 1;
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
        {"isVisible", l_is_visible},
        {"now", l_now},
        {NULL, NULL},
    };
    rt_run_picking_script(L, "picking/lock", functions);
}
