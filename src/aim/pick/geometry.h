// A recorded draw as shapes in the world: plates for a sprite, rect, ellipse, line or text, and triangles for a mesh.
#pragma once
#include "aim/bvh/triangles.h"
#include "aim/pick/parts.h"
#include "scene/record.h"

// NULL for any other kind of draw.
static inline const RtMeshSnapshot *rt_draw_mesh(const RtDraw *draw) {
    return (const RtMeshSnapshot *)draw->snapshot;
}

// True for a mesh whose shader may have put it anywhere. Accepts NULL.
static inline bool rt_mesh_is_shader_moved(const RtMeshSnapshot *mesh) {
    return mesh && mesh->shading && (mesh->shading->shader.program->moves_vertices || mesh->shading->instances > 1);
}

static inline bool rt_draw_is_affine(const RtDraw *draw) {
    return draw->model.m03 == 0 && draw->model.m13 == 0 && draw->model.m23 == 0 && draw->model.m33 == 1;
}

// Where a draw's model matrix puts a position.
static inline RtVec3 rt_draw_place(const RtDraw *draw, RtVec3 p) {
    const mat4s *m = &draw->model;
    RtVec3 placed = {m->m00 * p.x + m->m10 * p.y + m->m20 * p.z + m->m30,
                     m->m01 * p.x + m->m11 * p.y + m->m21 * p.z + m->m31,
                     m->m02 * p.x + m->m12 * p.y + m->m22 * p.z + m->m32};
    if (rt_draw_is_affine(draw)) {
        return placed;
    }
    double w = m->m03 * p.x + m->m13 * p.y + m->m23 * p.z + m->m33;
    return rt_vec3_scale(placed, w > 0 ? 1 / w : NAN);
}

// A parallelogram, or the ellipse that fits it. Texture coordinates run from 0 to 1 along `u` and `v`.
typedef struct RtPlate {
    RtVec3 center;
    RtVec3 u, v; // from the centre to the middles of two sides
    bool round;
} RtPlate;

#define RT_MOST_PLATES 3 // a line and its two caps

// Fills `plates` for a draw that is not a mesh, and returns how many.
int rt_draw_plates(const RtDraw *draw, RtPlate plates[RT_MOST_PLATES]);

static inline RtVec3 rt_plate_at(const RtPlate *plate, double u, double v) {
    return rt_vec3_add_scaled(rt_vec3_add_scaled(plate->center, plate->u, u), plate->v, v);
}

// A draw's bounds in its own coordinates, and in the world. They are empty if nothing there can be struck.
RtBounds rt_draw_own_bounds(const RtDraw *draw);
RtBounds rt_draw_bounds(const RtDraw *draw);
// The bounds in the world of a box in a draw's own coordinates.
RtBounds rt_draw_place_bounds(const RtDraw *draw, RtBounds own);

// What targeting keeps with a mesh's geometry. The tree is made when a query first reaches the bounds.
typedef struct RtMeshTree {
    RtResource resource;
    RtBounds bounds;
    RtTriangles triangles;
    bool is_current; // if not, `triangles` is empty or an earlier geometry's
    RtBudget *budget;
    size_t charged;
} RtMeshTree;

// The tree of a mesh in its own coordinates, which its geometry keeps. NULL past the budget.
const RtTriangles *rt_mesh_triangles(const RtMeshSnapshot *mesh, RtError *error);

// A tree of a mesh draw's triangles in the world, for a matrix that cannot be inverted. NULL past the budget.
RtMeshTree *rt_mesh_tree_in_world(const RtDraw *draw, RtError *error);
