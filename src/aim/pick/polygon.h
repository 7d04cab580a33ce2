// Clipping of convex polygons: the outline on the screen of a plate or a triangle, and a piece of a triangle.
#pragma once
#include "aim/pick/geometry.h"
#include "aim/view.h"

enum {
    RT_ELLIPSE_SIDES = 192,
    RT_MOST_CORNERS = RT_ELLIPSE_SIDES + 6, // each side of the camera's frustum can add one
};

// A ray this many points inside an outline is sure to strike what the outline is of.
#define RT_OUTLINE_INSET 0.004

typedef struct RtPolygon {
    RtVec4 corners[RT_MOST_CORNERS]; // convex, in clip space
    int count;
} RtPolygon;

void rt_polygon_from_plate(RtPolygon *polygon, const RtView *view, const RtPlate *plate);
void rt_polygon_from_triangle(RtPolygon *polygon, const RtView *view, const RtDrawnMesh *drawn, size_t triangle);

// Cuts away what the camera does not show, and fills `points` with the corners that are left. Returns how many.
int rt_polygon_to_screen(RtPolygon *polygon, const RtCamera *camera, RtVec2 points[RT_MOST_CORNERS]);

#define RT_MOST_CLIPPED_CORNERS 8
// Cuts a convex quadrilateral to the triangle (0, 0), (1, 0), (0, 1). Returns how many corners it then has.
int rt_clip_to_triangle(RtVec2 corners[RT_MOST_CLIPPED_CORNERS]);
