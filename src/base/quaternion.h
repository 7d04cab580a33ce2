// Rotations in doubles, as programs' vectors are; cglm has only floats. Angles are in radians.
#pragma once

// A vector is held as a quaternion whose w is 0, so that one product serves both.
typedef struct RtQuat {
    double x, y, z, w;
} RtQuat;

double rt_quat_dot(RtQuat a, RtQuat b);
RtQuat rt_quat_conjugate(RtQuat q);
// The rotation in which `b` acts first.
RtQuat rt_quat_multiply(RtQuat a, RtQuat b);
// A quaternion of no length gives no rotation.
RtQuat rt_quat_normalize(RtQuat q);
// `q` need not have length 1.
RtQuat rt_quat_rotate(RtQuat q, RtQuat vector);

// An axis of no length gives no rotation.
RtQuat rt_quat_from_axis(RtQuat axis, double angle);
// The turn about z, then x, then y, by the components of the vector `angles`.
RtQuat rt_quat_from_euler(RtQuat angles);
RtQuat rt_quat_to_euler(RtQuat q);
// The turn that takes +z to `forward`, and +y toward `up`.
RtQuat rt_quat_look(RtQuat forward, RtQuat up);
// The shortest turn between two directions.
RtQuat rt_quat_between(RtQuat from, RtQuat to);
// `a` at 0 and `b` at 1, by the shorter way round.
RtQuat rt_quat_slerp(RtQuat a, RtQuat b, double t);
