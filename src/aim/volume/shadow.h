// Convex polygons, and the space that one hides from an eye. Plain values.
#pragma once
#include "aim/volume/facet.h"

#define RT_MOST_SHARD_CORNERS 128

// A flat, convex polygon.
typedef struct RtShard {
    int count;
    RtVec3 corners[RT_MOST_SHARD_CORNERS];
} RtShard;

// A disc gives a polygon inside its rim, turned so that it holds `place`.
void rt_shard_from_facet(RtShard *shard, const RtFacet *facet, RtVec2 place);
// Along its normal, and as long as its area.
RtVec3 rt_shard_area(const RtShard *shard);
// The mean of its corners, and how far the farthest is from there.
RtVec3 rt_shard_center(const RtShard *shard, double *radius);

// The points where dot(normal, point) + offset is not negative.
typedef struct RtHalfSpace {
    RtVec3 normal;
    double offset;
} RtHalfSpace;

static inline RtHalfSpace rt_half_space_at(RtVec3 point, RtVec3 normal) {
    return (RtHalfSpace){normal, -rt_vec3_dot(normal, point)};
}

// Keeps what is inside. The rest goes to `outside`, unless that is NULL.
void rt_shard_cut(RtShard *shard, RtHalfSpace half, RtShard *outside);

typedef struct RtEye {
    RtVec3 position;
    RtVec3 forward;
    bool is_parallel; // all its rays run along `forward`, as an orthographic camera's do
} RtEye;

static inline RtVec3 rt_eye_toward(const RtEye *eye, RtVec3 point) {
    return eye->is_parallel ? eye->forward : rt_vec3_sub(point, eye->position);
}

// What all of some half-spaces hold.
typedef struct RtShadow {
    int count;
    RtHalfSpace sides[RT_MOST_SHARD_CORNERS + 3];
} RtShadow;

// All that is in line with a shard, in front of it or behind. Each side is moved out by `margin`.
void rt_shadow_beam(RtShadow *shadow, const RtEye *eye, const RtShard *shard, double margin);
// The half-space behind a shard's plane, likewise.
RtHalfSpace rt_shadow_behind(const RtEye *eye, const RtShard *shard, double margin);
// A shard in the plane z = 0, and all that it hides from an eye in that plane.
void rt_shadow_in_plane(RtShadow *shadow, RtVec3 eye, const RtShard *shard, double margin);

static inline bool rt_half_space_holds(RtHalfSpace half, RtVec3 point) {
    return rt_vec3_dot(half.normal, point) + half.offset >= 0;
}

bool rt_shadow_holds(const RtShadow *shadow, RtVec3 point);
// Given NULL, it keeps all.
void rt_shard_keep_inside(RtShard *shard, const RtShadow *shadow);
