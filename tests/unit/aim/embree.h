// Embree 3 or 4, as the BVH's oracle in tests and its peer in the benchmark.
#pragma once
#include "aim/bvh/triangles.h"
#include "base/memory.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

// A scene of medium quality that shares `positions`. `corners` counts from 0 to 3 * `count` - 1.
static inline RTCScene embree_build(RTCDevice device, const float *positions, const uint32_t *corners, size_t count) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions, 0, 12, count * 3);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, corners, 0, 12, count);
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_MEDIUM);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

static inline bool embree_nearest(RTCScene scene, const RtBvhRay *ray, RtCrossing *nearest) {
    struct RTCRayHit query;
    query.ray = (struct RTCRay){ray->origin[0], ray->origin[1], ray->origin[2],   ray->near,  ray->dir[0],
                                ray->dir[1],    ray->dir[2],    .tfar = ray->far, .mask = ~0U};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return false;
    }
    *nearest =
        (RtCrossing){query.hit.primID, query.ray.tfar, {1 - query.hit.u - query.hit.v, query.hit.u, query.hit.v}};
    return true;
}

static inline uint32_t *count_corners(size_t triangle_count) {
    uint32_t *corners = rt_alloc(triangle_count * 3 + 1, sizeof *corners);
    for (uint32_t i = 0; i < triangle_count * 3; i++) {
        corners[i] = i;
    }
    return corners;
}
