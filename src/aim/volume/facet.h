// One flat, convex piece of what a frame drew: a triangle, or an elliptical disc. Plain values.
#pragma once
#include "aim/pick/geometry.h"

// A place on it is a pair of multiples of `u` and `v`.
typedef struct RtFacet {
    RtVec3 origin, u, v; // a corner and two edges, or a centre and two axes
    bool round;
    bool is_solid; // its holes have been cut out of it
    int side;      // culling leaves only the side that u x v points to (1) or the other (-1); 0 for both

    uint32_t draw, layer; // indices into the record and the layers
    RtDrawnMesh drawn;    // `mesh` is NULL for a plate
    uint32_t triangle;    // or for a plate, any number that sets it apart within its draw
    // The same origin and edges as a plate's texture coordinates, or as the weights of a triangle's last two corners.
    RtVec2 source, source_u, source_v;
} RtFacet;

static inline RtVec3 rt_facet_at(const RtFacet *facet, RtVec2 place) {
    return rt_vec3_add_scaled(rt_vec3_add_scaled(facet->origin, facet->u, place.x), facet->v, place.y);
}

static inline RtVec2 rt_facet_source(const RtFacet *facet, RtVec2 place) {
    return rt_vec2_add_scaled(rt_vec2_add_scaled(facet->source, facet->source_u, place.x), facet->source_v, place.y);
}

// Of length 1, along u x v.
RtVec3 rt_facet_normal(const RtFacet *facet);
double rt_facet_area(const RtFacet *facet);
RtBounds rt_facet_bounds(const RtFacet *facet);

#define RT_MOST_FACET_CORNERS 64
// The places of a triangle's corners, or of a polygon that follows a disc's rim. Returns how many.
int rt_facet_corners(const RtFacet *facet, RtVec2 corners[RT_MOST_FACET_CORNERS]);
// A place moved a hair toward the middle, so that a ray aimed at it cannot slip past the edge.
RtVec2 rt_facet_inset(const RtFacet *facet, RtVec2 place);
// The triangle whose corners are at these places of another.
RtFacet rt_facet_piece(const RtFacet *facet, RtVec2 a, RtVec2 b, RtVec2 c);

// The shortest way from a facet to something.
typedef struct RtGap {
    RtVec2 place;
    RtVec3 point; // at `place`
    RtVec3 away;  // from there
    double distance;
} RtGap;

RtGap rt_facet_gap(const RtFacet *facet, RtVec3 point);
// To the segment that rises `length` from `base`.
RtGap rt_facet_gap_to_upright(const RtFacet *facet, RtVec3 base, double length);

// True if a gap is no more than rounding leaves of none, and so has no direction.
static inline bool rt_gap_is_closed(const RtFacet *facet, const RtGap *gap) {
    return gap->distance <= 1e-12 * (rt_vec3_sum_of_sizes(facet->origin) + rt_vec3_sum_of_sizes(facet->u) +
                                     rt_vec3_sum_of_sizes(facet->v));
}
