// The last finished frame, arranged for queries. Its draws are sorted into layers, one for each camera and clip, and a
// layer has a tree over its draws. All of it is made when a query first needs it, so a frame with none pays nothing.
#pragma once
#include "aim/pick/camera.h"
#include "aim/pick/geometry.h"
#include "base/map.h"
#include "scene/mesh_probe.h"

// What only the renderer can do.
typedef struct RtRendererHooks {
    RtImageFetch fetch_image;
    bool (*probe)(void *context, const RtMeshProbe *probe, RtMeshSample *samples, RtError *error);
    void *context;
} RtRendererHooks;

typedef struct RtLayer {
    const RtCamera *camera;
    RtView view;
    bool is_usable;      // false if its clip is empty, or its matrices are singular or not finite
    bool is_mirrored;    // its matrices turn front faces into back faces
    uint32_t first_draw; // earlier ones were cleared away

    RT_ARRAY(uint32_t) draws;        // indices into the record
    RT_ARRAY(uint32_t) shader_moved; // those of them that a shader may have put anywhere

    // The tree outlasts the frame: its shape usually suits the next one's draws too.
    RtBvh tree;
    RT_ARRAY(uint32_t) leaf_draws; // `draws` again, by leaf
    float cost, shaped_cost;       // boxes that a ray meets: now, and when last built by area (0 if never)
    unsigned slow_walks;           // walks made while `cost` was too high, which a rebuild waits for
    bool is_fitted;                // its boxes are those of this frame's draws
} RtLayer;

// Zero it, and set the first two fields.
typedef struct RtPickIndex {
    const RtScene *scene;
    RtRendererHooks renderer;

    RtCameraChooser cameras;
    uint64_t serial;
    RT_ARRAY(RtLayer) layers; // those past the count keep their memory for later frames
    size_t layers_made;
    RT_ARRAY(uint32_t) clears; // indices into the record
    RtMap world_trees;         // by draw: the RtMeshTree in the world, where a model matrix has no inverse
    int searches;              // how many are under way: a filter may start one inside another
} RtPickIndex;

// Follows the scene's last finished frame. Cheap when it already does.
void rt_pick_index_update(RtPickIndex *pick_index);
void rt_pick_index_free(RtPickIndex *pick_index);

static inline const RtDraw *rt_pick_index_draw(const RtPickIndex *pick_index, uint32_t index) {
    return &pick_index->scene->finished.draws.items[index];
}

// The tree of a layer that has draws. A leaf holds one of them: see `leaf_draws`.
const RtBvh *rt_layer_tree(RtPickIndex *pick_index, RtLayer *layer);

// Names some of the layers: those of one camera, under any clip, or all the flat ones of a target.
typedef struct RtLayerChoice {
    const RtImage *target;
    const RtCamera *camera; // NULL for flat
} RtLayerChoice;

// The main camera's layers of `target` (NULL for the screen). Given a view, that view's if the frame has any.
RtLayerChoice rt_pick_index_choose(RtPickIndex *pick_index, const RtImage *target, const RtView *view);

static inline bool rt_layer_draws_on(const RtLayer *layer, const RtImage *target) {
    return layer->is_usable && layer->draws.count > 0 && layer->camera->target == target;
}

static inline bool rt_layer_is_chosen(const RtLayer *layer, RtLayerChoice choice) {
    if (!choice.camera) {
        return rt_layer_draws_on(layer, choice.target) && layer->camera->flat;
    }
    return rt_layer_draws_on(layer, choice.camera->target) &&
           (choice.camera == layer->camera || rt_cameras_match(choice.camera, layer->camera));
}
