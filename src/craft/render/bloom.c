// The scene is rendered a second time, at half size, into an image that can hold light above 1. What is bright there is
// blurred down a chain of smaller images and up again, and added to the picture. So the picture itself is drawn
// straight on its target, where the frame record says that it is.
#include "craft/render/passes.h"

#include "draw/lit/shaders.h"

static const char *const features[] = {"BRIGHT"};
static const RtShaderFamily bloom_shaders = {"shaders/craft/bloom.vsh", "shaders/craft/bloom.fsh", features};

// The first level holds the scene, the second its bright parts, and each later one is half the size of the one before.
// Returns how many there are, or 0 past the budget.
static int make_levels(RtRenderList *list, RtPixelRect size, RtError *error) {
    RtCraftCamera *camera = list->camera;
    RtImageFormat format = camera->hdr ? RT_IMAGE_RGBA16F : RT_IMAGE_RGBA;
    int wanted = 1 + (int)rt_clamp(camera->bloom->iterations, 1, RT_MOST_BLOOM_LEVELS);
    int count = 0;
    for (; count < wanted; count++) {
        int width = rt_max(size.width >> rt_max(count, 1), 1), height = rt_max(size.height >> rt_max(count, 1), 1);
        if (count > 1 && rt_min(width, height) < 2) {
            break;
        }
        RtImage **level = &camera->bloom_levels[count];
        if (!*level || (*level)->width != width || (*level)->height != height || (*level)->format != format) {
            rt_image_release(*level);
            *level = rt_image_create(width, height, 1, format, list->budget, error);
        }
        if (!*level) {
            return 0;
        }
    }
    return count;
}

static bool blur(RtRenderList *list, RtDrawer *drawer, RtImage *source, bool bright, float reach, float gain,
                 RtError *error) {
    RtShader shader;
    if (!rt_shader_variant(drawer, &bloom_shaders, bright, &shader, error)) {
        return false;
    }
    const RtBloom *bloom = list->camera->bloom;
    const float settings[] = {reach, gain, bloom->threshold, fmaxf(bloom->threshold * bloom->soft_threshold, 0)};
    rt_shader_set_floats(&shader, "settings", settings, RT_COUNT(settings));
    rt_shader_lend_picture(&shader, "source", source,
                           (RtSampler){RT_WRAP_CLAMP, RT_WRAP_CLAMP, RT_FILTER_LINEAR, RT_FILTER_LINEAR});
    return rt_render_cover(list, drawer, &shader, error);
}

static bool render_small(RtRenderList *list, RtDrawer *drawer, const RtCamera *view, RtError *error) {
    RtScene *scene = drawer->scene;
    RtImage *image = list->camera->bloom_levels[0];
    rt_scene_set_target(scene, image, true);
    rt_scene_set_clip(scene, NULL);
    rt_scene_set_projection(scene, view->projection);
    rt_canvas_clear_depth(drawer->canvas);
    rt_use_blend(drawer, RT_BLEND_DISABLED);
    if (!blur(list, drawer, NULL, false, 0, 0, error)) {
        return false;
    }
    float across = (float)image->width / view->width, up = (float)image->height / view->height;
    rt_scene_set_clip(scene, &(RtBox){view->clip.x * across, view->clip.y * up, view->clip.width * across + 0.5F,
                                      view->clip.height * up + 0.5F});
    bool rendered = rt_render_batches(list, drawer, error);
    rt_scene_set_clip(scene, NULL);
    return rendered;
}

static void use_addition(RtDrawer *drawer) {
    drawer->scene->style->blend = (RtBlend){RT_BLEND_TWO_FACTORS, {1, 1, 1, 1}, {RT_EQUATION_ADD, RT_EQUATION_ADD}};
}

static bool spread(RtRenderList *list, RtDrawer *drawer, int count, RtError *error) {
    RtImage *const *levels = list->camera->bloom_levels;
    bool done = true;
    rt_use_blend(drawer, RT_BLEND_DISABLED);
    for (int i = 1; done && i < count; i++) {
        rt_scene_set_target(drawer->scene, levels[i], false);
        done = blur(list, drawer, levels[i - 1], i == 1, i == 1 ? 0.5F : 1, 1, error);
    }
    use_addition(drawer);
    for (int i = count - 2; done && i >= 1; i--) {
        rt_scene_set_target(drawer->scene, levels[i], false);
        done = blur(list, drawer, levels[i + 1], false, 0.5F, 1, error);
    }
    return done;
}

bool rt_render_bloom(RtRenderList *list, RtDrawer *drawer, RtError *error) {
    RtScene *scene = drawer->scene;
    int count = make_levels(list, rt_scene_target_bounds(scene), error);
    if (count == 0) {
        return false;
    }
    RtCamera view = scene->camera; // the caller holds its target
    bool clipping = scene->clipping;
    RtBox clip = scene->asked_clip;
    if (!render_small(list, drawer, &view, error) || !spread(list, drawer, count, error)) {
        return false;
    }
    rt_scene_set_target(scene, view.target, true);
    rt_scene_set_projection(scene, view.projection);
    rt_scene_set_clip(scene, clipping ? &clip : NULL);
    return blur(list, drawer, list->camera->bloom_levels[1], false, 0.5F, list->camera->bloom->intensity, error);
}
