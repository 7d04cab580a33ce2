// Facing the camera.
#pragma once
#include "scene/scene.h"

// The model matrix, turned so that its x and y are the screen's right and up, and its z points back at the viewer. Its
// origin and the lengths of its axes stay as they are.
static inline mat4s rt_scene_billboard(const RtScene *scene) {
    mat4s model = scene->placement->model;
    mat4s camera = glms_mat4_inv(scene->camera.view);
    for (int axis = 0; axis < 3; axis++) {
        float length = glms_vec3_norm(glms_vec3(model.col[axis]));
        model.col[axis] = glms_vec4(glms_vec3_scale_as(glms_vec3(camera.col[axis]), length), 0);
    }
    return model;
}
