// The triangles of one submesh. Front faces are clockwise.
//
// Models share a geometry until one of them is edited (craft/model.h), so equal models are uploaded once, drawn in one
// batch, and have one BVH.
#pragma once
#include "aim/vector.h"
#include "craft/object.h"
#include "scene/mesh.h"

typedef struct RtBox3 {
    RtVec3 min, max;
} RtBox3;

typedef struct RtCraftGeometry {
    RtCraftObject object;
    // Its positions say how many vertices there are; other buffers may be shorter or longer. After
    // rt_craft_geometry_prepare its indices are those of the triangles that can be drawn.
    RtMesh mesh;
    RtBlock
        *indices; // as they were given: an int32_t's bits in each element, counting from 0, and perhaps out of range

    // Private.
    bool prepared, measured;
    RtBox3 bounds;
} RtCraftGeometry;

// Each of these fails only past the budget or RT_MOST_VERTICES.

RtCraftGeometry *rt_craft_geometry_create(RtBudget *budget, RtError *error);
RtCraftGeometry *rt_craft_geometry_copy(const RtCraftGeometry *geometry, RtError *error);

// Call this before changing a geometry. The functions below do so themselves.
void rt_craft_geometry_touch(RtCraftGeometry *geometry);

// Replaces one buffer with `count` elements.
bool rt_craft_geometry_set(RtCraftGeometry *geometry, RtStandardBuffer which, const float *values, size_t count,
                           RtError *error);
// They count from 0. With `reverse`, each triangle is turned round, as one whose front is anticlockwise needs.
bool rt_craft_geometry_set_indices(RtCraftGeometry *geometry, const uint32_t *indices, size_t count, bool reverse,
                                   RtError *error);

// Makes one buffer writable and `count` elements long. New colours are white, and all else zero.
bool rt_craft_geometry_resize(RtCraftGeometry *geometry, RtStandardBuffer which, size_t count, RtError *error);
// The same for the indices. New ones are out of range.
bool rt_craft_geometry_resize_indices(RtCraftGeometry *geometry, size_t count, RtError *error);

// Gives each triangle three vertices of its own.
bool rt_craft_geometry_split(RtCraftGeometry *geometry, RtError *error);

// Makes `mesh` ready to draw or to collide with.
bool rt_craft_geometry_prepare(RtCraftGeometry *geometry, RtError *error);

// One element of a buffer. Past its end, that is white or zero.
const float *rt_craft_geometry_element(const RtCraftGeometry *geometry, RtStandardBuffer which, size_t index);

// Of its finite vertices; if it has none, the minimum is above the maximum.
const RtBox3 *rt_craft_geometry_bounds(RtCraftGeometry *geometry);

static inline int32_t rt_index_at(const RtBlock *indices, size_t place) {
    int32_t index;
    memcpy(&index, rt_block_at(indices, place), sizeof index);
    return index;
}

static inline void rt_set_index(RtBlock *indices, size_t place, int32_t index) {
    memcpy(rt_block_at(indices, place), &index, sizeof index);
}

#define RT_EMPTY_BOX3 ((RtBox3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline RtBox3 rt_box3_join(RtBox3 a, RtBox3 b) {
    return (RtBox3){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y), fmin(a.min.z, b.min.z)},
                    {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y), fmax(a.max.z, b.max.z)}};
}

// True if no side is negative.
static inline bool rt_box3_is_valid(RtBox3 box) {
    return box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z;
}

// Touching counts, in both.
static inline bool rt_box3_overlap(RtBox3 a, RtBox3 b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}
bool rt_box3_meets_ray(RtBox3 box, RtVec3 origin, RtVec3 direction);
