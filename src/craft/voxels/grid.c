#include "craft/voxels/grid.h"

#include "base/numbers.h"

#define VOLUME_CHUNK_SIDE 32
#define MOST_OPEN_BYTES (64 << 20)

static bool is_size(ivec3s size, double longest, double largest) {
    bool fits = (double)size.x * size.y * size.z <= largest;
    for (int i = 0; i < 3; i++) {
        fits &= size.raw[i] >= 1 && size.raw[i] <= longest;
    }
    return fits;
}

bool rt_grid_init_volume(RtVoxelGrid *grid, ivec3s size, RtBudget *budget, RtError *error) {
    if (!is_size(size, RT_LONGEST_VOLUME, RT_LARGEST_VOLUME)) {
        return rt_fail(error, "a volume has 1 to %d blocks along each side and %d in all, not %d x %d x %d",
                       RT_LONGEST_VOLUME, RT_LARGEST_VOLUME, size.x, size.y, size.z);
    }
    *grid = (RtVoxelGrid){size, .budget = budget};
    for (int i = 0; i < 3; i++) {
        grid->chunk_size.raw[i] = rt_min(size.raw[i], VOLUME_CHUNK_SIDE);
    }
    return true;
}

bool rt_grid_init_terrain(RtVoxelGrid *grid, int across, int deep, ivec3s chunk_size, RtBudget *budget,
                          RtError *error) {
    if (!is_size(chunk_size, RT_LONGEST_VOLUME, RT_LARGEST_CHUNK)) {
        return rt_fail(error, "a chunk has 1 to %d blocks along each side and %d in all, not %d x %d x %d",
                       RT_LONGEST_VOLUME, RT_LARGEST_CHUNK, chunk_size.x, chunk_size.y, chunk_size.z);
    }
    if (across < 1 || deep < 1 || across > RT_LONGEST_TERRAIN / chunk_size.x ||
        deep > RT_LONGEST_TERRAIN / chunk_size.z) {
        return rt_fail(error, "a terrain has from 1 chunk to %d blocks along each side, not %d x %d chunks",
                       RT_LONGEST_TERRAIN, across, deep);
    }
    *grid = (RtVoxelGrid){{{across * chunk_size.x, chunk_size.y, deep * chunk_size.z}}, chunk_size, .budget = budget};
    return true;
}

static size_t chunk_cells(const RtVoxelGrid *grid) {
    return (size_t)grid->chunk_size.x * (size_t)grid->chunk_size.y * (size_t)grid->chunk_size.z;
}

static size_t content_bytes(const RtVoxelGrid *grid, const RtVoxelChunk *chunk) {
    return chunk->cells ? chunk_cells(grid) * sizeof(RtCell) : chunk->run_count * sizeof(RtCellRun);
}

static void free_contents(RtVoxelGrid *grid, RtVoxelChunk *chunk) {
    rt_budget_give(grid->budget, content_bytes(grid, chunk));
    free(chunk->cells);
    free(chunk->runs);
    chunk->cells = NULL;
    chunk->runs = NULL;
}

static void free_chunk(RtVoxelGrid *grid, RtVoxelChunk *chunk) {
    free_contents(grid, chunk);
    rt_craft_release(chunk->mesh);
    rt_budget_give(grid->budget, sizeof *chunk);
    free(chunk);
}

void rt_grid_free(RtVoxelGrid *grid) {
    for (size_t i = 0; i < grid->chunks.capacity; i++) {
        if (grid->chunks.slots[i].value) {
            free_chunk(grid, grid->chunks.slots[i].value);
        }
    }
    rt_map_free(&grid->chunks, NULL);
    rt_array_free(&grid->open);
}

static uint64_t key_of(const RtVoxelGrid *grid, ivec3s at) {
    ivec3s size = grid->chunk_size;
    return (uint64_t)(at.x / size.x) << 40 | (uint64_t)(at.y / size.y) << 24 | (uint64_t)(at.z / size.z);
}

RtVoxelChunk *rt_grid_chunk(const RtVoxelGrid *grid, ivec3s at) {
    if (!rt_grid_holds(grid, at)) {
        return NULL;
    }
    bool is_latest = grid->latest;
    for (int i = 0; is_latest && i < 3; i++) {
        is_latest = (unsigned)(at.raw[i] - grid->latest->origin.raw[i]) < (unsigned)grid->chunk_size.raw[i];
    }
    return is_latest ? grid->latest : rt_map_get(&grid->chunks, key_of(grid, at));
}

// Marks the chunks that lie from `low` to `high` chunks away from this one, along each axis.
static void mark_around(RtVoxelGrid *grid, const RtVoxelChunk *chunk, ivec3s low, ivec3s high) {
    ivec3s size = grid->chunk_size, origin = chunk->origin;
    for (int x = low.x; x <= high.x; x++) {
        for (int y = low.y; y <= high.y; y++) {
            for (int z = low.z; z <= high.z; z++) {
                ivec3s at = {{origin.x + x * size.x, origin.y + y * size.y, origin.z + z * size.z}};
                RtVoxelChunk *other = x || y || z ? rt_grid_chunk(grid, at) : NULL;
                if (other) {
                    other->stale = true;
                }
            }
        }
    }
}

RtVoxelChunk *rt_grid_add_chunk(RtVoxelGrid *grid, ivec3s at, RtError *error) {
    RtVoxelChunk *chunk = rt_grid_chunk(grid, at);
    if (chunk || !rt_budget_take(grid->budget, sizeof *chunk + sizeof(RtCellRun), error)) {
        return chunk;
    }
    chunk = rt_new(RtVoxelChunk);
    for (int i = 0; i < 3; i++) {
        chunk->origin.raw[i] = at.raw[i] - at.raw[i] % grid->chunk_size.raw[i];
    }
    chunk->runs = rt_new(RtCellRun);
    chunk->runs->end = (uint32_t)chunk_cells(grid);
    chunk->run_count = 1;
    chunk->stale = true;
    rt_map_set(&grid->chunks, key_of(grid, at), chunk);
    grid->layout++;
    return chunk;
}

void rt_grid_remove_chunk(RtVoxelGrid *grid, RtVoxelChunk *chunk) {
    for (size_t i = 0; chunk->cells && i < grid->open.count; i++) {
        if (grid->open.items[i] == chunk) {
            rt_array_remove(&grid->open, i);
            break;
        }
    }
    mark_around(grid, chunk, (ivec3s){{-1, -1, -1}}, (ivec3s){{1, 1, 1}});
    rt_map_remove(&grid->chunks, key_of(grid, chunk->origin));
    free_chunk(grid, chunk);
    grid->latest = NULL;
    grid->layout++;
    grid->version++;
}

const RtCellRun *rt_chunk_run(const RtVoxelChunk *chunk, uint32_t index) {
    size_t low = 0, high = chunk->run_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (chunk->runs[middle].end > index) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &chunk->runs[low];
}

// Copies the chunk's part of a box, in the order of a chunk.
static void read_part(const RtVoxelGrid *grid, const RtVoxelChunk *chunk, ivec3s first, ivec3s size, RtCell *cells) {
    ivec3s low, high;
    for (int i = 0; i < 3; i++) {
        low.raw[i] = rt_max(first.raw[i], chunk->origin.raw[i]);
        high.raw[i] = rt_min(first.raw[i] + size.raw[i], chunk->origin.raw[i] + grid->chunk_size.raw[i]);
    }
    const RtCellRun *run = chunk->cells ? NULL : rt_chunk_run(chunk, rt_chunk_index(grid, chunk, low));
    for (int y = low.y; y < high.y; y++) {
        for (int x = low.x; x < high.x; x++) {
            RtCell *next = cells + ((y - first.y) * size.x + x - first.x) * size.z + low.z - first.z;
            uint32_t index = rt_chunk_index(grid, chunk, (ivec3s){{x, y, low.z}});
            uint32_t end = index + (uint32_t)(high.z - low.z);
            if (!run) {
                memcpy(next, chunk->cells + index, (end - index) * sizeof *next);
            }
            while (run && index < end) {
                while (run->end <= index) {
                    run++;
                }
                RtCell cell = run->cell;
                for (uint32_t stop = run->end < end ? run->end : end; index < stop; index++) {
                    *next++ = cell;
                }
            }
        }
    }
}

static RtCell cell_of(const RtVoxelChunk *chunk, uint32_t index) {
    return chunk->cells ? chunk->cells[index] : rt_chunk_run(chunk, index)->cell;
}

RtCell rt_grid_read(const RtVoxelGrid *grid, ivec3s at) {
    const RtVoxelChunk *chunk = rt_grid_chunk(grid, at);
    return chunk ? cell_of(chunk, rt_chunk_index(grid, chunk, at)) : (RtCell){0};
}

void rt_grid_read_box(const RtVoxelGrid *grid, ivec3s first, ivec3s size, RtCell *cells) {
    memset(cells, 0, (size_t)(size.x * size.y * size.z) * sizeof *cells);
    ivec3s step = grid->chunk_size, low;
    for (int i = 0; i < 3; i++) {
        low.raw[i] = rt_max(first.raw[i], 0) / step.raw[i] * step.raw[i];
    }
    for (int y = low.y; y < first.y + size.y; y += step.y) {
        for (int x = low.x; x < first.x + size.x; x += step.x) {
            for (int z = low.z; z < first.z + size.z; z += step.z) {
                const RtVoxelChunk *chunk = rt_grid_chunk(grid, (ivec3s){{x, y, z}});
                if (chunk) {
                    read_part(grid, chunk, first, size, cells);
                }
            }
        }
    }
}

// Runs may be half as large again as the cells were. They are charged even past the limit, as packing must not fail.
static void pack(RtVoxelGrid *grid, RtVoxelChunk *chunk) {
    uint32_t total = (uint32_t)chunk_cells(grid);
    RT_ARRAY(RtCellRun) runs = {0};
    for (uint32_t end = 0; end < total;) {
        RtCell cell = chunk->cells[end];
        while (end < total && rt_cells_equal(chunk->cells[end], cell)) {
            end++;
        }
        *rt_array_push(&runs) = (RtCellRun){end, cell};
    }
    free_contents(grid, chunk);
    chunk->runs = rt_realloc(runs.items, runs.count, sizeof *runs.items);
    chunk->run_count = runs.count;
    if (grid->budget) {
        grid->budget->used += content_bytes(grid, chunk);
    }
}

void rt_grid_pack(RtVoxelGrid *grid) {
    rt_array_each (chunk, &grid->open) {
        pack(grid, *chunk);
    }
    grid->open.count = 0;
}

static bool open_chunk(RtVoxelGrid *grid, RtVoxelChunk *chunk, RtError *error) {
    size_t bytes = chunk_cells(grid) * sizeof(RtCell);
    if (grid->open.count * bytes >= MOST_OPEN_BYTES || !rt_budget_take(grid->budget, bytes, NULL)) {
        rt_grid_pack(grid);
        if (!rt_budget_take(grid->budget, bytes, error)) {
            return false;
        }
    }
    RtCell *cells = rt_realloc(NULL, chunk_cells(grid), sizeof *cells);
    read_part(grid, chunk, chunk->origin, grid->chunk_size, cells);
    free_contents(grid, chunk);
    chunk->cells = cells;
    *rt_array_push(&grid->open) = chunk;
    return true;
}

bool rt_grid_write(RtVoxelGrid *grid, ivec3s at, RtCell cell, RtError *error) {
    cell.state = cell.id ? cell.state : 0;
    RtVoxelChunk *chunk = rt_grid_chunk(grid, at);
    if (!chunk && (!cell.id || !rt_grid_holds(grid, at))) {
        return true;
    }
    chunk = chunk ? chunk : rt_grid_add_chunk(grid, at, error);
    if (!chunk) {
        return false;
    }
    grid->latest = chunk;
    uint32_t index = rt_chunk_index(grid, chunk, at);
    if (rt_cells_equal(cell_of(chunk, index), cell)) {
        return true;
    }
    if (!chunk->cells && !open_chunk(grid, chunk, error)) {
        return false;
    }
    chunk->cells[index] = cell;
    chunk->stale = true;
    grid->version++;
    ivec3s low, high;
    for (int i = 0; i < 3; i++) {
        low.raw[i] = -(at.raw[i] == chunk->origin.raw[i]);
        high.raw[i] = at.raw[i] == chunk->origin.raw[i] + grid->chunk_size.raw[i] - 1;
    }
    if (low.x | low.y | low.z | high.x | high.y | high.z) {
        mark_around(grid, chunk, low, high);
    }
    return true;
}

bool rt_grid_copy(RtVoxelGrid *grid, const RtVoxelGrid *source, RtError *error) {
    size_t total = chunk_cells(source);
    RtCell *cells = rt_alloc(total, sizeof *cells);
    bool copied = true;
    for (size_t slot = 0; copied && slot < source->chunks.capacity; slot++) {
        const RtVoxelChunk *chunk = source->chunks.slots[slot].value;
        if (chunk && rt_grid_holds(grid, chunk->origin)) {
            read_part(source, chunk, chunk->origin, source->chunk_size, cells);
            for (uint32_t i = 0; copied && i < total; i++) {
                copied = !cells[i].id || rt_grid_write(grid, rt_chunk_place(source, chunk, i), cells[i], error);
            }
        }
    }
    free(cells);
    return copied;
}
