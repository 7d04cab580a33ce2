// When a moving sphere is over each part of a plane. Plain values.
#pragma once
#include "aim/pick/convex.h"

// One coordinate of the sphere's centre along its way, and how far to each side of that the sphere reaches.
typedef struct RtTrack {
    double start, rate, reach;
} RtTrack;

// Of distances along the cast. Empty unless `near` <= `far`.
typedef struct RtStretch {
    double near, far;
} RtStretch;

static inline RtTrack rt_track_along(const RtSphereCast *cast, RtVec3 origin, RtVec3 axis) {
    return (RtTrack){rt_vec3_dot(axis, rt_vec3_sub(cast->ray.origin, origin)), rt_vec3_dot(axis, cast->ray.dir),
                     cast->radius * rt_vec3_length(axis)};
}

// The part of `stretch` in which the sphere reaches between `low` and `high`.
static inline RtStretch rt_track_narrow(RtStretch stretch, RtTrack track, double low, double high) {
    double below = low - track.reach - track.start;
    double above = high + track.reach - track.start;
    if (track.rate == 0) {
        return below <= 0 && above >= 0 ? stretch : (RtStretch){1, 0};
    }
    double near = (track.rate > 0 ? below : above) / track.rate;
    double far = (track.rate > 0 ? above : below) / track.rate;
    return (RtStretch){near > stretch.near ? near : stretch.near, far < stretch.far ? far : stretch.far};
}

// Sets the tracks in multiples of `u` and `v`, and returns the stretch in which the sphere reaches their plane.
static inline RtStretch rt_track_plane(const RtSphereCast *cast, RtVec3 origin, RtVec3 u, RtVec3 v, RtTrack *along_u,
                                       RtTrack *along_v) {
    RtVec3 normal = rt_vec3_cross(u, v);
    double square = rt_vec3_dot(normal, normal);
    *along_u = rt_track_along(cast, origin, rt_vec3_scale(rt_vec3_cross(v, normal), 1 / square));
    *along_v = rt_track_along(cast, origin, rt_vec3_scale(rt_vec3_cross(normal, u), 1 / square));
    RtStretch whole = square > 0 ? (RtStretch){0, cast->far} : (RtStretch){1, 0};
    return rt_track_narrow(whole, rt_track_along(cast, origin, normal), 0, 0);
}
