// Angles between a point of the screen, the aim, and other points and shapes on it. Plain values.
#pragma once
#include "aim/box.h"
#include "aim/bvh/bounds.h"
#include "aim/view.h"

typedef struct RtSight {
    const RtView *view;
    RtVec2 aim;
    RtVec3 dir;                       // through the aim, with length 1
    RtVec3 through_aim, per_x, per_y; // the same before scaling, and how it changes with each point across and up
    double spread;                    // the length of the greater change
} RtSight;

// An orthographic view has no eye, so its angles are those that perspective(45) would give.
RtSight rt_sight_make(const RtView *view, RtVec2 aim);

// A point of the screen, and its angle from the aim in degrees.
typedef struct RtBearing {
    RtVec2 point;
    double angle;
} RtBearing;

RtBearing rt_sight_bearing(const RtSight *sight, RtVec2 point);

// The point of a convex polygon, or of a box, that is at the least angle. The angle is infinite if the shape is empty.
RtBearing rt_sight_nearest(const RtSight *sight, const RtVec2 *corners, int count);
RtBearing rt_sight_nearest_in_box(const RtSight *sight, RtBox2 box);

// A quick test that all of a box is outside the cone round the aim whose angle, under 90 degrees, has this tangent.
// It may return false for a box that is.
bool rt_sight_clearly_misses(const RtSight *sight, RtBox2 box, double tangent);

// The degrees by which the view must turn to its right and upward to face a position in its world.
RtVec2 rt_sight_turn_toward(const RtView *view, RtVec3 position);

// A box on the screen round `bounds`. It is the whole screen if they reach behind the eye, and empty (`min` above
// `max`) if they are all behind.
RtBox2 rt_screen_box(const RtView *view, RtBounds bounds);
