// Shapes and sprites, in the model's coordinates. They are inline because a frame may draw a hundred thousand.
#pragma once
#include "draw/drawer.h"
#include "draw/record.h"

// A smooth one shows only if its size is positive.
static inline bool rt_drawer_rect(RtDrawer *drawer, const RtBox *box, RtError *error) {
    if (drawer->scene->style->smooth && !(box->width > 0 && box->height > 0)) {
        return true;
    }
    rt_canvas_rect(drawer->canvas, box);
    return rt_record_box(drawer->scene, RT_DRAW_QUAD, box, NULL, error);
}

static inline bool rt_drawer_ellipse(RtDrawer *drawer, const RtBox *box, RtError *error) {
    rt_canvas_ellipse(drawer->canvas, box);
    return rt_record_box(drawer->scene, RT_DRAW_ELLIPSE, box, NULL, error);
}

static inline bool rt_drawer_point(RtDrawer *drawer, float x, float y, RtError *error) {
    float size = drawer->scene->style->point_size;
    RtBox box = rt_box_for_mode(RT_CENTER, x, y, size, size);
    rt_canvas_point(drawer->canvas, &box);
    return rt_record_box(drawer->scene, RT_DRAW_ELLIPSE, &box, NULL, error);
}

// Sets the line's width and cap from the style.
static inline bool rt_drawer_line(RtDrawer *drawer, RtLine *line, RtError *error) {
    const RtStyle *style = drawer->scene->style;
    line->width = style->stroke_width;
    line->cap = style->smooth ? style->line_cap : RT_CAP_SQUARE;
    if (!(line->width > 0)) {
        return true;
    }
    rt_canvas_line(drawer->canvas, line);
    if (!rt_record_wants_draw(drawer->scene)) {
        return true;
    }
    RtDraw *draw = rt_record_add(drawer->scene, RT_DRAW_LINE, error);
    if (draw) {
        draw->line = *line;
    }
    return draw != NULL;
}

// The image must have pixels.
static inline bool rt_drawer_sprite(RtDrawer *drawer, RtImage *image, const RtBox *box, RtError *error) {
    rt_canvas_sprite(drawer->canvas, image, box);
    return rt_record_box(drawer->scene, RT_DRAW_QUAD, box, image, error);
}
