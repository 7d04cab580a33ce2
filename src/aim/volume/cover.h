// The solid polygon that a ray has struck.
#pragma once
#include "aim/volume/shadow.h"
#include "aim/volume/space.h"

typedef struct RtCoverQuery {
    const RtRankedHit *hit;
    RtVec3 dir;       // of the ray
    double tolerance; // by which the hit may be off the surface
    // Among holes, the polygon need reach no farther than `radius`: see rt_space_solid_patch.
    double radius, whole_radius;
} RtCoverQuery;

typedef enum RtCoverKind {
    RT_COVER_FACET,
    RT_COVER_PATCH,   // of a facet that has holes
    RT_COVER_UNCLEAR, // none was found, or the filter sees through some of it
} RtCoverKind;

RtCoverKind rt_cover_find(RtSpace *space, const RtCoverQuery *query, RtShard *shard);
