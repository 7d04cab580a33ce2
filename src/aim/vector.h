// Vectors and matrices in double precision, which cglm lacks. All are plain values.
#pragma once
#include <math.h>
#include <stdbool.h>

typedef struct RtVec2 {
    double x, y;
} RtVec2;

typedef struct RtVec3 {
    double x, y, z;
} RtVec3;

typedef struct RtVec4 {
    double x, y, z, w;
} RtVec4;

// Column-major, as OpenGL, cglm and Lua's `matrix` store it: the translation is m[12], m[13], m[14].
typedef struct RtMat4 {
    double m[16];
} RtMat4;

static inline RtVec2 rt_vec2_add(RtVec2 a, RtVec2 b) {
    return (RtVec2){a.x + b.x, a.y + b.y};
}

static inline RtVec2 rt_vec2_sub(RtVec2 a, RtVec2 b) {
    return (RtVec2){a.x - b.x, a.y - b.y};
}

static inline RtVec2 rt_vec2_scale(RtVec2 v, double factor) {
    return (RtVec2){v.x * factor, v.y * factor};
}

// a + b * factor
static inline RtVec2 rt_vec2_add_scaled(RtVec2 a, RtVec2 b, double factor) {
    return (RtVec2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline double rt_vec2_dot(RtVec2 a, RtVec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when `b` is anticlockwise of `a`.
static inline double rt_vec2_cross(RtVec2 a, RtVec2 b) {
    return a.x * b.y - a.y * b.x;
}

// A quarter turn anticlockwise.
static inline RtVec2 rt_vec2_perpendicular(RtVec2 v) {
    return (RtVec2){-v.y, v.x};
}

// By the turn that takes the x axis to `axis`, which has length 1.
static inline RtVec2 rt_vec2_turn(RtVec2 v, RtVec2 axis) {
    return (RtVec2){v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

static inline double rt_vec2_length(RtVec2 v) {
    return sqrt(rt_vec2_dot(v, v));
}

static inline double rt_vec2_distance(RtVec2 a, RtVec2 b) {
    return rt_vec2_length(rt_vec2_sub(a, b));
}

static inline RtVec3 rt_vec3_add(RtVec3 a, RtVec3 b) {
    return (RtVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline RtVec3 rt_vec3_sub(RtVec3 a, RtVec3 b) {
    return (RtVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline RtVec3 rt_vec3_scale(RtVec3 v, double factor) {
    return (RtVec3){v.x * factor, v.y * factor, v.z * factor};
}

// a + b * factor
static inline RtVec3 rt_vec3_add_scaled(RtVec3 a, RtVec3 b, double factor) {
    return (RtVec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double rt_vec3_dot(RtVec3 a, RtVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline RtVec3 rt_vec3_cross(RtVec3 a, RtVec3 b) {
    return (RtVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double rt_vec3_length(RtVec3 v) {
    return sqrt(rt_vec3_dot(v, v));
}

static inline double rt_vec3_distance(RtVec3 a, RtVec3 b) {
    return rt_vec3_length(rt_vec3_sub(a, b));
}

// From 1 to 1.74 times the length, and cheaper.
static inline double rt_vec3_sum_of_sizes(RtVec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline bool rt_vec3_is_finite(RtVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Scales `v` to length 1, however long or short it is. Returns false, leaving it alone, if it is zero or not finite.
bool rt_vec3_normalize(RtVec3 *v);

// Some direction of length 1 at right angles to `dir`, which has length 1. It is level unless `dir` is upright.
RtVec3 rt_vec3_across(RtVec3 dir);
// The angle between two vectors, in radians. 0 if either is zero.
double rt_vec3_angle(RtVec3 a, RtVec3 b);
// `dir` turned toward `toward` by at most `radians`, with its length kept. If either is zero, it stays. If they are
// opposite it turns about y, or about z when `planar`.
RtVec3 rt_vec3_turn(RtVec3 dir, RtVec3 toward, double radians, bool planar);

// The first three rows of `matrix` applied to a position, and to a direction.
static inline RtVec3 rt_mat4_point(const RtMat4 *matrix, RtVec3 p) {
    const double *m = matrix->m;
    return (RtVec3){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12], m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                    m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

static inline RtVec3 rt_mat4_direction(const RtMat4 *matrix, RtVec3 d) {
    const double *m = matrix->m;
    return (RtVec3){m[0] * d.x + m[4] * d.y + m[8] * d.z, m[1] * d.x + m[5] * d.y + m[9] * d.z,
                    m[2] * d.x + m[6] * d.y + m[10] * d.z};
}

// All four rows applied to a position.
static inline RtVec4 rt_mat4_project(const RtMat4 *matrix, RtVec3 p) {
    const double *m = matrix->m;
    RtVec3 xyz = rt_mat4_point(matrix, p);
    return (RtVec4){xyz.x, xyz.y, xyz.z, m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15]};
}

// What `matrix` does to a volume of 1: negative if it mirrors.
static inline double rt_mat4_volume(const RtMat4 *matrix) {
    const double *m = matrix->m;
    return rt_vec3_dot((RtVec3){m[0], m[1], m[2]},
                       rt_vec3_cross((RtVec3){m[4], m[5], m[6]}, (RtVec3){m[8], m[9], m[10]}));
}

extern const RtMat4 rt_mat4_identity;

RtMat4 rt_mat4_from_floats(const float elements[16]);
// The matrix that applies `b` and then `a`.
RtMat4 rt_mat4_multiply(const RtMat4 *a, const RtMat4 *b);
bool rt_mat4_is_finite(const RtMat4 *matrix);
// Inverts the first three rows, taking the last to be (0, 0, 0, 1). Returns false if they are singular or not finite.
bool rt_mat4_invert_affine(const RtMat4 *matrix, RtMat4 *inverse);
