// Named regions of a mesh, in its own coordinates.
#pragma once
#include "aim/figure/figure.h"
#include "aim/vector.h"
#include "base/array.h"
#include "scene/mesh.h"

typedef enum RtRegionKind {
    RT_REGION_SPHERE,
    RT_REGION_BOX,
    RT_REGION_TRIANGLES,
    RT_REGION_MASK,
    RT_REGION_BONES,
} RtRegionKind;

typedef struct RtRegion {
    RtRegionKind kind;
    RtVec3 center, half_size; // a sphere's radius is each of its half sizes
    double first, last;       // triangles, from 0
    RtImage *mask;
    bool any_color; // every opaque texel of the mask counts
    RtPixel color;
    RtBoneSet bones; // of the mesh's skin
} RtRegion;

typedef struct RtPart {
    char *name;
    RtRegion region; // holds a reference to its mask
} RtPart;

// What a mesh's `parts` points to. Snapshots share it, and it does not change while they do.
typedef struct RtParts {
    RtResource resource;
    RT_ARRAY(RtPart) list; // earliest first
    RtBudget *budget;
    size_t charged;
} RtParts;

// Makes `region` the latest of `mesh`, in place of any that had this name; NULL only removes. Fails past the budget.
bool rt_mesh_set_part(RtMesh *mesh, const char *name, const RtRegion *region, RtError *error);

// A place on a mesh.
typedef struct RtSpot {
    RtVec3 position; // in the mesh's own coordinates
    size_t triangle;
    RtVec2 uv;
    bool has_uv;
} RtSpot;

// Makes an image's pixels current, if the renderer has newer ones.
typedef void (*RtImageFetch)(RtImage *image);

bool rt_region_holds(const RtMeshSnapshot *mesh, const RtRegion *region, const RtSpot *spot, RtImageFetch fetch);

// The name of the bone with the most weight at `spot`, or NULL. It lasts as long as the snapshot.
const char *rt_bone_at(const RtMeshSnapshot *mesh, const RtSpot *spot);
// The same of the latest region that holds `spot`, or else of that bone.
const char *rt_part_at(const RtMeshSnapshot *mesh, const RtSpot *spot, RtImageFetch fetch);

// About how many places of a mesh are tried in measuring a region.
#define RT_REGION_SAMPLES 4096

// The bounds of a region, in the mesh's own coordinates. Those of a mask, or of very many triangles, are from samples.
RtBounds rt_region_bounds(const RtMeshSnapshot *mesh, const RtRegion *region, RtImageFetch fetch);

// The place with these weights of a triangle's corners.
RtSpot rt_spot_on(const RtMeshSnapshot *mesh, size_t triangle, const double weights[3]);

// The texel at `uv`; transparent if there is none.
RtPixel rt_texel_at(RtImage *image, RtVec2 uv, RtWrap wrap_u, RtWrap wrap_v, RtImageFetch fetch);

static inline RtVec3 rt_mesh_corner(const RtMeshSnapshot *mesh, size_t triangle, int corner) {
    const float *position = mesh->geometry->positions->values + triangle * 9 + (size_t)corner * 3;
    return (RtVec3){position[0], position[1], position[2]};
}

// False if rt_part_at gives NULL all over it.
static inline bool rt_mesh_has_parts(const RtMeshSnapshot *mesh) {
    return mesh->parts || mesh->skin;
}

static inline const RtParts *rt_mesh_parts(const RtMeshSnapshot *mesh) {
    return (const RtParts *)mesh->parts;
}
