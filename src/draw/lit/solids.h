// Simple solids as indexed triangles, with normals and texture coordinates. Front faces are anticlockwise.
#pragma once
#include "base/array.h"
#include "scene/mesh.h"

#include <cglm/struct.h>

#define RT_FINEST_ICOSPHERE 6

// A zeroed one is empty. Each function below adds to it.
typedef struct RtSolid {
    RT_ARRAY(vec3s) positions, normals;
    RT_ARRAY(vec2s) tex_coords;
    RT_ARRAY(uint32_t) indices;
} RtSolid;

void rt_solid_free(RtSolid *solid);

// Four vertices a face, in the order +x, +z, -x, -z, +y, -y. From outside, each shows the whole picture, and its
// corners run clockwise from the top left.
void rt_solid_add_box(RtSolid *solid, vec3s size, vec3s center);
// It faces +y. The picture's right is +x, and its top -z.
void rt_solid_add_plane(RtSolid *solid, vec2s size, vec3s center);
// 20 * 4 ^ level triangles, which have their own vertices if it is `flat`. A negative radius turns it inside out.
void rt_solid_add_icosphere(RtSolid *solid, float radius, int level, bool flat);
// Of rings and meridians, so that a picture wraps round it once.
void rt_solid_add_sphere(RtSolid *solid, float radius);
// Along y, with caps.
void rt_solid_add_cylinder(RtSolid *solid, float radius, float height);
// `heights` has cells + 1 rows of as many values, with x rising along a row and z from row to row.
void rt_solid_add_terrain(RtSolid *solid, vec2s size, int cells, const float *heights);

// Gives an empty mesh three vertices for each triangle, as scripts expect. Fails past the budget.
bool rt_solid_fill_mesh(const RtSolid *solid, RtMesh *mesh, RtError *error);
