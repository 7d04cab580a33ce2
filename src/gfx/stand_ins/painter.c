#include "gfx/stand_ins/painter.h"

#include "base/numbers.h"

RtPaintArea rt_painter_area(const RtPainter *painter, const float corners[4]) {
    vec2s a = rt_painter_point(painter, corners), b = rt_painter_point(painter, corners + 2);
    return (RtPaintArea){fminf(a.x, b.x), fminf(a.y, b.y), fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
}

RtPixelRect rt_painter_pixels(const RtPainter *painter, RtPaintArea area) {
    int left = rt_max((int)floorf(area.left), 0), bottom = rt_max((int)floorf(area.bottom), 0);
    return (RtPixelRect){left, bottom, rt_min((int)ceilf(area.right), painter->image->width) - left,
                         rt_min((int)ceilf(area.top), painter->image->height) - bottom};
}

vec4s rt_painter_color(const RtPainter *painter, const RtStep *step, int index) {
    vec4s color;
    rt_step_color(step->color_count ? step->colors[rt_min(index, step->color_count - 1)] : (RtStepColor){0xFF, true, 1},
                  painter->color, color.raw);
    return (vec4s){{color.r * color.a, color.g * color.a, color.b * color.a, color.a}};
}

static uint8_t over(float share, uint8_t below, float alpha) {
    return (uint8_t)glm_clamp(share * 255 + (float)below * (1 - alpha) + 0.5f, 0, 255);
}

void rt_painter_blend(RtPainter *painter, int x, int y, vec4s color) {
    RtPixel *pixel = rt_image_at(painter->image, x, y);
    *pixel = (RtPixel){over(color.r, pixel->r, color.a), over(color.g, pixel->g, color.a),
                       over(color.b, pixel->b, color.a), over(color.a, pixel->a, color.a)};
}
