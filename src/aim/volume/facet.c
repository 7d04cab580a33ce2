#include "aim/volume/facet.h"

#include "aim/pick/convex.h"
#include "base/numbers.h"

#define INSET 1e-4 // of the way to the middle
#define MOST_STEPS 64

RtVec3 rt_facet_normal(const RtFacet *facet) {
    RtVec3 normal = rt_vec3_cross(facet->u, facet->v);
    return rt_vec3_normalize(&normal) ? normal : (RtVec3){0, 1, 0};
}

double rt_facet_area(const RtFacet *facet) {
    return rt_vec3_length(rt_vec3_cross(facet->u, facet->v)) * (facet->round ? RT_PI : 0.5);
}

RtBounds rt_facet_bounds(const RtFacet *facet) {
    RtFloat4 origin = rt_float4_from(facet->origin);
    RtFloat4 u = rt_float4_from(facet->u);
    RtFloat4 v = rt_float4_from(facet->v);
    RtFloat4 reach = rt_float4_abs(u) + rt_float4_abs(v);
    RtBounds box = facet->round ? (RtBounds){-reach, reach} : rt_bounds_add(rt_bounds_add((RtBounds){0}, u), v);
    RtFloat4 blur = (rt_float4_abs(origin) + reach) * RT_FLOAT_BLUR;
    return (RtBounds){origin + box.min - blur, origin + box.max + blur};
}

int rt_facet_corners(const RtFacet *facet, RtVec2 corners[RT_MOST_FACET_CORNERS]) {
    int count = facet->round ? RT_MOST_FACET_CORNERS : 3;
    for (int i = 0; i < count; i++) {
        double angle = 2 * RT_PI * i / count;
        corners[i] = facet->round ? (RtVec2){cos(angle), sin(angle)} : (RtVec2){i == 1, i == 2};
    }
    return count;
}

RtVec2 rt_facet_inset(const RtFacet *facet, RtVec2 place) {
    RtVec2 middle = facet->round ? (RtVec2){0, 0} : (RtVec2){1.0 / 3, 1.0 / 3};
    return rt_vec2_add_scaled(place, rt_vec2_sub(middle, place), INSET);
}

RtFacet rt_facet_piece(const RtFacet *facet, RtVec2 a, RtVec2 b, RtVec2 c) {
    RtFacet piece = *facet;
    piece.origin = rt_facet_at(facet, a);
    piece.u = rt_vec3_sub(rt_facet_at(facet, b), piece.origin);
    piece.v = rt_vec3_sub(rt_facet_at(facet, c), piece.origin);
    piece.source = rt_facet_source(facet, a);
    piece.source_u = rt_vec2_sub(rt_facet_source(facet, b), piece.source);
    piece.source_v = rt_vec2_sub(rt_facet_source(facet, c), piece.source);
    return piece;
}

RtGap rt_facet_gap(const RtFacet *facet, RtVec3 point) {
    RtVec3 offset = rt_vec3_sub(point, facet->origin);
    RtVec2 place = (facet->round ? rt_nearest_in_ellipse : rt_nearest_in_triangle)(facet->u, facet->v, offset);
    RtVec3 nearest = rt_facet_at(facet, place);
    RtVec3 away = rt_vec3_sub(point, nearest);
    return (RtGap){place, nearest, away, rt_vec3_length(away)};
}

// The height of `away` is the slope of the squared distance along the segment, and only ever rises. The segment is
// nearest where that is zero. False position finds it quickly, and halving in turn keeps it from crawling.
RtGap rt_facet_gap_to_upright(const RtFacet *facet, RtVec3 base, double length) {
    double tolerance = 1e-11 * length;
    RtGap gap = rt_facet_gap(facet, base);
    RtVec2 low = {0, gap.away.y};
    if (length == 0 || low.y >= -tolerance) {
        return gap;
    }
    gap = rt_facet_gap(facet, (RtVec3){base.x, base.y + length, base.z});
    RtVec2 high = {length, gap.away.y};
    if (high.y <= tolerance) {
        return gap;
    }
    for (int step = 0; step < MOST_STEPS && fabs(gap.away.y) > tolerance; step++) {
        double height = low.x + (high.x - low.x) * (step % 2 ? 0.5 : low.y / (low.y - high.y));
        gap = rt_facet_gap(facet, (RtVec3){base.x, base.y + height, base.z});
        *(gap.away.y < 0 ? &low : &high) = (RtVec2){height, gap.away.y};
    }
    gap.away.y = 0;
    gap.distance = rt_vec3_length(gap.away);
    return gap;
}
