// How a sound at some position is heard from a camera. Plain values.
#pragma once
#include "aim/view.h"

// In perspective these are distances from the eye, in world units. Otherwise they are points from the screen's centre.
typedef struct RtEarshot {
    double near;  // it has its full volume up to here, and half at twice as far. 0 for the default
    double range; // it is silent from here on; may be infinite
} RtEarshot;

typedef struct RtHeard {
    double gain; // 0 to 1
    double pan;  // -1 for left to 1 for right
} RtHeard;

RtHeard rt_hear(const RtView *view, RtVec3 position, RtEarshot earshot);
