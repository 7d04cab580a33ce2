// Rotations of Craft's vectors. Quaternions have length 1, and angles are in degrees.
#pragma once
#include "aim/vector.h"
#include "base/quaternion.h"

#include <cglm/struct.h>

#define RT_QUAT_IDENTITY ((RtQuat){.w = 1})

static inline RtVec3 rt_quat_turn(RtQuat q, RtVec3 v) {
    RtQuat turned = rt_quat_rotate(q, (RtQuat){v.x, v.y, v.z, 0});
    return (RtVec3){turned.x, turned.y, turned.z};
}

// The turn about z, then x, then y.
RtQuat rt_quat_from_angles(RtVec3 angles);
// The angles of a turn about x, then y, then z. As in Codea, this is not the inverse of the above.
RtVec3 rt_quat_to_angles(RtQuat q);

// Scales, then turns, then moves.
RtMat4 rt_mat4_compose(RtVec3 position, RtQuat rotation, RtVec3 scale);

// To floats, for the renderer.
static inline vec3s rt_vec3_narrow(RtVec3 v) {
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

static inline mat4s rt_mat4_narrow(const RtMat4 *matrix) {
    mat4s narrow;
    for (size_t i = 0; i < 4; i++) {
        const double *column = matrix->m + 4 * i;
        narrow.col[i] = (vec4s){{(float)column[0], (float)column[1], (float)column[2], (float)column[3]}};
    }
    return narrow;
}
