#include "aim/lock/lock.h"

#include "base/numbers.h"

void rt_lock_aim(RtLock *lock, const RtPickIndex *pick_index, const RtVec2 *aim) {
    const RtView *view = NULL;
    rt_array_each (layer, &pick_index->layers) {
        if (rt_layer_is_chosen(layer, lock->layers)) {
            view = &layer->view;
            break;
        }
    }
    // The main camera may have drawn into an image that stands for the screen, and has another size.
    const RtScene *scene = pick_index->scene;
    lock->size =
        view && lock->layers.target ? (RtVec2){view->width, view->height} : (RtVec2){scene->width, scene->height};
    RtBox2 pane = lock->world && lock->world->is_pane ? lock->world->pane : (RtBox2){.max = lock->size};
    lock->aim = aim ? *aim : rt_box2_center(pane);
    lock->cone_tangent = lock->cone < 90 ? tan(rt_radians(lock->cone)) : 0;
    lock->sight = (RtSight){0};
    if (view) {
        lock->sight = rt_sight_make(
            view, (RtVec2){lock->aim.x * view->width / lock->size.x, lock->aim.y * view->height / lock->size.y});
    }
}

static RtVec3 range_origin(const RtLock *lock, double z) {
    RtVec3 origin = rt_view_ray(lock->sight.view, lock->sight.aim).origin;
    return lock->layers.camera ? origin : (RtVec3){origin.x, origin.y, z};
}

double rt_lock_distance(const RtLock *lock, RtVec3 position) {
    return rt_vec3_distance(rt_view_from_draws(lock->world, range_origin(lock, position.z)),
                            rt_view_from_draws(lock->world, position));
}

static bool reaches(const RtLock *lock, RtBounds bounds) {
    if (lock->range == INFINITY) {
        return true;
    }
    RtFloat4 origin = rt_float4_from(range_origin(lock, bounds.min[2]));
    return rt_lock_distance(lock, rt_vec3_from(rt_float4_max(bounds.min, rt_float4_min(bounds.max, origin)))) <=
           lock->range;
}

bool rt_lock_may_sight(const RtLock *lock, const RtObject *object) {
    bool has_figure = false;
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        const RtMeshSnapshot *mesh = rt_draw_mesh(rt_pick_index_draw(object->index, entry->draw));
        if (rt_mesh_is_shader_moved(mesh)) {
            return true;
        }
        has_figure |= rt_mesh_is_figure(mesh);
    }
    if (!has_figure) {
        return true;
    }
    RtBounds rough = rt_bounds_empty();
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        rough = rt_bounds_join(rough, rt_draw_bounds(rt_pick_index_draw(object->index, entry->draw)));
    }
    return rt_lock_sight(lock, object, rough, rough, &(RtSighting){0});
}

bool rt_lock_sight(const RtLock *lock, const RtObject *object, RtBounds whole, RtBounds part, RtSighting *sighting) {
    if (rt_bounds_is_empty(whole) || !reaches(lock, whole)) {
        return false;
    }
    // Flat layers may differ in their projections.
    const RtView *view = &object->index->layers.items[rt_object_next(object, NULL)->layer].view;
    RtBox2 box = rt_screen_box(view, whole);
    if (lock->cone_tangent > 0 && rt_sight_clearly_misses(&lock->sight, box, lock->cone_tangent)) {
        return false;
    }
    RtBearing nearest = rt_sight_nearest_in_box(&lock->sight, box);
    if (!(nearest.angle <= lock->cone)) {
        return false;
    }
    RtVec3 center = rt_bounds_center(rt_bounds_is_empty(part) ? whole : part);
    RtProjected projected;
    bool is_behind = !rt_view_project(view, center, &projected);
    RtVec2 point = is_behind ? nearest.point : projected.screen;
    *sighting = (RtSighting){
        .least_angle = nearest.angle,
        .center = rt_view_from_draws(lock->world, center),
        .screen = {point.x * lock->size.x / view->width, point.y * lock->size.y / view->height},
        .is_behind = is_behind,
    };
    return true;
}
