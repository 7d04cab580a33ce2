// What a shader that discards, or moves a texture, has kept of a triangle. The renderer draws the triangle again, laid
// flat, with the uniforms and matrices that it had. A place on it is the weights of its second and third corners.
#pragma once
#include "aim/pick/convex.h"
#include "aim/pick/search.h"

// True if only its shader can tell where a mesh has holes. Accepts NULL.
static inline bool rt_mesh_has_stencil(const RtPickIndex *pick_index, const RtMeshSnapshot *mesh) {
    if (!mesh || !mesh->shading) {
        return false;
    }
    if (pick_index->renderer.traits(mesh->shading->shader.program).discards) {
        return true;
    }
    if (mesh->shading->moves_texels) {
        pick_index->renderer.fetch_image(mesh->texture);
    }
    return mesh->shading->moves_texels && !rt_image_is_opaque(mesh->texture);
}

// True if a pick must have the draw drawn again. Accepts NULL.
static inline bool rt_mesh_needs_probe(const RtPickIndex *pick_index, const RtMeshSnapshot *mesh) {
    return mesh && mesh->shading &&
           (!mesh->shading->moves_texels || !mesh->shading->shader.program->predictable ||
            mesh->shading->instances > 1 || rt_mesh_has_stencil(pick_index, mesh));
}

// A grid over the triangle, at least as fine as its pixels would be if the camera turned to face it. Its tiles are
// drawn when they are first needed, and kept for the frame. If the renderer fails, so does the search.
typedef struct RtStencil {
    RtSearch *search;
    uint32_t draw;
    RtStencilProbe probe;
    int cells; // a side; a power of two
} RtStencil;

// `triangle` is one of `drawn`, which is draw number `draw` of `layer`.
RtStencil rt_stencil_of(RtSearch *search, const RtLayer *layer, uint32_t draw, const RtDrawnMesh *drawn,
                        size_t triangle, bool is_front);
// Makes the grid coarser until no more than `cells` lie across `share` of a side.
void rt_stencil_limit(RtStencil *stencil, double share, int cells);

// The first asks the renderer about that very place, and the second reads its cell.
bool rt_stencil_keeps_exactly(const RtStencil *stencil, RtVec2 place);
bool rt_stencil_keeps(const RtStencil *stencil, RtVec2 place);

typedef struct RtStencilVisitor {
    double (*rank)(void *context, RtBox2 square); // lower ones come first. Infinite for one that is of no interest
    void (*visit)(void *context, const RtVec2 corners[3]);
    void *context;
} RtStencilVisitor;

// Visits what is kept, as triangles that wind as the whole does.
void rt_stencil_visit(const RtStencil *stencil, const RtStencilVisitor *visitor);

// Where a sphere, or a thin ray in its plane, first touches what is kept of the triangle with these corners.
bool rt_stencil_touch(RtStencil *stencil, const RtSphereCast *cast, const RtVec3 corners[3], RtSphereTouch *touch);
