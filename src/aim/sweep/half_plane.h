// The least change to one ball's position, velocity or acceleration that respects every surface it touches.
#pragma once
#include "aim/vector.h"

#include <stddef.h>

// Allows the vectors whose component along `normal` (length 1) is at least `least`.
typedef struct RtHalfPlane {
    RtVec2 normal;
    double least;
} RtHalfPlane;

// Changes `vector` to the nearest that all the half-planes allow. Returns false, leaving it alone, if they allow none.
bool rt_half_planes_confine(const RtHalfPlane *half_planes, size_t count, RtVec2 *vector);
