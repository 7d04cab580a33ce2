// A posed mesh as queries meet it. Its triangles are cut into pieces of about a hundred, and a piece is skinned on the
// CPU only once a query reaches a box that must hold it. All coordinates are the mesh's own.
#pragma once
#include "aim/bvh/triangles.h"
#include "scene/mesh.h"

// Some of a skin's bones.
typedef struct RtBoneSet {
    uint32_t bits[RT_MOST_BONES / 32];
} RtBoneSet;

static inline void rt_bone_set_add(RtBoneSet *set, size_t bone) {
    set->bits[bone / 32] |= 1U << bone % 32;
}

static inline bool rt_bone_set_has(const RtBoneSet *set, size_t bone) {
    return set->bits[bone / 32] >> bone % 32 & 1;
}

// Below, `mesh` must have a pose. What can fail does so past the budget.

// A box that holds the whole figure, for the price of a box for each bone.
RtBounds rt_figure_rough_bounds(const RtMeshSnapshot *mesh);
// The least box round its vertices; or given `bones`, round those whose heaviest bone is among them.
bool rt_figure_bounds(const RtMeshSnapshot *mesh, const RtBoneSet *bones, RtBounds *bounds, RtError *error);

// Where a query may look: within `spread`, on each axis, of a stretch of a line. With no `dir` that is a box.
typedef struct RtReach {
    RtVec3 origin, dir, spread;
    double near, far; // in lengths of `dir`
} RtReach;

// The pieces that have been skinned so far. It lasts as long as the pose, and only grows.
typedef struct RtSkinned {
    RtTriangles triangles; // the box of a piece that is not yet skinned is empty, and its packs hold nonsense
    float *corners;        // nine for each triangle; likewise
} RtSkinned;

// Skins the pieces within `reach`, or given NULL all of them. NULL on failure.
const RtSkinned *rt_figure_skin(const RtMeshSnapshot *mesh, const RtReach *reach, RtError *error);

// The bone with the most weight at a place on a triangle of a mesh that has a skin. `position` is on the stored mesh.
size_t rt_heaviest_bone(const RtMeshSnapshot *mesh, size_t triangle, RtVec3 position);
