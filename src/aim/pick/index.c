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

static void add_layer(RtPickIndex *stage, const RtCamera *camera) {
    RtLayer *layer = rt_array_push(&stage->layers);
    if (stage->layers.count > stage->layers_made) {
        *layer = (RtLayer){0};
        stage->layers_made++;
    }
    layer->camera = camera;
    layer->is_usable = camera->clip.width > 0 && camera->clip.height > 0 && rt_camera_view(camera, &layer->view);
    layer->is_mirrored = layer->is_usable && rt_mat4_volume(&layer->view.unproject) > 0;
    layer->draws.count = layer->shader_moved.count = 0;
    layer->first_draw = 0;
    layer->is_fitted = false;
    for (size_t i = stage->clears.count; i-- > 0 && layer->first_draw == 0;) {
        const RtDraw *clear = rt_pick_index_draw(stage, stage->clears.items[i]);
        const RtCamera *cleared = &stage->scene->finished.cameras.items[clear->camera];
        if (clear->kind == RT_DRAW_CLEAR && cleared->target == camera->target && covers(cleared->clip, camera->clip)) {
            layer->first_draw = stage->clears.items[i] + 1;
        }
    }
}

// `known` maps hashes of cameras to one more than their layers' indices.
static RtLayer *layer_for(RtPickIndex *stage, RtMap *known, const RtCamera *camera) {
    uint64_t hash = rt_hash(&camera->view, sizeof camera->view, rt_hash(&camera->clip, sizeof camera->clip, 0));
    hash = rt_hash(&camera->projection, sizeof camera->projection, hash);
    uintptr_t place = (uintptr_t)rt_map_get(known, hash);
    const RtCamera *other = place > 0 ? stage->layers.items[place - 1].camera : NULL;
    if (!other || !rt_cameras_match(camera, other) || !same_clip(camera->clip, other->clip) ||
        camera->has_depth != other->has_depth) {
        add_layer(stage, camera);
        place = stage->layers.count;
        rt_map_set(known, hash, (void *)place);
    }
    return &stage->layers.items[place - 1];
}

static void sort_into_layers(RtPickIndex *stage, const RtRecord *record) {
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
            layer = layer_for(stage, &known, &record->cameras.items[camera]);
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

void rt_pick_index_update(RtPickIndex *stage) {
    const RtRecord *record = &stage->scene->finished;
    if (stage->serial == record->serial) {
        return;
    }
    stage->serial = record->serial;
    stage->layers.count = stage->clears.count = 0;
    rt_map_free(&stage->world_trees, release_tree);
    for (uint32_t i = 0; i < record->draws.count; i++) {
        if (rt_draw_is_clear(&record->draws.items[i])) {
            *rt_array_push(&stage->clears) = i;
        }
    }
    sort_into_layers(stage, record);
}

void rt_pick_index_free(RtPickIndex *stage) {
    stage->layers.count = stage->layers_made;
    rt_array_each (layer, &stage->layers) {
        rt_array_free(&layer->draws);
        rt_array_free(&layer->shader_moved);
        rt_array_free(&layer->leaf_draws);
        rt_bvh_free(&layer->tree);
    }
    rt_array_free(&stage->layers);
    rt_array_free(&stage->clears);
    rt_map_free(&stage->world_trees, release_tree);
}

typedef struct Fitting {
    const RtPickIndex *stage;
    RtLayer *layer;
} Fitting;

static RtBounds leaf_bounds(void *context, uint32_t leaf) {
    const Fitting *fitting = context;
    RtLayer *layer = fitting->layer;
    layer->leaf_draws.items[leaf] = layer->draws.items[layer->tree.items[leaf]];
    return rt_draw_bounds(rt_pick_index_draw(fitting->stage, layer->leaf_draws.items[leaf]));
}

static void shape_by_area(const RtPickIndex *stage, RtLayer *layer) {
    RtBounds *boxes = rt_realloc(NULL, layer->draws.count, sizeof *boxes);
    for (size_t i = 0; i < layer->draws.count; i++) {
        boxes[i] = rt_draw_bounds(rt_pick_index_draw(stage, layer->draws.items[i]));
    }
    rt_bvh_free(&layer->tree);
    rt_bvh_build(&layer->tree, boxes, layer->draws.count, 1);
    free(boxes);
    layer->cost = layer->shaped_cost = rt_bvh_fit(&layer->tree, leaf_bounds, &(Fitting){stage, layer});
}

static void fit_to_frame(const RtPickIndex *stage, RtLayer *layer) {
    if (layer->leaf_draws.count != layer->draws.count) {
        rt_bvh_free(&layer->tree);
        rt_bvh_build_in_order(&layer->tree, layer->draws.count);
        rt_array_reserve(&layer->leaf_draws, layer->draws.count);
        layer->leaf_draws.count = layer->draws.count;
        layer->shaped_cost = 0;
        layer->poor_walks = 0;
    }
    layer->cost = rt_bvh_fit(&layer->tree, leaf_bounds, &(Fitting){stage, layer});
    layer->is_fitted = true;
}

const RtBvh *rt_layer_tree(RtPickIndex *stage, RtLayer *layer) {
    if (!layer->is_fitted) {
        fit_to_frame(stage, layer);
    } else if (layer->cost > layer->shaped_cost * WORST_SLOWDOWN && ++layer->poor_walks > WALKS_BEFORE_SHAPING &&
               stage->searches <= 1) {
        shape_by_area(stage, layer);
        layer->poor_walks = 0;
    }
    return &layer->tree;
}

static bool same_matrix(const RtMat4 *a, const RtMat4 *b) {
    for (int i = 0; i < 16; i++) {
        if (a->m[i] != b->m[i]) {
            return false;
        }
    }
    return true;
}

RtLayerChoice rt_pick_index_choose(RtPickIndex *stage, const RtImage *target, const RtView *view) {
    rt_pick_index_update(stage);
    if (view && view->orthographic && same_matrix(&view->camera, &rt_mat4_identity)) {
        return (RtLayerChoice){target, NULL};
    }
    for (size_t i = 0; view && i < stage->layers.count; i++) {
        const RtLayer *layer = &stage->layers.items[i];
        if (layer->is_usable && layer->camera->target == target && same_matrix(&view->camera, &layer->view.camera) &&
            same_matrix(&view->projection, &layer->view.projection)) {
            return (RtLayerChoice){target, layer->camera};
        }
    }
    return (RtLayerChoice){target, target ? rt_image_main_camera(&stage->scene->finished, target)
                                          : rt_finished_main_camera(&stage->cameras, stage->scene)};
}
