// Finger tolerance. Each tagged draw near the finger is projected to find its nearest point exactly, however thin it
// is. Usually that point is in sight. Where it is hidden or a hole, rings of rays look for the nearest that is not.
#include "aim/box.h"
#include "aim/pick/polygon.h"
#include "aim/pick/stencil.h"

enum {
    MOST_RINGS = 64,
    REFINEMENTS = 6, // halvings of the gap between two rings
};

#define CLOSEST_RINGS 0.75 // points

// A draw's nearest point to the finger.
typedef struct Candidate {
    RtVec2 point;
    double offset;
    RtBox2 box; // on the screen, round all of the draw that is within the radius
} Candidate;

typedef struct Nearby {
    RtSearch *search;
    RtVec2 finger;
    double radius;
    RT_ARRAY(Candidate) candidates;

    // The draw being measured.
    RtMeshWalk walk;
    Candidate nearest;
} Nearby;

static void measure_polygon(Nearby *nearby, RtPolygon *polygon, RtMeshCulling culling) {
    RtVec2 points[RT_MOST_CORNERS]; // from the finger, once the first loop is over
    rt_polygon_to_screen(polygon, nearby->search->layer->camera, points);
    RtVec2 middle = {0, 0};
    for (int i = 0; i < polygon->count; i++) {
        RtVec2 screen = points[i];
        nearby->nearest.box = rt_box2_join(nearby->nearest.box, rt_box2_around(screen, RT_OUTLINE_INSET));
        points[i] = rt_vec2_sub(screen, nearby->finger);
        middle = rt_vec2_add_scaled(middle, points[i], 1.0 / polygon->count);
    }
    RtVec2 nearest = {INFINITY, INFINITY};
    double area = 0;
    int left_turns = 0;
    for (int i = 0; i < polygon->count; i++) {
        RtVec2 edge = rt_vec2_sub(points[(i + 1) % polygon->count], points[i]);
        double along = rt_clamp(-rt_vec2_dot(points[i], edge) / rt_vec2_dot(edge, edge), 0, 1);
        RtVec2 point = rt_vec2_add_scaled(points[i], edge, along);
        nearest = rt_vec2_dot(point, point) < rt_vec2_dot(nearest, nearest) ? point : nearest;
        area += rt_vec2_cross(points[i], edge);
        left_turns += rt_vec2_cross(points[i], edge) > 0;
    }
    if (!(fabs(area) > 1e-9) || culling == (area > 0 ? RT_MESH_CULL_FRONT : RT_MESH_CULL_BACK)) {
        return;
    }
    bool holds_finger = left_turns == (area > 0 ? polygon->count : 0);
    double offset = holds_finger ? 0 : rt_vec2_length(nearest);
    if (offset < nearby->nearest.offset) {
        RtVec2 inward = rt_vec2_sub(middle, nearest);
        nearest = rt_vec2_add_scaled(nearest, inward, fmin(0.5, RT_OUTLINE_INSET / rt_vec2_length(inward)));
        nearby->nearest.point = holds_finger ? nearby->finger : rt_vec2_add(nearby->finger, nearest);
        nearby->nearest.offset = offset;
    }
}

static void measure_plate(Nearby *nearby, const RtPlate *plate) {
    RtPolygon polygon;
    rt_polygon_from_plate(&polygon, &nearby->search->layer->view, plate);
    measure_polygon(nearby, &polygon, RT_MESH_CULL_NONE);
}

static void measure_leaf(void *context, uint32_t leaf) {
    Nearby *nearby = context;
    const RtMeshSnapshot *mesh = nearby->walk.drawn.mesh;
    const RtTrianglePack *pack = &nearby->walk.triangles->packs[leaf];
    for (int lane = 0; lane < RT_BVH_WIDTH; lane++) {
        if (rt_pack_holds(pack, lane)) {
            RtPolygon polygon;
            rt_polygon_from_triangle(&polygon, &nearby->search->layer->view, &nearby->walk.drawn, pack->numbers[lane]);
            measure_polygon(nearby, &polygon, mesh->culling);
        }
    }
}

// The most that the finger's radius spans, in world units, anywhere within `bounds`.
static double reach_within(const Nearby *nearby, RtBounds bounds) {
    const RtView *view = &nearby->search->layer->view;
    double w = view->orthographic ? 1 : 0;
    for (int i = 0; i < 8 && !view->orthographic; i++) {
        w = fmax(w, rt_view_to_clip(view, rt_vec3_from(rt_bounds_corner(bounds, i))).w);
    }
    RtVec3 across = rt_mat4_direction(&view->unproject, (RtVec3){2 / view->width, 0, 0});
    RtVec3 up = rt_mat4_direction(&view->unproject, (RtVec3){0, 2 / view->height, 0});
    double widest = fmax(rt_vec3_dot(across, across), rt_vec3_dot(up, up)) + fabs(rt_vec3_dot(across, up));
    return fmin(nearby->radius * w * sqrt(widest), RT_LARGEST_COORDINATE);
}

static void measure_draw(Nearby *nearby, uint32_t index) {
    RtSearch *search = nearby->search;
    const RtDraw *draw = rt_pick_index_draw(search->index, index);
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    const char *part;
    if (draw->tag == RT_TAG_NONE || search->failed ||
        (!(mesh && rt_mesh_has_parts(mesh)) && !rt_search_accepts(search, draw, NULL, &part))) {
        return;
    }
    nearby->nearest = (Candidate){.offset = INFINITY, .box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    if (!mesh) {
        RtPlate plates[RT_MOST_PLATES];
        for (int i = rt_draw_plates(draw, plates); i-- > 0;) {
            measure_plate(nearby, &plates[i]);
        }
    } else if (rt_mesh_needs_probe(search->index, mesh)) {
        if (rt_probe_nearest(search, index, &nearby->nearest.point)) {
            nearby->nearest.offset = rt_vec2_distance(nearby->nearest.point, nearby->finger);
            nearby->nearest.box = rt_box2_around(nearby->finger, INFINITY);
        }
    } else if (rt_mesh_walk_begin(search, index, reach_within(nearby, rt_draw_bounds(draw)), &nearby->walk)) {
        rt_bvh_walk(&nearby->walk.triangles->bvh, &nearby->walk.ray, measure_leaf, nearby);
    }
    // Rounding must not lose a thing that is exactly the radius away.
    if (nearby->nearest.offset <= nearby->radius + RT_OUTLINE_INSET / 4) {
        *rt_array_push(&nearby->candidates) = nearby->nearest;
    }
}

static void visit_draw(void *context, uint32_t leaf) {
    Nearby *nearby = context;
    const RtLayer *layer = nearby->search->layer;
    uint32_t index = layer->leaf_draws.items[leaf];
    if (!rt_mesh_is_shader_moved(rt_draw_mesh(rt_pick_index_draw(nearby->search->index, index)))) {
        measure_draw(nearby, index);
    }
}

static void measure_layer(Nearby *nearby, RtLayer *layer) {
    RtSearch *search = nearby->search;
    rt_search_aim(search, layer, nearby->finger);
    const RtBvh *tree = rt_layer_tree(search->index, layer);
    RtBvhRay ray = {rt_float4_from(search->ray.origin), rt_float4_from(search->ray.dir), .far = INFINITY};
    if (!rt_bounds_is_empty(tree->bounds) && rt_float4_is_usable(ray.origin)) {
        ray.spread += (float)reach_within(nearby, tree->bounds);
        rt_bvh_walk(tree, &ray, visit_draw, nearby);
    }
    rt_array_each (index, &layer->shader_moved) {
        measure_draw(nearby, *index);
    }
}

static bool shows_object(const Nearby *nearby, RtVec2 point) {
    rt_array_each (candidate, &nearby->candidates) {
        if (rt_box2_overlap(candidate->box, (RtBox2){point, point})) {
            rt_search_point(nearby->search, point);
            return rt_search_found_object(nearby->search);
        }
    }
    return false;
}

// Something shows at `outer` along `direction`, and did not at `inner`. Returns about where it starts to.
static double refine(const Nearby *nearby, RtVec2 direction, double inner, double outer) {
    for (int i = 0; i < REFINEMENTS; i++) {
        double middle = (inner + outer) / 2;
        bool shows = shows_object(nearby, rt_vec2_add_scaled(nearby->finger, direction, middle));
        *(shows ? &outer : &inner) = middle;
    }
    return outer;
}

// Improves on `best` if anything shows from `inner` out to `outer`.
static void search_rings(const Nearby *nearby, double inner, double outer, Candidate *best) {
    int rings = (int)rt_clamp(ceil((outer - inner) / CLOSEST_RINGS), 1, MOST_RINGS);
    double gap = (outer - inner) / rings;
    for (int ring = 1; ring <= rings && best->offset > inner + (ring - 1) * gap && !nearby->search->failed; ring++) {
        double radius = inner + ring * gap;
        int rays = 4 * (int)rt_clamp(ceil(RT_PI / 2 * radius / fmax(gap, CLOSEST_RINGS)), 2, 2 * MOST_RINGS);
        RtVec2 turn = {cos(2 * RT_PI / rays), sin(2 * RT_PI / rays)};
        RtVec2 direction = {1, 0};
        for (int i = 0; i < rays; i++, direction = rt_vec2_turn(direction, turn)) {
            if (shows_object(nearby, rt_vec2_add_scaled(nearby->finger, direction, radius))) {
                double offset = refine(nearby, direction, radius - gap, radius);
                if (offset < best->offset) {
                    *best = (Candidate){rt_vec2_add_scaled(nearby->finger, direction, offset), offset};
                }
            }
        }
    }
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    double difference = a->offset != b->offset     ? a->offset - b->offset
                        : a->point.x != b->point.x ? a->point.x - b->point.x
                                                   : a->point.y - b->point.y;
    return (difference > 0) - (difference < 0);
}

void rt_search_nearby(RtSearch *search, RtVec2 *point) {
    Nearby nearby = {search, search->patches->center, search->patches->radius};
    double farthest = 0; // of the target's corners
    rt_array_each (layer, &search->index->layers) {
        if (rt_layer_draws_on(layer, search->query->target)) {
            measure_layer(&nearby, layer);
            farthest = rt_camera_farthest(layer->camera, nearby.finger);
        }
    }
    if (nearby.candidates.count == 0) {
        return;
    }
    Candidate *candidates = nearby.candidates.items;
    qsort(candidates, nearby.candidates.count, sizeof *candidates, compare_candidates);
    Candidate best = {*point, INFINITY};
    rt_array_each (candidate, &nearby.candidates) {
        if (shows_object(&nearby, candidate->point)) {
            best = *candidate;
            break;
        }
    }
    double outer = fmin(best.offset, fmin(nearby.radius, farthest));
    if (candidates[0].offset < outer) {
        search_rings(&nearby, candidates[0].offset, outer, &best);
    }
    *point = best.point;
    rt_array_free(&nearby.candidates);
}
