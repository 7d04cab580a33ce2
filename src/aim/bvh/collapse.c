// Chooses the forks that become nodes so that their areas have the least sum, which is the fewest nodes that a random
// ray can expect to meet. The method is that of Ylitie, Karras and Laine (2017).
#include "aim/bvh/binary.h"

#include "platform/aligned.h"

// For a fork that may take up to n + 1 places in its parent, by n: the least sum, and how many of those places its
// first side gets. With none, it becomes a node and takes one place.
typedef struct Plan {
    float costs[RT_BVH_WIDTH];
    uint8_t first_places[RT_BVH_WIDTH];
    uint8_t own_first_places; // within the node that it may become
} Plan;

typedef struct Children {
    uint32_t of[RT_BVH_WIDTH];
} Children;

typedef struct Collapse {
    const RtFork *forks;
    Plan *plans; // by fork
    RT_ARRAY(Children) nodes;
} Collapse;

static Plan plan_fork(const Plan *plans, const RtFork *fork) {
    static const Plan leaf = {{0}};
    const Plan *first = fork->sides[0] & RT_BVH_LEAF ? &leaf : &plans[fork->sides[0]];
    const Plan *second = fork->sides[1] & RT_BVH_LEAF ? &leaf : &plans[fork->sides[1]];
    Plan plan = {{INFINITY}};
    for (int n = 1; n < RT_BVH_WIDTH; n++) {
        float least = first->costs[0] + second->costs[n - 1];
        int best = 1;
        for (int places = 2; places <= n; places++) {
            float cost = first->costs[places - 1] + second->costs[n - places];
            best = cost < least ? places : best;
            least = cost < least ? cost : least;
        }
        plan.costs[n] = least;
        plan.first_places[n] = (uint8_t)best;
    }
    // Even a node with no area costs something, or points along a line would get a tree of pairs.
    float as_node = plan.costs[RT_BVH_WIDTH - 1] + fork->area + 1e-30F;
    plan.own_first_places = plan.first_places[RT_BVH_WIDTH - 1];
    for (int n = 0; n < RT_BVH_WIDTH; n++) {
        if (n == 0 || as_node < plan.costs[n]) {
            plan.costs[n] = as_node;
            plan.first_places[n] = 0;
        }
    }
    return plan;
}

static uint32_t make_node(Collapse *collapse, uint32_t fork);

// Writes what `side` becomes when it has this many places, and returns the place after.
static uint32_t *fill_places(Collapse *collapse, uint32_t side, int places, uint32_t *next) {
    int first = side & RT_BVH_LEAF ? 0 : collapse->plans[side].first_places[places - 1];
    if (first == 0) {
        *next = side & RT_BVH_LEAF ? side : make_node(collapse, side);
        return next + 1;
    }
    const uint32_t *sides = collapse->forks[side].sides;
    return fill_places(collapse, sides[1], places - first, fill_places(collapse, sides[0], first, next));
}

static uint32_t make_node(Collapse *collapse, uint32_t fork) {
    uint32_t node = (uint32_t)collapse->nodes.count;
    (void)rt_array_push(&collapse->nodes);
    Children children;
    memset(&children, 0xFF, sizeof children);
    const uint32_t *sides = collapse->forks[fork].sides;
    int first = collapse->plans[fork].own_first_places;
    fill_places(collapse, sides[1], RT_BVH_WIDTH - first, fill_places(collapse, sides[0], first, children.of));
    collapse->nodes.items[node] = children;
    return node;
}

void rt_bvh_collapse(RtBvh *bvh, const RtBinaryTree *tree) {
    Collapse collapse = {tree->forks.items, rt_alloc(tree->forks.count, sizeof(Plan))};
    for (size_t i = 0; i < tree->forks.count; i++) {
        collapse.plans[i] = plan_fork(collapse.plans, &collapse.forks[i]);
    }
    fill_places(&collapse, tree->root, 1, &bvh->root);
    free(collapse.plans);
    bvh->node_count = (uint32_t)collapse.nodes.count;
    bvh->nodes = rt_alloc_aligned(collapse.nodes.count, sizeof(RtBvhNode));
    for (size_t i = 0; i < collapse.nodes.count; i++) {
        memcpy(bvh->nodes[i].children, collapse.nodes.items[i].of, sizeof(Children));
    }
    rt_array_free(&collapse.nodes);
}
