// One ray's way through the pick index, as the files of this folder share it. Each kind of draw has a function that
// offers the search what the ray strikes, and the search keeps the first or all of them.
#pragma once
#include "aim/pick/query.h"

// Two floats that stand for one number can differ by this share of it.
#define RT_FLOAT_STEP 0x1p-23

// The GPU's samples of draws round a finger, made once for all the rays of a pick.
typedef struct RtPatches {
    RtVec2 center;
    double radius;
    RtMap by_draw;
} RtPatches;

typedef struct RtSearch {
    RtPickIndex *index;
    const RtQuery *query;
    RtError *error;
    bool failed;

    // For a pick.
    RtPatches *patches; // NULL for a cast
    RtVec2 point;
    uint32_t first_draw; // earlier ones were cleared away at this point
    uint32_t last_pass;  // the latest `depth_pass` at this point

    // For a cast.
    double radius; // in the space of the draws
    bool planar;
    // If set, it is called for each draw that comes near, in place of striking it.
    void (*meet)(struct RtSearch *search, uint32_t index);
    int halvings; // how many times triangles have been split, in looking past their textures' holes

    // The layer being searched.
    RtLayer *layer;
    RtRay ray;        // in the space of the draws
    double near, far; // `far` comes in as things are found
    RtBvhRay walk;    // the same in floats
    // The depth at distance t is (z + t * z_rate) / (w + t * w_rate).
    double z, z_rate, w, w_rate;

    bool found;
    RtRankedHit *first;
    RtRankedHits *all; // or NULL
} RtSearch;

// Follows `ray` from `near` to `far` through the search's layer.
void rt_search_layer(RtSearch *search);

// Orders what has been found, and removes what is repeated or lies behind scenery.
void rt_search_sort(RtSearch *search);

// Something that the ray, or the sphere, strikes.
typedef struct RtIntersection {
    uint32_t draw;
    double distance;
    double blur; // how far rounding in the program's floats may have moved `distance`
    RtVec3 point;
    RtVec3 normal; // length 1, facing the ray
    RtSpot spot;
    bool on_mesh; // `spot` is one of a mesh's; otherwise only its `uv` counts
    uint32_t instance;
} RtIntersection;

// Texels of the draw's texture that are under this are holes.
static inline double rt_search_least_alpha(const RtSearch *search, const RtDraw *draw) {
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    return mesh && mesh->alpha_cutoff > 0 && search->query->alpha > 0 ? mesh->alpha_cutoff * 255 : search->query->alpha;
}

// False if the draw has no texture, or one that is solid all over.
bool rt_search_may_find_holes(const RtSearch *search, const RtDraw *draw);
// False if the draw's texture has a hole at `spot`.
bool rt_search_is_solid(const RtSearch *search, const RtDraw *draw, const RtSpot *spot);
// False if the query's filter rejects what is at `spot`, which is NULL for a draw that is not a mesh. Sets `*part`.
bool rt_search_accepts(const RtSearch *search, const RtDraw *draw, const RtSpot *spot, const char **part);
// Keeps a solid strike if it is in reach and the filter accepts it.
void rt_search_offer(RtSearch *search, const RtIntersection *strike);

// Of a triangle with this normal, by its winding, when seen along `dir`.
static inline bool rt_layer_shows_front(const RtLayer *layer, RtVec3 normal, RtVec3 dir) {
    return (rt_vec3_dot(normal, dir) < 0) != layer->is_mirrored;
}

// False if a mesh's culling drops such a triangle.
static inline bool rt_search_sees(const RtSearch *search, const RtMeshSnapshot *mesh, RtVec3 normal, RtVec3 dir) {
    return mesh->culling != (rt_layer_shows_front(search->layer, normal, dir) ? RT_MESH_CULL_FRONT : RT_MESH_CULL_BACK);
}

// crossing.c: a ray through a draw, and through one triangle of a mesh. The second returns false if it is culled.
void rt_cross_draw(RtSearch *search, uint32_t index);
bool rt_cross_triangle(const RtSearch *search, uint32_t index, const RtDrawnMesh *drawn, size_t triangle,
                       RtIntersection *strike);

// A search's ray in the coordinates of a mesh's tree.
typedef struct RtMeshWalk {
    RtDrawnMesh drawn;
    const RtTriangles *triangles;
    RtBvhRay ray;
    double start, rate; // the ray's own distance at the search's distance t is (t - start) * rate
} RtMeshWalk;

// Sets out to meet whatever comes within `radius` of the search's ray. False if there is nothing to walk.
bool rt_mesh_walk_begin(RtSearch *search, uint32_t index, double radius, RtMeshWalk *walk);

static inline void rt_mesh_walk_shorten(RtMeshWalk *walk, double far) {
    walk->ray.far = (float)((far - walk->start) * walk->rate * (1 + 8 * RT_FLOAT_BLUR));
}

// contact.c: a sphere through a draw, or anything across a 2D scene.
void rt_touch_draw(RtSearch *search, uint32_t index);

// probe.c: a pick's ray through a draw that only the GPU can place.
void rt_probe_draw(RtSearch *search, uint32_t index);
// The sample nearest the finger that such a draw covers, or false.
bool rt_probe_nearest(RtSearch *search, uint32_t index, RtVec2 *point);
// A probe of a mesh draw with no samples yet, at `density` pixels to a point.
RtMeshProbe rt_probe_of_draw(const RtSearch *search, const RtCamera *camera, const RtDraw *draw, double density);
void rt_patches_free(RtPatches *patches);

// pick.c: searches every layer at a point of the target, and puts the hits in the query's world.
void rt_search_point(RtSearch *search, RtVec2 point);
// Makes `layer` the search's, with the ray through `point`. False if none of the ray is between near and far planes.
bool rt_search_aim(RtSearch *search, RtLayer *layer, RtVec2 point);

// nearby.c: moves `point` to the nearest within the finger's radius at which a tagged thing in range shows, if any.
void rt_search_nearby(RtSearch *search, RtVec2 *point);

// A thing that is exactly at the range counts, whichever way its floats were rounded.
static inline bool rt_hit_is_in_range(const RtHit *hit, const RtQuery *query) {
    return hit->distance <= query->range * (1 + RT_FLOAT_STEP);
}

static inline bool rt_search_found_object(const RtSearch *search) {
    return search->found && search->first->tag != RT_TAG_NONE && rt_hit_is_in_range(&search->first->hit, search->query);
}

// Converts the hits from the space of the draws to the world of the query's view.
void rt_search_convert(RtSearch *search);
// Applies the query's range, and says how the search ended.
RtOutcome rt_search_finish(RtSearch *search);
