// The triangles of draws whose shaders move vertices or make instances, read back from the renderer when a query first
// needs them. They are kept for as long as each frame draws the same thing, so a still forest is read once.
#pragma once
#include "aim/pick/geometry.h"
#include "aim/pick/renderer.h"
#include "base/map.h"

// The meshes read back for one frame.
typedef struct RtMovedFrame {
    RtMap by_draw;   // holds a reference to each
    RtMap by_inputs; // the same meshes, by a hash of all that went into their vertices
} RtMovedFrame;

// Zeroed, it is empty.
typedef struct RtMovedMeshes {
    RtMovedFrame latest, previous;
} RtMovedMeshes;

// Turns to a new frame. Call it twice to let go of everything.
void rt_moved_meshes_advance(RtMovedMeshes *meshes);

// Finds the triangles of draw number `index`, for which rt_mesh_is_shader_moved holds. Fails past the budget.
bool rt_moved_meshes_find(RtMovedMeshes *meshes, const RtRendererHooks *renderer, const RtRecord *record,
                          uint32_t index, RtDrawnMesh *drawn, RtError *error);
