// A camera frozen in time: converts between its world and the screen, whose unit is the point and whose origin is at
// the bottom left. Plain values: nothing here allocates.
#pragma once
#include "aim/box.h"
#include "aim/ray.h"

typedef struct RtView {
    RtMat4 projection;    // camera space to clip space
    RtMat4 camera;        // the space of the draws (after their model matrices) to camera space
    RtMat4 world;         // this view's world to the space of the draws; usually the identity
    RtMat4 drawn_world;   // the same as it stood in the last finished frame, whose draws are what queries meet
    double width, height; // of the screen
    RtBox2 pane;          // the part of it that this view shows
    bool is_pane;         // queries meet only what was drawn in that part

    // Worked out from those.
    RtMat4 matrix;    // world to clip space
    RtMat4 unproject; // (x, y, w) of clip space to world; (x, y, z) of the unit cube when orthographic
    RtVec3 eye;
    RtVec3 forward; // length 1
    bool orthographic;
} RtView;

// Returns false if the matrices are not finite, or squash the world so that a screen point has no single ray.
bool rt_view_make(RtView *view, const RtMat4 *projection, const RtMat4 *camera, const RtMat4 *world, double width,
                  double height);

// The view that each frame starts with, in which x and y are the screen's own.
RtView rt_view_flat(double width, double height);

// The view of perspective(fov) from `eye` toward `look` with y up; up is -z when looking straight down, and +z when
// looking straight up. Returns false if the two positions are the same. `fov` is in degrees, between 0 and 180.
bool rt_view_look_at(RtView *view, double fov, RtVec3 eye, RtVec3 look, double width, double height);

// A position among the last frame's draws, in the world of `view`. Given NULL, it stays as it is.
RtVec3 rt_view_from_draws(const RtView *view, RtVec3 position);

// The ray through a screen point. It starts at the eye, or on the near plane when the view is orthographic.
RtRay rt_view_ray(const RtView *view, RtVec2 point);

typedef struct RtProjected {
    RtVec2 screen;
    double depth; // from the eye, along `forward`
    bool on_screen;
} RtProjected;

// Returns false for a position that is behind: in or behind the eye's plane, or the near plane when orthographic.
bool rt_view_project(const RtView *view, RtVec3 position, RtProjected *projected);

// A position in clip space. In perspective, x and y keep their signs as w passes through zero, so (x * width,
// y * height) points from the screen's centre toward the position wherever it is.
static inline RtVec4 rt_view_to_clip(const RtView *view, RtVec3 position) {
    return rt_mat4_project(&view->matrix, position);
}

static inline RtVec2 rt_view_clip_to_screen(const RtView *view, RtVec4 clip) {
    return (RtVec2){(clip.x / clip.w + 1) * view->width / 2, (clip.y / clip.w + 1) * view->height / 2};
}
