// An upright capsule among the last frame's facets: what it touches, and how far it can go. A sphere is one of no
// length. Its position is the centre of its lower end.
#pragma once
#include "aim/volume/space.h"

typedef struct RtCapsule {
    double radius;
    double length; // between the centres of its ends
    // It may sink this far into a surface unhindered, so that seams and the rounding of floats do not catch it.
    double skin;
} RtCapsule;

typedef struct RtBoxedFacet {
    RtBounds bounds; // empty once the facet has been replaced by its solid pieces
    RtFacet facet;
} RtBoxedFacet;

// The facets round a capsule, gathered again whenever it leaves them. Set the first two fields, and zero the rest.
typedef struct RtObstacles {
    RtSpace *space;
    double margin; // how much more is gathered than is needed
    RtVicinity reach;
    RT_ARRAY(RtBoxedFacet) list;
    RtMap passable; // the draws that are no obstacle, by index
} RtObstacles;

void rt_obstacles_free(RtObstacles *obstacles);

typedef struct RtCapsuleTouch {
    RtFacet facet;
    RtGap gap;       // to the capsule's axis
    RtVec3 normal;   // length 1, toward the capsule
    double depth;    // how far the capsule must go along `normal` to be clear
    double distance; // that it travelled to get here
} RtCapsuleTouch;

// Finds the first thing in the way within `length`. What the capsule is already in stops it only from going deeper.
bool rt_capsule_sweep(RtObstacles *obstacles, const RtCapsule *capsule, RtRay ray, double length,
                      RtCapsuleTouch *touch);

// Finds the next thing within `margin` of the capsule's surface. `cursor` starts at 0. Between calls, sweeps must stay
// within half the obstacles' margin of the capsule.
bool rt_capsule_next_touch(RtObstacles *obstacles, const RtCapsule *capsule, RtVec3 position, double margin,
                           size_t *cursor, RtCapsuleTouch *touch);
