#include "aim/pick/geometry.h"

// Bytes for each triangle while a tree is being built, and a little more than most trees keep.
#define BYTES_TO_BUILD 100
// A model matrix is not inverted if it leaves less than this share of the volume that its longest axis would.
#define FLATTEST 1e-9

bool rt_draw_invert_model(const RtDraw *draw, RtMat4 *inverse) {
    RtMat4 model = rt_mat4_from_floats((const float *)&draw->model);
    const double *m = model.m;
    double size = rt_vec3_sum_of_sizes((RtVec3){m[0], m[1], m[2]}) + rt_vec3_sum_of_sizes((RtVec3){m[4], m[5], m[6]}) +
                  rt_vec3_sum_of_sizes((RtVec3){m[8], m[9], m[10]});
    return rt_draw_is_affine(draw) && fabs(rt_mat4_volume(&model)) > FLATTEST * size * size * size &&
           rt_mat4_invert_affine(&model, inverse);
}

static RtPlate place_plate(const RtDraw *draw, RtVec3 center, RtVec3 u, RtVec3 v, bool round) {
    RtVec3 placed = rt_draw_place(draw, center);
    return (RtPlate){placed, rt_vec3_sub(rt_draw_place(draw, rt_vec3_add(center, u)), placed),
                     rt_vec3_sub(rt_draw_place(draw, rt_vec3_add(center, v)), placed), round};
}

static int line_plates(const RtDraw *draw, RtPlate plates[RT_MOST_PLATES]) {
    const RtLine *line = &draw->line;
    RtVec3 from = {line->from.x, line->from.y, 0};
    RtVec3 to = {line->to.x, line->to.y, 0};
    RtVec3 half = rt_vec3_scale(rt_vec3_sub(to, from), 0.5);
    RtVec3 along = half;
    if (!rt_vec3_normalize(&along)) {
        along = (RtVec3){1, 0, 0};
    }
    along = rt_vec3_scale(along, line->width / 2);
    RtVec3 across = {-along.y, along.x, 0};
    RtVec3 reach = line->cap == RT_CAP_PROJECT ? rt_vec3_add(half, along) : half;
    plates[0] = place_plate(draw, rt_vec3_add(from, half), reach, across, false);
    if (line->cap != RT_CAP_ROUND) {
        return 1;
    }
    plates[1] = place_plate(draw, from, along, across, true);
    plates[2] = place_plate(draw, to, along, across, true);
    return 3;
}

int rt_draw_plates(const RtDraw *draw, RtPlate plates[RT_MOST_PLATES]) {
    if (draw->kind == RT_DRAW_LINE) {
        return line_plates(draw, plates);
    }
    RtVec3 u = {draw->box.width / 2, 0, 0};
    RtVec3 v = {0, draw->box.height / 2, 0};
    RtVec3 center = {draw->box.x + u.x, draw->box.y + v.y, 0};
    plates[0] = place_plate(draw, center, u, v, draw->kind == RT_DRAW_ELLIPSE);
    return 1;
}

static void destroy_tree(RtResource *resource) {
    RtMeshTree *tree = (RtMeshTree *)resource;
    rt_budget_give(tree->budget, tree->charged);
    rt_triangles_free(&tree->triangles);
    free(tree);
}

RtMeshTree *rt_mesh_tree_create(RtBudget *budget) {
    RtMeshTree *tree = rt_new(RtMeshTree);
    *tree = (RtMeshTree){.resource = {.references = 1, .destroy = destroy_tree}, .budget = budget};
    return tree;
}

static RtMeshTree *tree_of(const RtMeshSnapshot *mesh) {
    RtGeometry *geometry = mesh->geometry;
    if (!geometry->cache) {
        RtResource *inherited = rt_geometry_take_old_cache(geometry);
        RtMeshTree *tree = inherited ? (RtMeshTree *)inherited : rt_mesh_tree_create(mesh->budget);
        tree->bounds = rt_triangles_measure(geometry->positions->values, geometry->triangle_count);
        tree->is_current = false;
        geometry->cache = &tree->resource;
    }
    return (RtMeshTree *)geometry->cache;
}

static bool charge(RtMeshTree *tree, size_t bytes, RtError *error) {
    rt_budget_give(tree->budget, tree->charged);
    tree->charged = rt_budget_take(tree->budget, bytes, error) ? bytes : 0;
    if (tree->charged != bytes) {
        rt_triangles_free(&tree->triangles);
    }
    return tree->charged == bytes;
}

bool rt_mesh_tree_update(RtMeshTree *tree, const float *positions, size_t count, RtError *error) {
    if (charge(tree, count * BYTES_TO_BUILD, error)) {
        rt_triangles_update(&tree->triangles, positions, count);
        tree->is_current = charge(tree, rt_triangles_bytes(&tree->triangles), error);
    }
    return tree->is_current;
}

const RtTriangles *rt_drawn_triangles(const RtDrawnMesh *drawn, RtError *error) {
    if (drawn->posed) {
        return drawn->posed;
    }
    RtMeshTree *tree = drawn->moved ? drawn->moved : tree_of(drawn->mesh);
    return tree->is_current || rt_mesh_tree_update(tree, drawn->corners, drawn->triangle_count, error)
               ? &tree->triangles
               : NULL;
}

RtMeshTree *rt_mesh_tree_in_world(const RtDrawnMesh *drawn, RtError *error) {
    const RtMeshSnapshot *mesh = drawn->mesh;
    size_t count = drawn->triangle_count;
    float *positions = rt_realloc(NULL, count * 9, sizeof *positions);
    for (size_t i = 0; i < count * 3; i++) {
        RtFloat4 placed = rt_float4_from(rt_drawn_corner(drawn, i / 3, (int)(i % 3)));
        memcpy(positions + i * 3, &placed, 3 * sizeof *positions);
    }
    RtMeshTree *tree = rt_mesh_tree_create(mesh->budget);
    if (!rt_mesh_tree_update(tree, positions, count, error)) {
        rt_release(&tree->resource);
        tree = NULL;
    }
    free(positions);
    return tree;
}

RtBounds rt_draw_own_bounds(const RtDraw *draw) {
    if (draw->kind == RT_DRAW_MESH) {
        const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
        return !mesh ? rt_bounds_empty() : mesh->pose ? rt_figure_rough_bounds(mesh) : tree_of(mesh)->bounds;
    }
    RtFloat4 a = {draw->box.x, draw->box.y};
    RtFloat4 b = a + (RtFloat4){draw->box.width, draw->box.height};
    RtFloat4 margin = {0};
    if (draw->kind == RT_DRAW_LINE) {
        a = (RtFloat4){draw->line.from.x, draw->line.from.y};
        b = (RtFloat4){draw->line.to.x, draw->line.to.y};
        margin = (RtFloat4){1, 1} * fabsf(draw->line.width) * (draw->line.cap == RT_CAP_PROJECT ? 0.71F : 0.5F);
    }
    RtBounds bounds = {rt_float4_min(a, b) - margin, rt_float4_max(a, b) + margin};
    return rt_float4_is_usable(rt_float4_abs(a) + rt_float4_abs(b) + margin) ? bounds : rt_bounds_empty();
}

static RtBounds place_corners(const RtDraw *draw, RtBounds own) {
    RtBounds bounds = rt_bounds_empty();
    for (int i = 0; i < 8; i++) {
        RtFloat4 corner = rt_float4_from(rt_draw_place(draw, rt_vec3_from(rt_bounds_corner(own, i))));
        if (!rt_float4_is_usable(corner)) {
            return rt_bounds_empty();
        }
        bounds = rt_bounds_add(bounds, corner);
    }
    return bounds;
}

RtBounds rt_draw_place_bounds(const RtDraw *draw, RtBounds own) {
    if (!rt_draw_is_affine(draw)) {
        return place_corners(draw, own);
    }
    RtFloat4 columns[4];
    memcpy(columns, &draw->model, sizeof columns);
    RtFloat4 middle = (own.min + own.max) / 2;
    RtFloat4 half = (own.max - own.min) / 2;
    RtFloat4 center = columns[3];
    RtFloat4 reach = {0};
    RtFloat4 magnitude = rt_float4_abs(center);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        center += columns[axis] * middle[axis];
        reach += rt_float4_abs(columns[axis] * half[axis]);
        magnitude += rt_float4_abs(columns[axis] * middle[axis]);
    }
    magnitude += reach;
    reach += magnitude * RT_FLOAT_BLUR;
    // An empty box, or a matrix that is not finite, has made NaN or infinity of it.
    return rt_float4_is_usable(magnitude) ? (RtBounds){center - reach, center + reach} : rt_bounds_empty();
}

RtBounds rt_draw_bounds(const RtDraw *draw) {
    return rt_draw_place_bounds(draw, rt_draw_own_bounds(draw));
}
