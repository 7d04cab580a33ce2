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
static bool push_out(RtSweepWorld *world, RtFlyer *flyer, double farthest) {
    rt_find_touches(world, flyer, farthest);
    world->fences.count = 0;
    rt_array_each (touch, &world->touches) {
        *rt_array_push(&world->fences) = (RtFence){touch->normal, -touch->gap};
    }
    RtVec2 shift = {0};
    if (!rt_fences_confine(world->fences.items, world->fences.count, &shift) || rt_vec2_length(shift) > farthest) {
        return false;
    }
    flyer->flight.pos = rt_vec2_add(flyer->flight.pos, shift);
    return true;
}

// Tangents can leave no way out where there is one, as between two pegs. This walks outward in every direction at
// once, and gives up on those that lead deeper, so it never takes the ball through a wall.
static void search_for_room(RtSweepWorld *world, RtFlyer *flyer, double depth) {
    RtVec2 start = flyer->flight.pos;
    double stride = fmax(flyer->radius, depth) / 4;
    bool abandoned[DIRECTIONS] = {false};
    for (int strides = 1; strides <= STRIDES; strides++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            if (abandoned[i]) {
                continue;
            }
            RtPose heading = rt_pose_make(start, 90 + 360.0 * i / DIRECTIONS, stride);
            flyer->flight.pos = rt_pose_to_world(&heading, (RtVec2){strides, 0});
            rt_find_touches(world, flyer, 0);
            double there = depth_of(world);
            if (there == 0 || (there < depth / 2 && push_out(world, flyer, stride))) {
                return;
            }
            abandoned[i] = there > depth * (1 + 1e-9);
        }
    }
    flyer->flight.pos = start;
}

void rt_leave_shapes(RtSweepWorld *world, RtFlyer *flyer, bool search) {
    rt_find_touches(world, flyer, 0);
    double depth = depth_of(world);
    if (depth == 0) {
        return;
    }
    // The little that a ball sinks while it is wedged is no reason to look for somewhere else.
    if (!push_out(world, flyer, 8 * depth) && search && depth > flyer->radius / 100) {
        search_for_room(world, flyer, depth);
    }
    rt_find_touches(world, flyer, 0);
}
