// Rectangles in a mesh that has no indices. Each is six vertices in a row.
#pragma once
#include "scene/mesh.h"

#define RT_RECT_VERTICES 6

typedef struct RtMeshRect {
    double x, y, width, height, radians;
} RtMeshRect;

// Appends an opaque white rectangle that faces +z and shows the whole texture. Fails past RT_MOST_VERTICES or the
// budget, and then the mesh draws as it did.
bool rt_mesh_add_rect(RtMesh *mesh, const RtMeshRect *rect, RtError *error);

// Writes six positions, centred on the rectangle's x, y.
void rt_place_rect(float *positions, const RtMeshRect *rect);
// Writes six texture coordinates, from the rectangle's x, y. It is not turned.
void rt_map_rect(float *tex_coords, const RtMeshRect *rect);

static inline void rt_paint_vertices(float *colors, size_t count, const float color[4]) {
    for (size_t i = 0; i < count; i++) {
        memcpy(colors + 4 * i, color, 4 * sizeof *color);
    }
}
