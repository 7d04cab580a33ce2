// Files of blocks, for scripts/voxels. What can go wrong with a file's contents gives nil and a message.
#include "api/files/files.h"
#include "api/craft/voxels/voxels.h"
#include "api/files/lookup.h"
#include "craft/voxels/cvox.h"

static int push_failure(lua_State *L, const RtError *error) {
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    return 2;
}

static int push_buffer(lua_State *L, RtBuffer *buffer, bool succeeded, const RtError *error) {
    if (!succeeded) {
        rt_array_free(buffer);
        return push_failure(L, error);
    }
    rt_push_owned(L, buffer->items, buffer->count);
    return 1;
}

// What is made here is soon copied a few times.
static size_t room_for_text(lua_State *L) {
    const RtBudget *budget = rt_api(L)->budget;
    return budget->used < budget->limit ? (budget->limit - budget->used) / 4 : 0;
}

// Pushes the path of the asset at index 1.
static const char *push_path(lua_State *L) {
    char *path = rt_asset_path(rt_api(L)->project, rt_check_path(L, 1));
    rt_push_owned(L, path, strlen(path));
    return lua_tostring(L, -1);
}

// readFile(asset) -> its bytes, or nothing if there is no such file. The extension .cvox may be left out.
static int l_read_file(lua_State *L) {
    const char *path = push_path(L);
    const char *longer = lua_pushfstring(L, "%s.cvox", path);
    path = rt_sandbox_is_file(rt_files_sandbox(L), longer) ? longer : path;
    if (!rt_sandbox_is_file(rt_files_sandbox(L), path)) {
        return 0;
    }
    RtError error;
    return rt_push_file(L, path, &error) ? 1 : push_failure(L, &error);
}

// writeFile(asset[, bytes]). Without them, it is deleted.
static int l_write_file(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_optlstring(L, 2, NULL, &size);
    rt_save_asset(L, 1, "", "cvox", bytes, size);
    return 0;
}

// listFolder(asset) -> names
static int l_list_folder(lua_State *L) {
    RtStrings names = {0};
    rt_sandbox_list(rt_files_sandbox(L), push_path(L), &names, NULL);
    rt_push_owned_list(L, &names);
    return 1;
}

// inflate(bytes) -> text
static int l_inflate(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    RtBuffer text = {0};
    RtError error;
    return push_buffer(L, &text, rt_cvox_inflate(bytes, size, room_for_text(L), &text, &error), &error);
}

// deflate(text) -> bytes
static int l_deflate(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    RtBuffer bytes = {0};
    rt_cvox_deflate(text, size, &bytes);
    return push_buffer(L, &bytes, true, NULL);
}

// exportRuns(grid, x, y, z) -> the runs of a volume, or of that chunk of a terrain
static int l_export_runs(lua_State *L) {
    const RtVoxels *voxels = rt_check_voxels(L);
    const RtVoxelGrid *grid = &voxels->grid;
    ivec3s origin = rt_check_cell_place(L, 2), size = voxels->is_terrain ? grid->chunk_size : grid->size;
    luaL_argcheck(L, rt_grid_holds(grid, origin), 2, "outside the grid");
    RtBuffer runs = {0};
    RtError error;
    return push_buffer(L, &runs, rt_cvox_write_runs(grid, origin, size, room_for_text(L), &runs, &error), &error);
}

// importChunk(terrain, runs, x, y, z) -> true. The chunk starts there, and is empty.
static int l_import_chunk(lua_State *L) {
    size_t bytes;
    const char *runs = luaL_checklstring(L, 2, &bytes);
    RtVoxelGrid *grid = &rt_check_voxels(L)->grid;
    ivec3s origin = rt_check_cell_place(L, 3);
    luaL_argcheck(L, rt_grid_holds(grid, origin), 3, "outside the grid");
    RtError error;
    lua_pushboolean(L, true);
    return rt_cvox_read_runs(grid, origin, grid->chunk_size, runs, bytes, &error) ? 1 : push_failure(L, &error);
}

// importVolume(volume, runs, x, y, z) -> the size of its chunks. It takes that size, or else stays as it was.
static int l_import_volume(lua_State *L) {
    size_t bytes;
    const char *runs = luaL_checklstring(L, 2, &bytes);
    RtVoxels *voxels = rt_craft_check(L, 1, &rt_volume_class);
    RtVoxelGrid grid = {0};
    RtError error;
    if (!rt_grid_init_volume(&grid, rt_check_cell_place(L, 3), voxels->grid.budget, &error) ||
        !rt_cvox_read_runs(&grid, (ivec3s){0}, grid.size, runs, bytes, &error)) {
        rt_grid_free(&grid);
        return push_failure(L, &error);
    }
    rt_voxels_set_grid(voxels, &grid);
    for (int i = 0; i < 3; i++) {
        lua_pushinteger(L, grid.chunk_size.raw[i]);
    }
    return 3;
}

const luaL_Reg rt_voxel_file_functions[] = {
    {"readFile", l_read_file},
    {"writeFile", l_write_file},
    {"listFolder", l_list_folder},
    {"inflate", l_inflate},
    {"deflate", l_deflate},
    {"exportRuns", l_export_runs},
    {"importChunk", l_import_chunk},
    {"importVolume", l_import_volume},
    {0},
};
