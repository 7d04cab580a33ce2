// Moves a sphere or an upright capsule through the last frame, sliding along what it meets. Up is +y.
#pragma once
#include "aim/volume/space.h"

typedef struct RtWalker {
    double radius;
    double height; // of a capsule that stands on its position: at least twice the radius. 0 for a sphere centred on it
    double stair;  // the highest step that it climbs
    double slope;  // the steepest that it climbs or stands on, in radians
    bool floats;   // it slides the same along every surface, as in a game that is seen from above
} RtWalker;

// Moves `position`, appends what it met in order, and returns whether it ends on ground.
bool rt_walker_move(RtSpace *space, const RtWalker *walker, RtVec3 *position, RtVec3 step, RtRankedHits *hits);
