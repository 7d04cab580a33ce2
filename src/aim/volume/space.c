#include "aim/volume/space.h"

#include "aim/pick/convex.h"

// The most by which a matrix lengthens any vector, or more. It is exact if the columns are at right angles.
static double stretch_of(const RtMat4 *matrix, int columns, bool *is_square) {
    RtVec3 axes[3] = {0};
    for (int i = 0; i < columns; i++) {
        axes[i] = rt_mat4_direction(matrix, (RtVec3){i == 0, i == 1, i == 2});
    }
    double longest = 0;
    double sum = 0;
    *is_square = true;
    for (int i = 0; i < 3; i++) {
        RtVec3 next = axes[(i + 1) % 3];
        double square = rt_vec3_dot(axes[i], axes[i]);
        double shared = rt_vec3_dot(axes[i], next);
        *is_square = *is_square && shared * shared <= 1e-10 * square * rt_vec3_dot(next, next);
        longest = fmax(longest, square);
        sum += square;
    }
    return sqrt(*is_square ? longest : sum) * (1 + 1e-4);
}

void rt_space_open(RtSpace *space, RtPickIndex *pick_index) {
    const RtView *view = space->query.view;
    space->layers = rt_pick_index_choose(pick_index, space->query.target, view);
    if (space->planar && !(view && view->orthographic)) {
        space->layers.camera = NULL;
    }
    space->planar = space->planar || !space->layers.camera;
    const RtMat4 *world = view ? &view->drawn_world : &rt_mat4_identity;
    bool is_square;
    rt_mat4_invert_affine(world, &space->from_draws);
    space->stretch = stretch_of(world, space->planar ? 2 : 3, &is_square);
    space->search = (RtSearch){pick_index, &space->query, &space->error, .planar = space->planar};
}

void rt_space_open_layers(RtSpace *space, RtPickIndex *pick_index, RtLayerChoice layers) {
    space->layers = layers;
    space->from_draws = rt_mat4_identity;
    space->stretch = 1;
    space->search = (RtSearch){pick_index, &space->query, &space->error};
}

static RtVec3 flatten(const RtSpace *space, RtVec3 v) {
    return (RtVec3){v.x, v.y, space->planar ? 0 : v.z};
}

static RtVec3 to_draws(const RtSpace *space, RtVec3 position) {
    const RtView *view = space->query.view;
    return view ? rt_mat4_point(&view->drawn_world, position) : position;
}

RtVicinity rt_space_sphere_round(const RtSpace *space, RtBounds bounds) {
    RtVicinity sphere = rt_vicinity_of(rt_mat4_point(&space->from_draws, rt_bounds_center(bounds)), 0);
    for (int i = 0; i < 8; i++) {
        RtVec3 corner = rt_mat4_point(&space->from_draws, rt_vec3_from(rt_bounds_corner(bounds, i)));
        sphere.radius = fmax(sphere.radius, rt_vec3_distance(corner, sphere.from));
    }
    sphere.from.z = space->planar ? 0 : sphere.from.z;
    return sphere;
}

typedef struct Visit {
    RtSearch search; // first, as its `meet` is given only this
    RtSpace *space;
    const RtFacetVisitor *visitor;
    RtVicinity reach;
    RtFacet facet; // what the draw's facets have in common
    RtMeshWalk walk;
    bool is_square; // the mesh's model matrix keeps its axes at right angles
} Visit;

// Takes the facet's geometry from the space of the draws to the query's world, and passes it on if it has any area.
static void offer(const Visit *visit, RtFacet *facet) {
    const RtSpace *space = visit->space;
    if (space->query.view) {
        facet->origin = rt_mat4_point(&space->from_draws, facet->origin);
        facet->u = rt_mat4_direction(&space->from_draws, facet->u);
        facet->v = rt_mat4_direction(&space->from_draws, facet->v);
        facet->side *= rt_mat4_volume(&space->from_draws) < 0 ? -1 : 1;
    }
    facet->origin = flatten(space, facet->origin);
    facet->u = flatten(space, facet->u);
    facet->v = flatten(space, facet->v);
    if (!(rt_vec3_sum_of_sizes(rt_vec3_cross(facet->u, facet->v)) > 0)) {
        return;
    }
    if (facet->round) {
        RtVec2 turn = rt_ellipse_find_axes(&facet->u, &facet->v);
        facet->source_u = rt_vec2_turn(facet->source_u, turn);
        facet->source_v = rt_vec2_turn(facet->source_v, turn);
    }
    visit->visitor->visit(visit->visitor->context, facet);
}

static void visit_plate(const Visit *visit, const RtPlate *plate, int number) {
    RtFacet whole = visit->facet;
    whole.triangle = 2 * (uint32_t)number;
    whole.origin = plate->center;
    whole.u = plate->u;
    whole.v = plate->v;
    whole.round = plate->round;
    whole.source = (RtVec2){0.5, 0.5};
    whole.source_u = (RtVec2){0.5, 0};
    whole.source_v = (RtVec2){0, 0.5};
    if (plate->round) {
        offer(visit, &whole);
        return;
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        RtFacet half = rt_facet_piece(&whole, (RtVec2){sign, sign}, (RtVec2){-sign, sign}, (RtVec2){sign, -sign});
        half.triangle += sign > 0;
        offer(visit, &half);
    }
}

static void visit_leaf(void *context, uint32_t leaf) {
    const Visit *visit = context;
    const RtSearch *search = &visit->search;
    const RtDrawnMesh *drawn = &visit->walk.drawn;
    const RtTrianglePack *pack = &visit->walk.triangles->packs[leaf];
    for (int lane = 0; lane < RT_BVH_WIDTH; lane++) {
        if (!rt_pack_holds(pack, lane)) {
            continue;
        }
        RtFacet facet = visit->facet;
        facet.triangle = pack->numbers[lane];
        facet.origin = rt_drawn_corner(drawn, facet.triangle, 0);
        facet.u = rt_vec3_sub(rt_drawn_corner(drawn, facet.triangle, 1), facet.origin);
        facet.v = rt_vec3_sub(rt_drawn_corner(drawn, facet.triangle, 2), facet.origin);
        if (!search->planar ||
            rt_search_sees(search, drawn->mesh, rt_vec3_cross(facet.u, facet.v), search->layer->view.forward)) {
            offer(visit, &facet);
        }
    }
}

// None of a box of the mesh's tree is nearer than this to the centre of the reach, in the query's world. The walk's
// spread is what the reach's radius comes to on each of the tree's axes.
static double least_distance(const Visit *visit, RtBounds box) {
    const RtBvhRay *ray = &visit->walk.ray;
    RtFloat4 center = ray->origin - ray->dir * (float)(visit->walk.start * visit->walk.rate);
    RtFloat4 outside = rt_float4_max(box.min - center, center - box.max) - 2 * rt_bvh_blur(ray, box);
    RtVec3 share = rt_vec3_from(rt_float4_max(outside, (RtFloat4){0}) / ray->spread);
    return visit->reach.radius * (visit->is_square ? rt_vec3_length(share) : fmax(share.x, fmax(share.y, share.z)));
}

static void visit_nearest_first(Visit *visit, uint32_t child) {
    if (child & RT_BVH_LEAF) {
        visit_leaf(visit, child & ~RT_BVH_LEAF);
        return;
    }
    const RtBvhNode *node = &visit->walk.triangles->bvh.nodes[child];
    double distances[RT_BVH_WIDTH];
    for (int i = 0; i < RT_BVH_WIDTH; i++) {
        RtBounds box = rt_bvh_child_bounds(node, i);
        distances[i] = rt_bounds_is_empty(box) ? INFINITY : least_distance(visit, box);
    }
    for (;;) {
        int next = 0;
        for (int i = 1; i < RT_BVH_WIDTH; i++) {
            next = distances[i] < distances[next] ? i : next;
        }
        if (!(distances[next] <= *visit->visitor->farthest)) {
            return;
        }
        distances[next] = INFINITY;
        visit_nearest_first(visit, node->children[next]);
    }
}

static void visit_mesh(Visit *visit, uint32_t index) {
    RtSearch *search = &visit->search;
    if (!rt_mesh_walk_begin(search, index, search->radius, &visit->walk)) {
        return;
    }
    const RtDrawnMesh *drawn = &visit->walk.drawn;
    RtVec3 normal = {0, 0, 1};
    bool shows_front = rt_search_sees(search, drawn->mesh, normal, (RtVec3){0, 0, -1});
    visit->facet.side = search->planar ? 0 : shows_front - rt_search_sees(search, drawn->mesh, normal, normal);
    visit->facet.drawn = *drawn;
    visit->facet.source_u = (RtVec2){1, 0};
    visit->facet.source_v = (RtVec2){0, 1};
    RtFloat4 spread = visit->walk.ray.spread;
    if (visit->visitor->farthest && !search->planar && spread[0] > 0 && spread[1] > 0 && spread[2] > 0) {
        RtMat4 model = rt_mat4_from_floats((const float *)&drawn->placing->model);
        stretch_of(&model, 3, &visit->is_square);
        visit_nearest_first(visit, visit->walk.triangles->bvh.root);
    } else {
        rt_bvh_walk(&visit->walk.triangles->bvh, &visit->walk.ray, visit_leaf, visit);
    }
}

static void visit_draw(Visit *visit, uint32_t index) {
    const RtPickIndex *pick_index = visit->search.index;
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    if (visit->visitor->begin_draw && !visit->visitor->begin_draw(visit->visitor->context, draw)) {
        return;
    }
    visit->facet = (RtFacet){.draw = index, .layer = (uint32_t)(visit->search.layer - pick_index->layers.items)};
    if (draw->kind == RT_DRAW_MESH) {
        visit_mesh(visit, index);
        return;
    }
    RtPlate plates[RT_MOST_PLATES];
    int count = rt_draw_plates(draw, plates);
    for (int i = 0; i < count; i++) {
        visit_plate(visit, &plates[i], i);
    }
}

static void meet_draw(RtSearch *search, uint32_t index) {
    Visit *visit = (Visit *)search;
    const RtQuery *ignoring = &visit->space->ignoring;
    int tag = rt_pick_index_draw(search->index, index)->tag;
    if (tag == RT_TAG_NONE || !ignoring->accepts || ignoring->accepts(ignoring->context, tag, NULL)) {
        visit_draw(visit, index);
    }
}

static void begin_visit(Visit *visit, RtSpace *space, RtVicinity reach, const RtFacetVisitor *visitor) {
    *visit = (Visit){space->search, space, visitor, reach};
    RtSearch *search = &visit->search;
    RtVec3 from = flatten(space, to_draws(space, reach.from));
    search->ray = (RtRay){from, rt_vec3_sub(flatten(space, to_draws(space, reach.to)), from)};
    search->far = rt_vec3_length(search->ray.dir);
    if (!rt_vec3_normalize(&search->ray.dir)) {
        search->ray.dir = (RtVec3){1, 0, 0};
    }
    search->radius = fmin(reach.radius * space->stretch, RT_LARGEST_COORDINATE);
    search->meet = meet_draw;
    visit->reach.radius = search->radius / space->stretch;
    search->index->searches++;
}

static void end_visit(const Visit *visit) {
    visit->search.index->searches--;
    visit->space->search.failed |= visit->search.failed;
}

void rt_space_visit(RtSpace *space, RtVicinity reach, const RtFacetVisitor *visitor) {
    Visit visit;
    begin_visit(&visit, space, reach, visitor);
    rt_array_each (layer, &space->search.index->layers) {
        if (rt_layer_is_chosen(layer, space->layers)) {
            visit.search.layer = layer;
            rt_search_layer(&visit.search);
        }
    }
    end_visit(&visit);
}

void rt_space_visit_object(RtSpace *space, const RtObject *object, RtVicinity reach, const RtFacetVisitor *visitor) {
    Visit visit;
    begin_visit(&visit, space, reach, visitor);
    for (const RtObjectDraw *entry = NULL; !visit.search.failed && (entry = rt_object_next(object, entry));) {
        RtDrawnBox box;
        visit.search.failed = !rt_pick_index_box(object->index, entry->draw, &box, &space->error);
        if (!rt_bounds_is_empty(rt_drawn_box_bounds(&box))) {
            visit.search.layer = &object->index->layers.items[entry->layer];
            visit_draw(&visit, entry->draw);
        }
    }
    end_visit(&visit);
}

static const RtDraw *draw_of(const RtSpace *space, const RtFacet *facet) {
    return rt_pick_index_draw(space->search.index, facet->draw);
}

RtSpot rt_space_spot(const RtSpace *space, const RtFacet *facet, RtVec2 place) {
    RtVec2 source = rt_facet_source(facet, place);
    if (facet->drawn.mesh) {
        return rt_drawn_spot(&facet->drawn, facet->triangle, (double[]){1 - source.x - source.y, source.x, source.y});
    }
    return (RtSpot){.uv = source, .has_uv = draw_of(space, facet)->kind != RT_DRAW_LINE};
}

RtStencil rt_space_stencil(RtSpace *space, const RtFacet *facet) {
    const RtLayer *layer = &space->search.index->layers.items[facet->layer];
    return rt_stencil_of(&space->search, layer, facet->draw, &facet->drawn, facet->triangle, true);
}

bool rt_space_may_have_holes(const RtSpace *space, const RtFacet *facet) {
    return rt_mesh_has_stencil(space->search.index, facet->drawn.mesh) ||
           rt_search_may_find_holes(&space->search, draw_of(space, facet));
}

bool rt_space_is_solid(RtSpace *space, const RtFacet *facet, RtVec2 place) {
    const RtDraw *draw = draw_of(space, facet);
    if (!facet->is_solid && rt_mesh_has_stencil(space->search.index, facet->drawn.mesh)) {
        RtStencil stencil = rt_space_stencil(space, facet);
        return rt_stencil_keeps(&stencil, place);
    }
    if (facet->is_solid || !draw->image) {
        return true;
    }
    RtSpot spot = rt_space_spot(space, facet, place);
    return rt_search_is_solid(&space->search, draw, &spot);
}

bool rt_space_accepts(const RtSpace *space, const RtFacet *facet, RtVec2 place) {
    if (!space->query.accepts) {
        return true;
    }
    RtSpot spot = rt_space_spot(space, facet, place);
    const char *part;
    return rt_search_accepts(&space->search, draw_of(space, facet), facet->drawn.mesh ? &spot : NULL, &part);
}

RtRankedHit rt_space_hit(const RtSpace *space, const RtFacet *facet, RtVec2 place, RtVec3 normal, double distance) {
    const RtPickIndex *pick_index = space->search.index;
    const RtMeshSnapshot *mesh = facet->drawn.mesh;
    RtSpot spot = rt_space_spot(space, facet, place);
    RtHit hit = {
        .point = rt_facet_at(facet, place),
        .normal = rt_vec3_add(normal, (RtVec3){0, 0, 0}), // the sum has no -0
        .distance = distance,
        .uv = spot.uv,
        .has_uv = spot.has_uv,
        .triangle = mesh ? (uint32_t)spot.triangle + 1 : 0,
        .instance = mesh ? rt_drawn_instance(&facet->drawn, facet->triangle) : 0,
    };
    RtProjected projected = {0};
    const RtView *view = &pick_index->layers.items[facet->layer].view;
    hit.has_screen = rt_view_project(view, to_draws(space, hit.point), &projected);
    hit.screen = projected.screen;
    RtRankedHit ranked = {.hit = hit, .tag = draw_of(space, facet)->tag, .draw = facet->draw};
    if (mesh && rt_mesh_has_parts(mesh)) {
        spot = rt_space_spot(space, facet, rt_facet_inset(facet, place)); // as the filter was asked
        ranked.part = rt_part_at(mesh, &spot, pick_index->renderer.fetch_image);
        ranked.bone = rt_bone_at(mesh, &spot);
    }
    return ranked;
}

bool rt_space_cast(RtSpace *space, const RtQuery *query, RtRay ray, double length, RtRankedHit *first) {
    RtAnswer answer;
    RtOutcome outcome = space->search.failed
                            ? RT_OUTCOME_NOTHING
                            : rt_cast(space->search.index, query, &(RtCast){ray, length, space->planar}, &answer);
    if (outcome == RT_OUTCOME_FAILED) {
        space->error = answer.error;
        space->search.failed = true;
    } else if (outcome == RT_OUTCOME_HIT) {
        *first = answer.first;
    }
    return outcome == RT_OUTCOME_HIT;
}
