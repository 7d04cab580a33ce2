// The steps that fill a shape with a gradient.
#include "base/numbers.h"
#include "gfx/stand_ins/painter.h"

typedef struct Shape {
    RtPaintArea area;
    float radius; // of a box's corners, or half the width of a line or a ring
    vec2s points[RT_MOST_STEP_NUMBERS];
    int count;
} Shape;

// How many pixels a point lies inside a shape; negative outside.
typedef float Depth(const Shape *shape, vec2s point);

static vec2s half_size(RtPaintArea area) {
    return (vec2s){{(area.right - area.left) / 2, (area.top - area.bottom) / 2}};
}

static vec2s from_center(RtPaintArea area, vec2s point) {
    return (vec2s){{point.x - (area.left + area.right) / 2, point.y - (area.bottom + area.top) / 2}};
}

// Hundredths of the frame's shorter side, as pixels.
static float length_of(const RtPainter *painter, float hundredths) {
    vec2s half = half_size(painter->frame);
    return fminf(fabsf(half.x), fabsf(half.y)) * hundredths / 50;
}

static void fill(RtPainter *painter, const RtStep *step, const Shape *shape, Depth *depth) {
    RtPixelRect pixels = rt_painter_pixels(painter, shape->area);
    vec4s top = rt_painter_color(painter, step, 0), bottom = rt_painter_color(painter, step, 1);
    for (int y = pixels.y; y < pixels.y + pixels.height; y++) {
        vec4s color = glms_vec4_lerp(bottom, top, ((float)(y - pixels.y) + 0.5f) / (float)pixels.height);
        for (int x = pixels.x; x < pixels.x + pixels.width; x++) {
            float coverage = depth(shape, (vec2s){{(float)x + 0.5f, (float)y + 0.5f}}) + 0.5f;
            if (coverage > 0) {
                rt_painter_blend(painter, x, y, coverage < 1 ? glms_vec4_scale(color, coverage) : color);
            }
        }
    }
}

static float depth_in_box(const Shape *shape, vec2s point) {
    vec2s offset = from_center(shape->area, point), half = half_size(shape->area);
    float x = fabsf(offset.x) - half.x + shape->radius, y = fabsf(offset.y) - half.y + shape->radius;
    return shape->radius - (x > 0 && y > 0 ? sqrtf(x * x + y * y) : glm_max(x, y));
}

// Its edges lie between pixels, so that boxes meet without a seam.
void rt_paint_box(RtPainter *painter, const RtStep *step) {
    RtPaintArea exact = rt_painter_area(painter, step->numbers);
    Shape shape = {{roundf(exact.left), roundf(exact.bottom), roundf(exact.right), roundf(exact.top)}};
    shape.radius = fminf(length_of(painter, step->numbers[4]), glms_vec2_min(half_size(shape.area)));
    fill(painter, step, &shape, depth_in_box);
}

static float depth_in_oval(const Shape *shape, vec2s point) {
    vec2s half = half_size(shape->area), scaled = glms_vec2_div(from_center(shape->area, point), half);
    float radius = glms_vec2_norm(scaled);
    float depth = radius > 0 ? (1 - radius) * radius / glms_vec2_norm(glms_vec2_div(scaled, half)) : half.x;
    return shape->radius > 0 ? shape->radius - fabsf(depth - shape->radius) : depth;
}

void rt_paint_oval(RtPainter *painter, const RtStep *step) {
    Shape shape = {rt_painter_area(painter, step->numbers), length_of(painter, step->numbers[4]) / 2};
    fill(painter, step, &shape, depth_in_oval);
}

void rt_paint_glow(RtPainter *painter, const RtStep *step) {
    RtPaintArea area = rt_painter_area(painter, step->numbers);
    RtPixelRect pixels = rt_painter_pixels(painter, area);
    vec4s middle = rt_painter_color(painter, step, 0);
    vec4s edge = step->color_count > 1 ? rt_painter_color(painter, step, 1) : glms_vec4_zero();
    for (int y = pixels.y; y < pixels.y + pixels.height; y++) {
        for (int x = pixels.x; x < pixels.x + pixels.width; x++) {
            vec2s offset = from_center(area, (vec2s){{(float)x + 0.5f, (float)y + 0.5f}});
            float radius = glms_vec2_norm(glms_vec2_div(offset, half_size(area)));
            rt_painter_blend(painter, x, y, glms_vec4_lerp(middle, edge, glm_smoothstep(0.2f, 1, radius)));
        }
    }
}

static float distance_to_segment(vec2s point, vec2s a, vec2s b) {
    vec2s along = glms_vec2_sub(b, a);
    float share = glms_vec2_dot(glms_vec2_sub(point, a), along) / glm_max(glms_vec2_norm2(along), 1e-6f);
    return glms_vec2_distance(point, glms_vec2_lerp(a, b, glm_clamp_zo(share)));
}

static float depth_in_line(const Shape *shape, vec2s point) {
    float nearest = INFINITY;
    for (int i = 1; i < shape->count; i++) {
        nearest = glm_min(nearest, distance_to_segment(point, shape->points[i - 1], shape->points[i]));
    }
    return shape->radius - nearest;
}

static float depth_in_polygon(const Shape *shape, vec2s point) {
    float nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < shape->count; i++) {
        vec2s a = shape->points[i], b = shape->points[(i + 1) % shape->count];
        nearest = glm_min(nearest, distance_to_segment(point, a, b));
        inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside ? nearest : -nearest;
}

static Shape through_points(const RtPainter *painter, const float *places, int count, float radius) {
    Shape shape = {{INFINITY, INFINITY, -INFINITY, -INFINITY}, radius, .count = count};
    for (int i = 0; i < count; i++, places += 2) {
        vec2s point = shape.points[i] = rt_painter_point(painter, places);
        shape.area = (RtPaintArea){fminf(shape.area.left, point.x - radius), fminf(shape.area.bottom, point.y - radius),
                                   fmaxf(shape.area.right, point.x + radius), fmaxf(shape.area.top, point.y + radius)};
    }
    return shape;
}

void rt_paint_polygon(RtPainter *painter, const RtStep *step) {
    Shape shape = through_points(painter, step->numbers, step->number_count / 2, 0);
    fill(painter, step, &shape, depth_in_polygon);
}

void rt_paint_line(RtPainter *painter, const RtStep *step) {
    float radius = length_of(painter, step->numbers[0]) / 2;
    Shape shape = through_points(painter, step->numbers + 1, step->number_count / 2, radius);
    fill(painter, step, &shape, depth_in_line);
}

void rt_paint_star(RtPainter *painter, const RtStep *step) {
    const float *corners = step->numbers;
    int count = rt_min(2 * (int)step->numbers[4], RT_MOST_STEP_NUMBERS);
    float places[RT_MOST_STEP_NUMBERS][2] = {0};
    for (int i = 0; i < count; i++) {
        double angle = 2 * RT_PI * i / count, reach = i % 2 ? step->numbers[5] / 200 : 0.5;
        places[i][0] = glm_lerp(corners[0], corners[2], (float)(0.5 + reach * sin(angle)));
        places[i][1] = glm_lerp(corners[1], corners[3], (float)(0.5 + reach * cos(angle)));
    }
    Shape shape = through_points(painter, (const float *)places, count, 0);
    fill(painter, step, &shape, depth_in_polygon);
}
