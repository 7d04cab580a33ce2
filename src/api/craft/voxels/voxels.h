// Voxels. Block types, scripted blocks, streaming and storage are in scripts/voxels, which alone calls the functions
// that these files give it.
#pragma once
#include "api/craft/craft.h"
#include "craft/voxels/voxels.h"

extern const RtCraftPart rt_craft_voxels;
extern const RtCraftClass rt_volume_class, rt_terrain_class, rt_block_types_class;
extern const luaL_Reg rt_voxel_grid_functions[], rt_voxel_file_functions[];

// The globals that blocks need, such as NORTH and BLOCK_ID, as fields of the table on top of the stack.
void rt_set_block_constants(lua_State *L);

// Volumes that were loaded, and not edited since, follow their files.
void rt_craft_voxels_file_changed(lua_State *L, const char *path);

// The volume or terrain at index 1.
RtVoxels *rt_check_voxels(lua_State *L);
// Three integers from `index` on.
ivec3s rt_check_cell_place(lua_State *L, int index);
