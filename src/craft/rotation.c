#include "craft/rotation.h"

#include "base/numbers.h"

RtQuat rt_quat_from_angles(RtVec3 angles) {
    return rt_quat_from_euler((RtQuat){rt_radians(angles.x), rt_radians(angles.y), rt_radians(angles.z), 0});
}

RtVec3 rt_quat_to_angles(RtQuat q) {
    RtMat4 matrix = rt_mat4_compose((RtVec3){0}, q, (RtVec3){1, 1, 1});
    const double *m = matrix.m;
    double level = hypot(m[0], m[1]);
    bool locked = level < 1e-9; // x and z turn about the same axis, and x takes it all
    return (RtVec3){
        rt_degrees(locked ? atan2(0 - m[9], m[5]) : atan2(m[6], m[10])),
        rt_degrees(atan2(0 - m[2], level)),
        rt_degrees(locked ? 0 : atan2(m[1], m[0])),
    };
}

RtMat4 rt_mat4_compose(RtVec3 position, RtQuat rotation, RtVec3 scale) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    // clang-format off
    return (RtMat4){{
        (1 - 2 * (y * y + z * z)) * scale.x, 2 * (x * y + w * z) * scale.x, 2 * (x * z - w * y) * scale.x, 0,
        2 * (x * y - w * z) * scale.y, (1 - 2 * (x * x + z * z)) * scale.y, 2 * (y * z + w * x) * scale.y, 0,
        2 * (x * z + w * y) * scale.z, 2 * (y * z - w * x) * scale.z, (1 - 2 * (x * x + y * y)) * scale.z, 0,
        position.x, position.y, position.z, 1,
    }};
    // clang-format on
}
