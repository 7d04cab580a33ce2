// Meshes. What is recorded is a snapshot, so the mesh and its shader may change or die as soon as the call returns.
#pragma once
#include "draw/drawer.h"
#include "scene/mesh.h"

// With the built-in shader, in the style's light. A mesh that is not valid draws nothing. Fails if the driver's copy is
// past the budget.
bool rt_drawer_mesh(RtDrawer *drawer, RtMesh *mesh, RtError *error);

// With `shader`, which draws nothing unless it compiled. Its attributes come from the mesh's buffers of the same names:
// see rt_mesh_add_custom_buffers. Also fails past RT_MOST_DRAWN_VERTICES.
bool rt_drawer_shaded_mesh(RtDrawer *drawer, RtMesh *mesh, const RtShader *shader, int64_t instances, RtError *error);

// Gives `shader`, which must be zeroed or in use, a program compiled from GLSL ES sources, for drawing from C. Fails
// with the compiler's first message, or past the budget, and then changes nothing.
bool rt_drawer_compile(RtDrawer *drawer, const char *vertex, const char *fragment, RtShader *shader, RtError *error);
