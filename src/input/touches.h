// The fingers that are down, and the taps that they make. Positions are in points, and times in seconds.
#pragma once
#include "platform/event.h"

#include <stdint.h>

#define RT_MOST_TOUCHES 32

typedef struct RtTouch {
    int64_t id;
    RtPhase phase;
    int tap_count; // 0 once it has moved too far to be a tap
    double x, y, previous_x, previous_y;
    double start_x, start_y;
    double timestamp;
} RtTouch;

// Zeroed to begin with.
typedef struct RtTouches {
    RtTouch down[RT_MOST_TOUCHES]; // oldest first
    int count;
    RtTouch last_lifted;
} RtTouches;

// Follows a TOUCH event, and gives the finger's new state. Returns its place among those that were down, from 0 for
// the oldest, or -1 if it is one too many and was ignored.
int rt_touches_follow(RtTouches *touches, const RtEvent *event, double time, RtTouch *touch);

typedef struct RtPinch {
    double factor; // by which the fingers moved apart
    double x, y;   // midway between them
} RtPinch;

// False unless `moved` has just moved, and is one of exactly two fingers.
bool rt_touches_pinch(const RtTouches *touches, const RtTouch *moved, RtPinch *pinch);
