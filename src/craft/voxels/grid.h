// A box of cells, cut into equal chunks.
//
// A chunk takes no memory until it is written to. It is then open, with room for every cell, until rt_grid_pack turns
// it into runs of equal cells. Both forms can be read.
#pragma once
#include "base/array.h"
#include "base/map.h"
#include "craft/object.h"

#include <cglm/struct.h>

#define RT_LONGEST_VOLUME 4096       // cells along a side
#define RT_LARGEST_VOLUME (1 << 26)  // cells in all
#define RT_LONGEST_TERRAIN (1 << 24) // likewise
#define RT_LARGEST_CHUNK (1 << 18)

// An empty cell is all zeros.
typedef struct RtCell {
    uint32_t id, state;
} RtCell;

typedef struct RtCellRun {
    uint32_t end; // the index after its last cell
    RtCell cell;
} RtCellRun;

// In a chunk z runs fastest, then x, then y, as terrain comes in layers.
typedef struct RtVoxelChunk {
    ivec3s origin;
    RtCell *cells;   // while it is open
    RtCellRun *runs; // otherwise; they cover it
    size_t run_count;
    bool stale; // it, or a cell beside it, has changed since its owner last cleared this
    bool shown; // for its owner
    void *mesh; // likewise: NULL, or a reference to an object, which goes with the chunk
} RtVoxelChunk;

typedef struct RtVoxelGrid {
    ivec3s size, chunk_size;
    RtMap chunks;
    RT_ARRAY(RtVoxelChunk *) open;
    uint64_t version; // rises with every edit
    uint64_t layout;  // rises whenever a chunk is added or removed
    RtBudget *budget;
    RtVoxelChunk *latest; // to be written to, and so the likeliest to be next; or NULL
} RtVoxelGrid;

// Each makes an empty grid, which holds nothing to free yet, or fails for a size past the limits.
bool rt_grid_init_volume(RtVoxelGrid *grid, ivec3s size, RtBudget *budget, RtError *error);
// One layer of chunks.
bool rt_grid_init_terrain(RtVoxelGrid *grid, int across, int deep, ivec3s chunk_size, RtBudget *budget, RtError *error);
void rt_grid_free(RtVoxelGrid *grid);

static inline bool rt_cells_equal(RtCell a, RtCell b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline bool rt_grid_holds(const RtVoxelGrid *grid, ivec3s at) {
    return (unsigned)at.x < (unsigned)grid->size.x && (unsigned)at.y < (unsigned)grid->size.y &&
           (unsigned)at.z < (unsigned)grid->size.z;
}

static inline uint32_t rt_chunk_index(const RtVoxelGrid *grid, const RtVoxelChunk *chunk, ivec3s at) {
    ivec3s size = grid->chunk_size, origin = chunk->origin;
    return (uint32_t)(((at.y - origin.y) * size.x + at.x - origin.x) * size.z + at.z - origin.z);
}

static inline ivec3s rt_chunk_place(const RtVoxelGrid *grid, const RtVoxelChunk *chunk, uint32_t index) {
    ivec3s size = grid->chunk_size, origin = chunk->origin;
    int row = (int)index / size.z;
    return (ivec3s){{origin.x + row % size.x, origin.y + row / size.x, origin.z + (int)index % size.z}};
}

// The run of a packed chunk that holds a cell.
const RtCellRun *rt_chunk_run(const RtVoxelChunk *chunk, uint32_t index);

// The chunk that holds a cell, or NULL.
RtVoxelChunk *rt_grid_chunk(const RtVoxelGrid *grid, ivec3s at);
// The same, adding an empty one if need be. The cell must be in the grid. Returns NULL past the budget.
RtVoxelChunk *rt_grid_add_chunk(RtVoxelGrid *grid, ivec3s at, RtError *error);
void rt_grid_remove_chunk(RtVoxelGrid *grid, RtVoxelChunk *chunk);

// Cells outside the grid read as empty.
RtCell rt_grid_read(const RtVoxelGrid *grid, ivec3s at);
// Many, in the order of a chunk.
void rt_grid_read_box(const RtVoxelGrid *grid, ivec3s first, ivec3s size, RtCell *cells);
// A write outside the grid does nothing. Fails past the budget.
bool rt_grid_write(RtVoxelGrid *grid, ivec3s at, RtCell cell, RtError *error);
// Copies what fits into an empty grid. Fails past the budget.
bool rt_grid_copy(RtVoxelGrid *grid, const RtVoxelGrid *source, RtError *error);

// Packs every open chunk.
void rt_grid_pack(RtVoxelGrid *grid);
