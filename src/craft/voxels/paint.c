// Edits and searches of many cells.
#include "craft/voxels/voxels.h"

#define NOISE_PERIOD 16.0 // blocks to one unit of noise, along x and z

bool rt_voxels_paint(RtVoxels *voxels, ivec3s *at, int top, RtCell brush, RtFillStyle style, RtError *error) {
    brush = style == RT_FILL_CLEAR ? (RtCell){0} : brush;
    bool scripted = rt_block_type(voxels->types, brush.id)->scripted;
    for (; at->y <= top; at->y++) {
        uint32_t id = rt_grid_read(&voxels->grid, *at).id;
        if (style == (id ? RT_FILL_UNION : RT_FILL_INTERSECT)) {
            continue;
        }
        if (id != brush.id && (scripted || rt_block_type(voxels->types, id)->scripted)) {
            break;
        }
        if (!rt_grid_write(&voxels->grid, *at, brush, error)) {
            return false;
        }
    }
    return true;
}

bool rt_voxels_set_column(RtVoxels *voxels, int x, int z, const RtNoise *noise, RtError *error) {
    int height = voxels->grid.size.y;
    for (int y = 0; y < height; y++) {
        double value = rt_noise_value(noise, x / NOISE_PERIOD, (double)y / height, z / NOISE_PERIOD);
        uint32_t id = value >= 1 && value < RT_LAST_BLOCK_ID + 1 ? (uint32_t)value : 0;
        RtCell cell = {id, rt_block_type(voxels->types, id)->first_state};
        if (!rt_grid_write(&voxels->grid, (ivec3s){{x, y, z}}, cell, error)) {
            return false;
        }
    }
    return true;
}

bool rt_voxels_find_scripted(RtVoxels *voxels, const RtVoxelChunk *chunk, bool with_model, uint32_t *index) {
    rt_grid_pack(&voxels->grid);
    for (const RtCellRun *run = rt_chunk_run(chunk, *index); run < chunk->runs + chunk->run_count; run++) {
        const RtBlockType *type = rt_block_type(voxels->types, run->cell.id);
        if (*index < run->end && (with_model ? type->has_model : type->scripted)) {
            return true;
        }
        *index = run->end;
    }
    return false;
}
