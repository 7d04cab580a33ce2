// Loads a model's file into meshes, for scripts/picking/model.lua.
#include "model/model.h"

#include "api/files/lookup.h"
#include "api/graphics/graphics.h"
#include "api/meshes/mesh.h"
#include "api/picking/picking.h"
#include "draw/lit/light.h"
#include "gfx/codec.h"

// The stack of l_load.
enum {
    ASSET = 1,
    MESHES,
    CONTENTS,
    PICTURES,
    RESULT
};

// Owns what was read, which a Lua error could otherwise lose.
typedef struct ModelObject {
    const RtType *type;
    RtModel model;
    RtFlatPiece flat;
} ModelObject;

static void free_model(RtApi *api, void *object) {
    (void)api;
    rt_model_free(&((ModelObject *)object)->model);
    rt_flat_piece_free(&((ModelObject *)object)->flat);
}

static const RtType model_type = {.name = "model file", .finalize = free_model};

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

static void fill_meshes(lua_State *L, const RtModel *model, RtFlatPiece *flat) {
    lua_newtable(L);
    RtBounds bounds = rt_bounds_empty();
    lua_Integer count = 0;
    rt_array_each (piece, &model->pieces) {
        lua_rawgeti(L, MESHES, ++count);
        if (!rt_test_object(L, -1, &rt_mesh_type)) {
            lua_pop(L, 1);
            rt_push_mesh(L);
        }
        rt_model_flatten(model, piece, flat);
        fill_mesh(L, flat);
        lua_rawseti(L, MESHES, count);
        lua_pushstring(L, piece->group);
        lua_rawseti(L, -2, count);
        const float *positions = flat->attributes[RT_MODEL_POSITIONS].items;
        bounds = rt_bounds_join(bounds, rt_triangles_measure(positions, flat->vertex_count / 3));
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

// load(asset, meshes) -> {groups, files, min, max}. It refills those of `meshes` that there are, and adds the rest.
static int l_load(lua_State *L) {
    lua_settop(L, MESHES);
    luaL_checktype(L, MESHES, LUA_TTABLE);
    RtAssetFile file;
    find_file(L, &file);
    const RtApi *api = rt_api(L);
    ModelObject *object = rt_new_object(L, &model_type, sizeof(ModelObject), 0);
    RtModel *model = &object->model;
    RtError error;
    if (!rt_model_read(model, rt_project_sandbox(api->project), file.seen_path, api->budget->limit / 2, &error)) {
        rt_model_free(model);
        rt_raise(L, "model: cannot read \"%s\": %s", file.name, error.message);
    }
    lua_newtable(L);
    for (size_t i = 0; i < model->pictures.count; i++) {
        push_picture(L, &model->pictures.items[i], file.name);
        lua_rawseti(L, PICTURES, (lua_Integer)i + 1);
    }
    lua_newtable(L);
    fill_meshes(L, model, &object->flat);
    list_files(L, model);
    free_model(NULL, object);
    return 1;
}

// isMirrored() -> whether the model matrix turns faces inside out
static int l_is_mirrored(lua_State *L) {
    lua_pushboolean(L, glms_mat4_det(rt_api(L)->scene->placement->model) < 0);
    return 1;
}

// warn(message)
static int l_warn(lua_State *L) {
    rt_api_warn(L, "%s", luaL_checkstring(L, 1));
    return 0;
}

void rt_open_model(lua_State *L) {
    static const luaL_Reg no_methods[] = {{NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"load", l_load}, {"isMirrored", l_is_mirrored}, {"warn", l_warn}, {NULL, NULL}};
    rt_define_type(L, &model_type, no_methods);
    lua_pop(L, 1);
    rt_run_picking_script(L, "picking/model", functions);
}
