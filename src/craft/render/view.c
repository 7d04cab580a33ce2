// One camera's draw: the state that it sets, and the order of its passes.
#include "craft/render/passes.h"

bool rt_clear_to(RtDrawer *drawer, vec4s color, RtError *error) {
    vec4s background = drawer->scene->background;
    drawer->scene->background = color;
    bool cleared = rt_drawer_clear(drawer, error);
    drawer->scene->background = background;
    return cleared;
}

bool rt_render_cover(RtRenderList *list, RtDrawer *drawer, const RtShader *shader, RtError *error) {
    RtMeshShading shading = {.shader = *shader, .instances = 1, .keeps_depth = true};
    rt_mesh_find_inputs(&list->cover, &shading);
    return rt_drawer_render(drawer, &list->cover, &shading, error);
}

// Within the program's own clip. Edges go to the nearest pixel, so that viewports side by side leave no gap.
static void clip_to_viewport(RtScene *scene, RtBox viewport) {
    double scale = scene->camera.target ? scene->camera.target->scale : scene->scale;
    RtPixelRect outer = scene->scissor;
    double left = fmax(round(viewport.x * scale), outer.x);
    double bottom = fmax(round(viewport.y * scale), outer.y);
    double right = fmin(round((viewport.x + viewport.width) * scale), outer.x + outer.width);
    double top = fmin(round((viewport.y + viewport.height) * scale), outer.y + outer.height);
    RtPixelRect all = rt_scene_target_bounds(scene);
    if (right - left < all.width || top - bottom < all.height) {
        const double inside = 0.25; // of a pixel, since a clip is truncated
        rt_scene_set_clip(scene,
                          &(RtBox){(float)((left + inside) / scale), (float)((bottom + inside) / scale),
                                   (float)((right - left + inside) / scale), (float)((top - bottom + inside) / scale)});
    }
}

static bool clear(const RtCraftCamera *camera, RtDrawer *drawer, RtError *error) {
    if (camera->clears_color) {
        return rt_clear_to(drawer, camera->clear_color, error);
    }
    return !camera->clears_depth || rt_drawer_clear_depth(drawer, error);
}

bool rt_render_list_draw(RtRenderList *list, RtDrawer *drawer, RtSavedView *saved, RtError *error) {
    RtScene *scene = drawer->scene;
    *saved = (RtSavedView){scene->camera,       scene->screen_projection, *scene->placement,
                           scene->style->blend, scene->clipping,          scene->asked_clip};
    rt_image_retain(saved->camera.target);
    bool recording = scene->placement->tag != RT_TAG_PASS;
    rt_scene_set_tag(scene, recording ? RT_TAG_NONE : RT_TAG_PASS);
    rt_scene_set_has_depth(scene, true);
    clip_to_viewport(scene, list->lens.viewport);
    rt_scene_set_view(scene, rt_lens_view(&list->lens));
    rt_scene_set_projection(scene, rt_lens_projection(&list->lens, scene->camera.width, scene->camera.height));

    rt_make_batches(list);
    bool drawn = rt_pixel_rect_is_empty(scene->scissor) ||
                 (clear(list->camera, drawer, error) && rt_render_batches(list, drawer, error) &&
                  rt_render_lines(list, drawer, error) && (!recording || rt_record_items(list, drawer, error)) &&
                  (!list->camera->bloom || rt_render_bloom(list, drawer, error)));
    *rt_scene_edit_model(scene) = glms_mat4_identity();
    scene->style->blend = saved->blend;
    return drawn;
}

void rt_render_end(RtDrawer *drawer, RtSavedView *saved) {
    RtScene *scene = drawer->scene;
    rt_scene_set_target(scene, saved->camera.target, saved->camera.has_depth);
    rt_image_release(saved->camera.target);
    scene->screen_projection = saved->screen_projection;
    rt_scene_set_has_depth(scene, saved->camera.has_depth);
    rt_scene_set_clip(scene, saved->clipping ? &saved->clip : NULL);
    *rt_scene_edit_model(scene) = saved->placement.model;
    *scene->placement = saved->placement;
    rt_scene_set_view(scene, saved->camera.view);
    rt_scene_set_projection(scene, saved->camera.projection);
    scene->camera.passed = saved->camera.passed;
}
