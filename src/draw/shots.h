// Many copies of a picture or a mesh in one draw. Shots and picks pass through them, so nothing is recorded.
#pragma once
#include "draw/drawer.h"
#include "scene/mesh.h"

// Where the copies are, in the model's coordinates.
typedef struct RtShotList {
    size_t count;
    int axes;                // 2 or 3
    double *const *position; // an array of `count` for each axis
    double *const *velocity; // likewise
    RtBlock **instances;     // the caller's, NULL at first, to keep between draws and to release
} RtShotList;

// Each fails past the budget.

// Tinted and blended as a sprite is. In 3D they face the camera. They are hidden by what is nearer, and hide nothing.
bool rt_drawer_shot_pictures(RtDrawer *drawer, const RtShotList *shots, RtImage *picture, vec2s size, RtError *error);

// The mesh's x axis points along the flight in 2D, and its z axis in 3D, with its y axis as upright as can be. A
// `shader` knows nothing of the copies, so with one each is a draw of its own. Also fails past RT_MOST_DRAWN_VERTICES.
bool rt_drawer_shot_meshes(RtDrawer *drawer, const RtShotList *shots, RtMesh *mesh, const RtShader *shader, float scale,
                           RtError *error);
