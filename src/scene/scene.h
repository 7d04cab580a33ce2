// The drawing state of one Lua state: style, matrices, clip, target and tag, and the record of what was drawn.
//
// Read any field. Write to `*style` freely; change the rest through these functions, which keep what is derived.
#pragma once
#include "scene/record.h"

#define RT_STACK_DEPTH 100

// What pushMatrix saves.
typedef struct RtPlacement {
    mat4s model;
    int tag;
    uint32_t edit; // which of this frame's changes to a model matrix made it, from 1; 0 for none
} RtPlacement;

typedef struct RtScene {
    RtStyle *style;         // the top of `styles`
    RtPlacement *placement; // the top of `placements`
    RtCamera camera;        // the one in effect. It holds a reference to its target

    int width, height; // of the screen, in points
    double scale;      // its pixels per point
    bool clipping;
    RtBox asked_clip;        // as the script gave it
    RtPixelRect scissor;     // `camera.clip` in pixels
    uint32_t surface_serial; // changes with the target or the clip
    mat4s screen_projection; // kept while an image is the target
    vec4s background;        // the latest clear colour, 0..255

    RtRecord finished; // the last whole frame; empty before there is one
    RtRecord current;  // what has been drawn since

    RtBudget *budget; // for the records, and the screen

    // Private, but that src/draw sets `camera_is_recorded`.
    mat4s to_clip, transform;
    uint32_t edits;
    bool transform_is_current, camera_is_recorded;
    RtStyle styles[RT_STACK_DEPTH];
    RtPlacement placements[RT_STACK_DEPTH];
} RtScene;

RtScene *rt_scene_create(int width, int height, double scale, RtBudget *budget);
// Its records must hold nothing.
void rt_scene_destroy(RtScene *scene);
void rt_scene_resize(RtScene *scene, int width, int height, double scale);

// The size of the screen in pixels.
RtPixelRect rt_scene_screen_bounds(const RtScene *scene);
// The size in pixels of where draws land now: an image, or else the screen.
RtPixelRect rt_scene_target_bounds(const RtScene *scene);

// Resets all that does not last from frame to frame.
void rt_scene_begin_frame(RtScene *scene);

// Pushing onto a full stack, or popping the last entry, does nothing.
void rt_scene_push_style(RtScene *scene);
void rt_scene_pop_style(RtScene *scene);
void rt_scene_push_matrix(RtScene *scene);
void rt_scene_pop_matrix(RtScene *scene);

// The model matrix, for the caller to change at once.
static inline mat4s *rt_scene_edit_model(RtScene *scene) {
    scene->transform_is_current = false;
    scene->placement->edit = ++scene->edits;
    return &scene->placement->model;
}

static inline void rt_scene_translate(RtScene *scene, float x, float y, float z) {
    glm_translate(rt_scene_edit_model(scene)->raw, (vec3){x, y, z});
}

// Anticlockwise about z.
static inline void rt_scene_rotate(RtScene *scene, float radians) {
    mat4s *model = rt_scene_edit_model(scene);
    float sine = sinf(radians);
    float cosine = cosf(radians);
    vec4s x = model->col[0];
    vec4s y = model->col[1];
    model->col[0] = glms_vec4_add(glms_vec4_scale(x, cosine), glms_vec4_scale(y, sine));
    model->col[1] = glms_vec4_sub(glms_vec4_scale(y, cosine), glms_vec4_scale(x, sine));
}

// An axis of no length turns nothing.
static inline void rt_scene_rotate_about(RtScene *scene, float radians, vec3s axis) {
    float length = glms_vec3_norm(axis);
    if (length > 0) {
        glm_rotate(rt_scene_edit_model(scene)->raw, radians, glms_vec3_divs(axis, length).raw);
    }
}

static inline void rt_scene_set_tag(RtScene *scene, int tag) {
    scene->placement->tag = tag;
    scene->camera.passed |= tag == RT_TAG_PASS;
}

void rt_scene_set_view(RtScene *scene, mat4s view);
void rt_scene_set_projection(RtScene *scene, mat4s projection);
// In points of the target. NULL turns clipping off.
void rt_scene_set_clip(RtScene *scene, const RtBox *clip);
// Draws into `image` with a projection that fits it, or, given NULL, on the screen with the projection it had.
void rt_scene_set_target(RtScene *scene, RtImage *image, bool with_depth);
// Without depth, draws cover whatever is there and hide nothing later. For the engine's overlays.
void rt_scene_set_has_depth(RtScene *scene, bool has_depth);

// What an overlay sets aside.
typedef struct RtOverlay {
    RtStyle style;
    RtPlacement placement;
    RtCamera camera;
} RtOverlay;

// Between these, draws are flat, in the default style, over whatever is there, and cannot be picked.
RtOverlay rt_scene_begin_overlay(RtScene *scene);
void rt_scene_end_overlay(RtScene *scene, const RtOverlay *saved);

// The projection that a frame starts with, for a target of this size in points.
mat4s rt_flat_projection(float width, float height);
bool rt_is_flat_projection(const mat4s *projection, float width, float height);

// Exactly equal; a NaN equals nothing.
bool rt_matrices_equal(const mat4s *a, const mat4s *b);

// Model to clip space, with depth reversed as the renderer has it: a shader's modelViewProjection.
static inline const mat4s *rt_scene_transform(RtScene *scene) {
    if (!scene->transform_is_current) {
        glm_mat4_mul(scene->to_clip.raw, scene->placement->model.raw, scene->transform.raw);
        scene->transform_is_current = true;
    }
    return &scene->transform;
}
