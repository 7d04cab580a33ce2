// Looks at the middle of a shard of the object. If something covers that, all of its shadow is cut away, and what is
// left is tried in turn. The faces of the object's box go first, so that a wall is dealt with once and not for each
// triangle: only the triangles in line with an uncovered shard of a face are tried.
#include "aim/volume/glimpse.h"

#include "aim/volume/cover.h"

#define MOST_LOOKS 4096
#define LOOKS_FOR_A_CARVING 8 // about as dear
#define SMALLEST_HALVED 0.02  // of the object's size: a shard of a face that is smaller gives way to the triangles
#define FINEST 1e-4           // of the object's size: no narrower gap counts

typedef struct Search {
    RtSpace *space;
    const RtGlimpse *glimpse;
    const RtObject *object;
    double size, finest;
    int looks;
    bool found, is_unsure;

    // The shards still to be tried.
    RT_ARRAY(RtVec3) corners;
    RT_ARRAY(int) counts;
    // Neighbouring triangles are mostly behind the same thing.
    RtShadow last_shadow;
    const RtDraw *last_shadowed;
} Search;

static bool is_over(const Search *search) {
    return search->found || search->looks > MOST_LOOKS || search->space->search.failed;
}

static void push(Search *search, const RtShard *shard) {
    double radius;
    rt_shard_center(shard, &radius);
    if (shard->count >= 3 && rt_vec3_length(rt_shard_area(shard)) > search->finest * radius) {
        for (int i = 0; i < shard->count; i++) {
            *rt_array_push(&search->corners) = shard->corners[i];
        }
        *rt_array_push(&search->counts) = shard->count;
    }
}

static void pop(Search *search, RtShard *shard) {
    shard->count = search->counts.items[--search->counts.count];
    search->corners.count -= (size_t)shard->count;
    memcpy(shard->corners, search->corners.items + search->corners.count, (size_t)shard->count * sizeof(RtVec3));
}

static void push_outside(Search *search, RtShard *shard, const RtShadow *shadow) {
    for (int i = 0; i < shadow->count && shard->count > 0; i++) {
        RtShard outside;
        rt_shard_cut(shard, shadow->sides[i], &outside);
        push(search, &outside);
    }
}

static void push_halves(Search *search, RtShard *shard, RtVec3 center) {
    RtVec3 longest = {0, 0, 0};
    for (int i = 0; i < shard->count; i++) {
        RtVec3 offset = rt_vec3_sub(shard->corners[i], center);
        longest = rt_vec3_dot(offset, offset) > rt_vec3_dot(longest, longest) ? offset : longest;
    }
    RtShard other;
    rt_shard_cut(shard, rt_half_space_at(center, longest), &other);
    push(search, shard);
    push(search, &other);
}

// How far the program's floats may have put a corner from where it was meant to be.
static double rounding_of(const RtShard *shard) {
    double largest = 0;
    for (int i = 0; i < shard->count; i++) {
        largest = fmax(largest, rt_vec3_sum_of_sizes(shard->corners[i]));
    }
    return 2 * RT_FLOAT_STEP * largest;
}

// Cuts from a shard, which is of `facet` unless that is NULL, the shadow of what covers its centre.
static void push_uncovered(Search *search, RtShard *shard, RtVec3 center, double radius, const RtFacet *facet,
                           const RtRankedHit *hit) {
    const RtEye *eye = &search->glimpse->eye;
    double share = eye->is_parallel
                       ? 1
                       : rt_vec3_distance(eye->position, hit->hit.point) / rt_vec3_distance(eye->position, center);
    RtShard cover;
    cover.count = 0;
    RtShadow *shadow = &search->last_shadow;
    search->last_shadowed = NULL;
    RtCoverQuery query = {hit, rt_eye_toward(eye, center), search->finest, radius * share, search->size / 2 * share};
    RtCoverKind kind = share > 0 ? rt_cover_find(search->space, &query, &cover) : RT_COVER_UNCLEAR;
    search->looks += kind == RT_COVER_PATCH ? LOOKS_FOR_A_CARVING : 0;
    rt_shard_keep_inside(&cover, search->glimpse->frame);
    if (kind == RT_COVER_UNCLEAR || cover.count < 3) {
        search->is_unsure = true;
        return;
    }
    double margin = search->finest + rounding_of(&cover) / share; // shuts the cracks between things that abut
    bool is_drawn_over = false;
    if (search->space->planar) {
        rt_shadow_in_plane(shadow, eye->position, &cover, margin);
    } else {
        RtHalfSpace behind = rt_shadow_behind(eye, &cover, search->finest);
        is_drawn_over = !rt_half_space_holds(behind, center);
        rt_shadow_beam(shadow, eye, &cover, margin);
        shadow->sides[shadow->count++] = is_drawn_over ? (RtHalfSpace){0} : behind;
    }
    if (!rt_shadow_holds(shadow, center)) {
        search->is_unsure = true;
        return;
    }
    push_outside(search, shard, shadow);
    if (facet && !is_drawn_over) {
        search->last_shadowed = rt_pick_index_draw(search->object->index, facet->draw);
    }
}

static bool is_in_front(const Search *search, const RtRankedHit *hit, RtVec3 point) {
    RtVec3 onward = rt_eye_toward(&search->glimpse->eye, point);
    rt_vec3_normalize(&onward);
    return hit->draw >= search->glimpse->first_cover &&
           rt_vec3_dot(rt_vec3_sub(point, hit->hit.point), onward) > search->finest;
}

// The facets that lie in a beam, each of which is tried.
typedef struct Beam {
    Search *search;
    const RtShadow *sides; // NULL for no bounds
} Beam;

static void try_facet(void *context, const RtFacet *facet);

static void try_solid_parts(Search *search, const RtFacet *facet, const RtShard *shard, RtVicinity reach) {
    RtShadow sides;
    rt_shadow_beam(&sides, &(RtEye){.forward = rt_facet_normal(facet), .is_parallel = true}, shard, 0);
    search->looks += LOOKS_FOR_A_CARVING;
    rt_space_carve(search->space, facet, reach, &(RtFacetVisitor){try_facet, &(Beam){search, &sides}});
}

static void try_in_line(Search *search, const RtShard *window, RtVec3 center, double radius) {
    RtShadow sides;
    rt_shadow_beam(&sides, &search->glimpse->eye, window, 0);
    RtVec3 onward = rt_eye_toward(&search->glimpse->eye, center);
    double size = search->size;
    double spread = search->glimpse->eye.is_parallel ? 0 : size / fmax(rt_vec3_length(onward) - radius, search->finest);
    rt_vec3_normalize(&onward);
    RtVicinity reach = {center, rt_vec3_add_scaled(center, onward, size), fmin(size, radius * (1 + 2 * spread))};
    rt_space_visit_object(search->space, search->object, reach, &(RtFacetVisitor){try_facet, &(Beam){search, &sides}});
}

// `facet` is the one that the shard is of, or NULL for a face of the box.
static void try_shard(Search *search, RtShard *shard, const RtFacet *facet) {
    const RtGlimpse *glimpse = search->glimpse;
    double radius;
    RtVec3 center = rt_shard_center(shard, &radius);
    RtRankedHit hit;
    search->looks++;
    RtSighted sighted = glimpse->look(glimpse->context, center, &hit);
    bool is_cover = sighted == RT_SIGHTED_COVER;
    bool is_screened = is_cover && is_in_front(search, &hit, center);
    bool is_hole = facet && !is_screened && sighted != RT_SIGHTED_WANTED &&
                   !rt_space_is_solid(search->space, facet, rt_facet_gap(facet, center).place);
    if (sighted == RT_SIGHTED_WANTED) {
        search->found = true;
    } else if (is_hole) {
        try_solid_parts(search, facet, shard, rt_vicinity_of(center, radius));
    } else if (sighted == RT_SIGHTED_UNWANTED && (facet || radius > SMALLEST_HALVED * search->size)) {
        push_halves(search, shard, center);
    } else if (!is_screened && !facet) {
        try_in_line(search, shard, center, radius);
    } else if (is_cover) {
        push_uncovered(search, shard, center, radius, facet, &hit);
    } else {
        search->is_unsure = true;
    }
}

// Tries the shards that have been pushed since there were `before`, and all that come of them.
static void try_pushed(Search *search, size_t before, const RtFacet *facet) {
    while (search->counts.count > before) {
        RtShard shard;
        pop(search, &shard);
        if (!is_over(search) && search->glimpse->may_want(search->glimpse->context, &shard)) {
            try_shard(search, &shard, facet);
        }
    }
}

static void try_facet(void *context, const RtFacet *facet) {
    const Beam *beam = context;
    Search *search = beam->search;
    RtVec3 onward = rt_eye_toward(&search->glimpse->eye, facet->origin);
    double facing = search->space->planar ? 1 : rt_vec3_dot(rt_vec3_cross(facet->u, facet->v), onward);
    if (is_over(search) || facing == 0 || facing * facet->side > 0) {
        return;
    }
    RtShard shard;
    rt_shard_from_facet(&shard, facet, (RtVec2){0, 0});
    rt_shard_keep_inside(&shard, beam->sides);
    rt_shard_keep_inside(&shard, search->glimpse->frame);
    size_t before = search->counts.count;
    if (search->last_shadowed == rt_pick_index_draw(search->object->index, facet->draw)) {
        push_outside(search, &shard, &search->last_shadow);
    } else {
        push(search, &shard);
    }
    try_pushed(search, before, facet);
}

// Pushes the faces of the box that are turned to the eye. Returns false if they do not stand between it and all that
// is inside.
static bool push_faces(Search *search, RtBounds bounds, RtVec3 middle) {
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    const RtGlimpse *glimpse = search->glimpse;
    for (int i = 0; i < 6; i++) {
        RtShard face;
        face.count = 4;
        for (int k = 0; k < 4; k++) {
            face.corners[k] =
                rt_mat4_point(&search->space->from_draws, rt_vec3_from(rt_bounds_corner(bounds, faces[i][k])));
        }
        RtHalfSpace behind = rt_shadow_behind(&glimpse->eye, &face, -search->finest);
        if (rt_half_space_holds(behind, middle)) {
            push(search, &face);
        }
    }
    return search->counts.count > 0;
}

RtGlimpsed rt_glimpse(RtSpace *space, const RtGlimpse *glimpse, const RtObject *object) {
    RtBounds bounds;
    space->search.failed |= !rt_object_bounds(object, &bounds, &space->error);
    if (space->search.failed || rt_bounds_is_empty(bounds)) {
        return RT_GLIMPSED_NONE;
    }
    RtVicinity sphere = rt_space_sphere_round(space, bounds);
    RtVec3 middle = sphere.from;
    double size = 2 * sphere.radius;
    Search search = {space, glimpse, object, size, FINEST * size};
    if (!space->planar && push_faces(&search, bounds, middle)) {
        try_pushed(&search, 0, NULL);
    } else {
        rt_space_visit_object(space, object, rt_vicinity_of(middle, size),
                              &(RtFacetVisitor){try_facet, &(Beam){&search, NULL}});
    }
    rt_array_free(&search.corners);
    rt_array_free(&search.counts);
    return search.found                           ? RT_GLIMPSED_SOME
           : search.is_unsure || is_over(&search) ? RT_GLIMPSED_UNSURE
                                                  : RT_GLIMPSED_NONE;
}
