#include "aim/bvh/triangles.h"

#include "base/memory.h"
#include "platform/aligned.h"

#include <stdlib.h>
#include <string.h>

// A refitted tree is rebuilt once rays would meet this many times the boxes that they did when it was new.
#define WORST_SLOWDOWN 2.0F

static inline RtBounds triangle_box(const float *corners) {
    RtFloat4 a;
    RtFloat4 b;
    RtFloat4 c;
    memcpy(&a, corners, sizeof a);
    memcpy(&b, corners + 3, sizeof b);
    memcpy(&c, corners + 5, sizeof c); // from one float early, so as not to read past the last triangle
    c = __builtin_shufflevector(c, c, 1, 2, 3, 3);
    RtBounds box = {rt_float4_min(a, rt_float4_min(b, c)), rt_float4_max(a, rt_float4_max(b, c))};
    // The sum is NaN if any corner is, which the least and greatest need not be.
    return rt_float4_is_usable(rt_bounds_magnitude(box) + (a + b + c) * 0.0F) ? box : rt_bounds_empty();
}

RtBounds rt_triangles_measure(const float *positions, size_t count) {
    RtBounds bounds = rt_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = rt_bounds_join(bounds, triangle_box(positions + i * 9));
    }
    return bounds;
}

typedef struct Source {
    RtTriangles *triangles;
    const float *positions;
} Source;

static RtBounds fill_pack(void *context, uint32_t leaf) {
    static const float absent[9] = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    const Source *source = context;
    RtTrianglePack *pack = &source->triangles->packs[leaf];
    memcpy(pack->numbers, source->triangles->bvh.items + (size_t)leaf * RT_BVH_WIDTH, sizeof pack->numbers);
    RtBounds bounds = rt_bounds_empty();
    for (int lane = 0; lane < RT_BVH_WIDTH; lane++) {
        uint32_t number = pack->numbers[lane];
        const float *corners = number == RT_BVH_NONE ? absent : source->positions + (size_t)number * 9;
        RtBounds box = triangle_box(corners);
        corners = rt_bounds_is_empty(box) ? absent : corners;
        bounds = rt_bounds_join(bounds, box);
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++) {
            pack->corners[i % 3][i / 3][lane] = corners[i];
        }
    }
    return bounds;
}

void rt_triangles_update(RtTriangles *triangles, const float *positions, size_t count) {
    Source source = {triangles, positions};
    if (count == triangles->count &&
        rt_bvh_fit(&triangles->bvh, fill_pack, &source) <= triangles->built_cost * WORST_SLOWDOWN) {
        return;
    }
    rt_triangles_free(triangles);
    RtBounds *boxes = rt_realloc(NULL, count, sizeof *boxes);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = triangle_box(positions + i * 9);
    }
    rt_bvh_build(&triangles->bvh, boxes, count, RT_BVH_WIDTH);
    free(boxes);
    triangles->packs = rt_alloc_aligned(triangles->bvh.leaf_count, sizeof *triangles->packs);
    triangles->count = count;
    triangles->built_cost = rt_bvh_fit(&triangles->bvh, fill_pack, &source);
}

RtBounds rt_triangles_fit_branch(RtTriangles *triangles, const float *positions, uint32_t child) {
    RtBvh branch = triangles->bvh;
    branch.root = child;
    rt_bvh_fit(&branch, fill_pack, &(Source){triangles, positions});
    return branch.bounds;
}

void rt_triangles_free(RtTriangles *triangles) {
    rt_bvh_free(&triangles->bvh);
    rt_free_aligned(triangles->packs);
    *triangles = (RtTriangles){0};
}

size_t rt_triangles_bytes(const RtTriangles *triangles) {
    return triangles->bvh.node_count * sizeof(RtBvhNode) +
           triangles->bvh.leaf_count * (sizeof(RtTrianglePack) + RT_BVH_WIDTH * sizeof(uint32_t));
}

typedef struct Nearest {
    RtBvhRay *ray;
    RtCrossing *crossing;
} Nearest;

static void keep_nearest(void *context, const RtCrossing *crossing) {
    Nearest *nearest = context;
    *nearest->crossing = *crossing;
    nearest->ray->far = crossing->distance;
}

bool rt_triangles_nearest(const RtTriangles *triangles, RtBvhRay *ray, RtCrossing *nearest) {
    nearest->triangle = RT_BVH_NONE;
    rt_triangles_cross(triangles, ray, keep_nearest, &(Nearest){ray, nearest});
    return nearest->triangle != RT_BVH_NONE;
}
