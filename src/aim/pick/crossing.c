// A thin ray through plates and meshes. The tree finds triangles in floats; all that is reported is worked out again
// in doubles.
#include "aim/pick/stencil.h"

// A ray from far away is moved up to this many times a mesh's size from it, so that floats can still tell it apart.
#define FARTHEST_START 16

static RtVec3 sizes_of(RtVec3 v) {
    return (RtVec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

// Completes a strike on a surface whose coordinates are no larger than `magnitude`. `normal` has length 1.
static void face_ray(RtRay ray, RtVec3 normal, RtVec3 magnitude, RtIntersection *strike) {
    double facing = rt_vec3_dot(normal, ray.dir);
    double steepness = fabs(facing) > 0.01 ? fabs(facing) : 0.01;
    strike->blur =
        RT_FLOAT_STEP * rt_vec3_dot(sizes_of(normal), rt_vec3_add(magnitude, sizes_of(ray.origin))) / steepness;
    strike->normal = rt_vec3_add_scaled((RtVec3){0, 0, 0}, normal, facing > 0 ? -1 : 1); // the sum has no -0
    strike->point = rt_ray_at(ray, strike->distance);
}

static void cross_plate(RtSearch *search, uint32_t index, const RtPlate *plate) {
    RtRay ray = search->ray;
    RtVec3 normal = rt_vec3_cross(plate->u, plate->v);
    RtVec3 offset = rt_vec3_sub(ray.origin, plate->center);
    double inverse = 1 / rt_vec3_dot(normal, ray.dir);
    RtVec3 swing = rt_vec3_cross(ray.dir, offset);
    double u = rt_vec3_dot(plate->v, swing) * inverse;
    double v = -rt_vec3_dot(plate->u, swing) * inverse;
    // A hair of margin leaves no seam between plates that touch.
    double limit = 1 + 4 * RT_FLOAT_BLUR;
    bool inside = plate->round ? u * u + v * v <= limit : fabs(u) <= limit && fabs(v) <= limit;
    RtIntersection strike = {.draw = index, .distance = -rt_vec3_dot(normal, offset) * inverse};
    if (!inside || !rt_vec3_normalize(&normal)) {
        return;
    }
    const RtDraw *draw = rt_pick_index_draw(search->index, index);
    strike.spot.uv = (RtVec2){rt_clamp((u + 1) / 2, 0, 1), rt_clamp((v + 1) / 2, 0, 1)};
    strike.spot.has_uv = draw->kind != RT_DRAW_LINE;
    if (rt_search_is_solid(search, draw, &strike.spot)) {
        face_ray(ray, normal, rt_vec3_add(sizes_of(plate->center), rt_vec3_add(sizes_of(plate->u), sizes_of(plate->v))),
                 &strike);
        rt_search_offer(search, &strike);
    }
}

bool rt_cross_triangle(const RtSearch *search, uint32_t index, const RtDrawnMesh *drawn, size_t triangle,
                       RtIntersection *strike) {
    RtRay ray = search->ray;
    RtVec3 corners[3];
    rt_drawn_corners(drawn, triangle, corners);
    RtVec3 corner = corners[0];
    RtVec3 first = rt_vec3_sub(corners[1], corner);
    RtVec3 second = rt_vec3_sub(corners[2], corner);
    RtVec3 normal = rt_vec3_cross(first, second);
    double inverse = 1 / rt_vec3_dot(normal, ray.dir);
    if (!rt_search_sees(search, drawn->mesh, normal, ray.dir) || !rt_vec3_normalize(&normal)) {
        return false;
    }
    // The ray may pass a hair outside the triangle, and nearly along it, so the place is kept within.
    RtVec3 offset = rt_vec3_sub(ray.origin, corner);
    RtVec3 swing = rt_vec3_cross(ray.dir, offset);
    double u = rt_clamp(rt_vec3_dot(second, swing) * inverse, 0, 1);
    double v = rt_clamp(-rt_vec3_dot(first, swing) * inverse, 0, 1 - u);
    RtVec3 place = rt_vec3_add_scaled(rt_vec3_add_scaled(corner, first, u), second, v);
    *strike = (RtIntersection){
        .draw = index,
        .distance = rt_vec3_dot(rt_vec3_sub(place, ray.origin), ray.dir),
        .spot = rt_drawn_spot(drawn, triangle, (double[]){1 - u - v, u, v}),
        .on_mesh = true,
        .instance = rt_drawn_instance(drawn, triangle),
    };
    face_ray(ray, normal, rt_vec3_add(sizes_of(corner), rt_vec3_add(sizes_of(first), sizes_of(second))), strike);
    return true;
}

static const RtTriangles *triangles_in_world(RtSearch *search, uint32_t index, const RtDrawnMesh *drawn) {
    RtMeshTree *tree = rt_map_get(&search->index->world_trees, index);
    if (!tree && (tree = rt_mesh_tree_in_world(drawn, search->error))) {
        rt_map_set(&search->index->world_trees, index, tree);
    }
    return tree ? &tree->triangles : NULL;
}

// How far on each axis of a tree a ball of `radius` reaches, drawn out by `height` up and down the world's z.
static RtFloat4 spread_in(const RtMat4 *to_tree, double radius, double height) {
    RtFloat4 spread = {0};
    for (int axis = 0; axis < 3; axis++) {
        RtVec3 row = {to_tree->m[axis], to_tree->m[axis + 4], to_tree->m[axis + 8]};
        double reach = (radius * rt_vec3_length(row) + height * fabs(row.z)) * (1 + RT_FLOAT_BLUR);
        spread[axis] = (float)fmin(reach, 4 * RT_LARGEST_COORDINATE);
    }
    return spread;
}

// Where to begin along a ray in a tree's coordinates. Starting a little before `near` lets a ray that begins on a
// surface find it whichever way floats round.
static double start_in(RtBounds bounds, RtFloat4 spread, RtVec3 origin, RtVec3 dir, double near) {
    double extent = rt_vec3_sum_of_sizes(rt_vec3_from(bounds.max - bounds.min));
    double closest = rt_vec3_dot(rt_vec3_sub(rt_bounds_center(bounds), origin), dir) / rt_vec3_dot(dir, dir);
    double approach = closest - FARTHEST_START * (extent + rt_vec3_sum_of_sizes(rt_vec3_from(spread)));
    double early = near - extent * 1e-4;
    return approach > early ? approach : early;
}

static bool skin_along_ray(const RtSearch *search, const RtDraw *draw, const RtMat4 *to_tree, double radius,
                           RtDrawnMesh *drawn) {
    RtReach reach = {rt_mat4_point(to_tree, search->ray.origin), rt_mat4_direction(to_tree, search->ray.dir),
                     rt_vec3_from(spread_in(to_tree, radius, 0)), search->near, search->far};
    return rt_unshaded_mesh(draw, &reach, drawn, search->error);
}

bool rt_mesh_walk_begin(RtSearch *search, uint32_t index, double radius, RtMeshWalk *walk) {
    const RtDraw *draw = rt_pick_index_draw(search->index, index);
    RtMat4 to_tree;
    bool is_near_only =
        rt_mesh_is_figure(rt_draw_mesh(draw)) && !search->planar && rt_draw_invert_model(draw, &to_tree);
    if (!(is_near_only ? skin_along_ray(search, draw, &to_tree, radius, &walk->drawn)
                       : rt_pick_index_mesh(search->index, index, &walk->drawn, search->error))) {
        search->failed = true;
        return false;
    }
    draw = walk->drawn.placing;
    if (is_near_only || rt_draw_invert_model(draw, &to_tree)) {
        walk->triangles = rt_drawn_triangles(&walk->drawn, search->error);
    } else {
        to_tree = rt_mat4_identity;
        walk->triangles = triangles_in_world(search, index, &walk->drawn);
    }
    if (!walk->triangles) {
        search->failed = true;
        return false;
    }
    RtRay ray = search->ray;
    double height = 0;
    if (search->planar) {
        RtBounds placed =
            walk->drawn.moved ? rt_draw_place_bounds(draw, walk->drawn.moved->bounds) : rt_draw_bounds(draw);
        ray.origin.z = rt_bounds_center(placed).z;
        height = placed.max[2] - placed.min[2];
    }
    RtFloat4 spread = radius > 0 || search->planar ? spread_in(&to_tree, radius, height) : (RtFloat4){0};
    RtVec3 dir = rt_mat4_direction(&to_tree, ray.dir);
    walk->rate = rt_vec3_sum_of_sizes(dir);
    dir = rt_vec3_scale(dir, 1 / walk->rate);
    RtVec3 origin = rt_mat4_point(&to_tree, ray.origin);
    double start = start_in(walk->triangles->bvh.bounds, spread, origin, dir, search->near * walk->rate);
    walk->start = start / walk->rate;
    walk->ray = (RtBvhRay){rt_float4_from(rt_vec3_add_scaled(origin, dir, start)), rt_float4_from(dir), spread};
    rt_mesh_walk_shorten(walk, search->far);
    return walk->ray.far >= 0 && rt_float4_is_usable(walk->ray.origin);
}

typedef struct MeshCrossing {
    RtSearch *search;
    uint32_t index;
    RtMeshWalk walk;
} MeshCrossing;

static bool is_kept(const MeshCrossing *mesh, size_t triangle, RtVec3 point) {
    RtSearch *search = mesh->search;
    RtVec3 corners[3];
    rt_drawn_corners(&mesh->walk.drawn, triangle, corners);
    RtVec3 first = rt_vec3_sub(corners[1], corners[0]);
    RtVec3 second = rt_vec3_sub(corners[2], corners[0]);
    bool is_front = rt_layer_shows_front(search->layer, rt_vec3_cross(first, second), search->ray.dir);
    RtStencil stencil = rt_stencil_of(search, search->layer, mesh->index, &mesh->walk.drawn, triangle, is_front);
    return rt_stencil_keeps_exactly(&stencil, rt_nearest_in_triangle(first, second, rt_vec3_sub(point, corners[0])));
}

static void visit_crossing(void *context, const RtCrossing *crossing) {
    MeshCrossing *mesh = context;
    RtSearch *search = mesh->search;
    const RtDrawnMesh *drawn = &mesh->walk.drawn;
    RtIntersection strike;
    if (rt_cross_triangle(search, mesh->index, drawn, crossing->triangle, &strike) &&
        (rt_mesh_has_stencil(search->index, drawn->mesh)
             ? is_kept(mesh, crossing->triangle, strike.point)
             : rt_search_is_solid(search, rt_pick_index_draw(search->index, mesh->index), &strike.spot))) {
        rt_search_offer(search, &strike);
        rt_mesh_walk_shorten(&mesh->walk, search->far);
    }
}

void rt_cross_draw(RtSearch *search, uint32_t index) {
    const RtDraw *draw = rt_pick_index_draw(search->index, index);
    if (draw->kind == RT_DRAW_MESH) {
        MeshCrossing mesh; // not zeroed: this is the hottest path, and the walk is about to be filled in
        mesh.search = search;
        mesh.index = index;
        if (rt_mesh_walk_begin(search, index, 0, &mesh.walk)) {
            rt_triangles_cross(mesh.walk.triangles, &mesh.walk.ray, visit_crossing, &mesh);
        }
        return;
    }
    RtPlate plates[RT_MOST_PLATES];
    int count = rt_draw_plates(draw, plates);
    for (int i = 0; i < count; i++) {
        cross_plate(search, index, &plates[i]);
    }
}
