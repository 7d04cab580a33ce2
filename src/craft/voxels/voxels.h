// The component that draws a grid of blocks: a volume, or a scene's terrain.
//
// Meshing is led by the bindings, since scripts shape some blocks: they call rt_voxels_refresh, and then
// rt_voxels_mesh for each chunk that rt_voxels_is_due.
#pragma once
#include "craft/entity.h"
#include "craft/model.h"
#include "craft/noise/noise.h"
#include "craft/voxels/blocks.h"
#include "craft/voxels/grid.h"

#define RT_LONGEST_VIEW 64 // chunks

// One box of a block whose type has a model. Lua packs these, so there is no padding.
typedef struct RtBlockBox {
    uint32_t cell;          // its index in the chunk
    uint32_t texture;       // as in RtBlockType; at 0 it has the type's own
    uint8_t min[3], max[3]; // 255 is the far side of the cell
    uint8_t turns;          // the quarters by which the type's faces are turned
    uint8_t shaded;         // its inner corners are darkened
} RtBlockBox;

// What a chunk's `mesh` is.
typedef struct RtChunkMesh {
    RtCraftObject object;
    RtCraftModel *model; // from the chunk's origin
    size_t box_count;
    RtBlockBox boxes[]; // in order of cell
} RtChunkMesh;

// The part of a terrain that is drawn, in chunks.
typedef struct RtTerrainView {
    int x, z, radius;
    bool streams; // a chunk that is missing is yet to come, so those beside it wait
} RtTerrainView;

typedef struct RtVoxels {
    RtComponent component;
    RtBlockTypes *types; // a reference is held
    RtVoxelGrid grid;    // a terrain's size is 0 at first
    bool is_terrain;
    RtTerrainView view;             // change it with rt_voxels_set_view
    RT_ARRAY(RtVoxelChunk *) shown; // as of the last refresh

    // Private.
    uint64_t shown_layout, types_version;
    RtMap materials; // by rt_voxels_material's key
} RtVoxels;

extern const RtComponentKind rt_voxels_kind;

// Its grid has no size. Returns NULL past the budget.
RtVoxels *rt_voxels_create(RtBlockTypes *types, bool is_terrain, RtError *error);
// Takes over `grid`, in place of its own.
void rt_voxels_set_grid(RtVoxels *voxels, const RtVoxelGrid *grid);
void rt_voxels_remove_chunk(RtVoxels *voxels, RtVoxelChunk *chunk);
void rt_voxels_set_view(RtVoxels *voxels, RtTerrainView view);

// Packs the grid and brings `shown` up to date. Chunks that leave it lose their meshes.
void rt_voxels_refresh(RtVoxels *voxels);
bool rt_voxels_is_due(const RtVoxels *voxels, const RtVoxelChunk *chunk);

// The material of faces with a texture, which may be 0. No reference is passed. Returns NULL past the budget.
RtCraftMaterial *rt_voxels_material(RtVoxels *voxels, uint32_t texture, bool blends, RtError *error);

// mesher.c
// `boxes` holds `count` of RtBlockBox, in order of cell, and need not be aligned. Fails past the budget.
bool rt_voxels_mesh(RtVoxels *voxels, RtVoxelChunk *chunk, const void *boxes, size_t count, RtError *error);
// The first box of a cell, and how many it has.
const RtBlockBox *rt_chunk_boxes(const RtChunkMesh *mesh, uint32_t cell, size_t *count);

// join.c
// Gives `model` the meshes of the shown chunks, with one submesh for each material. Fails past the budget.
bool rt_voxels_join(RtVoxels *voxels, RtCraftModel *model, RtError *error);

// paint.c
// The values are Codea's.
typedef enum RtFillStyle {
    RT_FILL_REPLACE,
    RT_FILL_UNION,     // only empty cells
    RT_FILL_INTERSECT, // only the others
    RT_FILL_CLEAR,
} RtFillStyle;

// Paints upward from `at` to the height `top`, and leaves `at` above it; or stops with `at` on a cell to be painted
// where a scripted block would come or go. Fails past the budget.
bool rt_voxels_paint(RtVoxels *voxels, ivec3s *at, int top, RtCell brush, RtFillStyle style, RtError *error);
// Gives each cell of a column the value of the noise, which must be prepared, as its id. Fails past the budget.
bool rt_voxels_set_column(RtVoxels *voxels, int x, int z, const RtNoise *noise, RtError *error);
// Moves `index` to the first cell from there whose type is scripted, or returns false.
bool rt_voxels_find_scripted(RtVoxels *voxels, const RtVoxelChunk *chunk, bool with_model, uint32_t *index);
