// Drawing a scene through one camera, in three calls: rt_render_list_collect, rt_render_list_draw and rt_render_end.
//
// The list borrows what it names, so nothing may be changed or freed between the first two. Keep one list for every
// draw, to save allocating.
#pragma once
#include "craft/camera.h"
#include "craft/model.h"
#include "craft/scene.h"
#include "draw/lit/lit.h"

// One submesh, where it is.
typedef struct RtRenderItem {
    mat4s model;
    RtCraftGeometry *geometry;
    RtCraftMaterial *material;
    RtEntity *entity;
    uint32_t mask;
    int tag; // RT_TAG_NONE, for the caller to change before drawing

    // For the files of render/.
    float depth;
    struct RtRenderItem *next, *last; // in its batch; the first of a batch knows the last
} RtRenderItem;

typedef struct RtListedLight {
    RtLight light;
    uint32_t mask;
} RtListedLight;

struct RtRenderList {
    RtCraftScene *scene;
    RtCraftCamera *camera;
    RtVec2 size; // of the target, in points
    RtLens lens;
    RT_ARRAY(RtRenderItem) items;
    RT_ARRAY(RtListedLight) lights;
    RtRenderItem sky; // its material is NULL if there is none
    RtError warning;  // of something that was drawn otherwise than asked; or empty

    // For the files of render/.
    RtBudget *budget;
    size_t charged;
    RtCraftMaterial *plain;
    RtMesh cover, nothing; // a triangle over the whole target, and no triangle
    RtBlock *copies;
    RT_ARRAY(RtRenderItem *) opaque, transparent; // the first of each batch in view
    RtLighting lighting;
    int64_t lighting_mask; // that it was made for, or -1
};

// Makes a zeroed list ready. It needs freeing even after a failure.
bool rt_render_list_init(RtRenderList *list, RtBudget *budget, RtError *error);
void rt_render_list_free(RtRenderList *list);

// For a component's `collect`: adds a model at its entity, if the camera sees the mask. `model` may be NULL. So may
// `material`, which overrides the model's own. Both calls fail past the budget.
bool rt_render_list_add(RtRenderList *list, RtEntity *entity, const RtCraftModel *model, RtCraftMaterial *material,
                        uint32_t mask, RtError *error);
// The same for one submesh, at any place in the world.
bool rt_render_list_add_submesh(RtRenderList *list, RtEntity *entity, RtSubmesh submesh, const RtMat4 *place,
                                uint32_t mask, RtError *error);

// Lists what the camera, which must be attached, would show on the drawer's target.
bool rt_render_list_collect(RtRenderList *list, const RtDrawer *drawer, RtCraftCamera *camera, RtError *error);

// The state of drawing that a camera sets aside.
typedef struct RtSavedView {
    RtCamera camera; // it holds a reference to its target
    mat4s screen_projection;
    RtPlacement placement;
    RtBlend blend;
    bool clipping;
    RtBox clip;
} RtSavedView;

// Clears, renders and records. It leaves the camera's matrices, clip and depth in effect, even after a failure.
bool rt_render_list_draw(RtRenderList *list, RtDrawer *drawer, RtSavedView *saved, RtError *error);
// Puts back the state from before.
void rt_render_end(RtDrawer *drawer, RtSavedView *saved);
