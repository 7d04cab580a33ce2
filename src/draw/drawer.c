#include "draw/drawer.h"

#include "draw/record.h"
#include "gfx/screen.h"
#include "gfx/text/labels.h"

bool rt_drawer_init(RtDrawer *drawer, RtGfx *gfx, RtScene *scene, bool keeps_alpha, RtError *error) {
    *drawer = (RtDrawer){.scene = scene, .canvas = rt_canvas_create(gfx, scene, keeps_alpha, error)};
    scene->current.slot = !scene->finished.slot;
    if (!drawer->canvas) {
        return false;
    }
    drawer->labels = rt_labels_create(drawer->canvas, scene);
    return true;
}

void rt_drawer_free(RtDrawer *drawer) {
    for (int depth = 0; depth < RT_STACK_DEPTH; depth++) {
        free(drawer->lights[depth]);
    }
    if (drawer->labels) {
        rt_labels_destroy(drawer->labels);
    }
    if (drawer->scene) {
        rt_record_free(drawer->scene);
        rt_scene_destroy(drawer->scene);
    }
    rt_canvas_destroy(drawer->canvas);
    *drawer = (RtDrawer){0};
}

bool rt_drawer_resize(RtDrawer *drawer, int width, int height, double scale, RtError *error) {
    RtScene *scene = drawer->scene;
    int old_width = scene->width;
    int old_height = scene->height;
    double old_scale = scene->scale;
    rt_scene_resize(scene, width, height, scale);
    RtPixelRect size = rt_scene_screen_bounds(scene);
    if (!rt_canvas_resize(drawer->canvas, size.width, size.height, error)) {
        rt_scene_resize(scene, old_width, old_height, old_scale);
        return false;
    }
    return true;
}

void rt_drawer_begin_frame(RtDrawer *drawer) {
    rt_canvas_settle(drawer->canvas);
    rt_scene_begin_frame(drawer->scene);
}

void rt_drawer_finish_frame(RtDrawer *drawer) {
    rt_canvas_finish_frame(drawer->canvas);
    rt_record_finish(drawer->scene);
    rt_labels_end_frame(drawer->labels);
}

void rt_drawer_abandon_frame(RtDrawer *drawer) {
    rt_canvas_restore(drawer->canvas);
    rt_record_restart(drawer->scene);
}

static bool depends_on(const RtRecord *record, RtImage *image, bool changes_alpha) {
    const RtImageUse *use = rt_record_use_of(record, image);
    return use->is_sampled || (use->draw > 0 && changes_alpha && rt_image_format_channels(image->format) == 4);
}

void rt_drawer_keep_image(RtDrawer *drawer, RtImage *image, bool changes_alpha) {
    RtScene *scene = drawer->scene;
    if (!drawer->is_targeted ||
        !(depends_on(&scene->finished, image, changes_alpha) || depends_on(&scene->current, image, changes_alpha))) {
        return;
    }
    RtImage *copy = rt_canvas_copy_image(drawer->canvas, image, NULL);
    if (copy) {
        rt_record_swap_image(&scene->finished, image, copy);
        rt_record_swap_image(&scene->current, image, copy);
        rt_image_release(copy);
    }
}

bool rt_drawer_clear(RtDrawer *drawer, RtError *error) {
    rt_canvas_clear(drawer->canvas);
    return rt_record_add(drawer->scene, RT_DRAW_CLEAR, error) != NULL;
}

bool rt_drawer_clear_depth(RtDrawer *drawer, RtError *error) {
    rt_canvas_clear_depth(drawer->canvas);
    return !drawer->scene->camera.has_depth || rt_record_add(drawer->scene, RT_DRAW_CLEAR_DEPTH, error) != NULL;
}
