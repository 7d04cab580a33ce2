// The distance between a facet and a capsule in straight motion is a convex function of time. So Newton's method
// closes in on the first touch without ever stepping past it.
#include "aim/volume/capsule.h"

#include "base/numbers.h"

#define MOST_OBSTACLES 250000
#define MOST_STEPS 64
#define GRAZING 1e-7 // the sine of an angle of approach that counts as none

void rt_obstacles_free(RtObstacles *obstacles) {
    rt_array_free(&obstacles->list);
    rt_map_free(&obstacles->passable, NULL);
}

static double distance_to_axis(RtVicinity reach, RtVec3 point) {
    RtVec3 axis = rt_vec3_sub(reach.to, reach.from);
    double share = rt_clamp(rt_vec3_dot(rt_vec3_sub(point, reach.from), axis) / rt_vec3_dot(axis, axis), 0, 1);
    return rt_vec3_distance(point, rt_vec3_add_scaled(reach.from, axis, share));
}

static void add_obstacle(void *context, const RtFacet *facet) {
    RtObstacles *obstacles = context;
    if (obstacles->list.count < MOST_OBSTACLES) {
        *rt_array_push(&obstacles->list) = (RtBoxedFacet){rt_facet_bounds(facet), *facet};
    } else if (!obstacles->space->search.failed) {
        obstacles->space->search.failed =
            !rt_fail(&obstacles->space->error,
                     "more than %d triangles are within reach of the step; take shorter steps, or "
                     "leave fine detail out with tag(false) or ignore",
                     MOST_OBSTACLES);
    }
}

// The order in which a tree gives facets depends on what queries went before, the overlay's among them. It must not
// decide a tie, or a replay would drift.
static int compare_order(const void *first, const void *second) {
    const RtFacet *a = &((const RtBoxedFacet *)first)->facet;
    const RtFacet *b = &((const RtBoxedFacet *)second)->facet;
    return a->draw != b->draw ? (a->draw > b->draw) - (a->draw < b->draw)
                              : (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

// Makes sure of having all that is within `margin` of the capsule on its way, and returns a box round that.
static RtBounds gather(RtObstacles *obstacles, const RtCapsule *capsule, RtVec3 from, RtVec3 to, double margin) {
    RtVec3 half = {0, capsule->length / 2, 0};
    RtVicinity needed = {rt_vec3_add(from, half), rt_vec3_add(to, half), half.y + capsule->radius + margin};
    RtVicinity had = obstacles->reach;
    if (fmax(distance_to_axis(had, needed.from), distance_to_axis(had, needed.to)) + needed.radius > had.radius) {
        needed.radius += obstacles->margin;
        obstacles->reach = needed;
        obstacles->list.count = 0;
        rt_space_visit(obstacles->space, needed, &(RtFacetVisitor){add_obstacle, obstacles});
        if (obstacles->list.count > 1) {
            qsort(obstacles->list.items, obstacles->list.count, sizeof(RtBoxedFacet), compare_order);
        }
    }
    RtFloat4 start = rt_float4_from(from);
    RtBounds box = rt_bounds_add((RtBounds){start, start}, rt_float4_from(to));
    box.max[1] += (float)capsule->length;
    RtFloat4 reach =
        (rt_bounds_magnitude(box) + (float)needed.radius) * RT_FLOAT_BLUR + (float)(capsule->radius + margin);
    return (RtBounds){box.min - reach, box.max + reach};
}

static bool boxes_overlap(RtBounds a, RtBounds b) {
    RtFloat4 shared = rt_float4_min(a.max, b.max) - rt_float4_max(a.min, b.min);
    return shared[0] >= 0 && shared[1] >= 0 && shared[2] >= 0;
}

// Fills in the gap, the normal and the depth.
static void measure(const RtFacet *facet, const RtCapsule *capsule, RtVec3 position, RtCapsuleTouch *touch) {
    touch->gap = rt_facet_gap_to_upright(facet, position, capsule->length);
    if (touch->gap.distance > 1e-9 * capsule->length && !rt_gap_is_closed(facet, &touch->gap)) {
        touch->normal = rt_vec3_scale(touch->gap.away, 1 / touch->gap.distance);
        touch->depth = capsule->radius - touch->gap.distance;
        return;
    }
    // The axis is through the facet. The way out is on the side that shows, or that has most of the axis, or upward.
    RtVec3 normal = rt_facet_normal(facet);
    double low = rt_vec3_dot(rt_vec3_sub(position, facet->origin), normal);
    double high = low + capsule->length * normal.y;
    double lean = fabs(low + high) > capsule->skin ? low + high : normal.y;
    double side = facet->side ? facet->side : lean < 0 ? -1 : 1;
    touch->gap.distance = 0;
    touch->normal = rt_vec3_scale(normal, side);
    touch->depth = capsule->radius - fmin(low * side, high * side);
}

// True if the touch is on something that stops the capsule. A facet that is touched on a hole gives way to its solid
// pieces, which join the end of the list.
static bool confirm(RtObstacles *obstacles, size_t index, RtCapsuleTouch *touch) {
    const RtFacet *facet = &touch->facet;
    touch->facet = obstacles->list.items[index].facet;
    if ((facet->side && facet->side * rt_vec3_dot(touch->normal, rt_facet_normal(facet)) < -GRAZING) ||
        rt_map_get(&obstacles->passable, facet->draw)) {
        return false;
    }
    if (!rt_space_is_solid(obstacles->space, facet, touch->gap.place)) {
        obstacles->list.items[index].bounds = rt_bounds_empty();
        rt_space_carve(obstacles->space, facet, obstacles->reach, &(RtFacetVisitor){add_obstacle, obstacles});
        return false;
    }
    return rt_space_accepts(obstacles->space, facet, rt_facet_inset(facet, touch->gap.place));
}

// Brings `touch` on until the facet is `depth` into the capsule. False if that is never, or beyond `length`.
static bool close_in(const RtFacet *facet, const RtCapsule *capsule, RtRay ray, double length, double depth,
                     RtCapsuleTouch *touch) {
    for (int step = 0; step < MOST_STEPS; step++) {
        double closing = -rt_vec3_dot(touch->normal, ray.dir);
        if (!(closing > GRAZING)) {
            return false;
        }
        if (depth - touch->depth <= capsule->skin / 64) {
            break;
        }
        touch->distance += (depth - touch->depth) / closing;
        if (touch->distance > length) {
            return false;
        }
        measure(facet, capsule, rt_ray_at(ray, touch->distance), touch);
    }
    return true;
}

bool rt_capsule_sweep(RtObstacles *obstacles, const RtCapsule *capsule, RtRay ray, double length,
                      RtCapsuleTouch *touch) {
    RtBounds box = gather(obstacles, capsule, ray.origin, rt_ray_at(ray, length), 0);
    bool found = false;
    for (size_t i = 0; i < obstacles->list.count && !(found && touch->distance == 0); i++) {
        if (!boxes_overlap(box, obstacles->list.items[i].bounds)) {
            continue;
        }
        const RtFacet *facet = &obstacles->list.items[i].facet;
        RtCapsuleTouch first;
        first.distance = 0;
        measure(facet, capsule, ray.origin, &first);
        if (!close_in(facet, capsule, ray, found ? touch->distance : length, 0, &first)) {
            continue;
        }
        RtCapsuleTouch deeper = first;
        if (close_in(facet, capsule, ray, length, capsule->skin, &deeper) && confirm(obstacles, i, &first)) {
            *touch = first;
            found = true;
        }
    }
    return found;
}

bool rt_capsule_next_touch(RtObstacles *obstacles, const RtCapsule *capsule, RtVec3 position, double margin,
                           size_t *cursor, RtCapsuleTouch *touch) {
    RtBounds box = gather(obstacles, capsule, position, position, margin + (*cursor ? 0 : obstacles->margin / 2));
    while (*cursor < obstacles->list.count) {
        size_t i = (*cursor)++;
        if (boxes_overlap(box, obstacles->list.items[i].bounds)) {
            touch->distance = 0;
            measure(&obstacles->list.items[i].facet, capsule, position, touch);
            if (touch->depth >= -margin && confirm(obstacles, i, touch)) {
                return true;
            }
        }
    }
    return false;
}
