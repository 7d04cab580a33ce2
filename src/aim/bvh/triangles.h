// A mesh's triangles in a tree, and the watertight test of a ray against them.
#pragma once
#include "aim/bvh/walk.h"

// The triangles of one leaf, side by side. An unused place holds NaN.
typedef struct RtTrianglePack {
    _Alignas(64) float corners[3][3][RT_BVH_WIDTH]; // by axis, then corner, then triangle
    uint32_t numbers[RT_BVH_WIDTH];
} RtTrianglePack;

static inline bool rt_pack_holds(const RtTrianglePack *pack, int lane) {
    return !isnan(pack->corners[0][0][lane]);
}

// Zeroed, it is ready for rt_triangles_update.
typedef struct RtTriangles {
    RtBvh bvh;
    RtTrianglePack *packs; // one for each leaf
    size_t count;
    float built_cost; // what rt_bvh_fit said when the tree was new
} RtTriangles;

// The bounds of `count` triangles of nine floats each. Here and below, a triangle with a coordinate that is NaN or
// beyond RT_LARGEST_COORDINATE does not exist.
RtBounds rt_triangles_measure(const float *positions, size_t count);

// Copies in `count` triangles, at least 1. It keeps the tree's shape if there were as many before and it still suits.
void rt_triangles_update(RtTriangles *triangles, const float *positions, size_t count);
// Copies in just the triangles below one child of the tree, and fits the boxes there. Returns their bounds.
RtBounds rt_triangles_fit_branch(RtTriangles *triangles, const float *positions, uint32_t child);
void rt_triangles_free(RtTriangles *triangles);
size_t rt_triangles_bytes(const RtTriangles *triangles);

typedef struct RtCrossing {
    uint32_t triangle; // from 0
    float distance;    // in lengths of the ray's `dir`
    float weights[3];  // of the corners
} RtCrossing;

typedef void (*RtCrossingVisitor)(void *context, const RtCrossing *crossing);

// Visits the triangles that the ray crosses from either side, roughly nearest first. It is watertight: a ray through
// an edge or a corner crosses every triangle there that is not seen edge on. So does one that misses by no more than
// its blur, which closes the seams between meshes that touch.
void rt_triangles_cross(const RtTriangles *triangles, RtBvhRay *ray, RtCrossingVisitor visit, void *context);

// Finds the nearest crossing and lowers the ray's `far` to it, or returns false.
bool rt_triangles_nearest(const RtTriangles *triangles, RtBvhRay *ray, RtCrossing *nearest);
