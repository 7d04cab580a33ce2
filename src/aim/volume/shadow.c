#include "aim/volume/shadow.h"

void rt_shard_from_facet(RtShard *shard, const RtFacet *facet, RtVec2 place) {
    double length = facet->round ? rt_vec2_length(place) : 0;
    RtVec2 turn = length > 0 ? rt_vec2_scale(place, 1 / length) : (RtVec2){1, 0};
    RtVec2 places[RT_MOST_FACET_CORNERS];
    shard->count = rt_facet_corners(facet, places);
    for (int i = 0; i < shard->count; i++) {
        shard->corners[i] = rt_facet_at(facet, rt_vec2_turn(places[i], turn));
    }
}

RtVec3 rt_shard_area(const RtShard *shard) {
    RtVec3 area = {0, 0, 0};
    const RtVec3 *corners = shard->corners;
    for (int i = 2; i < shard->count; i++) {
        area = rt_vec3_add_scaled(
            area, rt_vec3_cross(rt_vec3_sub(corners[i - 1], corners[0]), rt_vec3_sub(corners[i], corners[0])), 0.5);
    }
    return area;
}

RtVec3 rt_shard_center(const RtShard *shard, double *radius) {
    RtVec3 center = {0, 0, 0};
    for (int i = 0; i < shard->count; i++) {
        center = rt_vec3_add_scaled(center, shard->corners[i], 1.0 / shard->count);
    }
    *radius = 0;
    for (int i = 0; i < shard->count; i++) {
        *radius = fmax(*radius, rt_vec3_distance(center, shard->corners[i]));
    }
    return center;
}

static void add_corner(RtShard *shard, RtVec3 corner) {
    if (shard && shard->count < RT_MOST_SHARD_CORNERS) {
        shard->corners[shard->count++] = corner;
    }
}

void rt_shard_cut(RtShard *shard, RtHalfSpace half, RtShard *outside) {
    RtVec3 corners[RT_MOST_SHARD_CORNERS];
    double heights[RT_MOST_SHARD_CORNERS];
    int count = shard->count;
    for (int i = 0; i < count; i++) {
        corners[i] = shard->corners[i];
        heights[i] = rt_vec3_dot(half.normal, corners[i]) + half.offset;
    }
    shard->count = 0;
    if (outside) {
        outside->count = 0;
    }
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        add_corner(heights[i] >= 0 ? shard : outside, corners[i]);
        if ((heights[i] >= 0) != (heights[next] >= 0)) {
            RtVec3 crossing = rt_vec3_add_scaled(corners[i], rt_vec3_sub(corners[next], corners[i]),
                                                 heights[i] / (heights[i] - heights[next]));
            add_corner(shard, crossing);
            add_corner(outside, crossing);
        }
    }
}

// An edge of no length has no normal, and bounds nothing.
static RtHalfSpace side_at(RtVec3 point, RtVec3 normal, double margin) {
    RtHalfSpace side = rt_vec3_normalize(&normal) ? rt_half_space_at(point, normal) : (RtHalfSpace){0};
    side.offset += margin;
    return side;
}

// 1 if the eye looks along the shard's normal, and otherwise -1.
static double facing(const RtEye *eye, const RtShard *shard) {
    return rt_vec3_dot(rt_shard_area(shard), rt_eye_toward(eye, shard->corners[0])) > 0 ? 1 : -1;
}

static RtVec3 edge_of(const RtShard *shard, int i) {
    return rt_vec3_sub(shard->corners[(i + 1) % shard->count], shard->corners[i]);
}

void rt_shadow_beam(RtShadow *shadow, const RtEye *eye, const RtShard *shard, double margin) {
    double sign = facing(eye, shard);
    shadow->count = shard->count;
    for (int i = 0; i < shard->count; i++) {
        RtVec3 normal = rt_vec3_cross(rt_eye_toward(eye, shard->corners[i]), edge_of(shard, i));
        shadow->sides[i] = side_at(shard->corners[i], rt_vec3_scale(normal, sign), margin);
    }
}

RtHalfSpace rt_shadow_behind(const RtEye *eye, const RtShard *shard, double margin) {
    return side_at(shard->corners[0], rt_vec3_scale(rt_shard_area(shard), facing(eye, shard)), margin);
}

// It is bounded by the edges that face the eye, and by the lines from the eye past the first and the last of those.
void rt_shadow_in_plane(RtShadow *shadow, RtVec3 eye, const RtShard *shard, double margin) {
    RtVec3 up = {0, 0, rt_shard_area(shard).z > 0 ? 1 : -1};
    RtVec3 ends[2] = {{0}};
    shadow->count = 0;
    for (int i = 0; i < shard->count; i++) {
        RtVec3 from = rt_vec3_sub(shard->corners[i], eye);
        RtVec3 to = rt_vec3_add(from, edge_of(shard, i));
        if (!(rt_vec3_dot(rt_vec3_cross(from, to), up) < 0)) {
            continue;
        }
        if (shadow->count == 0 || rt_vec3_dot(rt_vec3_cross(from, ends[0]), up) < 0) {
            ends[0] = from;
        }
        if (shadow->count == 0 || rt_vec3_dot(rt_vec3_cross(ends[1], to), up) < 0) {
            ends[1] = to;
        }
        shadow->sides[shadow->count++] = side_at(shard->corners[i], rt_vec3_cross(up, edge_of(shard, i)), margin);
    }
    if (shadow->count > 0) {
        shadow->sides[shadow->count++] = side_at(eye, rt_vec3_cross(ends[0], up), margin);
        shadow->sides[shadow->count++] = side_at(eye, rt_vec3_cross(up, ends[1]), margin);
    }
}

bool rt_shadow_holds(const RtShadow *shadow, RtVec3 point) {
    for (int i = 0; i < shadow->count; i++) {
        if (!rt_half_space_holds(shadow->sides[i], point)) {
            return false;
        }
    }
    return true;
}

void rt_shard_keep_inside(RtShard *shard, const RtShadow *shadow) {
    for (int i = 0; shadow && i < shadow->count && shard->count > 0; i++) {
        rt_shard_cut(shard, shadow->sides[i], NULL);
    }
}
