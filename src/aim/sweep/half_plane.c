#include "aim/sweep/half_plane.h"

#include "base/numbers.h"

static const double ROUNDING = 1e-12; // relative to the numbers involved
static const double PARALLEL = 1e-9;  // radians

// The nearest vector to `wanted` that lies on the edge of half-plane number `index` and is allowed by those before it.
static bool slide_along(const RtHalfPlane *half_planes, size_t index, RtVec2 wanted, double tolerance, RtVec2 *result) {
    RtVec2 base = rt_vec2_scale(half_planes[index].normal, half_planes[index].least);
    RtVec2 along = rt_vec2_perpendicular(half_planes[index].normal);
    double low = -INFINITY;
    double high = INFINITY;
    for (size_t i = 0; i < index; i++) {
        double slope = rt_vec2_dot(along, half_planes[i].normal);
        double shortfall = half_planes[i].least - rt_vec2_dot(base, half_planes[i].normal) - tolerance;
        if (slope > PARALLEL) {
            low = fmax(low, shortfall / slope);
        } else if (slope < -PARALLEL) {
            high = fmin(high, shortfall / slope);
        } else if (shortfall > 0) {
            return false;
        }
    }
    *result = rt_vec2_add_scaled(base, along, rt_clamp(rt_vec2_dot(wanted, along), low, high));
    return low <= high;
}

// If the best answer so far breaks the next half-plane, the new best lies on its edge.
bool rt_half_planes_confine(const RtHalfPlane *half_planes, size_t count, RtVec2 *vector) {
    double size = rt_vec2_length(*vector);
    for (size_t i = 0; i < count; i++) {
        size = fmax(size, half_planes[i].least);
    }
    double tolerance = ROUNDING * size;
    RtVec2 best = *vector;
    for (size_t i = 0; i < count; i++) {
        bool broken = rt_vec2_dot(best, half_planes[i].normal) < half_planes[i].least - tolerance;
        if (broken && !slide_along(half_planes, i, *vector, tolerance, &best)) {
            return false;
        }
    }
    // A ball in a corner is exactly at rest, not creeping by the tolerance.
    *vector = rt_vec2_length(best) < 1000 * tolerance ? (RtVec2){0} : best;
    return true;
}
