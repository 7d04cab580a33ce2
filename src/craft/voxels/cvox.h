// The binary layers of a .cvox file: its compression, and its runs of cells. Between them lie JSON and base64, which
// scripts/voxels/cvox.lua handles.
//
// The runs cover a box and an empty border one cell thick, with z running fastest, then y, then x. Each is ten bytes,
// little-endian: a count and an id of two bytes each, two zeros, and a state of four.
#pragma once
#include "base/str.h"
#include "craft/voxels/grid.h"

// Appends what gzip or zlib data holds. Fails if it is broken, or holds more than `limit` bytes.
bool rt_cvox_inflate(const void *bytes, size_t size, size_t limit, RtBuffer *text, RtError *error);
// Appends gzip data.
void rt_cvox_deflate(const void *text, size_t size, RtBuffer *bytes);

// Writes runs into a box of the grid that is empty. Fails, changing nothing, unless they cover it exactly; or part
// of the way, past the budget.
bool rt_cvox_read_runs(RtVoxelGrid *grid, ivec3s origin, ivec3s size, const void *runs, size_t bytes, RtError *error);
// Appends the runs of a box. Fails if there are more than `limit` bytes of them.
bool rt_cvox_write_runs(const RtVoxelGrid *grid, ivec3s origin, ivec3s size, size_t limit, RtBuffer *runs,
                        RtError *error);
