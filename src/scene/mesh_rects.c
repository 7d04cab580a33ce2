#include "scene/mesh_rects.h"

// Where each vertex of a rectangle lies, from 0, 0 at its bottom left to 1, 1.
static const float corners[RT_RECT_VERTICES][2] = {{0, 1}, {0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}};
static const float normals[RT_RECT_VERTICES][3] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};

void rt_place_rect(float *positions, const RtMeshRect *rect) {
    double sine = rect->radians == 0 ? 0 : sin(rect->radians);
    double cosine = rect->radians == 0 ? 1 : cos(rect->radians);
    for (int i = 0; i < RT_RECT_VERTICES; i++) {
        double x = (corners[i][0] - 0.5) * rect->width;
        double y = (corners[i][1] - 0.5) * rect->height;
        *positions++ = (float)(rect->x + x * cosine - y * sine);
        *positions++ = (float)(rect->y + x * sine + y * cosine);
        *positions++ = 0;
    }
}

void rt_map_rect(float *tex_coords, const RtMeshRect *rect) {
    for (int i = 0; i < RT_RECT_VERTICES; i++) {
        *tex_coords++ = (float)(rect->x + corners[i][0] * rect->width);
        *tex_coords++ = (float)(rect->y + corners[i][1] * rect->height);
    }
}

bool rt_mesh_add_rect(RtMesh *mesh, const RtMeshRect *rect, RtError *error) {
    size_t first = rt_mesh_size(mesh);
    if (!rt_mesh_check_size(first + RT_RECT_VERTICES, error)) {
        return false;
    }
    size_t counts[RT_STANDARD_BUFFERS];
    for (int which = 0; which < RT_STANDARD_BUFFERS; which++) {
        counts[which] = rt_mesh_block(mesh, which)->count;
        if (!rt_block_resize(&mesh->buffers[which]->block, first + RT_RECT_VERTICES, error)) {
            while (which-- > 0) {
                rt_block_resize(&mesh->buffers[which]->block, counts[which], NULL);
            }
            return false;
        }
    }
    rt_place_rect(rt_block_at(rt_mesh_block(mesh, RT_MESH_POSITIONS), first), rect);
    rt_paint_vertices(rt_block_at(rt_mesh_block(mesh, RT_MESH_COLORS), first), RT_RECT_VERTICES,
                      (const float[]){1, 1, 1, 1});
    memcpy(rt_block_at(rt_mesh_block(mesh, RT_MESH_TEX_COORDS), first), corners, sizeof corners);
    memcpy(rt_block_at(rt_mesh_block(mesh, RT_MESH_NORMALS), first), normals, sizeof normals);
    return true;
}
