// Loads a model's file into meshes, for scripts/picking/model.lua.
#include "api/picking/model.h"

#include "api/files/lookup.h"
#include "api/graphics/graphics.h"
#include "api/meshes/mesh.h"
#include "draw/lit/light.h"
#include "gfx/codec.h"

// The stack of l_load.
enum {
    ASSET = 1,
    MESHES,
    PREDECESSOR,
    CONTENTS,
    PICTURES,
    RESULT
};

static void free_file(RtApi *api, void *object) {
    RtModelFile *file = object;
    rt_budget_give(api->budget, file->charged);
    rt_model_free(&file->model);
    rt_flat_piece_free(&file->flat);
    free(file->worlds);
}

const RtType rt_model_file_type = {.name = "model file", .finalize = free_file};

static void find_file(lua_State *L, RtAssetFile *file) {
    if (lua_type(L, ASSET) != LUA_TSTRING && !rt_is_asset_key(L, ASSET)) {
        rt_refuse(L, ASSET, "model", "asset", "an asset key or a name such as \"Project:ship\"");
    }
    rt_find_asset(L, ASSET, RT_ASSET_MODEL, file);
    if (file->status == RT_ASSET_BUILT_IN) {
        rt_raise(L,
                 "model: \"%s\" is in the pack \"%s\", which is not installed; if you have it, run `reticle assets add "
                 "PATH`",
                 file->name, file->pack);
    } else if (file->status == RT_ASSET_MISSING) {
        rt_raise(L, "model: %s", file->missing.message);
    }
}

// Pushes an image, or false after a warning.
static void push_picture(lua_State *L, const RtModelPicture *picture, const char *model_name) {
    RtError error = {"it is missing, or outside the project"};
    RtImage **slot = rt_push_empty_image(L);
    if (picture->bytes) {
        *slot = rt_image_decode_texture(picture->bytes, picture->size, picture->opaque, rt_api(L)->budget, &error);
    }
    if (!*slot) {
        lua_pop(L, 1);
        rt_api_warn(L, "model: cannot read the picture \"%s\" of \"%s\": %s", picture->name, model_name, error.message);
        lua_pushboolean(L, false);
    }
}

static void set_material(RtMesh *mesh, const RtFlatPiece *piece) {
    static const uint8_t wraps[] = {
        [RT_MODEL_REPEAT] = RT_WRAP_REPEAT,
        [RT_MODEL_CLAMP] = RT_WRAP_CLAMP,
        [RT_MODEL_MIRROR] = RT_WRAP_MIRROR,
    };
    static const uint8_t filters[] = {
        [RT_MODEL_FILTER_UNSTATED] = RT_FILTER_DEFAULT,
        [RT_MODEL_NEAREST] = RT_FILTER_NEAREST,
        [RT_MODEL_LINEAR] = RT_FILTER_LINEAR,
        [RT_MODEL_MIPMAP] = RT_FILTER_MIPMAP,
    };
    const RtModelMaterial *material = piece->material;
    mesh->sampler = (RtSampler){wraps[material->wrap_u], wraps[material->wrap_v], filters[material->magnify],
                                filters[material->minify]};
    mesh->linear_colors = piece->linear_colors;
    mesh->alpha_cutoff = piece->alpha_cutoff;
    mesh->cuts_by_color = piece->cuts_by_color;
    if (material->sides != RT_MODEL_SIDES_UNSTATED) {
        mesh->culling = material->sides == RT_MODEL_FRONT_ONLY ? RT_MESH_CULL_BACK : RT_MESH_CULL_NONE;
    }
}

// Gives the mesh on top of the stack what reticle.light needs of a glTF material.
static void set_finish(lua_State *L, const RtFlatPiece *piece) {
    const RtModelFinish finish = piece->material->finish;
    bool has_tex_coords = piece->attributes[RT_MODEL_TEX_COORDS].count > 0;
    RtImage *maps[RT_MODEL_MAPS] = {0};
    for (int i = 0; has_tex_coords && i < RT_MODEL_MAPS; i++) {
        lua_rawgeti(L, PICTURES, finish.maps[i] == RT_MODEL_NONE ? 0 : (lua_Integer)finish.maps[i] + 1);
        maps[i] = rt_test_image(L, -1);
        lua_pop(L, 1);
    }
    RtMaterial material = rt_default_material(RT_SHADING_STANDARD);
    material.maps[RT_MAP_NORMAL] = maps[RT_MODEL_NORMAL_MAP];
    material.maps[RT_MAP_ROUGHNESS] = material.maps[RT_MAP_METALNESS] = maps[RT_MODEL_ROUGHNESS_METALNESS_MAP];
    material.maps[RT_MAP_AO] = maps[RT_MODEL_OCCLUSION_MAP];
    material.maps[RT_MAP_EMISSIVE] = maps[RT_MODEL_EMISSIVE_MAP];
    material.roughness = finish.roughness;
    material.metalness = finish.metalness;
    material.emissive = finish.emissive;
    material.normal_scale = glms_vec2_fill(finish.normal_scale);
    material.ao_intensity = finish.occlusion;
    material.unlit = finish.unlit;
    rt_mesh_set_material(rt_check_mesh(L, -1), &material);
}

// Fills the mesh on top of the stack.
static void fill_mesh(lua_State *L, const RtFlatPiece *piece) {
    static const RtStandardBuffer buffers[RT_MODEL_ATTRIBUTES] = {
        [RT_MODEL_POSITIONS] = RT_MESH_POSITIONS,
        [RT_MODEL_COLORS] = RT_MESH_COLORS,
        [RT_MODEL_TEX_COORDS] = RT_MESH_TEX_COORDS,
        [RT_MODEL_NORMALS] = RT_MESH_NORMALS,
    };
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        const RtModelFloats *values = &piece->attributes[i];
        rt_report_memory(L, values->count * sizeof(float));
        RtError error;
        if (!rt_mesh_set(rt_check_mesh(L, -1), buffers[i], values->items, values->count / rt_model_components[i],
                         &error)) {
            rt_raise(L, "model: %s", error.message);
        }
    }
    set_material(rt_check_mesh(L, -1), piece);
    if (piece->material->linear) {
        set_finish(L, piece);
    }
    // A picture that could not be read leaves the mesh the one that it had.
    if (lua_rawgeti(L, PICTURES, piece->picture == RT_MODEL_NONE ? 0 : (lua_Integer)piece->picture + 1) ==
        LUA_TBOOLEAN) {
        lua_pop(L, 1);
    } else {
        lua_setfield(L, -2, "texture");
    }
}

static void fill_meshes(lua_State *L, RtModelFile *file) {
    const RtModel *model = &file->model;
    lua_newtable(L);
    RtBounds bounds = rt_bounds_empty();
    lua_Integer count = 0;
    rt_array_each (piece, &model->pieces) {
        lua_rawgeti(L, MESHES, ++count);
        if (!rt_test_object(L, -1, &rt_mesh_type)) {
            lua_pop(L, 1);
            rt_push_mesh(L);
        }
        rt_model_flatten(model, piece, &file->flat);
        fill_mesh(L, &file->flat);
        rt_set_piece_skin(L, file, piece);
        bounds = rt_bounds_join(bounds, rt_measure_piece_at_rest(L, file, piece));
        lua_rawseti(L, MESHES, count);
        lua_pushstring(L, piece->is_skinned ? "" : piece->group); // its bones are its parts
        lua_rawseti(L, -2, count);
    }
    lua_setfield(L, RESULT, "groups");
    bounds = rt_bounds_is_empty(bounds) ? (RtBounds){0} : bounds;
    rt_push_position(L, rt_vec3_from(bounds.min));
    lua_setfield(L, RESULT, "min");
    rt_push_position(L, rt_vec3_from(bounds.max));
    lua_setfield(L, RESULT, "max");
}

static void list_files(lua_State *L, const RtModel *model) {
    lua_newtable(L);
    rt_array_each (path, &model->files) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, *path);
    }
    lua_setfield(L, RESULT, "files");
}

// Enters `index` in the table at `table` under the key on top of the stack, unless that is taken. The key stays.
static bool enter_name(lua_State *L, int table, size_t index) {
    lua_pushvalue(L, -1);
    bool is_free = lua_rawget(L, table) == LUA_TNIL;
    lua_pop(L, 1);
    if (is_free) {
        lua_pushvalue(L, -1);
        lua_pushinteger(L, (lua_Integer)index);
        lua_rawset(L, table);
    }
    return is_free;
}

static void list_nodes(lua_State *L, const RtModel *model) {
    lua_newtable(L);
    lua_newtable(L);
    for (size_t i = 0; i < model->nodes.count; i++) {
        lua_pushstring(L, rt_model_node_name(&model->nodes.items[i]));
        enter_name(L, RESULT + 1, i) ? lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1) : lua_pop(L, 1);
    }
    lua_setfield(L, RESULT, "bones");
    lua_setiuservalue(L, CONTENTS, RT_FILE_NODES);
}

// A clip with no name, or with an earlier one's, is listed by its number.
static void list_clips(lua_State *L, const RtModel *model) {
    lua_newtable(L);
    lua_newtable(L);
    for (size_t i = 0; i < model->clips.count; i++) {
        const RtModelClip *clip = &model->clips.items[i];
        lua_pushinteger(L, (lua_Integer)i + 1);
        enter_name(L, RESULT + 1, i);
        lua_pushstring(L, clip->name);
        lua_remove(L, clip->name[0] && enter_name(L, RESULT + 1, i) ? -2 : -1);
        lua_pushnumber(L, clip->length);
        lua_rawset(L, -3);
    }
    lua_setfield(L, RESULT, "clips");
    lua_setiuservalue(L, CONTENTS, RT_FILE_CLIPS);
}

static void keep_skeleton(lua_State *L, RtModelFile *file) {
    rt_flat_piece_free(&file->flat);
    size_t bytes = rt_model_keep_skeleton(&file->model) + file->model.nodes.count * sizeof *file->worlds;
    RtError error;
    if (!rt_budget_take(rt_api(L)->budget, bytes, &error)) {
        rt_raise(L, "model: %s", error.message);
    }
    file->charged = bytes;
    rt_report_memory(L, bytes);
}

// load(asset, meshes[, predecessor]) -> {groups, files, bones, clips, min, max}, file
// It refills those of `meshes` that there are, and adds the rest.
static int l_load(lua_State *L) {
    lua_settop(L, PREDECESSOR);
    luaL_checktype(L, MESHES, LUA_TTABLE);
    RtAssetFile asset;
    find_file(L, &asset);
    const RtApi *api = rt_api(L);
    RtModelFile *file = rt_new_object(L, &rt_model_file_type, sizeof *file, RT_FILE_USER_VALUES);
    RtModel *model = &file->model;
    RtError error;
    if (!rt_model_read(model, rt_project_sandbox(api->project), asset.seen_path, api->budget->limit / 2, &error)) {
        rt_model_free(model);
        rt_raise(L, "model: cannot read \"%s\": %s", asset.name, error.message);
    }
    file->is_at_rest = true;
    file->worlds = rt_realloc(NULL, model->nodes.count, sizeof *file->worlds);
    rt_pose_place(model, model->rest.items, file->worlds);
    lua_newtable(L);
    for (size_t i = 0; i < model->pictures.count; i++) {
        push_picture(L, &model->pictures.items[i], asset.name);
        lua_rawseti(L, PICTURES, (lua_Integer)i + 1);
    }
    lua_newtable(L);
    fill_meshes(L, file);
    list_files(L, model);
    list_nodes(L, model);
    list_clips(L, model);
    keep_skeleton(L, file);
    if (rt_test_object(L, PREDECESSOR, &rt_model_file_type)) {
        lua_pushvalue(L, CONTENTS);
        lua_setiuservalue(L, PREDECESSOR, RT_FILE_SUCCESSOR);
    }
    lua_pushvalue(L, CONTENTS);
    return 2;
}

// warn(message)
static int l_warn(lua_State *L) {
    rt_api_warn(L, "%s", luaL_checkstring(L, 1));
    return 0;
}

void rt_open_model(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {{"load", l_load},         {"draw", rt_l_draw_model},
                                         {"pose", rt_l_make_pose}, {"setBones", rt_l_set_bones},
                                         {"warn", l_warn},         {NULL, NULL}};
    rt_define_type(L, &rt_model_file_type, no_methods);
    lua_pop(L, 1);
    rt_open_poses(L);
    rt_run_picking_script(L, "picking/model", functions);
}
