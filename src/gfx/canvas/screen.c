#include "gfx/screen.h"

#include "gfx/canvas/state.h"

#define SHARP_ZOOM 2 // from here up, a stretched screen keeps its pixels square-edged

struct RtThumbnail {
    RtSurface surface;
};

// Draws `area` of the texture of `source` in the same place on `target`.
static void draw_picture(RtCanvas *canvas, RtSurface *target, const RtSurface *source, RtPixelRect area,
                         RtBlendMode mode) {
    static const vec2s corners[4] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
    const RtBlend blend = {.mode = mode, .equations = {RT_EQUATION_ADD, RT_EQUATION_ADD}};
    const RtPaint paint = {.color = UINT32_MAX, .features = RT_QUAD_PICTURE};
    RtQueue *queue = &canvas->queue;
    rt_queue_start(queue, target, false, 1);
    rt_queue_open_batch(queue, rt_surface_bounds(target), &blend, (RtSampling){source->texture, 0});
    queue->open.features = paint.features;
    RtQuad *quad = queue->next++;
    for (int i = 0; i < 4; i++) {
        float x = (float)area.x + corners[i].x * (float)area.width;
        float y = (float)area.y + corners[i].y * (float)area.height;
        float up = y / (float)source->height;
        vec2s texel = {{x / (float)source->width, rt_surface_is_upside_down(source) ? 1 - up : up}};
        vec4s position = {{2 * x / (float)target->width - 1, 2 * y / (float)target->height - 1, 0, 1}};
        quad->corners[i] = (RtVertex){position, texel, paint};
    }
    rt_canvas_flush(canvas);
}

static bool check_screen_size(const RtCanvas *canvas, int width, int height, int samples, RtError *error) {
    RtGfx *gfx = rt_canvas_gfx(canvas);
    if (rt_max(width, height) > rt_gfx_largest_image(gfx)) {
        return rt_fail(error, "a view of %d by %d pixels is too large: the limit is %d a side", width, height,
                       rt_gfx_largest_image(gfx));
    }
    const RtBudget *budget = canvas->budget;
    uint64_t layers = samples > 1 ? 1 + (uint64_t)samples : 1;
    uint64_t bytes = (uint64_t)width * (uint64_t)height * sizeof(RtPixel) * layers;
    if (budget && budget->used - canvas->screen.charged - canvas->previous.charged + bytes > budget->limit) {
        RtError limit;
        rt_budget_fail(budget, &limit);
        return rt_fail(error, "a view of %d by %d pixels is too large: %s", width, height, limit.message);
    }
    return true;
}

static bool replace_screen(RtCanvas *canvas, int width, int height, int samples, RtError *error) {
    RtSurface *old = &canvas->screen;
    if (width == old->width && height == old->height && samples == canvas->samples) {
        return true;
    }
    if (!check_screen_size(canvas, width, height, samples, error)) {
        return false;
    }
    rt_canvas_settle(canvas);
    bool hidden = old->hidden;
    RtSurface screen =
        rt_surface_create(rt_canvas_gfx(canvas), width, height, samples > 1 ? RT_STORAGE_BYTES : RT_STORAGE_WINDOW);
    rt_surface_charge_to(&screen, canvas->budget);
    if (samples > 1) {
        rt_surface_multisample(&screen, samples);
    }
    rt_surface_clear(&screen, rt_surface_bounds(&screen), (vec4s){{0, 0, 0, canvas->keeps_alpha ? 0 : 1}});
    if (old->texture && samples > 1) {
        rt_surface_resolve(old);
        draw_picture(canvas, &screen, old, rt_surface_bounds(old), RT_BLEND_DISABLED);
    } else if (old->texture) {
        rt_surface_copy(&screen, 0, 0, old, rt_surface_bounds(old));
    }
    rt_surface_free(old);
    rt_surface_free(&canvas->previous);
    screen.hidden = hidden;
    canvas->screen = screen;
    canvas->samples = samples;
    return true;
}

bool rt_canvas_resize(RtCanvas *canvas, int width, int height, RtError *error) {
    return replace_screen(canvas, width, height, rt_max(canvas->samples, 1), error);
}

bool rt_canvas_set_samples(RtCanvas *canvas, int samples, RtError *error) {
    return replace_screen(canvas, canvas->screen.width, canvas->screen.height, samples, error);
}

void rt_canvas_settle(RtCanvas *canvas) {
    rt_queue_flush(&canvas->queue, canvas->queue.surface != &canvas->screen);
    rt_surface_clear_depth(&canvas->screen, rt_surface_bounds(&canvas->screen));
    canvas->can_restore = false;
}

void rt_canvas_finish_frame(RtCanvas *canvas) {
    rt_canvas_settle(canvas);
    rt_quad_stream_retire(&canvas->queue.stream);
    canvas->frame++;
}

void rt_canvas_set_picture_aside(RtCanvas *canvas) {
    RtSurface *screen = &canvas->screen;
    if (canvas->can_restore || canvas->keeps_alpha) {
        return;
    }
    if (!canvas->previous.texture) {
        canvas->previous = rt_surface_create(screen->gfx, screen->width, screen->height, screen->storage);
        rt_surface_charge_to(&canvas->previous, canvas->budget);
    }
    rt_surface_swap(screen, &canvas->previous);
    canvas->can_restore = true;
}

void rt_canvas_restore(RtCanvas *canvas) {
    bool can_restore = canvas->can_restore;
    canvas->was_read = true;
    rt_canvas_settle(canvas);
    RtSurface *screen = &canvas->screen;
    if (can_restore && screen->samples.count > 0) {
        draw_picture(canvas, screen, &canvas->previous, rt_surface_bounds(screen), RT_BLEND_DISABLED);
    } else if (can_restore) {
        rt_surface_swap(screen, &canvas->previous);
    }
}

void rt_canvas_read(RtCanvas *canvas, RtPixelRect area, RtPixel *pixels) {
    rt_canvas_flush(canvas);
    canvas->was_read = true;
    rt_surface_read(&canvas->screen, area, pixels);
    for (size_t i = 0; !canvas->keeps_alpha && i < (size_t)area.width * (size_t)area.height; i++) {
        pixels[i].a = 255;
    }
}

void rt_canvas_hide_screen(RtCanvas *canvas, bool hidden) {
    if (canvas->screen.hidden != hidden) {
        rt_canvas_flush(canvas);
        canvas->screen.hidden = hidden;
    }
}

RtScreenUse rt_canvas_take_screen_use(RtCanvas *canvas) {
    RtScreenUse use = {canvas->was_cleared, canvas->was_read};
    canvas->was_cleared = canvas->was_read = false;
    return use;
}

RtThumbnail *rt_canvas_thumbnail(RtCanvas *canvas, int side) {
    RtSurface *screen = &canvas->screen;
    double zoom = fmin(1, (double)side / rt_max(screen->width, screen->height));
    RtThumbnail *thumbnail = rt_new(RtThumbnail);
    rt_canvas_flush(canvas);
    thumbnail->surface = rt_surface_create(screen->gfx, rt_max(1, (int)(screen->width * zoom)),
                                           rt_max(1, (int)(screen->height * zoom)), screen->storage);
    rt_surface_stretch(&thumbnail->surface, rt_surface_bounds(&thumbnail->surface), screen, true);
    return thumbnail;
}

void rt_thumbnail_free(RtThumbnail *thumbnail) {
    rt_surface_free(&thumbnail->surface);
    free(thumbnail);
}

void rt_thumbnail_present(RtThumbnail *thumbnail, RtPixelRect window, RtPixelRect place) {
    RtSurface surface = {.gfx = thumbnail->surface.gfx, .width = window.width, .height = window.height, .channels = 4};
    rt_surface_stretch(&surface, place, &thumbnail->surface, true);
}

void rt_canvas_present(RtCanvas *canvas, RtPixelRect window, RtPixelRect place) {
    RtSurface *screen = &canvas->screen;
    RtSurface surface = {.gfx = screen->gfx, .width = window.width, .height = window.height, .channels = 4};
    int right = place.x + place.width;
    int top = place.y + place.height;
    const RtPixelRect margins[] = {{0, 0, place.x, window.height},
                                   {right, 0, window.width - right, window.height},
                                   {0, 0, window.width, place.y},
                                   {0, top, window.width, window.height - top}};
    rt_canvas_flush(canvas);
    for (size_t i = 0; i < RT_COUNT(margins); i++) {
        if (!rt_pixel_rect_is_empty(margins[i])) {
            rt_surface_clear(&surface, margins[i], (vec4s){{0, 0, 0, 1}});
        }
    }
    bool sharp = place.width == screen->width || place.width >= SHARP_ZOOM * screen->width;
    rt_surface_stretch(&surface, place, screen, !sharp);
}

void rt_canvas_present_part(RtCanvas *canvas, RtPixelRect area, bool blended) {
    RtSurface *screen = &canvas->screen;
    RtSurface window = {.gfx = screen->gfx, .width = screen->width, .height = screen->height, .channels = 4};
    if (rt_pixel_rect_is_empty(area)) {
        return;
    }
    rt_canvas_flush(canvas);
    if (blended) {
        draw_picture(canvas, &window, screen, area, RT_BLEND_NORMAL);
    } else {
        rt_surface_copy(&window, area.x, area.y, screen, area);
    }
}
