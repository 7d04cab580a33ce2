// Whether any of an object shows from a position, within a cone and a range.
#pragma once
#include "aim/volume/space.h"

typedef struct RtVision {
    RtVec3 eye;
    RtVec3 forward; // length 1, unless the cone is a half turn
    double cone;    // radians from `forward`
    double range;   // may be infinite
} RtVision;

typedef enum RtSeeing {
    RT_SEEING_VISIBLE,
    RT_SEEING_RANGE,
    RT_SEEING_CONE,
    RT_SEEING_HIDDEN,
} RtSeeing;

// The space's filter says what can be seen through; it is not asked about the object. `hit` is that of a real cast.
RtSeeing rt_vision_look(RtSpace *space, const RtVision *vision, const RtObject *object, RtRankedHit *hit);
// The same for an object that is thought to be hidden, but for a small gap perhaps.
bool rt_vision_glimpse(RtSpace *space, const RtVision *vision, const RtObject *object, RtRankedHit *hit);
