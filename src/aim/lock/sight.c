#include "aim/lock/sight.h"

#include "base/numbers.h"

#define FLAT_FIELD_OF_VIEW 45 // degrees

// The direction through a point, at a length that makes it a linear function of the point.
static RtVec3 direction_through(const RtView *view, RtVec2 point) {
    if (view->orthographic) {
        double focal = view->height / 2 / tan(rt_radians(FLAT_FIELD_OF_VIEW) / 2);
        return (RtVec3){point.x - view->width / 2, point.y - view->height / 2, -focal};
    }
    return rt_mat4_direction(&view->unproject,
                             (RtVec3){2 * point.x / view->width - 1, 2 * point.y / view->height - 1, 1});
}

RtSight rt_sight_make(const RtView *view, RtVec2 aim) {
    RtSight sight = {view, aim, direction_through(view, aim)};
    sight.through_aim = sight.dir;
    sight.per_x = rt_vec3_sub(direction_through(view, (RtVec2){aim.x + 1, aim.y}), sight.dir);
    sight.per_y = rt_vec3_sub(direction_through(view, (RtVec2){aim.x, aim.y + 1}), sight.dir);
    sight.spread = fmax(rt_vec3_length(sight.per_x), rt_vec3_length(sight.per_y));
    rt_vec3_normalize(&sight.dir);
    return sight;
}

// As direction_through, for less.
static RtVec3 direction_near_aim(const RtSight *sight, RtVec2 point) {
    RtVec2 offset = rt_vec2_sub(point, sight->aim);
    return rt_vec3_add_scaled(rt_vec3_add_scaled(sight->through_aim, sight->per_x, offset.x), sight->per_y, offset.y);
}

static double angle_to(const RtSight *sight, RtVec3 dir) {
    return rt_degrees(atan2(rt_vec3_length(rt_vec3_cross(sight->dir, dir)), rt_vec3_dot(sight->dir, dir)));
}

RtBearing rt_sight_bearing(const RtSight *sight, RtVec2 point) {
    return (RtBearing){point, angle_to(sight, direction_near_aim(sight, point))};
}

static double cosine_to(const RtSight *sight, RtVec3 dir) {
    return rt_vec3_dot(sight->dir, dir) / rt_vec3_length(dir);
}

// The t at which the angle to `start` + t * `edge` is least or greatest: where its cosine's derivative is zero.
static double turning_point(const RtSight *sight, RtVec3 start, RtVec3 edge) {
    double p = rt_vec3_dot(start, sight->dir);
    double q = rt_vec3_dot(edge, sight->dir);
    double shared = rt_vec3_dot(start, edge);
    return (p * shared - q * rt_vec3_dot(start, start)) / (q * shared - p * rt_vec3_dot(edge, edge));
}

typedef struct Nearest {
    RtVec2 point;
    RtVec3 dir;
    double cosine;
} Nearest;

static void try_edge(const RtSight *sight, RtVec2 from, RtVec2 to, Nearest *nearest) {
    RtVec3 start = direction_near_aim(sight, from);
    RtVec3 edge = rt_vec3_sub(direction_near_aim(sight, to), start);
    double turn = turning_point(sight, start, edge);
    const double shares[] = {0, 1, turn};
    for (int i = 0; i < (turn > 0 && turn < 1 ? 3 : 2); i++) {
        RtVec3 dir = rt_vec3_add_scaled(start, edge, shares[i]);
        double cosine = cosine_to(sight, dir);
        if (cosine > nearest->cosine) {
            *nearest = (Nearest){rt_vec2_add_scaled(from, rt_vec2_sub(to, from), shares[i]), dir, cosine};
        }
    }
}

// The nearest point is on an edge that has the aim on its outer side. With no such edge, the aim is inside.
RtBearing rt_sight_nearest(const RtSight *sight, const RtVec2 *corners, int count) {
    double area = 0;
    for (int i = 2; i < count; i++) {
        area += rt_vec2_cross(rt_vec2_sub(corners[i - 1], corners[0]), rt_vec2_sub(corners[i], corners[0]));
    }
    Nearest nearest = {.cosine = -INFINITY};
    bool is_inside = count > 0;
    for (int i = 0; i < count; i++) {
        RtVec2 next = corners[i + 1 < count ? i + 1 : 0];
        double side = rt_vec2_cross(rt_vec2_sub(next, corners[i]), rt_vec2_sub(sight->aim, corners[i]));
        if (area == 0 || !(side * area >= 0)) {
            is_inside = false;
            try_edge(sight, corners[i], next, &nearest);
        }
    }
    if (is_inside) {
        return (RtBearing){sight->aim, 0};
    }
    return (RtBearing){nearest.point, nearest.cosine > -INFINITY ? angle_to(sight, nearest.dir) : INFINITY};
}

RtBearing rt_sight_nearest_in_box(const RtSight *sight, RtBox2 box) {
    if (rt_box2_overlap(box, (RtBox2){sight->aim, sight->aim})) {
        return (RtBearing){sight->aim, 0};
    }
    const RtVec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    return rt_sight_nearest(sight, corners, box.min.x <= box.max.x && box.min.y <= box.max.y ? 4 : 0);
}

// The box's directions lie in a ball, which is tested against the plane that touches the cone on that side.
bool rt_sight_clearly_misses(const RtSight *sight, RtBox2 box, double tangent) {
    RtVec3 middle = direction_near_aim(sight, rt_box2_center(box));
    double diameter = sight->spread * (box.max.x - box.min.x + box.max.y - box.min.y);
    double across = rt_vec3_length(rt_vec3_cross(sight->dir, middle));
    double along = rt_vec3_dot(sight->dir, middle);
    double rounding = 1e-6 * (across + fabs(along));
    return across - along * tangent > (diameter / 2 + rounding) * (1 + tangent);
}

RtVec2 rt_sight_turn_toward(const RtView *view, RtVec3 position) {
    RtVec3 dir = rt_mat4_point(&view->camera, rt_mat4_point(&view->drawn_world, position));
    if (view->orthographic) {
        RtVec4 clip = rt_mat4_project(&view->projection, dir);
        dir = direction_through(view, rt_view_clip_to_screen(view, clip));
    }
    return (RtVec2){rt_degrees(atan2(dir.x, -dir.z)), rt_degrees(atan2(dir.y, hypot(dir.x, dir.z)))};
}

RtBox2 rt_screen_box(const RtView *view, RtBounds bounds) {
    RtBox2 box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    int in_front = 0;
    int corners = rt_bounds_is_empty(bounds) ? 0 : bounds.min[2] == bounds.max[2] ? 4 : 8;
#pragma GCC unroll 8 // the corners then share their products
    for (int i = 0; i < 8; i++) {
        if (i == corners) {
            break;
        }
        RtVec4 clip = rt_view_to_clip(view, rt_vec3_from(rt_bounds_corner(bounds, i)));
        if (clip.w > 0) {
            RtVec2 point = rt_view_clip_to_screen(view, clip);
            box = rt_box2_join(box, (RtBox2){point, point});
            in_front++;
        }
    }
    return in_front == 0 || in_front == corners ? box : (RtBox2){.max = {view->width, view->height}};
}
