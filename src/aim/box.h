// Upright 2D boxes. Plain values.
#pragma once
#include "aim/vector.h"

typedef struct RtBox2 {
    RtVec2 min, max;
} RtBox2;

static inline RtBox2 rt_box2_around(RtVec2 center, double radius) {
    return (RtBox2){{center.x - radius, center.y - radius}, {center.x + radius, center.y + radius}};
}

static inline RtBox2 rt_box2_join(RtBox2 a, RtBox2 b) {
    return (RtBox2){{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
                    {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

// `min` is above `max` on some axis if they do not overlap.
static inline RtBox2 rt_box2_intersect(RtBox2 a, RtBox2 b) {
    return (RtBox2){{fmax(a.min.x, b.min.x), fmax(a.min.y, b.min.y)}, {fmin(a.max.x, b.max.x), fmin(a.max.y, b.max.y)}};
}

static inline RtVec2 rt_box2_center(RtBox2 box) {
    return rt_vec2_scale(rt_vec2_add(box.min, box.max), 0.5);
}

static inline double rt_box2_area(RtBox2 box) {
    return fmax(0, box.max.x - box.min.x) * fmax(0, box.max.y - box.min.y);
}

static inline bool rt_box2_equal(RtBox2 a, RtBox2 b) {
    return a.min.x == b.min.x && a.min.y == b.min.y && a.max.x == b.max.x && a.max.y == b.max.y;
}

// Boxes that only touch do overlap.
static inline bool rt_box2_overlap(RtBox2 a, RtBox2 b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}
