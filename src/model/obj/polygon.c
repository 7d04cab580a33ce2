// Triangulation by ear clipping. A convex polygon comes out as a fan from its first corner.
#include "model/obj/obj.h"

typedef struct Polygon {
    const float *positions;
    size_t *next; // round the corners that are left
    vec3s normal;
} Polygon;

static vec3s corner_at(const Polygon *polygon, size_t corner) {
    const float *at = polygon->positions + 3 * corner;
    return (vec3s){{at[0], at[1], at[2]}};
}

static vec3s area_of(const Polygon *polygon, size_t a, size_t b, size_t c) {
    vec3s origin = corner_at(polygon, a);
    return glms_vec3_cross(glms_vec3_sub(corner_at(polygon, b), origin), glms_vec3_sub(corner_at(polygon, c), origin));
}

// Positive if the corners turn the way that the polygon does.
static float turn_of(const Polygon *polygon, size_t a, size_t b, size_t c) {
    return glms_vec3_dot(area_of(polygon, a, b, c), polygon->normal);
}

static bool is_same_place(const Polygon *polygon, size_t a, size_t b) {
    return glms_vec3_eqv(corner_at(polygon, a), corner_at(polygon, b));
}

// Whether the triangle of `a` and the next two corners lies inside the polygon.
static bool is_ear(const Polygon *polygon, size_t a) {
    size_t b = polygon->next[a];
    size_t c = polygon->next[b];
    if (turn_of(polygon, a, b, c) <= 0) {
        return turn_of(polygon, a, b, c) == 0;
    }
    for (size_t other = polygon->next[c]; other != a; other = polygon->next[other]) {
        if (turn_of(polygon, a, b, other) >= 0 && turn_of(polygon, b, c, other) >= 0 &&
            turn_of(polygon, c, a, other) >= 0 && !is_same_place(polygon, other, a) &&
            !is_same_place(polygon, other, b) && !is_same_place(polygon, other, c)) {
            return false;
        }
    }
    return true;
}

bool rt_obj_triangulate(RtModelPrimitive *primitive, size_t count, size_t *steps_left) {
    size_t first = primitive->attributes[RT_MODEL_POSITIONS].count / 3 - count;
    Polygon polygon = {primitive->attributes[RT_MODEL_POSITIONS].items + 3 * first, rt_alloc(count, sizeof(size_t))};
    for (size_t i = 0; i < count; i++) {
        polygon.next[i] = (i + 1) % count;
        polygon.normal = glms_vec3_add(polygon.normal, area_of(&polygon, 0, i, polygon.next[i]));
    }
    bool is_convex = true;
    for (size_t i = 0; i < count; i++) {
        is_convex &= !(turn_of(&polygon, i, (i + 1) % count, (i + 2) % count) < 0);
    }
    // A polygon that crosses itself may have no ear, and then any corner is cut off.
    for (size_t a = 0, tried = 0; count >= 3 && *steps_left >= count;) {
        *steps_left -= is_convex ? 0 : count;
        size_t b = polygon.next[a];
        if (is_convex || count == 3 || tried++ == count || is_ear(&polygon, a)) {
            *rt_array_push(&primitive->indices) = (uint32_t)(first + a);
            *rt_array_push(&primitive->indices) = (uint32_t)(first + b);
            *rt_array_push(&primitive->indices) = (uint32_t)(first + polygon.next[b]);
            polygon.next[a] = polygon.next[b];
            count--;
            tried = 0;
        } else {
            a = b;
        }
    }
    free(polygon.next);
    return count < 3;
}
