// The part of drawing a mesh that the screen and the probe share.
#pragma once
#include "gfx/meshes/program.h"

// Binds the shader's pictures, and so flushes the canvas. `texture` is the mesh's own, or NULL.
void rt_gl_bind_samplers(RtCanvas *canvas, const RtMeshShading *shading, RtImage *texture);

// Draws into the bound framebuffer with `gl`, which must be in use. Fails past the budget.
bool rt_gl_submit_mesh(RtGfx *gfx, const RtGlProgram *gl, const RtMeshShading *shading, RtMeshCulling culling,
                       RtError *error);
// The same for some triangles of a mesh with no indices, in its first `instances`.
bool rt_gl_submit_triangles(RtGfx *gfx, const RtGlProgram *gl, const RtMeshShading *shading, int first, int most,
                            int instances, RtError *error);
