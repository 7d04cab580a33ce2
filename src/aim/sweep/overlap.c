// Gets a ball out of the shapes that it overlaps. Only its position changes.
#include "aim/sweep/world.h"
#include "base/numbers.h"

enum {
    DIRECTIONS = 16,
    STRIDES = 16
};

// How far the ball is inside the deepest of its touches; 0 if by no more than the skin.
static double depth_of(const RtSweepWorld *world) {
    double depth = 0;
    rt_array_each (touch, &world->touches) {
        if (touch->gap < -touch->skin) {
            depth = fmax(depth, -touch->gap);
        }
    }
    return depth;
}

// Takes the shortest way to where the ball is clear of the tangent of every piece nearby, and so of the piece itself.
static bool push_out(RtSweepWorld *world, RtMovingBall *ball, double farthest) {
    rt_find_touches(world, ball, farthest);
    world->half_planes.count = 0;
    rt_array_each (touch, &world->touches) {
        *rt_array_push(&world->half_planes) = (RtHalfPlane){touch->normal, -touch->gap};
    }
    RtVec2 shift = {0};
    if (!rt_half_planes_confine(world->half_planes.items, world->half_planes.count, &shift) ||
        rt_vec2_length(shift) > farthest) {
        return false;
    }
    ball->flight.pos = rt_vec2_add(ball->flight.pos, shift);
    return true;
}

// Tangents can leave no way out where there is one, as between two pegs. This walks outward in every direction at
// once, and gives up on those that lead deeper, so it never takes the ball through a wall.
static void search_for_room(RtSweepWorld *world, RtMovingBall *ball, double depth) {
    RtVec2 start = ball->flight.pos;
    double stride = fmax(ball->radius, depth) / 4;
    bool abandoned[DIRECTIONS] = {false};
    for (int strides = 1; strides <= STRIDES; strides++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            if (abandoned[i]) {
                continue;
            }
            RtPose heading = rt_pose_make(start, 90 + 360.0 * i / DIRECTIONS, stride);
            ball->flight.pos = rt_pose_to_world(&heading, (RtVec2){strides, 0});
            rt_find_touches(world, ball, 0);
            double there = depth_of(world);
            if (there == 0 || (there < depth / 2 && push_out(world, ball, stride))) {
                return;
            }
            abandoned[i] = there > depth * (1 + 1e-9);
        }
    }
    ball->flight.pos = start;
}

void rt_leave_shapes(RtSweepWorld *world, RtMovingBall *ball, bool search) {
    rt_find_touches(world, ball, 0);
    double depth = depth_of(world);
    if (depth == 0) {
        return;
    }
    // The little that a ball sinks while it is wedged is no reason to look for somewhere else.
    if (!push_out(world, ball, 8 * depth) && search && depth > ball->radius / 100) {
        search_for_room(world, ball, depth);
    }
    rt_find_touches(world, ball, 0);
}
