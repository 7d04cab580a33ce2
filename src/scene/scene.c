#include "scene/scene.h"

bool rt_matrices_equal(const mat4s *a, const mat4s *b) {
    for (int column = 0; column < 4; column++) {
        if (!glms_vec4_eqv(a->col[column], b->col[column])) {
            return false;
        }
    }
    return true;
}

static void follow_matrices(RtScene *scene) {
    RtCamera *camera = &scene->camera;
    const mat4s *projection = &camera->projection;
    camera->flat = projection->m03 == 0 && projection->m13 == 0 && projection->m23 == 0 &&
                   rt_matrices_equal(&camera->view, &GLMS_MAT4_IDENTITY);
    camera->passed = scene->placement->tag == RT_TAG_PASS;

    scene->to_clip = glms_mat4_mul(camera->projection, camera->view);
    for (int column = 0; column < 4; column++) {
        scene->to_clip.raw[column][2] = -scene->to_clip.raw[column][2];
    }
    scene->transform_is_current = false;
    scene->camera_is_recorded = false;
}

// Truncates one axis of a clip to pixels, and trims it to `limit` of them.
static void trim_span(double start, double length, int limit, int *trimmed_start, int *trimmed_length) {
    double first = rt_to_int(start);
    *trimmed_start = (int)rt_clamp(first, 0, limit);
    *trimmed_length = (int)rt_clamp(first + rt_to_int(length), *trimmed_start, limit) - *trimmed_start;
}

static void follow_surface(RtScene *scene) {
    RtCamera *camera = &scene->camera;
    const RtImage *target = camera->target;
    double scale = target ? target->scale : scene->scale;
    RtPixelRect bounds = rt_scene_target_bounds(scene);
    camera->width = (float)(target ? bounds.width / scale : scene->width);
    camera->height = (float)(target ? bounds.height / scale : scene->height);
    camera->clip = (RtBox){0, 0, camera->width, camera->height};
    scene->scissor = bounds;
    if (scene->clipping) {
        RtBox asked = scene->asked_clip;
        RtPixelRect *box = &scene->scissor;
        trim_span(asked.x * scale, asked.width * scale, bounds.width, &box->x, &box->width);
        trim_span(asked.y * scale, asked.height * scale, bounds.height, &box->y, &box->height);
        camera->clip = (RtBox){(float)(box->x / scale), (float)(box->y / scale), (float)(box->width / scale),
                               (float)(box->height / scale)};
    }
    scene->surface_serial++;
    scene->camera_is_recorded = false;
}

mat4s rt_flat_projection(float width, float height) {
    return glms_ortho(0, width, 0, height, -10, 10);
}

bool rt_is_flat_projection(const mat4s *projection, float width, float height) {
    mat4s flat = rt_flat_projection(width, height);
    return rt_matrices_equal(projection, &flat);
}

RtScene *rt_scene_create(int width, int height, double scale, RtBudget *budget) {
    RtScene *scene = rt_new(RtScene);
    scene->width = width;
    scene->height = height;
    scene->scale = scale;
    scene->budget = budget;
    scene->background = (vec4s){{0, 0, 0, 255}};
    scene->styles[0] = rt_default_style();
    scene->current.serial = 1;
    rt_scene_begin_frame(scene);
    scene->finished.last_camera = scene->camera;
    return scene;
}

void rt_scene_destroy(RtScene *scene) {
    if (scene) {
        rt_image_release(scene->camera.target);
        free(scene);
    }
}

void rt_scene_resize(RtScene *scene, int width, int height, double scale) {
    mat4s *projection = scene->camera.target ? &scene->screen_projection : &scene->camera.projection;
    if (rt_is_flat_projection(projection, (float)scene->width, (float)scene->height)) {
        *projection = rt_flat_projection((float)width, (float)height);
    }
    scene->width = width;
    scene->height = height;
    scene->scale = scale;
    follow_matrices(scene);
    follow_surface(scene);
}

RtPixelRect rt_scene_screen_bounds(const RtScene *scene) {
    return (RtPixelRect){0, 0, rt_max(1, rt_to_int(round(scene->width * scene->scale))),
                         rt_max(1, rt_to_int(round(scene->height * scene->scale)))};
}

RtPixelRect rt_scene_target_bounds(const RtScene *scene) {
    return scene->camera.target ? rt_image_bounds(scene->camera.target) : rt_scene_screen_bounds(scene);
}

void rt_scene_begin_frame(RtScene *scene) {
    scene->style = scene->styles;
    scene->placement = scene->placements;
    *scene->placement = (RtPlacement){.model = glms_mat4_identity(), .tag = RT_TAG_NONE};
    scene->edits = 0;
    scene->clipping = false;
    rt_image_release(scene->camera.target);
    scene->camera = (RtCamera){
        .view = glms_mat4_identity(),
        .projection = rt_flat_projection((float)scene->width, (float)scene->height),
        .has_depth = true,
    };
    follow_matrices(scene);
    follow_surface(scene);
}

void rt_scene_push_style(RtScene *scene) {
    if (scene->style < &scene->styles[RT_STACK_DEPTH - 1]) {
        scene->style[1] = scene->style[0];
        scene->style++;
    }
}

void rt_scene_pop_style(RtScene *scene) {
    if (scene->style > scene->styles) {
        scene->style--;
    }
}

void rt_scene_push_matrix(RtScene *scene) {
    if (scene->placement < &scene->placements[RT_STACK_DEPTH - 1]) {
        scene->placement[1] = scene->placement[0];
        scene->placement++;
    }
}

void rt_scene_pop_matrix(RtScene *scene) {
    if (scene->placement > scene->placements) {
        scene->placement--;
        scene->transform_is_current = false;
    }
}

void rt_scene_set_view(RtScene *scene, mat4s view) {
    scene->camera.view = view;
    follow_matrices(scene);
}

void rt_scene_set_projection(RtScene *scene, mat4s projection) {
    scene->camera.projection = projection;
    follow_matrices(scene);
}

void rt_scene_set_clip(RtScene *scene, const RtBox *clip) {
    scene->clipping = clip != NULL;
    if (clip) {
        scene->asked_clip = *clip;
    }
    follow_surface(scene);
}

void rt_scene_set_target(RtScene *scene, RtImage *image, bool with_depth) {
    RtCamera *camera = &scene->camera;
    RtImage *left = camera->target;
    if (!left) {
        scene->screen_projection = camera->projection;
    }
    camera->target = rt_image_retain(image);
    camera->has_depth = !image || with_depth;
    follow_surface(scene);
    rt_scene_set_projection(scene,
                            image ? rt_flat_projection(camera->width, camera->height) : scene->screen_projection);
    rt_image_release(left);
}

void rt_scene_set_has_depth(RtScene *scene, bool has_depth) {
    scene->camera.has_depth = has_depth;
    follow_surface(scene);
}

RtOverlay rt_scene_begin_overlay(RtScene *scene) {
    RtOverlay saved = {*scene->style, *scene->placement, scene->camera};
    *scene->style = rt_default_style();
    *rt_scene_edit_model(scene) = glms_mat4_identity();
    rt_scene_set_tag(scene, RT_TAG_PASS);
    rt_scene_set_view(scene, glms_mat4_identity());
    rt_scene_set_projection(scene, rt_flat_projection((float)scene->width, (float)scene->height));
    rt_scene_set_has_depth(scene, false);
    return saved;
}

void rt_scene_end_overlay(RtScene *scene, const RtOverlay *saved) {
    *scene->style = saved->style;
    *rt_scene_edit_model(scene) = saved->placement.model;
    scene->placement->edit = saved->placement.edit;
    rt_scene_set_tag(scene, saved->placement.tag);
    rt_scene_set_view(scene, saved->camera.view);
    rt_scene_set_projection(scene, saved->camera.projection);
    rt_scene_set_has_depth(scene, saved->camera.has_depth);
    scene->camera.passed = saved->camera.passed;
}
