// The meshes of a model and their bones: giving them skins, naming parts of them, and drawing them posed.
#include "api/meshes/mesh.h"
#include "api/picking/model.h"

_Static_assert(RT_MODEL_MOST_BONES <= RT_MOST_BONES && RT_MODEL_MOST_MORPHS <= RT_MOST_MORPHS,
               "a skin holds any piece");

static RtBlock *check_block(lua_State *L, int components, size_t count) {
    RtError error;
    RtBlock *block = rt_block_create(components, count, rt_api(L)->budget, &error);
    if (!block) {
        rt_raise(L, "model: %s", error.message);
    }
    return block;
}

static void fill_skin(lua_State *L, RtSkin *skin, const RtModelFile *file, const RtModelPiece *piece) {
    static const RtModelInfluence whole = {.weights = {1}};
    const RtModelPrimitive *primitive = &file->model.primitives.items[piece->primitive];
    size_t count = file->flat.vertex_count;
    skin->originals = check_block(L, 1, count);
    skin->weights = check_block(L, 4, count);
    skin->original_count = primitive->attributes[RT_MODEL_POSITIONS].count / 3;
    if (primitive->morphs.count > 0) {
        skin->morphs = check_block(L, 4, 2 * primitive->morphs.count * skin->original_count);
        skin->morph_count = primitive->morphs.count;
    }
    for (size_t target = 0; target < skin->morph_count; target++) {
        rt_model_flatten_morph(&file->model, piece, target,
                               rt_block_at(skin->morphs, 2 * target * skin->original_count));
    }
    skin->bones = check_block(L, 4, count); // last, since it marks a skin that bends
    for (size_t i = 0; i < count; i++) {
        uint32_t original = rt_flat_original(&file->model, piece, i);
        const RtModelInfluence *influence = piece->is_skinned ? &primitive->influences.items[original] : &whole;
        *rt_block_at(skin->originals, i) = (float)original;
        for (int j = 0; j < 4; j++) {
            rt_block_at(skin->bones, i)[j] = influence->bones[j];
            rt_block_at(skin->weights, i)[j] = influence->weights[j];
        }
    }
}

void rt_set_piece_skin(lua_State *L, const RtModelFile *file, const RtModelPiece *piece) {
    const RtModel *model = &file->model;
    RtMesh *mesh = rt_check_mesh(L, -1);
    rt_release((RtResource *)mesh->skin);
    mesh->skin = rt_skin_create();
    rt_array_each (bone, &piece->bones) {
        size_t named = rt_model_bone_of(model, bone->node);
        const RtModelNode *node = named == RT_MODEL_NONE ? NULL : &model->nodes.items[named];
        *rt_array_push(&mesh->skin->bone_names) = rt_strdup(node ? rt_model_node_name(node) : "");
    }
    if (file->flat.vertex_count > 0 &&
        (piece->is_skinned || model->primitives.items[piece->primitive].morphs.count > 0)) {
        fill_skin(L, mesh->skin, file, piece);
    }
}

static mat4s bone_matrix(const RtModelFile *file, const RtModelBone *bone) {
    return glms_mat4_mul(file->worlds[bone->node], bone->bind);
}

static bool bends(const RtMesh *mesh) {
    return mesh->skin && mesh->skin->bones;
}

static void unpose(RtMesh *mesh) {
    rt_release((RtResource *)mesh->pose);
    mesh->pose = NULL;
}

// Gives a mesh that bends its share of a pose, whose matrices are the file's `worlds`.
static void set_pose(lua_State *L, RtMesh *mesh, const RtModelFile *file, const RtModelPiece *piece, const float *pose,
                     const char *function) {
    const RtModelNode *node = &file->model.nodes.items[piece->node];
    RtSkin *skin = mesh->skin;
    if (skin->bone_names.count != piece->bones.count || skin->morph_count > node->morph_count) {
        rt_raise(L, "%s: a mesh's skin is from a version of the file that could not be loaded whole", function);
    }
    if (rt_mesh_size(mesh) != skin->bones->count || mesh->indices) {
        rt_raise(L, "%s: a mesh of the model now has %zu vertices, and its skin is for %zu", function,
                 rt_mesh_size(mesh), skin->bones->count);
    }
    RtError error;
    unpose(mesh);
    mesh->pose = rt_skin_pose_create(skin, pose + node->offset + RT_POSE_MORPHS, &error);
    if (!mesh->pose) {
        rt_raise(L, "%s: %s", function, error.message);
    }
    for (size_t i = 0; i < piece->bones.count; i++) {
        mesh->pose->bones[i] = bone_matrix(file, &piece->bones.items[i]);
    }
}

RtBounds rt_measure_piece_at_rest(lua_State *L, RtModelFile *file, const RtModelPiece *piece) {
    RtMesh *mesh = rt_check_mesh(L, -1);
    RtBounds bounds = rt_triangles_measure(rt_mesh_block(mesh, RT_MESH_POSITIONS)->values, rt_mesh_size(mesh) / 3);
    if (!bends(mesh)) {
        // It was flattened where it rests, unless that could not have been undone.
        if (piece->is_placed) {
            return bounds;
        }
        file->is_at_rest = false;
        return rt_draw_place_bounds(&(RtDraw){.model = file->worlds[piece->node]}, bounds);
    }
    file->is_at_rest = false;
    set_pose(L, mesh, file, piece, file->model.rest.items, "model");
    RtError error;
    RtMeshSnapshot *snapshot = rt_mesh_snapshot(mesh, NULL, &error);
    unpose(mesh);
    bool is_measured = snapshot && rt_figure_bounds(snapshot, NULL, &bounds, &error);
    rt_release((RtResource *)snapshot);
    if (!is_measured) {
        rt_raise(L, "model: %s", error.message);
    }
    return bounds;
}

// The stack of the two functions below.
enum {
    MODEL_FILE = 1,
    MESHES,
    NUMBERS, // each mesh to the number of its piece
};

static RtModelFile *check_file(lua_State *L) {
    return rt_check_object(L, MODEL_FILE, &rt_model_file_type);
}

// Of the mesh on top of the stack. NULL for one that the program added.
static const RtModelPiece *piece_of_mesh(lua_State *L) {
    lua_pushvalue(L, -1);
    lua_rawget(L, NUMBERS);
    size_t number = (size_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    const RtModel *model = &check_file(L)->model;
    return number >= 1 && number <= model->pieces.count ? &model->pieces.items[number - 1] : NULL;
}

static RtMeshCulling other_side(RtMeshCulling culling) {
    return culling == RT_MESH_CULL_BACK    ? RT_MESH_CULL_FRONT
           : culling == RT_MESH_CULL_FRONT ? RT_MESH_CULL_BACK
                                           : culling;
}

// Draws the mesh on top of the stack. `pose` is NULL to draw it as it is stored.
static void draw_piece(lua_State *L, const float *pose, int instances) {
    int index = lua_gettop(L);
    lua_getfield(L, index, "draw");
    lua_pushvalue(L, index);
    const RtModelPiece *piece = pose ? piece_of_mesh(L) : NULL;
    lua_pushvalue(L, instances);
    RtMesh *mesh = rt_check_mesh(L, index);
    RtScene *scene = rt_api(L)->scene;
    mat4s outer = scene->placement->model;
    bool is_moved = piece && !bends(mesh);
    if (is_moved) {
        *rt_scene_edit_model(scene) = glms_mat4_mul(outer, bone_matrix(check_file(L), piece->bones.items));
    } else if (piece) {
        set_pose(L, mesh, check_file(L), piece, pose, "draw");
    }
    // A mirror image shows the same sides of its faces, though they wind the other way.
    RtMeshCulling culling = mesh->culling;
    mesh->culling = glms_mat4_det(scene->placement->model) < 0 ? other_side(culling) : culling;
    int status = lua_pcall(L, 2, 0, 0);
    if (is_moved) {
        *rt_scene_edit_model(scene) = outer;
    }
    unpose(mesh);
    mesh->culling = culling;
    if (status != LUA_OK) {
        lua_error(L);
    }
}

int rt_l_draw_model(lua_State *L) {
    const int pose_index = NUMBERS + 1;
    lua_settop(L, pose_index + 1);
    bool has_pose = !lua_isnil(L, pose_index);
    const float *pose = has_pose ? rt_check_pose(L, pose_index, MODEL_FILE, "draw") : NULL;
    RtModelFile *file = check_file(L);
    pose = has_pose || file->is_at_rest ? pose : file->model.rest.items;
    if (pose) {
        rt_pose_place(&file->model, pose, file->worlds);
    }
    for (lua_Integer i = 1; lua_geti(L, MESHES, i) != LUA_TNIL; i++) {
        draw_piece(L, pose, pose_index + 1);
        lua_pop(L, 1);
    }
    return 0;
}

// Pushes a flag for each node: whether it is one of the names in the list at `list`, or below one.
static const bool *push_chosen_nodes(lua_State *L, int list, bool must_exist) {
    size_t count = check_file(L)->model.nodes.count;
    bool *chosen = memset(lua_newuserdatauv(L, count + sizeof(void *), 0), 0, count + sizeof(void *));
    lua_getiuservalue(L, MODEL_FILE, RT_FILE_NODES);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, -3) != LUA_TNIL || must_exist) {
            chosen[rt_check_node(L, MODEL_FILE, lua_gettop(L) - 1, "part")] = true;
        }
        lua_pop(L, 2);
    }
    lua_pop(L, 2);
    const RtModelNode *nodes = check_file(L)->model.nodes.items;
    for (size_t i = 0; i < count; i++) {
        chosen[i] |= nodes[i].parent != RT_MODEL_NONE && chosen[nodes[i].parent];
    }
    return chosen;
}

int rt_l_set_bones(lua_State *L) {
    const char *name = luaL_checkstring(L, NUMBERS + 1);
    const bool *chosen = push_chosen_nodes(L, NUMBERS + 2, lua_toboolean(L, NUMBERS + 3));
    for (lua_Integer i = 1; lua_geti(L, MESHES, i) != LUA_TNIL; i++) {
        const RtModelPiece *piece = piece_of_mesh(L);
        RtRegion region = {RT_REGION_BONES};
        bool has_any = false;
        for (size_t bone = 0; piece && bone < piece->bones.count; bone++) {
            if (chosen[piece->bones.items[bone].node]) {
                rt_bone_set_add(&region.bones, bone);
                has_any = true;
            }
        }
        RtError error;
        if (!rt_mesh_set_part(rt_check_mesh(L, -1), name, has_any ? &region : NULL, &error)) {
            rt_raise(L, "part: %s", error.message);
        }
        lua_pop(L, 1);
    }
    return 0;
}
