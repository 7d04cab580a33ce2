#include "aim/pick/polygon.h"

#include "aim/pick/camera.h"

static double dot4(RtVec4 a, RtVec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Keeps the part on the positive side of `plane`.
static void cut(RtPolygon *polygon, RtVec4 plane) {
    double heights[RT_MOST_CORNERS];
    bool is_whole = true;
    for (int i = 0; i < polygon->count; i++) {
        heights[i] = dot4(polygon->corners[i], plane);
        is_whole = is_whole && heights[i] >= 0;
    }
    if (is_whole) {
        return;
    }
    RtVec4 kept[2 * RT_MOST_CORNERS];
    int count = 0;
    for (int i = 0; i < polygon->count; i++) {
        int next = (i + 1) % polygon->count;
        RtVec4 a = polygon->corners[i];
        RtVec4 b = polygon->corners[next];
        if (heights[i] >= 0) {
            kept[count++] = a;
        }
        if ((heights[i] >= 0) != (heights[next] >= 0)) {
            double t = heights[i] / (heights[i] - heights[next]);
            kept[count++] =
                (RtVec4){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t, a.w + (b.w - a.w) * t};
        }
    }
    polygon->count = rt_min(count, RT_MOST_CORNERS);
    memcpy(polygon->corners, kept, (size_t)polygon->count * sizeof *kept);
}

static void cut_to_camera(RtPolygon *polygon, const RtCamera *camera) {
    RtVec4 planes[RT_CLIP_PLANES];
    rt_camera_clip_planes(camera, planes);
    for (int i = 0; i < RT_CLIP_PLANES; i++) {
        cut(polygon, planes[i]);
    }
}

void rt_polygon_from_plate(RtPolygon *polygon, const RtView *view, const RtPlate *plate) {
    polygon->count = plate->round ? RT_ELLIPSE_SIDES : 4;
    for (int i = 0; i < polygon->count; i++) {
        double angle = 2 * RT_PI * i / RT_ELLIPSE_SIDES;
        RtVec3 corner = plate->round ? rt_plate_at(plate, cos(angle), sin(angle))
                                     : rt_plate_at(plate, i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1);
        polygon->corners[i] = rt_view_to_clip(view, corner);
    }
}

void rt_polygon_from_triangle(RtPolygon *polygon, const RtView *view, const RtDrawnMesh *drawn, size_t triangle) {
    polygon->count = 3;
    for (int i = 0; i < 3; i++) {
        polygon->corners[i] = rt_view_to_clip(view, rt_drawn_corner(drawn, triangle, i));
    }
}

int rt_polygon_to_screen(RtPolygon *polygon, const RtCamera *camera, RtVec2 points[RT_MOST_CORNERS]) {
    cut_to_camera(polygon, camera);
    for (int i = 0; i < polygon->count; i++) {
        RtVec4 corner = polygon->corners[i];
        points[i] =
            (RtVec2){(corner.x / corner.w + 1) * camera->width / 2, (corner.y / corner.w + 1) * camera->height / 2};
    }
    return polygon->count;
}

// Keeps the part of a convex polygon where dot(corner, normal) + offset is not negative. Returns its count of corners.
static int clip(RtVec2 corners[RT_MOST_CLIPPED_CORNERS], int count, RtVec2 normal, double offset) {
    RtVec2 kept[2 * RT_MOST_CLIPPED_CORNERS];
    int total = 0;
    for (int i = 0; i < count; i++) {
        RtVec2 next = corners[(i + 1) % count];
        double here = rt_vec2_dot(corners[i], normal) + offset;
        double there = rt_vec2_dot(next, normal) + offset;
        if (here >= 0) {
            kept[total++] = corners[i];
        }
        if ((here >= 0) != (there >= 0)) {
            kept[total++] = rt_vec2_add_scaled(corners[i], rt_vec2_sub(next, corners[i]), here / (here - there));
        }
    }
    total = rt_min(total, RT_MOST_CLIPPED_CORNERS);
    memcpy(corners, kept, (size_t)total * sizeof *kept);
    return total;
}

int rt_clip_to_triangle(RtVec2 corners[RT_MOST_CLIPPED_CORNERS]) {
    int count = clip(corners, 4, (RtVec2){1, 0}, 0);
    count = clip(corners, count, (RtVec2){0, 1}, 0);
    return clip(corners, count, (RtVec2){-1, -1}, 1);
}
