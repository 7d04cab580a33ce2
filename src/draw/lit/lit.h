// Meshes with materials and lights.
//
// Rendering and recording are apart here, since they need not go one for one: a single render covers many copies, and
// what is out of view is not rendered, though a shot can strike it.
#pragma once
#include "draw/drawer.h"
#include "draw/lit/material.h"
#include "scene/mesh.h"

typedef struct RtLitDraw {
    const RtMaterial *material;
    const RtLighting *lighting;
    // NULL, or an affine matrix for each copy, which applies before the model matrix. Its bottom row takes the place of
    // the material's diffuse colour and opacity.
    RtBlock *copies;
    vec4s fill;  // the colour of vertices that have none, 0 to 1
    bool opaque; // alpha is written as 1
} RtLitDraw;

// Fills in `shading` for the scene's present matrices. It borrows all that it holds, until the next such call. A custom
// buffer of the mesh feeds the attribute of its name in shaders/lit/lit.vsh.
bool rt_lit_shading(RtDrawer *drawer, const RtMesh *mesh, const RtLitDraw *draw, RtMeshShading *shading,
                    RtError *error);

// Renders with the scene's state, and records nothing.
bool rt_drawer_render(RtDrawer *drawer, const RtMesh *mesh, const RtMeshShading *shading, RtError *error);

// Records a draw of `snapshot` with the scene's camera, and renders nothing. `tag` is RT_TAG_NONE or above.
bool rt_drawer_record(RtDrawer *drawer, RtMeshSnapshot *snapshot, const mat4s *model, int tag, RtError *error);
