#include "aim/view.h"

#include "base/numbers.h"

// The eye is where x, y and w of clip space are all zero. Leaving z out keeps the near and far planes, and the digits
// that they lose in a float matrix, out of every ray.
static bool derive_perspective(RtView *view) {
    RtMat4 rows = view->matrix;
    for (int column = 0; column < 16; column += 4) {
        rows.m[column + 2] = rows.m[column + 3];
    }
    if (!rt_mat4_invert_affine(&rows, &view->unproject)) {
        return false;
    }
    view->eye = rt_mat4_point(&view->unproject, (RtVec3){0, 0, 0});
    view->forward = (RtVec3){rows.m[2], rows.m[6], rows.m[10]};
    return true;
}

static bool derive_orthographic(RtView *view) {
    RtMat4 rows;
    for (int i = 0; i < 16; i++) {
        rows.m[i] = view->matrix.m[i] / view->matrix.m[15];
    }
    RtMat4 to_camera = rt_mat4_multiply(&view->camera, &view->world);
    RtMat4 from_camera;
    if (!rt_mat4_invert_affine(&rows, &view->unproject) || !rt_mat4_invert_affine(&to_camera, &from_camera)) {
        return false;
    }
    view->eye = rt_mat4_point(&from_camera, (RtVec3){0, 0, 0});
    view->forward = rt_mat4_direction(&view->unproject, (RtVec3){0, 0, 1});
    return true;
}

bool rt_view_make(RtView *view, const RtMat4 *projection, const RtMat4 *camera, const RtMat4 *world, double width,
                  double height) {
    *view = (RtView){.projection = *projection,
                     .camera = *camera,
                     .world = *world,
                     .drawn_world = *world,
                     .width = width,
                     .height = height,
                     .pane = {.max = {width, height}}};
    RtMat4 to_camera = rt_mat4_multiply(camera, world);
    view->matrix = rt_mat4_multiply(projection, &to_camera);
    const double *m = view->matrix.m;
    view->orthographic = m[3] == 0 && m[7] == 0 && m[11] == 0;
    return rt_mat4_is_finite(&view->matrix) &&
           (view->orthographic ? derive_orthographic(view) : derive_perspective(view)) &&
           rt_vec3_normalize(&view->forward);
}

RtView rt_view_flat(double width, double height) {
    RtMat4 projection = {{2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, -0.1, 0, -1, -1, 0, 1}};
    RtView view;
    rt_view_make(&view, &projection, &rt_mat4_identity, &rt_mat4_identity, width, height);
    return view;
}

bool rt_view_look_at(RtView *view, double fov, RtVec3 eye, RtVec3 look, double width, double height) {
    RtVec3 back = rt_vec3_sub(eye, look);
    if (!rt_vec3_normalize(&back)) {
        return false;
    }
    RtVec3 right = rt_vec3_across(back);
    RtVec3 up = rt_vec3_cross(back, right);
    RtMat4 camera = {{right.x, up.x, back.x, 0, right.y, up.y, back.y, 0, right.z, up.z, back.z, 0,
                      -rt_vec3_dot(right, eye), -rt_vec3_dot(up, eye), -rt_vec3_dot(back, eye), 1}};
    // The near plane is Codea's, at 0.1, and the far one is at infinity.
    double focal = 1 / tan(rt_radians(fov) / 2);
    RtMat4 projection = {{focal * height / width, 0, 0, 0, 0, focal, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0}};
    return rt_view_make(view, &projection, &camera, &rt_mat4_identity, width, height);
}

RtVec3 rt_view_from_draws(const RtView *view, RtVec3 position) {
    RtMat4 from_draws;
    return view && rt_mat4_invert_affine(&view->drawn_world, &from_draws) ? rt_mat4_point(&from_draws, position)
                                                                          : position;
}

RtRay rt_view_ray(const RtView *view, RtVec2 point) {
    double x = 2 * point.x / view->width - 1;
    double y = 2 * point.y / view->height - 1;
    if (view->orthographic) {
        return (RtRay){rt_mat4_point(&view->unproject, (RtVec3){x, y, -1}), view->forward};
    }
    RtVec3 dir = rt_mat4_direction(&view->unproject, (RtVec3){x, y, 1});
    return (RtRay){view->eye, rt_vec3_normalize(&dir) ? dir : view->forward};
}

bool rt_view_project(const RtView *view, RtVec3 position, RtProjected *projected) {
    RtVec4 clip = rt_view_to_clip(view, position);
    // The margin lets a position on the near plane, whose matrix was rounded to floats, count as in front.
    if (view->orthographic ? clip.z / clip.w < -1.000001 : clip.w <= 0) {
        return false;
    }
    RtVec2 screen = rt_view_clip_to_screen(view, clip);
    *projected = (RtProjected){
        .screen = screen,
        .depth = rt_vec3_dot(rt_vec3_sub(position, view->eye), view->forward),
        .on_screen = rt_box2_overlap(view->pane, (RtBox2){screen, screen}),
    };
    return isfinite(screen.x) && isfinite(screen.y) && isfinite(projected->depth);
}
