// Compiling a script's shaders, and drawing meshes.
#pragma once
#include "gfx/canvas.h"
#include "scene/mesh.h"

// Sets `compiled` and describes the program's uniforms and attributes, or else fills in its `errors`.
void rt_gfx_compile(RtGfx *gfx, RtProgram *program);

// Each draws with the scene's state. A block goes to the GPU only if it has changed since it was last drawn. They
// fail past the budget.

// With a custom shader, which must be compiled.
bool rt_canvas_shaded_mesh(RtCanvas *canvas, RtScene *scene, const RtMesh *mesh, const RtMeshShading *shading,
                           RtError *error);
// Without one. The mesh must be valid.
bool rt_canvas_plain_mesh(RtCanvas *canvas, RtScene *scene, const RtMesh *mesh, RtError *error);
// What that draws with. It lasts until the next such draw.
bool rt_canvas_plain_shading(RtCanvas *canvas, const RtScene *scene, const RtMesh *mesh, RtMeshShading *shading,
                             RtError *error);
