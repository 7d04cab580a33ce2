#include "gfx/screen.h"

#include "gfx/canvas/state.h"

bool rt_canvas_resize(RtCanvas *canvas, int width, int height, RtError *error) {
    RtGfx *gfx = rt_canvas_gfx(canvas);
    if (rt_max(width, height) > rt_gfx_largest_image(gfx)) {
        return rt_fail(error, "a view of %d by %d pixels is too large: the limit is %d a side", width, height,
                       rt_gfx_largest_image(gfx));
    }
    if (width == canvas->screen.width && height == canvas->screen.height) {
        return true;
    }
    const RtBudget *budget = canvas->budget;
    uint64_t bytes = (uint64_t)width * (uint64_t)height * sizeof(RtPixel);
    if (budget && budget->used - canvas->screen.charged - canvas->previous.charged + bytes > budget->limit) {
        RtError limit;
        rt_budget_fail(budget, &limit);
        return rt_fail(error, "a view of %d by %d pixels is too large: %s", width, height, limit.message);
    }
    rt_canvas_settle(canvas);
    RtSurface screen = rt_surface_create(gfx, width, height, RT_STORAGE_WINDOW);
    rt_surface_charge_to(&screen, canvas->budget);
    rt_surface_clear(&screen, rt_surface_bounds(&screen), (vec4s){{0, 0, 0, canvas->keeps_alpha ? 0 : 1}});
    if (canvas->screen.texture) {
        rt_surface_copy(&screen, 0, 0, &canvas->screen, rt_surface_bounds(&canvas->screen));
    }
    rt_surface_free(&canvas->screen);
    rt_surface_free(&canvas->previous);
    canvas->screen = screen;
    return true;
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
    rt_canvas_settle(canvas);
    if (can_restore) {
        rt_surface_swap(&canvas->screen, &canvas->previous);
    }
}

void rt_canvas_read(RtCanvas *canvas, RtPixelRect area, RtPixel *pixels) {
    rt_canvas_flush(canvas);
    rt_surface_read(&canvas->screen, area, pixels);
    for (size_t i = 0; !canvas->keeps_alpha && i < (size_t)area.width * (size_t)area.height; i++) {
        pixels[i].a = 255;
    }
}

void rt_canvas_present(RtCanvas *canvas, RtPixelRect window, int x, int y) {
    RtSurface *screen = &canvas->screen;
    RtSurface surface = {.gfx = screen->gfx, .width = window.width, .height = window.height, .channels = 4};
    int right = x + screen->width;
    int top = y + screen->height;
    const RtPixelRect margins[] = {{0, 0, x, window.height},
                                   {right, 0, window.width - right, window.height},
                                   {0, 0, window.width, y},
                                   {0, top, window.width, window.height - top}};
    rt_canvas_flush(canvas);
    for (size_t i = 0; i < RT_COUNT(margins); i++) {
        if (!rt_pixel_rect_is_empty(margins[i])) {
            rt_surface_clear(&surface, margins[i], (vec4s){{0, 0, 0, 1}});
        }
    }
    rt_surface_copy(&surface, x, y, screen, rt_surface_bounds(screen));
}

static void blend_over(RtCanvas *canvas, RtSurface *window, RtPixelRect area) {
    static const vec2s corners[4] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}};
    const RtBlend normal = {.mode = RT_BLEND_NORMAL, .equations = {RT_EQUATION_ADD, RT_EQUATION_ADD}};
    const RtPaint paint = {.color = UINT32_MAX, .features = RT_QUAD_PICTURE};
    RtQueue *queue = &canvas->queue;
    rt_queue_start(queue, window, false, 1);
    rt_queue_open_batch(queue, rt_surface_bounds(window), &normal, (RtSampling){canvas->screen.texture, 0});
    queue->open.features = paint.features;
    RtQuad *quad = queue->next++;
    for (int i = 0; i < 4; i++) {
        float across = ((float)area.x + corners[i].x * (float)area.width) / (float)window->width;
        float up = ((float)area.y + corners[i].y * (float)area.height) / (float)window->height;
        vec2s texel = {{across, rt_surface_is_upside_down(&canvas->screen) ? 1 - up : up}};
        quad->corners[i] = (RtVertex){{{2 * across - 1, 2 * up - 1, 0, 1}}, texel, paint};
    }
    rt_canvas_flush(canvas);
}

void rt_canvas_present_part(RtCanvas *canvas, RtPixelRect area, bool blended) {
    RtSurface *screen = &canvas->screen;
    RtSurface window = {.gfx = screen->gfx, .width = screen->width, .height = screen->height, .channels = 4};
    if (rt_pixel_rect_is_empty(area)) {
        return;
    }
    rt_canvas_flush(canvas);
    if (blended) {
        blend_over(canvas, &window, area);
    } else {
        rt_surface_copy(&window, area.x, area.y, screen, area);
    }
}
