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

// True for a mesh that only its pose has moved. Accepts NULL.
static inline bool rt_mesh_is_figure(const RtMeshSnapshot *mesh) {
    return mesh && mesh->pose && !rt_mesh_is_shader_moved(mesh);
}

static inline bool rt_draw_is_affine(const RtDraw *draw) {
    return draw->model.m03 == 0 && draw->model.m13 == 0 && draw->model.m23 == 0 && draw->model.m33 == 1;
}

// The first three rows of a matrix, applied to a position.
static inline RtVec3 rt_apply_affine(const mat4s *m, RtVec3 p) {
    return (RtVec3){m->m00 * p.x + m->m10 * p.y + m->m20 * p.z + m->m30,
                    m->m01 * p.x + m->m11 * p.y + m->m21 * p.z + m->m31,
                    m->m02 * p.x + m->m12 * p.y + m->m22 * p.z + m->m32};
}

// Where a draw's model matrix puts a position.
static inline RtVec3 rt_draw_place(const RtDraw *draw, RtVec3 p) {
    const mat4s *m = &draw->model;
    RtVec3 placed = rt_apply_affine(m, p);
    if (rt_draw_is_affine(draw)) {
        return placed;
    }
    double w = m->m03 * p.x + m->m13 * p.y + m->m23 * p.z + m->m33;
    return rt_vec3_scale(placed, w > 0 ? 1 / w : NAN);
}

// False if the model matrix is too flat to invert, or not affine.
bool rt_draw_invert_model(const RtDraw *draw, RtMat4 *inverse);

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

// A draw's bounds in its own coordinates, and in the world. They are empty if nothing there can be struck. Those of a
// mesh are its stored vertices', or a loose box round its pose; rt_pick_index_box is exact, and follows shaders too.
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

RtMeshTree *rt_mesh_tree_create(RtBudget *budget);
// Gives the tree `count` triangles of nine floats each. Fails past the budget.
bool rt_mesh_tree_update(RtMeshTree *tree, const float *positions, size_t count, RtError *error);

// The triangles that a mesh draw put in the picture: those that the mesh stores, those as its pose bent them, or those
// that its vertex shader made, instance after instance. It borrows from the frame's record and the pick index.
typedef struct RtDrawnMesh {
    const RtMeshSnapshot *mesh;
    const RtDraw *placing; // its model matrix takes `corners` to the world
    const float *corners;  // nine floats for each triangle
    size_t triangle_count;
    RtMeshTree *moved;        // the bounds and the tree of a shader's triangles; NULL for others
    const RtTriangles *posed; // the tree of a pose's triangles, or NULL
} RtDrawnMesh;

// For a draw that no shader moves. With a `reach`, in the mesh's own coordinates, a pose's other triangles may be left
// unmade: look only at those that a walk of the tree leads to. Fails past the budget.
static inline bool rt_unshaded_mesh(const RtDraw *draw, const RtReach *reach, RtDrawnMesh *drawn, RtError *error) {
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    *drawn = (RtDrawnMesh){mesh, draw, mesh->geometry->positions->values, mesh->geometry->triangle_count};
    const RtSkinned *skinned = mesh->pose ? rt_figure_skin(mesh, reach, error) : NULL;
    if (skinned) {
        drawn->corners = skinned->corners;
        drawn->posed = &skinned->triangles;
    }
    return skinned || !mesh->pose;
}

// In the world.
static inline RtVec3 rt_drawn_corner(const RtDrawnMesh *drawn, size_t triangle, int corner) {
    const float *position = drawn->corners + triangle * 9 + (size_t)corner * 3;
    return rt_draw_place(drawn->placing, (RtVec3){position[0], position[1], position[2]});
}

// All three, for less than asking for each.
static inline void rt_drawn_corners(const RtDrawnMesh *drawn, size_t triangle, RtVec3 corners[3]) {
    if (!rt_draw_is_affine(drawn->placing)) {
        for (int i = 0; i < 3; i++) {
            corners[i] = rt_drawn_corner(drawn, triangle, i);
        }
        return;
    }
    const float *own = drawn->corners + triangle * 9;
    corners[0] = rt_apply_affine(&drawn->placing->model, (RtVec3){own[0], own[1], own[2]});
    corners[1] = rt_apply_affine(&drawn->placing->model, (RtVec3){own[3], own[4], own[5]});
    corners[2] = rt_apply_affine(&drawn->placing->model, (RtVec3){own[6], own[7], own[8]});
}

// From 1.
static inline uint32_t rt_drawn_instance(const RtDrawnMesh *drawn, size_t triangle) {
    return drawn->moved ? (uint32_t)(triangle / (drawn->mesh->shading->vertex_count / 3)) + 1 : 1;
}

// The place on the stored mesh that a place on a drawn triangle came from. A shader can make triangles from attributes
// other than `position`; those have a number, and nothing more.
static inline RtSpot rt_drawn_spot(const RtDrawnMesh *drawn, size_t triangle, const double weights[3]) {
    if (drawn->moved) {
        triangle %= drawn->mesh->shading->vertex_count / 3;
        if (triangle >= drawn->mesh->geometry->triangle_count) {
            return (RtSpot){.position = {NAN, NAN, NAN}, .triangle = triangle};
        }
    }
    return rt_spot_on(drawn->mesh, triangle, weights);
}

// The tree of `corners`, built on first use. NULL past the budget.
const RtTriangles *rt_drawn_triangles(const RtDrawnMesh *drawn, RtError *error);

// A new tree of the triangles in the world, for a matrix that cannot be inverted. NULL past the budget.
RtMeshTree *rt_mesh_tree_in_world(const RtDrawnMesh *drawn, RtError *error);
