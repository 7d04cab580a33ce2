// The objects that have surface inside a sphere.
#pragma once
#include "aim/volume/space.h"

// Appends a hit for each tag, at its nearest point and nearest first. An object may have many tags, but finding out
// which would cost time for every object of the frame.
void rt_overlap(RtSpace *space, RtVec3 center, double radius, RtRankedHits *hits);

// Gives the hits their objects' exposures, and drops those with none of that surface in a clear line from the centre.
// An object does not hide itself.
void rt_overlap_keep_visible(RtSpace *space, const RtObjectTable *table, RtVec3 center, double radius,
                             RtRankedHits *hits);

// Finds the nearest point of one object, or returns false if none is within `radius`.
bool rt_overlap_object(RtSpace *space, const RtObject *object, RtVec3 center, double radius, RtRankedHit *nearest);

// Makes a query that treats one object differently from the rest.
typedef struct RtException {
    const RtObject *object;
    bool is_struck; // it stops rays whatever the filter says; otherwise they pass through it
    RtQuery rule;   // for the rest
} RtException;

// The result refers to `exception`.
RtQuery rt_query_except(RtException *exception);
