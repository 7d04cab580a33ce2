// Which of a frame's cameras is the main one: the one that rays, projections and casts use.
#pragma once
#include "aim/view.h"
#include "scene/scene.h"

// How far a record has been read, so that asking again costs only the draws made since. Zeroed to start with.
typedef struct RtCameraSurvey {
    uint64_t serial;
    size_t draws_read;
    uint32_t latest, best; // one more than an index into the record's cameras; 0 for none
} RtCameraSurvey;

typedef struct RtCameraChooser {
    RtCameraSurvey finished, current;
} RtCameraChooser;

// The main one of the cameras that the last finished frame drew with; failing those, the one that it left in effect.
// NULL if that is the flat one. It points into the record.
const RtCamera *rt_finished_main_camera(RtCameraChooser *chooser, const RtScene *scene);

// The main camera at this moment, which may be one of the frame being drawn. False if its matrices are unusable.
bool rt_main_camera_view(RtCameraChooser *chooser, const RtScene *scene, RtView *view);

// The main camera of what the last frame drew into `image`, or NULL if that is the flat one.
const RtCamera *rt_image_main_camera(const RtRecord *record, const RtImage *image);

// The view that a camera has of its target. False if its matrices are unusable.
bool rt_camera_view(const RtCamera *camera, RtView *view);

static inline RtBox2 rt_camera_pane(const RtCamera *camera) {
    RtBox clip = camera->clip;
    return (RtBox2){{clip.x, clip.y}, {(double)clip.x + clip.width, (double)clip.y + clip.height}};
}

// True if they have the same target and matrices, whatever their clips.
bool rt_cameras_match(const RtCamera *a, const RtCamera *b);

// True if a point of the target is in the camera's clip. Where two clips meet, it is in the upper or the right one.
static inline bool rt_camera_shows(const RtCamera *camera, RtVec2 point) {
    double right = camera->clip.x + camera->clip.width;
    double top = camera->clip.y + camera->clip.height;
    return point.x >= camera->clip.x && (point.x < right || (point.x == right && right == camera->width)) &&
           point.y >= camera->clip.y && (point.y < top || (point.y == top && top == camera->height));
}

#define RT_CLIP_PLANES 6
// In clip space, what the camera shows is on the positive side of each.
static inline void rt_camera_clip_planes(const RtCamera *camera, RtVec4 planes[RT_CLIP_PLANES]) {
    double left = 2.0 * camera->clip.x / camera->width - 1;
    double bottom = 2.0 * camera->clip.y / camera->height - 1;
    planes[0] = (RtVec4){0, 0, 1, 1};
    planes[1] = (RtVec4){0, 0, -1, 1};
    planes[2] = (RtVec4){1, 0, 0, -left};
    planes[3] = (RtVec4){-1, 0, 0, left + 2.0 * camera->clip.width / camera->width};
    planes[4] = (RtVec4){0, 1, 0, -bottom};
    planes[5] = (RtVec4){0, -1, 0, bottom + 2.0 * camera->clip.height / camera->height};
}

// How far `point` is from the farthest corner of the camera's target.
static inline double rt_camera_farthest(const RtCamera *camera, RtVec2 point) {
    return rt_vec2_length((RtVec2){fmax(point.x, camera->width - point.x), fmax(point.y, camera->height - point.y)});
}

static inline bool rt_draw_is_clear(const RtDraw *draw) {
    return draw->kind == RT_DRAW_CLEAR || draw->kind == RT_DRAW_CLEAR_DEPTH;
}
