#include "base/quaternion.h"

#include <math.h>

static const RtQuat identity = {.w = 1};
static const RtQuat x_axis = {.x = 1};
static const RtQuat y_axis = {.y = 1};
static const RtQuat z_axis = {.z = 1};

// Lengths and sines below this are rounding error.
static const double tiny = 1e-9;

double rt_quat_dot(RtQuat a, RtQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static RtQuat cross(RtQuat a, RtQuat b) {
    return (RtQuat){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0};
}

static RtQuat combine(RtQuat a, double a_share, RtQuat b, double b_share) {
    return (RtQuat){a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share, a.z * a_share + b.z * b_share,
                    a.w * a_share + b.w * b_share};
}

static RtQuat normalize_or(RtQuat q, RtQuat fallback) {
    double length = sqrt(rt_quat_dot(q, q));
    return length == 0 ? fallback : (RtQuat){q.x / length, q.y / length, q.z / length, q.w / length};
}

RtQuat rt_quat_conjugate(RtQuat q) {
    return (RtQuat){0 - q.x, 0 - q.y, 0 - q.z, q.w}; // a subtraction gives 0 where a negation would print as -0
}

RtQuat rt_quat_multiply(RtQuat a, RtQuat b) {
    return (RtQuat){
        .x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        .y = a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        .z = a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        .w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

static RtQuat rotate(RtQuat q, RtQuat v) {
    return rt_quat_multiply(rt_quat_multiply(q, v), rt_quat_conjugate(q));
}

static RtQuat about(RtQuat unit_axis, double radians) {
    return combine(unit_axis, sin(radians / 2), identity, cos(radians / 2));
}

// The shortest turn between two unit directions.
static RtQuat between(RtQuat from, RtQuat to) {
    RtQuat axis = cross(from, to);
    double sine = sqrt(rt_quat_dot(axis, axis));
    if (sine < tiny) {
        axis = cross(from, fabs(from.x) < 0.9 ? x_axis : y_axis);
    }
    return about(normalize_or(axis, y_axis), atan2(sine, rt_quat_dot(from, to)));
}

RtQuat rt_quat_normalize(RtQuat q) {
    return normalize_or(q, identity);
}

RtQuat rt_quat_rotate(RtQuat q, RtQuat vector) {
    return rotate(rt_quat_normalize(q), vector);
}

RtQuat rt_quat_from_axis(RtQuat axis, double angle) {
    return rt_quat_dot(axis, axis) == 0 ? identity : about(normalize_or(axis, z_axis), angle);
}

RtQuat rt_quat_from_euler(RtQuat angles) {
    return rt_quat_multiply(rt_quat_multiply(about(y_axis, angles.y), about(x_axis, angles.x)),
                            about(z_axis, angles.z));
}

RtQuat rt_quat_to_euler(RtQuat q) {
    RtQuat right = rt_quat_rotate(q, x_axis);
    RtQuat up = rt_quat_rotate(q, y_axis);
    RtQuat forward = rt_quat_rotate(q, z_axis);
    double level = hypot(forward.x, forward.z);
    double pitch = atan2(0 - forward.y, level);
    // Facing straight up or down, yaw and roll turn about the same line: call it all yaw.
    double yaw = level < tiny ? atan2(0 - right.z, right.x) : atan2(forward.x, forward.z);
    double roll = level < tiny ? 0 : atan2(right.y, up.y);
    return (RtQuat){pitch, yaw, roll, 0};
}

RtQuat rt_quat_look(RtQuat forward, RtQuat up) {
    RtQuat swing = between(z_axis, normalize_or(forward, z_axis));
    RtQuat local_up = rotate(rt_quat_conjugate(swing), normalize_or(up, y_axis));
    double roll = hypot(local_up.x, local_up.y) < tiny ? 0 : atan2(-local_up.x, local_up.y);
    return rt_quat_multiply(swing, about(z_axis, roll));
}

RtQuat rt_quat_between(RtQuat from, RtQuat to) {
    return between(normalize_or(from, from), normalize_or(to, to));
}

RtQuat rt_quat_slerp(RtQuat a, RtQuat b, double t) {
    double sign = rt_quat_dot(a, b) < 0 ? -1 : 1;
    double angle = acos(fmin(fabs(rt_quat_dot(a, b)), 1));
    if (angle < tiny) {
        return combine(a, 1 - t, b, sign * t);
    }
    return combine(a, sin((1 - t) * angle) / sin(angle), b, sign * sin(t * angle) / sin(angle));
}
