#include "aim/bvh/binary.h"

#include "platform/aligned.h"

static RtBvhPath fastest_path(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? RT_BVH_AVX2 : RT_BVH_SSE;
#else
    return RT_BVH_PORTABLE;
#endif
}

void rt_bvh_build(RtBvh *bvh, RtBounds *boxes, size_t count, uint32_t leaf_size) {
    RtBinaryTree tree = {.leaf_size = leaf_size};
    rt_bvh_split(&tree, boxes, (uint32_t)count);
    *bvh = (RtBvh){
        .items = tree.items.items,
        .leaf_count = (uint32_t)(tree.items.count / leaf_size),
        .leaf_size = leaf_size,
        .path = fastest_path(),
    };
    rt_bvh_collapse(bvh, &tree);
    rt_array_free(&tree.forks);
}

void rt_bvh_build_in_order(RtBvh *bvh, size_t count) {
    // Laid out as a heap is: place p has the children 8p + 1 to 8p + 8, and the places after the nodes are the leaves.
    uint32_t node_count = (uint32_t)((count + RT_BVH_WIDTH - 3) / (RT_BVH_WIDTH - 1));
    *bvh = (RtBvh){
        .nodes = rt_alloc_aligned(node_count, sizeof(RtBvhNode)),
        .items = rt_realloc(NULL, count, sizeof(uint32_t)),
        .root = node_count > 0 ? 0 : RT_BVH_LEAF,
        .node_count = node_count,
        .leaf_count = (uint32_t)count,
        .leaf_size = 1,
        .path = fastest_path(),
    };
    for (uint32_t i = 0; i < count; i++) {
        bvh->items[i] = i;
    }
    for (uint32_t place = 1; place <= node_count * RT_BVH_WIDTH; place++) {
        uint32_t leaf = place - node_count;
        uint32_t child = place < node_count ? place : leaf < count ? RT_BVH_LEAF | leaf : RT_BVH_NONE;
        bvh->nodes[(place - 1) / RT_BVH_WIDTH].children[(place - 1) % RT_BVH_WIDTH] = child;
    }
}

void rt_bvh_free(RtBvh *bvh) {
    rt_free_aligned(bvh->nodes);
    free(bvh->items);
    *bvh = (RtBvh){0};
}

typedef struct Fit {
    RtBvhNode *nodes;
    RtBounds (*leaf_box)(void *context, uint32_t leaf);
    void *context;
    double total_area;
} Fit;

static RtBounds fit_child(Fit *fit, uint32_t child) {
    if (child & RT_BVH_LEAF) {
        return child == RT_BVH_NONE ? rt_bounds_empty() : fit->leaf_box(fit->context, child & ~RT_BVH_LEAF);
    }
    RtBvhNode *node = &fit->nodes[child];
    RtBounds whole = rt_bounds_empty();
    for (int i = 0; i < RT_BVH_WIDTH; i++) {
        RtBounds box = fit_child(fit, node->children[i]);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            node->planes[axis][0][i] = box.min[axis];
            node->planes[axis][1][i] = box.max[axis];
        }
        fit->total_area += rt_bounds_area(box);
        whole = rt_bounds_join(whole, box);
    }
    return whole;
}

float rt_bvh_fit(RtBvh *bvh, RtBounds (*leaf_box)(void *context, uint32_t leaf), void *context) {
    Fit fit = {bvh->nodes, leaf_box, context, 0};
    bvh->bounds = fit_child(&fit, bvh->root);
    float area = rt_bounds_area(bvh->bounds);
    return area > 0 ? 1 + (float)(fit.total_area / area) : 1;
}
