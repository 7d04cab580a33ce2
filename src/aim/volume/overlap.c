#include "aim/volume/overlap.h"

#include "aim/volume/vision.h"
#include "base/numbers.h"

typedef struct Nearest {
    RtSpace *space;
    const RtObject *only; // all of whose tags count as one; NULL for each tag of the frame
    RtVec3 center;
    double radius;
    RtRankedHits *hits;
    RtMap places; // by tag, one more than an index into `hits`

    // Of the draw that is being visited.
    int tag;
    size_t place;
    double farthest;
} Nearest;

static bool begin_draw(void *context, const RtDraw *draw) {
    Nearest *nearest = context;
    if (draw->tag == RT_TAG_NONE) {
        return false;
    }
    nearest->tag = nearest->only ? nearest->only->number : draw->tag;
    nearest->place = (uintptr_t)rt_map_get(&nearest->places, (uint64_t)nearest->tag);
    nearest->farthest = nearest->place ? nearest->hits->items[nearest->place - 1].hit.distance : nearest->radius;
    return true;
}

static void keep_nearest(void *context, const RtFacet *facet) {
    Nearest *nearest = context;
    RtGap gap = rt_facet_gap(facet, nearest->center);
    bool is_on = rt_gap_is_closed(facet, &gap);
    gap.distance = is_on ? 0 : gap.distance;
    if (!(nearest->place ? gap.distance < nearest->farthest : gap.distance <= nearest->farthest)) {
        return;
    }
    if (!rt_space_is_solid(nearest->space, facet, gap.place)) {
        rt_space_carve(nearest->space, facet, rt_vicinity_of(nearest->center, nearest->farthest),
                       &(RtFacetVisitor){keep_nearest, nearest});
        return;
    }
    if (!rt_space_accepts(nearest->space, facet, rt_facet_inset(facet, gap.place))) {
        return;
    }
    if (!nearest->place) {
        rt_array_reserve(nearest->hits, nearest->hits->count + 1);
        nearest->place = ++nearest->hits->count;
        rt_map_set(&nearest->places, (uint64_t)nearest->tag, (void *)(uintptr_t)nearest->place);
    }
    RtVec3 normal = nearest->space->planar ? (RtVec3){0, 0, 1} : rt_facet_normal(facet);
    nearest->farthest = gap.distance;
    nearest->hits->items[nearest->place - 1] =
        rt_space_hit(nearest->space, facet, gap.place, is_on ? normal : rt_vec3_scale(gap.away, 1 / gap.distance),
                     nearest->farthest);
}

// What is exactly at the radius counts, whichever way its floats were rounded.
static void find_nearest(Nearest *nearest) {
    nearest->radius *= 1 + RT_FLOAT_STEP;
    RtFacetVisitor visitor = {keep_nearest, nearest, begin_draw, &nearest->farthest};
    RtVicinity reach = rt_vicinity_of(nearest->center, nearest->radius);
    if (nearest->only) {
        rt_space_visit_object(nearest->space, nearest->only, reach, &visitor);
    } else {
        rt_space_visit(nearest->space, reach, &visitor);
    }
    rt_map_free(&nearest->places, NULL);
}

bool rt_overlap_object(RtSpace *space, const RtObject *object, RtVec3 center, double radius, RtRankedHit *nearest) {
    RtRankedHits hits = {0};
    find_nearest(&(Nearest){space, object, center, radius, &hits});
    bool found = hits.count > 0;
    if (found) {
        *nearest = hits.items[0];
    }
    rt_array_free(&hits);
    return found;
}

static bool accepts_except(void *context, int tag, const char *part) {
    const RtException *exception = context;
    if (rt_object_has_tag(exception->object, tag)) {
        return exception->is_struck;
    }
    return !exception->rule.accepts || exception->rule.accepts(exception->rule.context, tag, part);
}

RtQuery rt_query_except(RtException *exception) {
    RtQuery query = exception->rule;
    query.accepts = accepts_except;
    query.context = exception;
    return query;
}

// What only touches an end of the line does not block it: a blast is often on a wall, and its victim on the floor.
static bool is_clear(RtSpace *space, const RtQuery *query, RtVec3 center, RtVec3 point) {
    RtRay ray = {center, rt_vec3_sub(point, center)};
    double length = rt_vec3_length(ray.dir);
    double margin = 1e-4 * length + 16 * RT_FLOAT_STEP * rt_vec3_sum_of_sizes(center);
    RtRankedHit first;
    if (length <= 2 * margin || !rt_vec3_normalize(&ray.dir) ||
        !rt_space_cast(space, query, ray, length - margin, &first)) {
        return true;
    }
    if (first.hit.distance > margin) {
        return false;
    }
    // A ray that goes on into a solid would leave by a face that is culled. From the other end, that face shows.
    RtRay back = {rt_ray_at(ray, length - margin), rt_vec3_scale(ray.dir, -1)};
    return !rt_space_cast(space, query, back, length - 2 * margin, &first);
}

static double measure_exposure(RtSpace *space, const RtObject *object, RtVec3 center, double radius, RtVec3 nearest) {
    RtException exception = {object, false, space->query};
    RtQuery query = rt_query_except(&exception);
    RtVec3 samples[RT_MOST_SAMPLES];
    int count = rt_space_sample(space, object, center, radius, samples);
    int clear = 0;
    for (int i = 0; i < count; i++) {
        clear += is_clear(space, &query, center, samples[i]);
    }
    if (clear > 0) {
        return (double)clear / count;
    }
    RtRankedHit glimpse;
    bool shows = is_clear(space, &query, center, nearest) ||
                 (rt_vision_glimpse(space, &(RtVision){center, .cone = RT_PI, .range = radius}, object, &glimpse) &&
                  is_clear(space, &query, center, glimpse.hit.point));
    return shows / (count + 1.0);
}

static int compare_distance(const void *first, const void *second) {
    const RtRankedHit *a = first;
    const RtRankedHit *b = second;
    if (a->hit.distance != b->hit.distance) {
        return a->hit.distance < b->hit.distance ? -1 : 1;
    }
    return (a->draw < b->draw) - (a->draw > b->draw);
}

void rt_overlap(RtSpace *space, RtVec3 center, double radius, RtRankedHits *hits) {
    find_nearest(&(Nearest){space, NULL, center, radius, hits});
    if (hits->count > 1) {
        qsort(hits->items, hits->count, sizeof *hits->items, compare_distance);
    }
}

void rt_overlap_keep_visible(RtSpace *space, const RtObjectTable *table, RtVec3 center, double radius,
                             RtRankedHits *hits) {
    size_t kept = 0;
    rt_array_each (ranked, hits) {
        RtObject object = {space->search.index, table, table->objects.items[ranked->tag], space->layers};
        ranked->hit.exposure = measure_exposure(space, &object, center, radius, ranked->hit.point);
        if (ranked->hit.exposure > 0) {
            hits->items[kept++] = *ranked;
        }
    }
    hits->count = kept;
}
