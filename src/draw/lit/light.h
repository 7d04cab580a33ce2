// The light that is part of the style. It falls on meshes that have no shader of their own.
#pragma once
#include "draw/lit/lit.h"

// Gives the present style a light, or none for NULL. Its colours are as they are to be shown.
void rt_drawer_set_light(RtDrawer *drawer, const RtLighting *lighting);

// Without a material a mesh is matt. The mesh's own texture, colours, sampler and cutoff take the place of the
// material's. It takes references to the maps.
void rt_mesh_set_material(RtMesh *mesh, const RtMaterial *material);

// Renders a valid mesh in the style's light, which must be set, and records nothing.
bool rt_render_in_light(RtDrawer *drawer, const RtMesh *mesh, RtError *error);
// The same for each matrix of `copies`: see RtLitDraw.
bool rt_render_copies_in_light(RtDrawer *drawer, const RtMesh *mesh, RtBlock *copies, RtError *error);
