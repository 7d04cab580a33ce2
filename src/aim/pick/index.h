// The last finished frame, arranged for queries. Its draws are sorted into layers, one for each camera and clip, and a
// layer has a tree over its draws. All of it is made when a query first needs it, so a frame with none pays nothing.
#pragma once
#include "aim/pick/camera.h"
#include "aim/pick/moved.h"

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

    // Over `shader_moved`, where the shaders put them. Leaf n holds the nth. Empty until a query of this frame needs
    // it.
    RtBvh moved_tree;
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
    RtMap stencil_tiles;       // those that stencil.c has had drawn
    RtMovedMeshes moved;
    int searches; // how many are under way: a filter may start one inside another
} RtPickIndex;

// Follows the scene's last finished frame. Cheap when it already does.
void rt_pick_index_update(RtPickIndex *pick_index);
void rt_pick_index_free(RtPickIndex *pick_index);

static inline const RtDraw *rt_pick_index_draw(const RtPickIndex *pick_index, uint32_t index) {
    return &pick_index->scene->finished.draws.items[index];
}

// The tree of a layer that has draws. A leaf holds one of them: see `leaf_draws`.
const RtBvh *rt_layer_tree(RtPickIndex *pick_index, RtLayer *layer);

// The tree of a layer that has draws in `shader_moved`. NULL if their triangles cannot be read back.
const RtBvh *rt_layer_moved_tree(RtPickIndex *pick_index, RtLayer *layer, RtError *error);

// Finds the triangles of a mesh draw. Fails past the budget, or if a shader made them and they cannot be read back.
static inline bool rt_pick_index_mesh(RtPickIndex *pick_index, uint32_t index, RtDrawnMesh *drawn, RtError *error) {
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    if (rt_mesh_is_shader_moved(rt_draw_mesh(draw))) {
        return rt_moved_meshes_find(&pick_index->moved, &pick_index->renderer, &pick_index->scene->finished, index,
                                    drawn, error);
    }
    return rt_unshaded_mesh(draw, NULL, drawn, error);
}

// The same for a query that looks no farther than `box`, in the world. Of a posed figure it skins only the pieces
// there, so look only at the triangles that a walk of rt_drawn_triangles leads to.
bool rt_pick_index_mesh_within(RtPickIndex *pick_index, uint32_t index, RtBounds box, RtDrawnMesh *drawn,
                               RtError *error);

// A box round what a draw put in the picture.
typedef struct RtDrawnBox {
    const RtDraw *placing; // its model matrix takes `own` to the world
    RtBounds own;
} RtDrawnBox;

// Fails as rt_pick_index_mesh does, and the box is then empty.
bool rt_pick_index_box(RtPickIndex *pick_index, uint32_t index, RtDrawnBox *box, RtError *error);

static inline RtBounds rt_drawn_box_bounds(const RtDrawnBox *box) {
    return rt_draw_place_bounds(box->placing, box->own);
}

// Names some of the layers: those of one camera, under any clip, or all the flat ones of a target.
typedef struct RtLayerChoice {
    const RtImage *target;
    const RtCamera *camera; // NULL for flat
    bool is_pane;           // only those with this clip:
    RtBox2 pane;
} RtLayerChoice;

// The main camera's layers of `target` (NULL for the screen). Given a view, that view's if the frame has any.
RtLayerChoice rt_pick_index_choose(RtPickIndex *pick_index, const RtImage *target, const RtView *view);

static inline bool rt_layer_draws_on(const RtLayer *layer, const RtImage *target) {
    return layer->is_usable && layer->draws.count > 0 && layer->camera->target == target;
}

static inline bool rt_layer_is_chosen(const RtLayer *layer, RtLayerChoice choice) {
    if (choice.is_pane && !rt_box2_equal(choice.pane, rt_camera_pane(layer->camera))) {
        return false;
    }
    if (!choice.camera) {
        return rt_layer_draws_on(layer, choice.target) && layer->camera->flat;
    }
    return rt_layer_draws_on(layer, choice.camera->target) &&
           (choice.camera == layer->camera || rt_cameras_match(choice.camera, layer->camera));
}
