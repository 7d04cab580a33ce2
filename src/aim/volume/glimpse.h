// Whether any of an object shows to an eye, through however small a gap.
#pragma once
#include "aim/volume/shadow.h"
#include "aim/volume/space.h"

typedef enum RtSighted {
    RT_SIGHTED_WANTED,   // the object, which ends the search
    RT_SIGHTED_UNWANTED, // the object, but outside the cone or the range
    RT_SIGHTED_COVER,    // something else
    RT_SIGHTED_UNCLEAR,  // nothing, or something that may not cover all that its shape would
} RtSighted;

typedef struct RtGlimpse {
    RtEye eye;
    const RtShadow *frame; // all that the eye takes in, or NULL
    uint32_t first_cover;  // a draw before this one may be nearer than the object and yet not hide it
    // What shows on the line through a point. Fills `hit` for cover.
    RtSighted (*look)(void *context, RtVec3 point, RtRankedHit *hit);
    // False if all of a shard is outside the cone or the range.
    bool (*may_want)(void *context, const RtShard *shard);
    void *context;
} RtGlimpse;

typedef enum RtGlimpsed {
    RT_GLIMPSED_SOME,
    RT_GLIMPSED_NONE,
    RT_GLIMPSED_UNSURE, // the cover was unclear, or in too many pieces
} RtGlimpsed;

RtGlimpsed rt_glimpse(RtSpace *space, const RtGlimpse *glimpse, const RtObject *object);
