#include "api/meshes/programs.h"

#include "api/files/lookup.h"
#include "gfx/meshes/meshes.h"
#include "gfx/stand_ins/shaders.h"
#include "platform/file.h"

const char *const rt_stage_files[RT_BOTH_STAGES] = {"Vertex.vsh", "Fragment.fsh"};

void rt_programs_free(RtMeshesApi *meshes) {
    rt_program_cache_free(&meshes->programs);
    rt_map_free(&meshes->built_in_names, NULL);
}

RtProgram *rt_program_of_sources(RtApi *api, const char *vertex, const char *fragment, RtError *error) {
    bool is_new;
    RtProgram *program = rt_program_cache_get(&api->meshes->programs, vertex, fragment, api->budget, &is_new, error);
    api->unreported_bytes += program && is_new ? RT_COMPILED_PROGRAM_BYTES : 0;
    return program;
}

RtProgram *rt_program_of_folder(RtApi *api, const char *folder, RtError *error) {
    char *sources[RT_BOTH_STAGES] = {0};
    bool found = true;
    for (int stage = 0; stage < RT_BOTH_STAGES && found; stage++) {
        char *path = rt_format("%s/%s", folder, rt_stage_files[stage]);
        sources[stage] = rt_file_read(path, NULL, error);
        found = sources[stage] != NULL;
        free(path);
    }
    RtProgram *program =
        found ? rt_program_of_sources(api, sources[RT_VERTEX_STAGE], sources[RT_FRAGMENT_STAGE], error) : NULL;
    free(sources[RT_VERTEX_STAGE]);
    free(sources[RT_FRAGMENT_STAGE]);
    return program;
}

// The fragment shader of a built-in asset, or else NULL with `file` describing a folder.
static const RtEmbedded *look_up(lua_State *L, int index, RtAssetFile *file) {
    RtMap *known_names = &rt_api(L)->meshes->built_in_names;
    const char *name = rt_string_or_empty(L, index);
    uint64_t key = rt_hash(name, strlen(name), 0);
    const RtEmbedded *fragment = rt_map_get(known_names, key);
    if (fragment) {
        return fragment;
    }
    rt_find_asset(L, index, RT_ASSET_SHADER, file);
    if (file->status == RT_ASSET_FOUND) {
        return NULL;
    }
    if (file->status == RT_ASSET_MISSING) {
        luaL_argerror(L, index, lua_pushfstring(L, "Shader not found: %s", file->missing.message));
    }
    fragment = rt_stand_in_shader(file->pack, file->item);
    if (!fragment && !rt_has_stand_in_shaders(file->pack)) {
        luaL_argerror(L, index, lua_pushfstring(L, "Shader not found: there is no shader pack \"%s\"", file->pack));
    }
    if (!fragment) {
        rt_api_warn(L, "shader: Reticle has no \"%s\", so it draws the plain texture; see `reticle assets add`",
                    file->name);
        return rt_template_shader();
    }
    if (*name) {
        rt_map_set(known_names, key, (void *)fragment);
    }
    return fragment;
}

RtProgram *rt_program_of_asset(lua_State *L, int index, char **folder) {
    RtAssetFile file;
    RtError error;
    const RtEmbedded *built_in = index == 0 ? rt_template_shader() : look_up(L, index, &file);
    RtProgram *program =
        built_in ? rt_program_of_sources(rt_api(L), rt_vertex_stage_of(built_in)->text, built_in->text, &error)
                 : rt_program_of_folder(rt_api(L), file.path, &error);
    if (!program) {
        rt_raise(L, "shader: %s", error.message);
    }
    *folder = built_in ? NULL : rt_strdup(file.path);
    return program;
}

void rt_program_compile(RtApi *api, RtProgram *program, const char *folder) {
    if (program->compiled || program->errors.count > 0) {
        return;
    }
    rt_gfx_compile(api->gfx, program);
    if (!program->compiled) {
        rt_program_show_errors(api, program, folder);
    }
}
