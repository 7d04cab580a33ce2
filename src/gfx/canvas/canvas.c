// A canvas's life, its batches and its clears.
#include "gfx/canvas/state.h"

#include "gfx/screen.h"

RtCanvas *rt_canvas_create(RtGfx *gfx, RtScene *scene, bool keeps_alpha, RtError *error) {
    const char *unbatched = getenv("RETICLE_UNBATCHED");
    RtCanvas *canvas = rt_new(RtCanvas);
    canvas->scene = scene;
    canvas->pipeline = rt_pipeline(gfx);
    canvas->queue = (RtQueue){.serial = 1, .stream.pipeline = canvas->pipeline};
    canvas->unbatched = unbatched && strcmp(unbatched, "1") == 0;
    canvas->keeps_alpha = keeps_alpha;
    canvas->budget = keeps_alpha ? NULL : scene->budget;
    rt_atlas_init(&canvas->atlas, canvas->pipeline, scene->scale);
    RtPixelRect size = rt_scene_screen_bounds(scene);
    if (!rt_canvas_resize(canvas, size.width, size.height, error)) {
        rt_canvas_destroy(canvas);
        return NULL;
    }
    return canvas;
}

void rt_canvas_destroy(RtCanvas *canvas) {
    if (canvas) {
        rt_queue_free(&canvas->queue);
        rt_atlas_free(&canvas->atlas);
        rt_surface_free(&canvas->screen);
        rt_surface_free(&canvas->previous);
        rt_surface_free(&canvas->target_copy);
        rt_surface_free(&canvas->black);
        free(canvas);
    }
}

RtGfx *rt_canvas_gfx(const RtCanvas *canvas) {
    return canvas->pipeline->gfx;
}

bool rt_canvas_is_hidden(const RtCanvas *canvas) {
    return canvas->screen.hidden && !canvas->scene->camera.target;
}

void rt_canvas_flush(RtCanvas *canvas) {
    rt_queue_flush(&canvas->queue, true);
}

static bool is_queued_for_target(const RtCanvas *canvas) {
    const RtCamera *camera = &canvas->scene->camera;
    const RtSurface *surface = &canvas->screen;
    if (camera->target) {
        const RtImageMirror *mirror = (RtImageMirror *)camera->target->resource.mirror;
        surface = mirror ? &mirror->surface : NULL;
    }
    return surface && canvas->queue.surface == surface && canvas->queue.has_depth == camera->has_depth;
}

void rt_canvas_open_batch(RtCanvas *canvas, RtSampling sampling, size_t count) {
    const RtScene *scene = canvas->scene;
    RtQueue *queue = &canvas->queue;
    if (!is_queued_for_target(canvas) || !rt_queue_has_room(queue, count)) {
        rt_canvas_flush(canvas);
        rt_queue_start(queue, rt_canvas_target(canvas), scene->camera.has_depth, count);
    }
    if (canvas->unbatched) {
        queue->end = queue->next + count;
        queue->nearest = NAN;
    }
    rt_queue_open_batch(queue, scene->scissor, &scene->style->blend, sampling);
    canvas->surface_serial = scene->surface_serial;
}

// Draws what is queued, ahead of a clear of the target's depth within the clip. Returns true if that is all of it.
static bool flush_before_clear(RtCanvas *canvas) {
    const RtScene *scene = canvas->scene;
    RtPixelRect all = rt_scene_target_bounds(scene);
    bool whole = scene->scissor.width == all.width && scene->scissor.height == all.height;
    rt_queue_flush(&canvas->queue, !whole || !is_queued_for_target(canvas));
    return whole;
}

void rt_canvas_clear(RtCanvas *canvas) {
    const RtScene *scene = canvas->scene;
    if (flush_before_clear(canvas) && !scene->camera.target) {
        rt_canvas_set_picture_aside(canvas);
        canvas->was_cleared = true;
    }
    if (rt_canvas_is_hidden(canvas)) {
        return;
    }
    vec4s color;
    for (int i = 0; i < 4; i++) {
        color.raw[i] = (float)rt_clamp(scene->background.raw[i] / 255, 0, 1);
    }
    RtSurface *target = rt_canvas_target(canvas);
    rt_surface_clear(target, scene->scissor, color);
    rt_surface_clear_depth(target, scene->scissor);
}

void rt_canvas_clear_depth(RtCanvas *canvas) {
    const RtImage *image = canvas->scene->camera.target;
    RtImageMirror *mirror = image ? (RtImageMirror *)image->resource.mirror : NULL;
    if (!image || mirror) {
        flush_before_clear(canvas);
        rt_surface_clear_depth(mirror ? &mirror->surface : &canvas->screen, canvas->scene->scissor);
    }
}

void rt_canvas_prepare(RtCanvas *canvas, bool premultiplied) {
    const RtScene *scene = canvas->scene;
    rt_canvas_flush(canvas);
    canvas->prepared = rt_canvas_target(canvas);
    rt_surface_draw_into(canvas->prepared, scene->camera.has_depth);
    rt_set_scissor(canvas->prepared->hidden ? (RtPixelRect){0} : scene->scissor);
    rt_set_blending(&scene->style->blend, premultiplied);
}

void rt_canvas_end_prepared(RtCanvas *canvas) {
    rt_surface_end_drawing(canvas->prepared);
}

uint64_t rt_canvas_atlas_generation(const RtCanvas *canvas) {
    return canvas->atlas.generation;
}

const RtGlyph *rt_canvas_find_glyph(const RtCanvas *canvas, uint64_t key) {
    return rt_map_get(&canvas->atlas.glyphs, key);
}

const RtGlyph *rt_canvas_add_glyph(RtCanvas *canvas, uint64_t key, const RtGlyphBitmap *bitmap) {
    const RtGlyph *glyph = rt_atlas_add_glyph(&canvas->atlas, key, bitmap);
    if (!glyph) {
        rt_canvas_flush(canvas);
        rt_atlas_empty(&canvas->atlas, canvas->frame);
        glyph = rt_atlas_add_glyph(&canvas->atlas, key, bitmap);
    }
    return glyph;
}
