// A bounding volume hierarchy with eight children to a node, over any list of boxes: a mesh's triangles or a frame's
// draws. Building decides the tree's shape and fitting sets its boxes, so a tree whose items move is only fitted again.
#pragma once
#include "aim/bvh/bounds.h"

#include <stddef.h>
#include <stdint.h>

enum {
    RT_BVH_WIDTH = 8,
    RT_BVH_DEEPEST = 80, // levels of nodes
};

// Set in a child that is a leaf's number, not a node's.
#define RT_BVH_LEAF 0x80000000U
// An unused child, or an unused place in a leaf.
#define RT_BVH_NONE 0xFFFFFFFFU

typedef struct RtBvhNode {
    _Alignas(64) float planes[3][2][RT_BVH_WIDTH]; // by axis, then least and greatest, then child
    uint32_t children[RT_BVH_WIDTH];
} RtBvhNode;

static inline RtBounds rt_bvh_child_bounds(const RtBvhNode *node, int child) {
    return (RtBounds){{node->planes[0][0][child], node->planes[1][0][child], node->planes[2][0][child]},
                      {node->planes[0][1][child], node->planes[1][1][child], node->planes[2][1][child]}};
}

// The instructions that walk a tree. All do the same arithmetic in the same order, so they find the same hits.
typedef enum RtBvhPath {
    RT_BVH_PORTABLE,
    RT_BVH_SSE,
    RT_BVH_AVX2,
} RtBvhPath;

typedef struct RtBvh {
    RtBounds bounds;
    RtBvhNode *nodes; // each comes before its children
    uint32_t *items;  // `leaf_size` places for each leaf, holding indices into the list of boxes
    uint32_t root;    // a child, like those of a node
    uint32_t node_count, leaf_count, leaf_size;
    RtBvhPath path; // the fastest that this processor has; any before it works too
} RtBvh;

// Shapes a tree by surface area. `count` is at least 1, and `leaf_size` a power of two. It uses `boxes` as scratch.
// Fit the tree before walking it.
void rt_bvh_build(RtBvh *bvh, RtBounds *boxes, size_t count, uint32_t leaf_size);
// Groups `count` items as they come, one to a leaf: far quicker to build, and slower to walk.
void rt_bvh_build_in_order(RtBvh *bvh, size_t count);
void rt_bvh_free(RtBvh *bvh);

// Sets every box from the leaves' own. Returns how many boxes a random ray can be expected to meet.
float rt_bvh_fit(RtBvh *bvh, RtBounds (*leaf_box)(void *context, uint32_t leaf), void *context);
