// The questions that targeting puts to the renderer about a recorded mesh draw: what it covers round a point, where
// its shader put its vertices, and what its shader keeps of a triangle.
#pragma once
#include "scene/mesh.h"

#include <cglm/struct.h>

#define RT_LARGEST_PROBE 256 // pixels a side

typedef struct RtMeshProbe {
    const RtMeshSnapshot *mesh;      // with `shading`
    mat4s transform;                 // projection * view * model, as scripts see them: clip z is not negated
    int target_width, target_height; // pixels of the screen or image that it was drawn into
    // The samples are one pixel apart. The first is at `x`, `y`, in pixels from the target's bottom left, where the
    // centre of the first pixel is at 0.5, 0.5.
    double x, y;
    int width, height; // 1 to RT_LARGEST_PROBE
    float least_alpha; // 0 to 1: fragments that are less opaque are holes
} RtMeshProbe;

// The nearest fragment at one sample.
typedef struct RtMeshSample {
    bool covered;
    float depth;      // normalized device z as scripts see it: -1 on the near plane, 1 on the far
    float w;          // clip-space w, which under perspective is far more exact than `depth`
    int instance;     // from 0
    size_t triangle;  // from 0; it may be past the end of the snapshot's geometry
    float weights[3]; // of that triangle's vertices
} RtMeshSample;

#define RT_STENCIL_TILE 64 // samples a side, at most

// A square of samples on a triangle. A place there is the weights of its second and third corners. The triangles after
// it lie beside and above it, each in a unit square, in a block of `triangles_across` a side.
typedef struct RtStencilProbe {
    RtMeshProbe drawn; // but for its samples
    size_t triangle;
    int instance; // both from 0
    int triangles_across;
    bool is_front;     // for gl_FrontFacing
    double u, v, step; // the first sample, and the way to the next
    int count;         // a side
} RtStencilProbe;

// What a program's sources say of how far the answers can be reused.
typedef struct RtProgramTraits {
    bool is_local;       // it sets gl_Position to modelViewProjection times something that no camera affects
    bool reads_textures; // in its vertex stage
    bool moves_texels;   // it reads the mesh's texture, but nowhere at the mesh's own coordinates
    bool discards;       // in its fragment stage
} RtProgramTraits;
