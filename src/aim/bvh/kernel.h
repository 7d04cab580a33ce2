// The inner loops, written once and compiled for each set of instructions. The file that includes this one first
// defines `Lanes`, which is eight floats, and these operations on it:
//
//   splat, load, store   load and store take addresses that are multiples of 32
//   add, sub, mul
//   least, greatest      either operand may result where one is NaN
//   latest, earliest     greatest and least of distances; where the answer is negative, any negative number will do
//   at_most              a bit for each lane where a <= b, which NaN is not
//   no_later             at_most, where a is 0 or more and neither is NaN
#pragma once
#include "aim/bvh/paths.h"

#include <string.h>

#define CACHED_TRIANGLES 50000 // about as many as stay in a processor's nearer caches
#define INLINE static inline __attribute__((always_inline))

// A ray, ready to be tested against the planes of eight boxes on one axis.
typedef struct Slab {
    Lanes entry_origin, exit_origin, inverse;
    size_t entry_plane; // 0 or 1
} Slab;

// The bits of its distance above those of the child, so that comparing two compares their distances.
typedef uint64_t Pending;

INLINE uint32_t bits_of(float distance) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits;
}

INLINE void make_slabs(const RtBvhRay *ray, RtFloat4 blur, Slab slabs[3]) {
    typedef uint32_t Bits __attribute__((vector_size(16)));
    // A direction of zero becomes a tiny one, so that no infinity is ever multiplied by zero.
    Bits signs = (Bits)ray->dir & 0x80000000U;
    RtFloat4 speed = rt_float4_max(rt_float4_abs(ray->dir), (RtFloat4){0} + 1e-30F);
    RtFloat4 inverse = (RtFloat4)((Bits)(1 / speed) | signs);
    RtFloat4 lead = (RtFloat4)((Bits)(blur + ray->spread) | signs);
    RtFloat4 entry = ray->origin + lead;
    RtFloat4 exit = ray->origin - lead;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        slabs[axis] = (Slab){splat(entry[axis]), splat(exit[axis]), splat(inverse[axis]), signs[axis] >> 31};
    }
}

INLINE Lanes entering(const RtBvhNode *node, const Slab slabs[3], int axis) {
    const Slab *slab = &slabs[axis];
    return mul(sub(load(node->planes[axis][slab->entry_plane]), slab->entry_origin), slab->inverse);
}

INLINE Lanes leaving(const RtBvhNode *node, const Slab slabs[3], int axis) {
    const Slab *slab = &slabs[axis];
    return mul(sub(load(node->planes[axis][slab->entry_plane ^ 1]), slab->exit_origin), slab->inverse);
}

INLINE Pending take_child(const RtBvhNode *node, const float *distances, unsigned *hits) {
    int lane = __builtin_ctz(*hits);
    *hits &= *hits - 1;
    return (uint64_t)bits_of(distances[lane]) << 32 | node->children[lane];
}

// Leaves the farther of two in `far`, and the nearer in `near`.
INLINE void order(Pending *far, Pending *near) {
    Pending a = *far;
    Pending b = *near;
    *far = a < b ? b : a;
    *near = a < b ? a : b;
}

// Returns the nearest of the two or more children in `hits`, and stacks the rest with the farthest lowest.
INLINE uint32_t sort_children(const RtBvhNode *node, Lanes entries, unsigned hits, Pending **top) {
    _Alignas(32) float distances[RT_BVH_WIDTH];
    store(distances, entries);
    Pending *first = *top;
    Pending nearest = take_child(node, distances, &hits);
    do {
        Pending next = take_child(node, distances, &hits);
        order(&next, &nearest);
        for (Pending *stacked = first; stacked < *top; stacked++) {
            order(stacked, &next);
        }
        *(*top)++ = next;
    } while (hits);
    return (uint32_t)nearest;
}

// Starts loading every child in `hits`, so that the waits for memory overlap.
INLINE void prefetch_children(const RtBvh *bvh, const RtTrianglePack *packs, const RtBvhNode *node, unsigned hits) {
    for (; hits; hits &= hits - 1) {
        uint32_t child = node->children[__builtin_ctz(hits)];
        const char *start =
            child & RT_BVH_LEAF ? (const char *)&packs[child & ~RT_BVH_LEAF] : (const char *)&bvh->nodes[child];
#pragma GCC unroll 5
        for (size_t offset = 0; offset < sizeof *packs; offset += 64) {
            __builtin_prefetch(start + offset);
        }
    }
}

// `far_packs` are the leaves of a tree that is too large for the cache, or NULL.
INLINE void walk_inline(const RtBvh *bvh, const RtTrianglePack *far_packs, const RtBvhRay *ray, RtFloat4 blur,
                        RtLeafVisitor visit, void *context) {
    Slab slabs[3];
    make_slabs(ray, blur, slabs);
    Lanes near = splat(ray->near + 0.0F); // the sum is never -0, whose bits would sort last
    Pending stack[RT_BVH_DEEPEST * (RT_BVH_WIDTH - 1)];
    Pending *top = stack;
    uint32_t child = bvh->root;
    for (;;) {
        if (child & RT_BVH_LEAF) {
            visit(context, child & ~RT_BVH_LEAF);
        } else {
            const RtBvhNode *node = &bvh->nodes[child];
            Lanes entries = latest(latest(entering(node, slabs, 0), entering(node, slabs, 1)),
                                   latest(entering(node, slabs, 2), near));
            Lanes exits = earliest(earliest(leaving(node, slabs, 0), leaving(node, slabs, 1)),
                                   earliest(leaving(node, slabs, 2), splat(ray->far)));
            unsigned hits = no_later(entries, exits);
            if (far_packs && hits & (hits - 1)) {
                prefetch_children(bvh, far_packs, node, hits);
            }
            if (hits) {
                child =
                    hits & (hits - 1) ? sort_children(node, entries, hits, &top) : node->children[__builtin_ctz(hits)];
                continue;
            }
        }
        do {
            if (top == stack) {
                return;
            }
            top--;
        } while ((int32_t)(*top >> 32) > (int32_t)bits_of(ray->far));
        child = (uint32_t)*top;
    }
}

static void walk(const RtBvh *bvh, RtBvhRay *ray, RtLeafVisitor visit, void *context) {
    if (!rt_bounds_is_empty(bvh->bounds)) {
        walk_inline(bvh, NULL, ray, rt_bvh_blur(ray, bvh->bounds), visit, context);
    }
}

// The test of Woop, Benthin and Wald ("Watertight Ray/Triangle Intersection", 2013). Space is sheared until the ray
// runs along the z axis. A corner lands in the same place whichever triangle it belongs to, and which side of an edge
// the ray passes is then the sign of a difference of two products, which doubles give exactly.
typedef struct Shear {
    const RtTrianglePack *packs;
    const RtBvhRay *ray;
    RtCrossingVisitor visit;
    void *context;
    size_t x, y, z;         // the axes, renamed so that the ray runs most nearly along z
    float x_slope, y_slope; // of the ray, against z
    float z_inverse;
    float blur; // across the ray
} Shear;

// Eight triangles as seen along the ray: by corner, then triangle.
typedef struct Sheared {
    _Alignas(32) float x[3][RT_BVH_WIDTH];
    float y[3][RT_BVH_WIDTH];
    float z[3][RT_BVH_WIDTH];
} Sheared;

INLINE void cross_one(const Shear *shear, const Sheared *seen, int lane, uint32_t number) {
    const float x[3] = {seen->x[0][lane], seen->x[1][lane], seen->x[2][lane]};
    const float y[3] = {seen->y[0][lane], seen->y[1][lane], seen->y[2][lane]};
    double a = (double)x[1] * y[2] - (double)y[1] * x[2];
    double b = (double)x[2] * y[0] - (double)y[2] * x[0];
    double c = (double)x[0] * y[1] - (double)y[0] * x[1];
    if ((a * b < 0) | (b * c < 0) | (c * a < 0)) {
        double areas[3] = {a, b, c};
        if (!rt_triangle_is_grazed(x, y, shear->blur, areas)) {
            return;
        }
        a = areas[0], b = areas[1], c = areas[2];
    }
    // A triangle with no area gives NaN, which is in no range.
    double share = 1 / (a + b + c);
    double depth = a * seen->z[0][lane] + b * seen->z[1][lane] + c * seen->z[2][lane];
    double distance = depth * shear->z_inverse * share;
    if (distance >= shear->ray->near && distance <= shear->ray->far) {
        RtCrossing crossing = {number, (float)distance, {(float)(a * share), (float)(b * share), (float)(c * share)}};
        shear->visit(shear->context, &crossing);
    }
}

INLINE Lanes span(const Lanes values[3]) {
    return sub(greatest(values[0], greatest(values[1], values[2])), least(values[0], least(values[1], values[2])));
}

// Floats rule out nearly all of a leaf at once, with room for their rounding; cross_one decides the rest. It is called
// through a pointer, which makes `always_inline` an error in a build that optimises little.
static inline void cross_pack(void *context, uint32_t leaf) {
    const Shear *shear = context;
    const RtTrianglePack *pack = &shear->packs[leaf];
    const float *origin = (const float *)&shear->ray->origin;
    Lanes x[3];
    Lanes y[3];
    Lanes z[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        z[i] = sub(load(pack->corners[shear->z][i]), splat(origin[shear->z]));
        x[i] = sub(sub(load(pack->corners[shear->x][i]), splat(origin[shear->x])), mul(z[i], splat(shear->x_slope)));
        y[i] = sub(sub(load(pack->corners[shear->y][i]), splat(origin[shear->y])), mul(z[i], splat(shear->y_slope)));
    }
    Lanes a = sub(mul(x[1], y[2]), mul(y[1], x[2]));
    Lanes b = sub(mul(x[2], y[0]), mul(y[2], x[0]));
    Lanes c = sub(mul(x[0], y[1]), mul(y[0], x[1]));
    Lanes margin = mul(add(span(x), span(y)), splat(2 * shear->blur));
    Lanes outside = least(greatest(a, greatest(b, c)), sub(splat(0), least(a, least(b, c))));
    unsigned hits = at_most(outside, margin);
    if (!hits) {
        return;
    }
    Sheared seen;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        store(seen.x[i], x[i]);
        store(seen.y[i], y[i]);
        store(seen.z[i], z[i]);
    }
    for (; hits; hits &= hits - 1) {
        int lane = __builtin_ctz(hits);
        cross_one(shear, &seen, lane, pack->numbers[lane]);
    }
}

static void cross(const RtTriangles *triangles, RtBvhRay *ray, RtCrossingVisitor visit, void *context) {
    if (rt_bounds_is_empty(triangles->bvh.bounds)) {
        return;
    }
    RtFloat4 blur = rt_bvh_blur(ray, triangles->bvh.bounds);
    RtFloat4 speed = rt_float4_abs(ray->dir);
    size_t z = speed[1] > speed[0];
    z += (speed[2] > speed[z]) * (2 - z);
    Shear shear = {triangles->packs, ray, visit, context, .x = z == 0, .y = 2 - (z == 2), .z = z};
    shear.z_inverse = 1 / ray->dir[z];
    shear.x_slope = ray->dir[shear.x] * shear.z_inverse;
    shear.y_slope = ray->dir[shear.y] * shear.z_inverse;
    shear.blur = (blur[shear.x] + blur[shear.y] + (fabsf(shear.x_slope) + fabsf(shear.y_slope)) * blur[z]) / 2;
    walk_inline(&triangles->bvh, triangles->count > CACHED_TRIANGLES ? triangles->packs : NULL, ray, blur, cross_pack,
                &shear);
}
