// Reading, writing and meshing, for scripts/voxels. Each function takes a volume or a terrain first, and a chunk is
// named by any of its cells.
#include "api/craft/noise/noise.h"
#include "api/craft/voxels/voxels.h"
#include "base/numbers.h"

RtVoxels *rt_check_voxels(lua_State *L) {
    RtVoxels *terrain = rt_craft_test(L, 1, &rt_terrain_class);
    return terrain ? terrain : rt_craft_check(L, 1, &rt_volume_class);
}

ivec3s rt_check_cell_place(lua_State *L, int index) {
    return (ivec3s){{rt_check_int(L, index), rt_check_int(L, index + 1), rt_check_int(L, index + 2)}};
}

static RtCell check_cell(lua_State *L, int index) {
    return (RtCell){rt_craft_check_mask(L, index) & RT_LAST_BLOCK_ID, rt_craft_check_mask(L, index + 1)};
}

static int push_place(lua_State *L, ivec3s at) {
    for (int i = 0; i < 3; i++) {
        lua_pushinteger(L, at.raw[i]);
    }
    return 3;
}

static void require_success(lua_State *L, bool succeeded, const RtError *error) {
    if (!succeeded) {
        rt_raise(L, "voxels: %s", error->message);
    }
}

// resizeVolume(volume, x, y, z) -> the size of its chunks. It keeps what fits.
static int l_resize_volume(lua_State *L) {
    RtVoxels *voxels = rt_craft_check(L, 1, &rt_volume_class);
    RtVoxelGrid grid = {0};
    RtError error;
    if (!rt_grid_init_volume(&grid, rt_check_cell_place(L, 2), voxels->grid.budget, &error) ||
        !rt_grid_copy(&grid, &voxels->grid, &error)) {
        rt_grid_free(&grid);
        rt_raise(L, "craft.volume: %s", error.message);
    }
    rt_voxels_set_grid(voxels, &grid);
    return push_place(L, grid.chunk_size);
}

// resizeTerrain(terrain, across, deep, x, y, z), in chunks of that size. It is left empty.
static int l_resize_terrain(lua_State *L) {
    RtVoxels *voxels = rt_craft_check(L, 1, &rt_terrain_class);
    RtVoxelGrid grid;
    RtError error;
    if (!rt_grid_init_terrain(&grid, rt_check_int(L, 2), rt_check_int(L, 3), rt_check_cell_place(L, 4),
                              voxels->grid.budget, &error)) {
        rt_raise(L, "voxels:resize: %s", error.message);
    }
    rt_voxels_set_grid(voxels, &grid);
    return 0;
}

// read(grid, x, y, z) -> id, state
static int l_read(lua_State *L) {
    RtCell cell = rt_grid_read(&rt_check_voxels(L)->grid, rt_check_cell_place(L, 2));
    lua_pushinteger(L, cell.id);
    lua_pushinteger(L, cell.state);
    return 2;
}

// write(grid, x, y, z, id, state)
static int l_write(lua_State *L) {
    RtError error;
    require_success(L, rt_grid_write(&rt_check_voxels(L)->grid, rt_check_cell_place(L, 2), check_cell(L, 5), &error),
                    &error);
    return 0;
}

// paint(grid, x, y, z, top, id, state, style) -> the height at which it stopped
static int l_paint(lua_State *L) {
    RtVoxels *voxels = rt_check_voxels(L);
    ivec3s at = rt_check_cell_place(L, 2);
    at.y = rt_max(at.y, 0);
    int top = rt_min(rt_check_int(L, 5), voxels->grid.size.y - 1);
    RtError error;
    require_success(L, rt_voxels_paint(voxels, &at, top, check_cell(L, 6), rt_check_int(L, 8), &error), &error);
    lua_pushinteger(L, at.y);
    return 1;
}

// setColumn(grid, x, z, noise)
static int l_set_column(lua_State *L) {
    RtNoise *noise = rt_craft_test(L, 4, &rt_noise_class);
    RtError error = {"a module of craft.noise is expected"};
    if (!noise || !rt_noise_prepare(noise, &error) ||
        !rt_voxels_set_column(rt_check_voxels(L), rt_check_int(L, 2), rt_check_int(L, 3), noise, &error)) {
        rt_raise(L, "setWithNoise: %s", error.message);
    }
    return 0;
}

// addChunk(grid, x, y, z)
static int l_add_chunk(lua_State *L) {
    RtVoxelGrid *grid = &rt_check_voxels(L)->grid;
    ivec3s at = rt_check_cell_place(L, 2);
    RtError error;
    require_success(L, !rt_grid_holds(grid, at) || rt_grid_add_chunk(grid, at, &error), &error);
    return 0;
}

// removeChunk(grid, x, y, z)
static int l_remove_chunk(lua_State *L) {
    RtVoxels *voxels = rt_check_voxels(L);
    RtVoxelChunk *chunk = rt_grid_chunk(&voxels->grid, rt_check_cell_place(L, 2));
    if (chunk) {
        rt_voxels_remove_chunk(voxels, chunk);
    }
    return 0;
}

// nextScripted(grid, x, y, z, index, withModel) -> the first index in the chunk from there on, and its x, y, z
static int l_next_scripted(lua_State *L) {
    RtVoxels *voxels = rt_check_voxels(L);
    const RtVoxelChunk *chunk = rt_grid_chunk(&voxels->grid, rt_check_cell_place(L, 2));
    uint32_t index = rt_craft_check_mask(L, 5);
    if (!chunk || !rt_voxels_find_scripted(voxels, chunk, lua_toboolean(L, 6), &index)) {
        return 0;
    }
    lua_pushinteger(L, index);
    return 1 + push_place(L, rt_chunk_place(&voxels->grid, chunk, index));
}

// setView(terrain, x, z, radius, streams), in chunks
static int l_set_view(lua_State *L) {
    int x = (int)rt_clamp(luaL_checknumber(L, 2), -2 * RT_LONGEST_TERRAIN, 2 * RT_LONGEST_TERRAIN);
    int z = (int)rt_clamp(luaL_checknumber(L, 3), -2 * RT_LONGEST_TERRAIN, 2 * RT_LONGEST_TERRAIN);
    int radius = (int)rt_clamp(luaL_checknumber(L, 4), 0, RT_LONGEST_VIEW);
    rt_voxels_set_view(rt_check_voxels(L), (RtTerrainView){x, z, radius, lua_toboolean(L, 5)});
    return 0;
}

// nextDue(grid, after) -> the number of the next chunk to mesh, and its x, y, z. Start with 0.
static int l_next_due(lua_State *L) {
    RtVoxels *voxels = rt_check_voxels(L);
    rt_voxels_refresh(voxels);
    for (size_t i = (size_t)rt_check_int(L, 2); i < voxels->shown.count; i++) {
        if (rt_voxels_is_due(voxels, voxels->shown.items[i])) {
            lua_pushinteger(L, (lua_Integer)i + 1);
            return 1 + push_place(L, voxels->shown.items[i]->origin);
        }
    }
    return 0;
}

// countChunks(grid) -> those in view, and those of them that wait for a mesh
static int l_count_chunks(lua_State *L) {
    RtVoxels *voxels = rt_check_voxels(L);
    rt_voxels_refresh(voxels);
    lua_Integer stale = 0;
    rt_array_each (chunk, &voxels->shown) {
        stale += (*chunk)->stale;
    }
    lua_pushinteger(L, (lua_Integer)voxels->shown.count);
    lua_pushinteger(L, stale);
    return 2;
}

// mesh(grid, x, y, z, boxes), where that is a string of RtBlockBox
static int l_mesh(lua_State *L) {
    size_t bytes;
    const char *boxes = luaL_checklstring(L, 5, &bytes);
    RtVoxels *voxels = rt_check_voxels(L);
    RtVoxelChunk *chunk = rt_grid_chunk(&voxels->grid, rt_check_cell_place(L, 2));
    RtBudget *budget = voxels->grid.budget;
    size_t before = budget->used;
    RtError error;
    require_success(L, !chunk || rt_voxels_mesh(voxels, chunk, boxes, bytes / sizeof(RtBlockBox), &error), &error);
    if (!voxels->is_terrain && budget->used > before) {
        rt_report_memory(L, budget->used - before);
    }
    return 0;
}

// join(volume[, model]) -> that model, or a new one, with the volume's faces
static int l_join(lua_State *L) {
    lua_settop(L, 2);
    RtCraftModel *model = lua_isnil(L, 2) ? rt_craft_push_model(L) : rt_craft_check(L, 2, &rt_model_class);
    RtError error;
    require_success(L, rt_voxels_join(rt_check_voxels(L), model, &error), &error);
    return 1;
}

// presence(volume) -> whether it is still on an entity, and whether that is active
static int l_presence(lua_State *L) {
    const RtVoxels *voxels = rt_craft_test(L, 1, &rt_volume_class);
    RtEntity *entity = voxels ? voxels->component.entity : NULL;
    lua_pushboolean(L, entity && !entity->destroyed);
    lua_pushboolean(L, entity && rt_entity_world(entity)->active);
    return 2;
}

const luaL_Reg rt_voxel_grid_functions[] = {
    {"resizeVolume", l_resize_volume},
    {"resizeTerrain", l_resize_terrain},
    {"read", l_read},
    {"write", l_write},
    {"paint", l_paint},
    {"setColumn", l_set_column},
    {"addChunk", l_add_chunk},
    {"removeChunk", l_remove_chunk},
    {"nextScripted", l_next_scripted},
    {"setView", l_set_view},
    {"nextDue", l_next_due},
    {"countChunks", l_count_chunks},
    {"mesh", l_mesh},
    {"join", l_join},
    {"presence", l_presence},
    {0},
};
