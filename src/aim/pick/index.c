#include "aim/pick/index.h"

// Shaping a tree by area costs about as much as this many walks through a poor one, so it waits for them.
#define WALKS_BEFORE_SHAPING 64
// A tree from an earlier frame is shaped again once it is this much slower than it was.
#define WORST_SLOWDOWN 1.3F

static bool same_clip(RtBox a, RtBox b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static bool covers(RtBox outer, RtBox inner) {
    return outer.x <= inner.x && outer.y <= inner.y && outer.x + outer.width >= inner.x + inner.width &&
           outer.y + outer.height >= inner.y + inner.height;
}

static void add_layer(RtPickIndex *pick_index, const RtCamera *camera) {
    RtLayer *layer = rt_array_push(&pick_index->layers);
    if (pick_index->layers.count > pick_index->layers_made) {
        *layer = (RtLayer){0};
        pick_index->layers_made++;
    }
    layer->camera = camera;
    layer->is_usable = camera->clip.width > 0 && camera->clip.height > 0 && rt_camera_view(camera, &layer->view);
    layer->is_mirrored = layer->is_usable && rt_mat4_volume(&layer->view.unproject) > 0;
    layer->draws.count = layer->shader_moved.count = 0;
    layer->first_draw = 0;
    layer->is_fitted = false;
    rt_bvh_free(&layer->moved_tree);
    for (size_t i = pick_index->clears.count; i-- > 0 && layer->first_draw == 0;) {
        const RtDraw *clear = rt_pick_index_draw(pick_index, pick_index->clears.items[i]);
        const RtCamera *cleared = &pick_index->scene->finished.cameras.items[clear->camera];
        if (clear->kind == RT_DRAW_CLEAR && cleared->target == camera->target && covers(cleared->clip, camera->clip)) {
            layer->first_draw = pick_index->clears.items[i] + 1;
        }
    }
}

// `known` maps hashes of cameras to one more than their layers' indices.
static RtLayer *layer_for(RtPickIndex *pick_index, RtMap *known, const RtCamera *camera) {
    uint64_t hash = rt_hash(&camera->view, sizeof camera->view, rt_hash(&camera->clip, sizeof camera->clip, 0));
    hash = rt_hash(&camera->projection, sizeof camera->projection, hash);
    uintptr_t place = (uintptr_t)rt_map_get(known, hash);
    const RtCamera *other = place > 0 ? pick_index->layers.items[place - 1].camera : NULL;
    if (!other || !rt_cameras_match(camera, other) || !same_clip(camera->clip, other->clip) ||
        camera->has_depth != other->has_depth) {
        add_layer(pick_index, camera);
        place = pick_index->layers.count;
        rt_map_set(known, hash, (void *)place);
    }
    return &pick_index->layers.items[place - 1];
}

static void sort_into_layers(RtPickIndex *pick_index, const RtRecord *record) {
    RtMap known = {0};
    RtLayer *layer = NULL;
    uint32_t camera = 0;
    for (uint32_t i = 0; i < record->draws.count; i++) {
        const RtDraw *draw = &record->draws.items[i];
        if (rt_draw_is_clear(draw)) {
            continue;
        }
        if (!layer || draw->camera != camera) {
            camera = draw->camera;
            layer = layer_for(pick_index, &known, &record->cameras.items[camera]);
        }
        if (i >= layer->first_draw) {
            *rt_array_push(&layer->draws) = i;
            if (rt_mesh_is_shader_moved(rt_draw_mesh(draw))) {
                *rt_array_push(&layer->shader_moved) = i;
            }
        }
    }
    rt_map_free(&known, NULL);
}

static void release_tree(void *tree) {
    rt_release(tree);
}

void rt_pick_index_update(RtPickIndex *pick_index) {
    const RtRecord *record = &pick_index->scene->finished;
    if (pick_index->serial == record->serial) {
        return;
    }
    pick_index->serial = record->serial;
    pick_index->layers.count = pick_index->clears.count = 0;
    rt_map_free(&pick_index->world_trees, release_tree);
    rt_map_free(&pick_index->stencil_tiles, free);
    rt_moved_meshes_advance(&pick_index->moved);
    for (uint32_t i = 0; i < record->draws.count; i++) {
        if (rt_draw_is_clear(&record->draws.items[i])) {
            *rt_array_push(&pick_index->clears) = i;
        }
    }
    sort_into_layers(pick_index, record);
}

void rt_pick_index_free(RtPickIndex *pick_index) {
    pick_index->layers.count = pick_index->layers_made;
    rt_array_each (layer, &pick_index->layers) {
        rt_array_free(&layer->draws);
        rt_array_free(&layer->shader_moved);
        rt_array_free(&layer->leaf_draws);
        rt_bvh_free(&layer->tree);
        rt_bvh_free(&layer->moved_tree);
    }
    rt_array_free(&pick_index->layers);
    rt_array_free(&pick_index->clears);
    rt_map_free(&pick_index->world_trees, release_tree);
    rt_map_free(&pick_index->stencil_tiles, free);
    rt_moved_meshes_advance(&pick_index->moved);
    rt_moved_meshes_advance(&pick_index->moved);
}

typedef struct Fitting {
    const RtPickIndex *index;
    RtLayer *layer;
} Fitting;

static RtBounds leaf_bounds(void *context, uint32_t leaf) {
    const Fitting *fitting = context;
    RtLayer *layer = fitting->layer;
    layer->leaf_draws.items[leaf] = layer->draws.items[layer->tree.items[leaf]];
    return rt_draw_bounds(rt_pick_index_draw(fitting->index, layer->leaf_draws.items[leaf]));
}

static void shape_by_area(const RtPickIndex *pick_index, RtLayer *layer) {
    RtBounds *boxes = rt_realloc(NULL, layer->draws.count, sizeof *boxes);
    for (size_t i = 0; i < layer->draws.count; i++) {
        boxes[i] = rt_draw_bounds(rt_pick_index_draw(pick_index, layer->draws.items[i]));
    }
    rt_bvh_free(&layer->tree);
    rt_bvh_build(&layer->tree, boxes, layer->draws.count, 1);
    free(boxes);
    layer->cost = layer->shaped_cost = rt_bvh_fit(&layer->tree, leaf_bounds, &(Fitting){pick_index, layer});
}

static void fit_to_frame(const RtPickIndex *pick_index, RtLayer *layer) {
    if (layer->leaf_draws.count != layer->draws.count) {
        rt_bvh_free(&layer->tree);
        rt_bvh_build_in_order(&layer->tree, layer->draws.count);
        rt_array_reserve(&layer->leaf_draws, layer->draws.count);
        layer->leaf_draws.count = layer->draws.count;
        layer->shaped_cost = 0;
        layer->slow_walks = 0;
    }
    layer->cost = rt_bvh_fit(&layer->tree, leaf_bounds, &(Fitting){pick_index, layer});
    layer->is_fitted = true;
}

const RtBvh *rt_layer_tree(RtPickIndex *pick_index, RtLayer *layer) {
    if (!layer->is_fitted) {
        fit_to_frame(pick_index, layer);
    } else if (layer->cost > layer->shaped_cost * WORST_SLOWDOWN && ++layer->slow_walks > WALKS_BEFORE_SHAPING &&
               pick_index->searches <= 1) {
        shape_by_area(pick_index, layer);
        layer->slow_walks = 0;
    }
    return &layer->tree;
}

bool rt_pick_index_mesh_within(RtPickIndex *pick_index, uint32_t index, RtBounds box, RtDrawnMesh *drawn,
                               RtError *error) {
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    RtMat4 inverse;
    if (!rt_mesh_is_figure(rt_draw_mesh(draw)) || !rt_float4_is_usable(rt_bounds_magnitude(box)) ||
        !rt_draw_invert_model(draw, &inverse)) {
        return rt_pick_index_mesh(pick_index, index, drawn, error);
    }
    RtBounds own = rt_bounds_empty();
    for (int i = 0; i < 8; i++) {
        own = rt_bounds_add(own, rt_float4_from(rt_mat4_point(&inverse, rt_vec3_from(rt_bounds_corner(box, i)))));
    }
    RtReach reach = {rt_bounds_center(own), .spread = rt_vec3_from((own.max - own.min) / 2)};
    return rt_unshaded_mesh(draw, &reach, drawn, error);
}

bool rt_pick_index_box(RtPickIndex *pick_index, uint32_t index, RtDrawnBox *box, RtError *error) {
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    if (rt_mesh_is_figure(rt_draw_mesh(draw))) {
        box->placing = draw;
        return rt_figure_bounds(rt_draw_mesh(draw), NULL, &box->own, error);
    }
    if (!rt_mesh_is_shader_moved(rt_draw_mesh(draw))) {
        *box = (RtDrawnBox){draw, rt_draw_own_bounds(draw)};
        return true;
    }
    RtDrawnMesh drawn;
    bool found = rt_pick_index_mesh(pick_index, index, &drawn, error);
    *box = found ? (RtDrawnBox){drawn.placing, drawn.moved->bounds} : (RtDrawnBox){draw, rt_bounds_empty()};
    return found;
}

static RtBounds listed_bounds(void *boxes, uint32_t leaf) {
    return ((const RtBounds *)boxes)[leaf];
}

const RtBvh *rt_layer_moved_tree(RtPickIndex *pick_index, RtLayer *layer, RtError *error) {
    if (layer->moved_tree.leaf_count > 0) {
        return &layer->moved_tree;
    }
    size_t count = layer->shader_moved.count;
    RtBounds *boxes = rt_realloc(NULL, count, sizeof *boxes);
    bool found = true;
    for (size_t i = 0; found && i < count; i++) {
        RtDrawnBox box;
        found = rt_pick_index_box(pick_index, layer->shader_moved.items[i], &box, error);
        boxes[i] = rt_drawn_box_bounds(&box);
    }
    if (found) {
        rt_bvh_build_in_order(&layer->moved_tree, count);
        rt_bvh_fit(&layer->moved_tree, listed_bounds, boxes);
    }
    free(boxes);
    return found ? &layer->moved_tree : NULL;
}

static bool same_matrix(const RtMat4 *a, const RtMat4 *b) {
    for (int i = 0; i < 16; i++) {
        if (a->m[i] != b->m[i]) {
            return false;
        }
    }
    return true;
}

static bool is_flat(const RtView *view) {
    return view->orthographic && same_matrix(&view->camera, &rt_mat4_identity);
}

static bool has_camera_of(const RtView *view, const RtLayer *layer) {
    return same_matrix(&view->camera, &layer->view.camera) && same_matrix(&view->projection, &layer->view.projection);
}

// A pane's camera has usually moved since the last frame, so the pane is known by its clip. Of the cameras under the
// clip that is most like it, the view's own is chosen, or else the latest.
static RtLayerChoice choose_pane(const RtPickIndex *pick_index, const RtImage *target, const RtView *view) {
    RtLayerChoice choice = {target, NULL, true, {{0, 0}, {0, 0}}};
    double best = 0;
    bool is_own = false;
    rt_array_each (layer, &pick_index->layers) {
        if (!rt_layer_draws_on(layer, target) || layer->camera->flat != is_flat(view)) {
            continue;
        }
        RtBox2 pane = rt_camera_pane(layer->camera);
        double likeness =
            rt_box2_area(rt_box2_intersect(pane, view->pane)) / rt_box2_area(rt_box2_join(pane, view->pane));
        if (likeness > best || (likeness == best && best > 0 && !is_own)) {
            best = likeness;
            is_own = has_camera_of(view, layer);
            choice = (RtLayerChoice){target, is_flat(view) ? NULL : layer->camera, true, pane};
        }
    }
    return choice;
}

RtLayerChoice rt_pick_index_choose(RtPickIndex *pick_index, const RtImage *target, const RtView *view) {
    rt_pick_index_update(pick_index);
    if (view && view->is_pane) {
        return choose_pane(pick_index, target, view);
    }
    if (view && is_flat(view)) {
        return (RtLayerChoice){target, NULL};
    }
    for (size_t i = 0; view && i < pick_index->layers.count; i++) {
        const RtLayer *layer = &pick_index->layers.items[i];
        if (layer->is_usable && layer->camera->target == target && has_camera_of(view, layer)) {
            return (RtLayerChoice){target, layer->camera};
        }
    }
    return (RtLayerChoice){target, target ? rt_image_main_camera(&pick_index->scene->finished, target)
                                          : rt_finished_main_camera(&pick_index->cameras, pick_index->scene)};
}
