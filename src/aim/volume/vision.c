// Casts rays at one place of the object after another, likeliest first: its centre, its nearest point, the point
// nearest to the cone's axis, and its outermost points. Then it looks for a glimpse, and if that is unsure, at a spread
// over the surface and over the cone.
#include "aim/volume/vision.h"

#include "aim/volume/glimpse.h"
#include "aim/volume/overlap.h"
#include "base/numbers.h"

#define BEARINGS 8 // round the line of sight, in each of which the outermost point is tried

typedef struct Best {
    double score;
    RtVec3 point;
} Best;

typedef struct Look {
    RtSpace *space;
    const RtVision *vision;
    const RtObject *object;
    RtRankedHit *hit;
    RtVicinity reach;
    bool is_in_cone; // some of the object has been found to be
    bool is_all_in_cone;

    RtVec3 bearings[BEARINGS];
    Best outermost[BEARINGS];
    Best straightest; // by the cosine of its angle from `forward`
} Look;

static bool cone_holds(const RtVision *vision, RtVec3 offset) {
    return vision->cone >= RT_PI || rt_vec3_angle(vision->forward, offset) <= vision->cone + 1e-9;
}

static bool shows_along(Look *look, RtVec3 dir) {
    const RtVision *vision = look->vision;
    if (!cone_holds(vision, dir)) {
        return false;
    }
    if (!rt_vec3_normalize(&dir)) {
        dir = vision->cone < RT_PI ? vision->forward : (RtVec3){1, 0, 0};
    }
    double length = look->reach.radius * (1 + RT_FLOAT_STEP);
    return rt_space_cast(look->space, &look->space->query, (RtRay){vision->eye, dir}, length, look->hit) &&
           rt_object_has_tag(look->object, look->hit->tag);
}

// `point` is on the object, and in range.
static bool shows_at(Look *look, RtVec3 point) {
    RtVec3 offset = rt_vec3_sub(point, look->vision->eye);
    look->is_in_cone = look->is_in_cone || cone_holds(look->vision, offset);
    return shows_along(look, offset);
}

static void consider(Best *best, double score, RtVec3 point) {
    if (score > best->score) {
        *best = (Best){score, point};
    }
}

// Returns false if the place would have been the nearest yet to the cone's axis, but is a hole.
static bool consider_straightness(Look *look, const RtFacet *facet, RtVec2 place) {
    place = rt_facet_inset(facet, place);
    RtVec3 point = rt_facet_at(facet, place);
    RtVec3 offset = rt_vec3_sub(point, look->vision->eye);
    double distance = rt_vec3_length(offset);
    double cosine = rt_vec3_dot(offset, look->vision->forward) / distance;
    if (distance > look->reach.radius || !(cosine > look->straightest.score)) {
        return true;
    }
    bool is_solid = rt_space_is_solid(look->space, facet, place);
    consider(&look->straightest, is_solid ? cosine : -INFINITY, point);
    return is_solid;
}

// The share of the way along an edge at which its angle from `forward` is least or greatest.
static double turning_point(RtVec3 forward, RtVec3 start, RtVec3 edge) {
    double p = rt_vec3_dot(start, forward);
    double q = rt_vec3_dot(edge, forward);
    double shared = rt_vec3_dot(start, edge);
    return rt_clamp((p * shared - q * rt_vec3_dot(start, start)) / (q * shared - p * rt_vec3_dot(edge, edge)), 0, 1);
}

// The least angle is where the axis crosses the facet, or else on an edge. Returns false as consider_straightness does.
static bool find_straightest(Look *look, const RtFacet *facet, const RtVec2 *corners, int count) {
    const RtVision *vision = look->vision;
    RtVec3 normal = rt_vec3_cross(facet->u, facet->v);
    double distance =
        rt_vec3_dot(normal, rt_vec3_sub(facet->origin, vision->eye)) / rt_vec3_dot(normal, vision->forward);
    RtVec3 crossing = rt_vec3_add_scaled(vision->eye, vision->forward, rt_clamp(distance, 0, look->reach.radius));
    bool is_solid = consider_straightness(look, facet, rt_facet_gap(facet, crossing).place);
    for (int i = 0; i < count; i++) {
        RtVec2 next = corners[(i + 1) % count];
        RtVec3 start = rt_facet_at(facet, corners[i]);
        double share = turning_point(vision->forward, rt_vec3_sub(start, vision->eye),
                                     rt_vec3_sub(rt_facet_at(facet, next), start));
        is_solid &= consider_straightness(look, facet, corners[i]);
        is_solid &=
            consider_straightness(look, facet, rt_vec2_add_scaled(corners[i], rt_vec2_sub(next, corners[i]), share));
    }
    return is_solid;
}

static void survey_facet(void *context, const RtFacet *facet) {
    Look *look = context;
    RtVec2 corners[RT_MOST_FACET_CORNERS];
    int count = rt_facet_corners(facet, corners);
    bool is_solid = look->is_all_in_cone || find_straightest(look, facet, corners, count);
    for (int i = 0; i < count; i++) {
        RtVec2 place = rt_facet_inset(facet, corners[i]);
        RtVec3 point = rt_facet_at(facet, place);
        RtVec3 offset = rt_vec3_sub(point, look->vision->eye);
        double distance = rt_vec3_length(offset);
        RtVec3 dir = rt_vec3_scale(offset, 1 / distance);
        for (int k = 0; k < BEARINGS && distance <= look->reach.radius; k++) {
            double score = rt_vec3_dot(dir, look->bearings[k]);
            if (score > look->outermost[k].score) {
                is_solid = is_solid && rt_space_is_solid(look->space, facet, place);
                consider(&look->outermost[k], is_solid ? score : -INFINITY, point);
            }
        }
    }
    if (!is_solid) {
        rt_space_carve(look->space, facet, look->reach, &(RtFacetVisitor){survey_facet, look});
    }
}

// A direction at right angles to `axis`, this share of a turn round it. In the plane there are only two.
static RtVec3 round_axis(const Look *look, RtVec3 axis, double share) {
    if (look->space->planar) {
        return rt_vec3_scale((RtVec3){-axis.y, axis.x, 0}, share < 0.5 ? 1 : -1);
    }
    RtVec3 across = rt_vec3_across(axis);
    return rt_vec3_add_scaled(rt_vec3_scale(across, cos(2 * RT_PI * share)), rt_vec3_cross(axis, across),
                              sin(2 * RT_PI * share));
}

static bool shows_at_outline(Look *look, RtVec3 axis) {
    rt_vec3_normalize(&axis);
    look->straightest.score = -INFINITY;
    for (int k = 0; k < BEARINGS; k++) {
        look->bearings[k] = round_axis(look, axis, (double)k / BEARINGS);
        look->outermost[k].score = -INFINITY;
    }
    rt_space_visit_object(look->space, look->object, look->reach, &(RtFacetVisitor){survey_facet, look});
    bool shows = look->straightest.score > -INFINITY && shows_at(look, look->straightest.point);
    for (int k = 0; k < BEARINGS && !shows; k++) {
        shows = look->outermost[k].score > -INFINITY && shows_at(look, look->outermost[k].point);
    }
    return shows;
}

static bool shows_on_surface(Look *look) {
    RtVec3 samples[RT_MOST_SAMPLES];
    int count = rt_space_sample(look->space, look->object, look->vision->eye, look->reach.radius, samples);
    for (int i = 0; i < count; i++) {
        if (shows_at(look, samples[i])) {
            return true;
        }
    }
    return false;
}

static bool shows_in_cone(Look *look) {
    const RtVision *vision = look->vision;
    for (int i = 0; i < RT_MOST_SAMPLES; i++) {
        double share = (double)i / RT_MOST_SAMPLES;
        double angle = vision->cone * (look->space->planar ? share : sqrt(share));
        RtVec3 side = round_axis(look, vision->forward, rt_golden_fraction(i));
        if (shows_along(look, rt_vec3_add_scaled(rt_vec3_scale(vision->forward, cos(angle)), side, sin(angle)))) {
            return true;
        }
    }
    return false;
}

static RtSighted look_toward(void *context, RtVec3 point, RtRankedHit *hit) {
    Look *look = context;
    const RtVision *vision = look->vision;
    RtVec3 dir = rt_vec3_sub(point, vision->eye);
    if (!rt_vec3_normalize(&dir) ||
        !rt_space_cast(look->space, &look->space->query, (RtRay){vision->eye, dir}, INFINITY, hit)) {
        return RT_SIGHTED_UNCLEAR;
    }
    if (!rt_object_has_tag(look->object, hit->tag)) {
        return RT_SIGHTED_COVER;
    }
    *look->hit = *hit;
    return hit->hit.distance <= vision->range && cone_holds(vision, dir) ? RT_SIGHTED_WANTED : RT_SIGHTED_UNWANTED;
}

static bool may_be_in_view(void *context, const RtShard *shard) {
    const RtVision *vision = ((const Look *)context)->vision;
    double radius;
    RtVec3 offset = rt_vec3_sub(rt_shard_center(shard, &radius), vision->eye);
    double distance = rt_vec3_length(offset);
    return distance - radius <= vision->range &&
           (vision->cone >= RT_PI || distance <= radius ||
            rt_vec3_angle(vision->forward, offset) - asin(radius / distance) <= vision->cone);
}

static RtGlimpsed glimpse(Look *look) {
    RtGlimpse glimpse = {{look->vision->eye}, .look = look_toward, .may_want = may_be_in_view, .context = look};
    return rt_glimpse(look->space, &glimpse, look->object);
}

static RtSeeing look_at(Look *look, RtVicinity sphere) {
    const RtVision *vision = look->vision;
    RtVec3 axis = rt_vec3_sub(sphere.from, vision->eye);
    double distance = rt_vec3_length(axis);
    if (distance - sphere.radius > vision->range) {
        return RT_SEEING_RANGE;
    }
    look->reach = rt_vicinity_of(vision->eye, fmin(vision->range, 1.01 * (distance + sphere.radius)));
    if (shows_along(look, axis)) {
        return RT_SEEING_VISIBLE;
    }
    RtRankedHit nearest;
    if (!rt_overlap_object(look->space, look->object, vision->eye, look->reach.radius, &nearest)) {
        return distance + sphere.radius > vision->range ? RT_SEEING_RANGE : RT_SEEING_HIDDEN;
    }
    double spread = distance > sphere.radius ? asin(sphere.radius / distance) : RT_PI;
    double angle = rt_vec3_angle(vision->forward, axis);
    if (angle > vision->cone + spread) {
        return RT_SEEING_CONE;
    }
    look->is_all_in_cone = fmin(angle + spread, RT_PI) <= vision->cone;
    if (shows_at(look, nearest.hit.point) || shows_at_outline(look, axis)) {
        return RT_SEEING_VISIBLE;
    }
    RtGlimpsed glimpsed = glimpse(look);
    if (glimpsed == RT_GLIMPSED_SOME ||
        (glimpsed == RT_GLIMPSED_UNSURE &&
         (shows_on_surface(look) || (look->is_in_cone && vision->cone < spread && shows_in_cone(look))))) {
        return RT_SEEING_VISIBLE;
    }
    return look->is_in_cone ? RT_SEEING_HIDDEN : RT_SEEING_CONE;
}

RtSeeing rt_vision_look(RtSpace *space, const RtVision *vision, const RtObject *object, RtRankedHit *hit) {
    RtBounds bounds;
    space->search.failed |= !rt_object_bounds(object, &bounds, &space->error);
    if (space->search.failed || rt_bounds_is_empty(bounds)) {
        return RT_SEEING_HIDDEN;
    }
    RtException exception = {object, true, space->query};
    space->query = rt_query_except(&exception);
    RtSeeing seeing = look_at(&(Look){space, vision, object, hit}, rt_space_sphere_round(space, bounds));
    space->query = exception.rule;
    return seeing;
}

bool rt_vision_glimpse(RtSpace *space, const RtVision *vision, const RtObject *object, RtRankedHit *hit) {
    RtException exception = {object, true, space->query};
    space->query = rt_query_except(&exception);
    RtGlimpsed glimpsed = glimpse(&(Look){space, vision, object, hit});
    space->query = exception.rule;
    return glimpsed == RT_GLIMPSED_SOME;
}
