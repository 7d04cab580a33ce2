// Branch and bound: a draw, or a box of a mesh's tree, is opened only if some of it is nearer than the best so far.
#include "aim/lock/outline.h"

#include "aim/pick/polygon.h"

typedef struct Outline {
    const RtSight *sight;
    RtBearing best;

    // The draw being measured.
    const RtLayer *layer;
    RtDrawnMesh drawn;
    const RtTriangles *triangles;
} Outline;

static void measure_polygon(Outline *outline, RtPolygon *polygon, RtMeshCulling culling) {
    RtVec2 points[RT_MOST_CORNERS];
    int count = rt_polygon_to_screen(polygon, outline->layer->camera, points);
    RtVec2 middle = {0, 0};
    double area = 0;
    for (int i = 0; i < count; i++) {
        middle = rt_vec2_add_scaled(middle, points[i], 1.0 / count);
        area += rt_vec2_cross(rt_vec2_sub(points[i], points[0]), rt_vec2_sub(points[(i + 1) % count], points[0]));
    }
    if (!(fabs(area) > 1e-9) || culling == (area > 0 ? RT_MESH_CULL_FRONT : RT_MESH_CULL_BACK)) {
        return;
    }
    RtBearing nearest = rt_sight_nearest(outline->sight, points, count);
    if (nearest.angle < outline->best.angle) {
        RtVec2 inward = rt_vec2_sub(middle, nearest.point);
        double share = nearest.angle > 0 ? fmin(0.5, RT_OUTLINE_INSET / rt_vec2_length(inward)) : 0;
        outline->best = (RtBearing){rt_vec2_add_scaled(nearest.point, inward, share), nearest.angle};
    }
}

// No part of the box that is on the screen is at a smaller angle than this.
static double least_angle(const Outline *outline, const RtDraw *placing, RtBounds own) {
    const RtView *view = &outline->layer->view;
    RtBox2 box = rt_screen_box(view, rt_draw_place_bounds(placing, own));
    return rt_sight_nearest_in_box(outline->sight, rt_box2_intersect(box, (RtBox2){.max = {view->width, view->height}}))
        .angle;
}

static void measure_leaf(Outline *outline, const RtTrianglePack *pack) {
    for (int lane = 0; lane < RT_BVH_WIDTH; lane++) {
        if (rt_pack_holds(pack, lane)) {
            RtPolygon polygon;
            rt_polygon_from_triangle(&polygon, &outline->layer->view, &outline->drawn, pack->numbers[lane]);
            measure_polygon(outline, &polygon, outline->drawn.mesh->culling);
        }
    }
}

static void measure_child(Outline *outline, uint32_t child) {
    if (child & RT_BVH_LEAF) {
        measure_leaf(outline, &outline->triangles->packs[child & ~RT_BVH_LEAF]);
        return;
    }
    const RtBvhNode *node = &outline->triangles->bvh.nodes[child];
    double angles[RT_BVH_WIDTH];
    for (int i = 0; i < RT_BVH_WIDTH; i++) {
        angles[i] = node->children[i] == RT_BVH_NONE
                        ? INFINITY
                        : least_angle(outline, outline->drawn.placing, rt_bvh_child_bounds(node, i));
    }
    for (;;) {
        int nearest = 0;
        for (int i = 1; i < RT_BVH_WIDTH; i++) {
            nearest = angles[i] < angles[nearest] ? i : nearest;
        }
        if (!(angles[nearest] < outline->best.angle)) {
            return;
        }
        angles[nearest] = INFINITY;
        measure_child(outline, node->children[nearest]);
    }
}

static bool measure_draw(Outline *outline, RtPickIndex *pick_index, uint32_t index, RtError *error) {
    RtDrawnBox box;
    if (!rt_pick_index_box(pick_index, index, &box, error)) {
        return false;
    }
    if (!(least_angle(outline, box.placing, box.own) < outline->best.angle)) {
        return true;
    }
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    if (draw->kind != RT_DRAW_MESH) {
        RtPlate plates[RT_MOST_PLATES];
        for (int i = rt_draw_plates(draw, plates); i-- > 0;) {
            RtPolygon polygon;
            rt_polygon_from_plate(&polygon, &outline->layer->view, &plates[i]);
            measure_polygon(outline, &polygon, RT_MESH_CULL_NONE);
        }
        return true;
    }
    if (!rt_pick_index_mesh(pick_index, index, &outline->drawn, error)) {
        return false;
    }
    outline->triangles = rt_drawn_triangles(&outline->drawn, error);
    if (outline->triangles) {
        measure_child(outline, outline->triangles->bvh.root);
    }
    return outline->triangles != NULL;
}

bool rt_outline_nearest(const RtObject *object, const RtSight *sight, RtBearing *nearest, RtError *error) {
    Outline outline = {sight, {.angle = INFINITY}};
    for (const RtObjectDraw *entry = NULL; outline.best.angle > 0 && (entry = rt_object_next(object, entry));) {
        outline.layer = &object->index->layers.items[entry->layer];
        if (!measure_draw(&outline, object->index, entry->draw, error)) {
            return false;
        }
    }
    *nearest = outline.best;
    return true;
}
