// The distance from a moving point to a convex shape is a convex function of time. So Newton's method, which needs
// only the shape's nearest point, closes in on the first touch without ever stepping past it.
#include "aim/pick/convex.h"

#include "base/numbers.h"

#define MOST_STEPS 64

typedef struct Shape {
    RtVec3 origin, u, v;
    RtVec2 (*nearest)(RtVec3 u, RtVec3 v, RtVec3 offset);
} Shape;

static RtVec3 offset_of(const Shape *shape, RtVec2 place) {
    return rt_vec3_add_scaled(rt_vec3_scale(shape->u, place.x), shape->v, place.y);
}

static double along_edge(RtVec3 edge, RtVec3 offset) {
    return rt_clamp(rt_vec3_dot(offset, edge) / rt_vec3_dot(edge, edge), 0, 1);
}

RtVec2 rt_nearest_in_triangle(RtVec3 u, RtVec3 v, RtVec3 offset) {
    RtVec3 normal = rt_vec3_cross(u, v);
    RtVec3 turned = rt_vec3_scale(rt_vec3_cross(normal, offset), 1 / rt_vec3_dot(normal, normal));
    RtVec2 place = {rt_vec3_dot(v, turned), -rt_vec3_dot(u, turned)};
    if (place.x >= 0 && place.y >= 0 && place.x + place.y <= 1) {
        return place;
    }
    double across = along_edge(rt_vec3_sub(v, u), rt_vec3_sub(offset, u));
    RtVec2 on_edges[] = {{along_edge(u, offset), 0}, {0, along_edge(v, offset)}, {1 - across, across}};
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        RtVec3 gap = rt_vec3_sub(offset, rt_vec3_add_scaled(rt_vec3_scale(u, on_edges[i].x), v, on_edges[i].y));
        if (rt_vec3_dot(gap, gap) < least) {
            least = rt_vec3_dot(gap, gap);
            place = on_edges[i];
        }
    }
    return place;
}

// Outside, the nearest point is on one of the two sides that are nearer.
static RtVec2 nearest_in_parallelogram(RtVec3 u, RtVec3 v, RtVec3 offset) {
    double uu = rt_vec3_dot(u, u);
    double uv = rt_vec3_dot(u, v);
    double vv = rt_vec3_dot(v, v);
    RtVec2 along = {rt_vec3_dot(offset, u), rt_vec3_dot(offset, v)};
    RtVec2 place =
        rt_vec2_scale((RtVec2){along.x * vv - along.y * uv, along.y * uu - along.x * uv}, 1 / (uu * vv - uv * uv));
    RtVec2 held = {rt_clamp(place.x, 0, 1), rt_clamp(place.y, 0, 1)};
    RtVec2 upright = {held.x, rt_clamp((along.y - held.x * uv) / vv, 0, 1)};
    RtVec2 level = {rt_clamp((along.x - held.y * uv) / uu, 0, 1), held.y};
    RtVec3 upright_gap = rt_vec3_add_scaled(rt_vec3_add_scaled(offset, u, -upright.x), v, -upright.y);
    RtVec3 level_gap = rt_vec3_add_scaled(rt_vec3_add_scaled(offset, u, -level.x), v, -level.y);
    return rt_vec3_dot(upright_gap, upright_gap) < rt_vec3_dot(level_gap, level_gap) ? upright : level;
}

// The nearest point of the rim is (x / (a + t), y / (b + t)) for the t that puts it on
// the unit circle, which Newton's method approaches from below.
RtVec2 rt_nearest_in_ellipse(RtVec3 u, RtVec3 v, RtVec3 offset) {
    double a = rt_vec3_dot(u, u);
    double b = rt_vec3_dot(v, v);
    double x = rt_vec3_dot(offset, u);
    double y = rt_vec3_dot(offset, v);
    double t = fmax(0, fmax(fabs(x) - a, fabs(y) - b));
    RtVec2 place = {0, 0};
    for (int step = 0; step < MOST_STEPS; step++) {
        place = (RtVec2){x / (a + t), y / (b + t)};
        double excess = rt_vec2_dot(place, place) - 1;
        if (!(excess > 1e-14)) {
            break;
        }
        t += excess / (2 * (place.x * place.x / (a + t) + place.y * place.y / (b + t)));
    }
    return place;
}

// Fills in all but the normal, and returns the way from the shape to the centre.
static RtVec3 measure(const RtSphereCast *cast, const Shape *shape, double distance, RtSphereTouch *touch) {
    RtVec3 offset = rt_vec3_add_scaled(rt_vec3_sub(cast->ray.origin, shape->origin), cast->ray.dir, distance);
    RtVec2 place = shape->nearest(shape->u, shape->v, offset);
    *touch =
        (RtSphereTouch){distance, rt_vec3_add(shape->origin, offset_of(shape, place)), touch->normal, place.x, place.y};
    return rt_vec3_sub(offset, offset_of(shape, place));
}

// True if a centre that starts on the shape is still on it a moment later, and so is not just leaving.
static bool starts_inside(const RtSphereCast *cast, const Shape *shape, double tolerance) {
    RtSphereTouch later = {0};
    return cast->radius > 0 || rt_vec3_length(measure(cast, shape, 1e4 * tolerance, &later)) <= tolerance;
}

static bool advance(const RtSphereCast *cast, const Shape *shape, RtSphereTouch *touch) {
    double scale = rt_vec3_sum_of_sizes(rt_vec3_sub(cast->ray.origin, shape->origin)) + rt_vec3_sum_of_sizes(shape->u) +
                   rt_vec3_sum_of_sizes(shape->v);
    double tolerance = scale * 1e-11;
    // A sphere that slides along a floor must not catch on its seams, so a slightly smaller one is what moves.
    double skin = fmin(cast->radius / 2, 1e-6 * (cast->radius + rt_vec3_sum_of_sizes(cast->ray.origin)));
    touch->normal = rt_vec3_sub((RtVec3){0, 0, 0}, cast->ray.dir);
    double distance = 0;
    for (int step = 0; step < MOST_STEPS && distance <= cast->far + 1000 * skin + tolerance; step++) {
        RtVec3 away = measure(cast, shape, distance, touch);
        double length = rt_vec3_length(away);
        if (length <= tolerance) {
            return step > 0 || starts_inside(cast, shape, tolerance);
        }
        touch->normal = rt_vec3_scale(away, 1 / length);
        double closing = -rt_vec3_dot(touch->normal, cast->ray.dir);
        double gap = length - (cast->radius - skin);
        if (!(closing > 1e-7)) {
            return false;
        }
        if (gap <= tolerance) {
            away = measure(cast, shape, fmax(0, distance - skin / fmax(closing, 1e-3)), touch);
            touch->normal = rt_vec3_normalize(&away) ? away : touch->normal;
            return true;
        }
        distance += gap / closing;
    }
    return false;
}

bool rt_touch_is_better(const RtSphereCast *cast, const RtSphereTouch *touch, const RtSphereTouch *other) {
    if (touch->distance != other->distance) {
        return touch->distance < other->distance;
    }
    RtVec3 center = rt_ray_at(cast->ray, touch->distance);
    return rt_vec3_distance(center, touch->point) < rt_vec3_distance(center, other->point);
}

void rt_touch_face_outline(const RtSphereCast *cast, RtVec3 tangent, RtVec3 *normal) {
    RtVec3 across = {tangent.y, -tangent.x, 0};
    if (rt_vec3_normalize(&across)) {
        *normal = rt_vec3_add_scaled((RtVec3){0, 0, 0}, across, rt_vec3_dot(across, cast->ray.dir) > 0 ? -1 : 1);
    }
}

bool rt_touch_triangle(const RtSphereCast *cast, RtVec3 corner, RtVec3 first_edge, RtVec3 second_edge,
                       RtSphereTouch *touch) {
    return advance(cast, &(Shape){corner, first_edge, second_edge, rt_nearest_in_triangle}, touch);
}

bool rt_touch_parallelogram(const RtSphereCast *cast, RtVec3 corner, RtVec3 first_edge, RtVec3 second_edge,
                            RtSphereTouch *touch) {
    return advance(cast, &(Shape){corner, first_edge, second_edge, nearest_in_parallelogram}, touch);
}

RtVec2 rt_ellipse_find_axes(RtVec3 *u, RtVec3 *v) {
    double angle = atan2(2 * rt_vec3_dot(*u, *v), rt_vec3_dot(*u, *u) - rt_vec3_dot(*v, *v)) / 2;
    RtVec2 turn = {cos(angle), sin(angle)};
    RtVec3 first = rt_vec3_add_scaled(rt_vec3_scale(*u, turn.x), *v, turn.y);
    *v = rt_vec3_add_scaled(rt_vec3_scale(*v, turn.x), *u, -turn.y);
    *u = first;
    return turn;
}

bool rt_touch_ellipse(const RtSphereCast *cast, RtVec3 center, RtVec3 u, RtVec3 v, RtSphereTouch *touch) {
    RtVec2 turn = rt_ellipse_find_axes(&u, &v);
    if (!advance(cast, &(Shape){center, u, v, rt_nearest_in_ellipse}, touch)) {
        return false;
    }
    RtVec2 place = rt_vec2_turn((RtVec2){touch->u, touch->v}, turn);
    touch->u = place.x;
    touch->v = place.y;
    return true;
}
