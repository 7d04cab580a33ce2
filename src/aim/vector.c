#include "aim/vector.h"

const RtMat4 rt_mat4_identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

bool rt_vec3_normalize(RtVec3 *v) {
    double square = rt_vec3_dot(*v, *v);
    if (square > 1e-200 && square < 1e200) {
        double length = sqrt(square);
        *v = (RtVec3){v->x / length, v->y / length, v->z / length};
        return true;
    }
    // The square has left the range of a double, or nearly.
    double largest = fmax(fabs(v->x), fmax(fabs(v->y), fabs(v->z)));
    if (largest == 0 || !rt_vec3_is_finite(*v)) {
        return false;
    }
    *v = (RtVec3){v->x / largest, v->y / largest, v->z / largest};
    return rt_vec3_normalize(v);
}

RtVec3 rt_vec3_across(RtVec3 dir) {
    RtVec3 across = {dir.z, 0, -dir.x};
    return rt_vec3_normalize(&across) ? across : (RtVec3){1, 0, 0};
}

double rt_vec3_angle(RtVec3 a, RtVec3 b) {
    return atan2(rt_vec3_length(rt_vec3_cross(a, b)), rt_vec3_dot(a, b) + 0.0); // the sum is not -0
}

RtVec3 rt_vec3_turn(RtVec3 dir, RtVec3 toward, double radians, bool planar) {
    RtVec3 ahead = dir;
    if (radians == 0 || !rt_vec3_normalize(&ahead) || !rt_vec3_normalize(&toward)) {
        return dir;
    }
    double length = rt_vec3_dot(dir, ahead);
    if (rt_vec3_angle(ahead, toward) <= radians) {
        return rt_vec3_scale(toward, length);
    }
    RtVec3 side = rt_vec3_cross(rt_vec3_cross(ahead, toward), ahead);
    bool is_opposite = rt_vec3_dot(ahead, toward) < 0 && rt_vec3_sum_of_sizes(side) < 1e-12;
    if (is_opposite || !rt_vec3_normalize(&side)) {
        side = planar ? (RtVec3){-ahead.y, ahead.x, 0} : rt_vec3_across(ahead);
    }
    return rt_vec3_add_scaled(rt_vec3_scale(dir, cos(radians)), side, length * sin(radians));
}

RtMat4 rt_mat4_from_floats(const float elements[16]) {
    RtMat4 matrix;
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        matrix.m[i] = elements[i];
    }
    return matrix;
}

RtMat4 rt_mat4_multiply(const RtMat4 *a, const RtMat4 *b) {
    RtMat4 product;
    for (int column = 0; column < 16; column += 4) {
        const double *factors = b->m + column;
        for (int row = 0; row < 4; row++) {
            product.m[column + row] = a->m[row] * factors[0] + a->m[4 + row] * factors[1] + a->m[8 + row] * factors[2] +
                                      a->m[12 + row] * factors[3];
        }
    }
    return product;
}

bool rt_mat4_is_finite(const RtMat4 *matrix) {
    double zero = 0; // stays zero unless an element is infinite or NaN
    for (int i = 0; i < 16; i++) {
        zero += matrix->m[i] * 0;
    }
    return zero == 0;
}

bool rt_mat4_invert_affine(const RtMat4 *matrix, RtMat4 *inverse) {
    const double *m = matrix->m;
    RtVec3 x = {m[0], m[1], m[2]};
    RtVec3 y = {m[4], m[5], m[6]};
    RtVec3 z = {m[8], m[9], m[10]};
    RtVec3 shift = {m[12], m[13], m[14]};
    double scale = 1 / rt_vec3_dot(x, rt_vec3_cross(y, z));
    RtVec3 a = rt_vec3_scale(rt_vec3_cross(y, z), scale);
    RtVec3 b = rt_vec3_scale(rt_vec3_cross(z, x), scale);
    RtVec3 c = rt_vec3_scale(rt_vec3_cross(x, y), scale);
    RtVec3 back = {-rt_vec3_dot(a, shift), -rt_vec3_dot(b, shift), -rt_vec3_dot(c, shift)};
    *inverse = (RtMat4){{a.x, b.x, c.x, 0, a.y, b.y, c.y, 0, a.z, b.z, c.z, 0, back.x, back.y, back.z, 1}};
    // Anything not finite in a row has spread to that row's part of `back`.
    return scale != 0 && rt_vec3_is_finite(back);
}
