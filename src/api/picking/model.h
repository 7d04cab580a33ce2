// A model's file as the bindings hold it, for scripts/picking/model.lua: see model.c and pose.c.
#pragma once
#include "api/picking/picking.h"
#include "model/pose.h"

// Once its meshes are made, it keeps only what posing needs.
typedef struct RtModelFile {
    const RtType *type;
    RtModel model;
    RtFlatPiece flat;
    mat4s *worlds;   // for each node, in the pose that is being drawn
    bool is_at_rest; // its meshes, drawn as they are stored, show the rest pose
    size_t charged;
} RtModelFile;

// Its user values.
enum {
    RT_FILE_NODES = 1, // each node's name to its index
    RT_FILE_CLIPS,     // likewise, by name and by number
    RT_FILE_SUCCESSOR, // the file that was read when this one changed, or nil
    RT_FILE_USER_VALUES = RT_FILE_SUCCESSOR,
};

extern const RtType rt_model_file_type;

// model_skins.c

// Gives the mesh on top of the stack, which has just been filled from `piece`, its skin or none.
void rt_set_piece_skin(lua_State *L, const RtModelFile *file, const RtModelPiece *piece);
// The bounds at rest of that mesh, given the file's `worlds` at rest. It may clear `is_at_rest`.
RtBounds rt_measure_piece_at_rest(lua_State *L, RtModelFile *file, const RtModelPiece *piece);
// draw(file, meshes, numbers, pose, instances). `numbers` maps each mesh to its place among the pieces, from 1.
int rt_l_draw_model(lua_State *L);
// setBones(file, meshes, numbers, part, names, mustExist)
int rt_l_set_bones(lua_State *L);

// pose.c

void rt_open_poses(lua_State *L);
// The numbers of the pose at `index`, which must suit the file at `file`. It may replace the pose on the stack.
float *rt_check_pose(lua_State *L, int index, int file, const char *function);
// The index of the node that the value at `name` names in the file at `file`.
size_t rt_check_node(lua_State *L, int file, int name, const char *function);
// pose(file, clip, time, wraps) -> pose
int rt_l_make_pose(lua_State *L);
