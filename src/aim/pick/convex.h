// Where a moving sphere first touches a triangle, a parallelogram or an elliptical disc. A sphere of radius 0 that
// moves in the shape's own plane finds its outline.
#pragma once
#include "aim/ray.h"

// The multiples of `u` and `v` that lead to the point nearest to `offset`, of the triangle that has them for edges,
RtVec2 rt_nearest_in_triangle(RtVec3 u, RtVec3 v, RtVec3 offset);
// and of the disc that has them for axes, at right angles.
RtVec2 rt_nearest_in_ellipse(RtVec3 u, RtVec3 v, RtVec3 offset);
// Turns conjugate radii round their ellipse until they are its axes. Returns the cosine and sine of that turn.
RtVec2 rt_ellipse_find_axes(RtVec3 *u, RtVec3 *v);

typedef struct RtSphereCast {
    RtRay ray; // of the centre
    double radius;
    double far;
} RtSphereCast;

typedef struct RtSphereTouch {
    double distance; // that the centre travels
    RtVec3 point;    // on the shape
    RtVec3 normal;   // length 1, toward the sphere
    double u, v;     // `point` is the shape's origin plus these multiples of its two axes
} RtSphereTouch;

// True if `touch` is the earlier. Of the touches that a sphere starts in, the deepest counts.
bool rt_touch_is_better(const RtSphereCast *cast, const RtSphereTouch *touch, const RtSphereTouch *other);
// Sets `normal` at right angles to an outline's `tangent` in the plane z = 0, facing the cast; unless that is zero.
void rt_touch_face_outline(const RtSphereCast *cast, RtVec3 tangent, RtVec3 *normal);

// A sphere that starts in touch with the shape counts only if it is moving closer. No shape may have zero area.
bool rt_touch_triangle(const RtSphereCast *cast, RtVec3 corner, RtVec3 first_edge, RtVec3 second_edge,
                       RtSphereTouch *touch);
bool rt_touch_parallelogram(const RtSphereCast *cast, RtVec3 corner, RtVec3 first_edge, RtVec3 second_edge,
                            RtSphereTouch *touch);
// `u` and `v` are conjugate radii: the images of a circle's x and y axes.
bool rt_touch_ellipse(const RtSphereCast *cast, RtVec3 center, RtVec3 u, RtVec3 v, RtSphereTouch *touch);
