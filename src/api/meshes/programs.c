#include "api/meshes/programs.h"

#include "api/files/lookup.h"
#include "base/embedded.h"
#include "gfx/meshes/meshes.h"
#include "platform/file.h"

#include <ctype.h>

const char *const rt_stage_files[RT_BOTH_STAGES] = {"Vertex.vsh", "Fragment.fsh"};
static const char template_vertex[] = "shaders/meshes/template.vsh";
static const char template_fragment[] = "shaders/meshes/template.fsh";
static const char packs_folder[] = "shaders/packs/";

static void release_program(void *program) {
    rt_program_release(program);
}

void rt_programs_free(RtMeshesApi *meshes) {
    rt_map_free(&meshes->programs, release_program);
    rt_map_free(&meshes->built_in_names, NULL);
}

// Keeps the cache in proportion to the programs in use, for a script that makes new source as it runs.
static void drop_unused_programs(RtMeshesApi *meshes) {
    enum {
        SPARE_PROGRAMS = 64
    };
    if (meshes->programs.count < 2 * meshes->programs_kept + SPARE_PROGRAMS) {
        return;
    }
    RtMap kept = {0};
    for (size_t i = 0; i < meshes->programs.capacity; i++) {
        RtMapSlot slot = meshes->programs.slots[i];
        RtProgram *program = slot.value;
        if (program && program->resource.references > 1) {
            rt_map_set(&kept, slot.key, rt_program_retain(program));
        }
    }
    rt_map_free(&meshes->programs, release_program);
    meshes->programs = kept;
    meshes->programs_kept = kept.count;
}

RtProgram *rt_program_of_sources(RtApi *api, const char *vertex, const char *fragment, RtError *error) {
    RtMeshesApi *meshes = api->meshes;
    uint64_t key = rt_hash(fragment, strlen(fragment), rt_hash(vertex, strlen(vertex), 0));
    RtProgram *known = rt_map_get(&meshes->programs, key);
    if (known && strcmp(known->sources[RT_VERTEX_STAGE], vertex) == 0 &&
        strcmp(known->sources[RT_FRAGMENT_STAGE], fragment) == 0) {
        return rt_program_retain(known);
    }
    RtProgram *program = rt_program_create(vertex, fragment, api->budget, error);
    if (program && !known) {
        drop_unused_programs(meshes);
        rt_map_set(&meshes->programs, key, rt_program_retain(program));
        api->unreported_bytes += RT_COMPILED_PROGRAM_BYTES;
    }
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

// Compares letters and digits alone, so that "Radial Blur" finds Radial_Blur.
static bool same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return *a == *b;
        }
    }
}

static const RtEmbedded *find_built_in(const RtAssetFile *file) {
    char *path = rt_format("%s%s/%s.fsh", packs_folder, file->pack, file->item);
    const RtEmbedded *entry = rt_embedded_files;
    while (entry->path && !same_name(entry->path, path)) {
        entry++;
    }
    free(path);
    return entry->path ? entry : NULL;
}

static bool is_built_in_pack(const char *pack) {
    bool found = false;
    char *folder = rt_format("%s%s/", packs_folder, pack);
    for (const RtEmbedded *entry = rt_embedded_files; entry->path; entry++) {
        found |= rt_starts_with(entry->path, folder);
    }
    free(folder);
    return found;
}

// A built-in shader with no vertex stage of its own uses the template's.
static RtProgram *program_of_built_in(RtApi *api, const RtEmbedded *fragment, RtError *error) {
    char *path = rt_format("%.*svsh", (int)(strlen(fragment->path) - strlen("fsh")), fragment->path);
    const RtEmbedded *vertex = rt_embedded_find(path);
    free(path);
    return rt_program_of_sources(api, (vertex ? vertex : rt_embedded_find(template_vertex))->text, fragment->text,
                                 error);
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
    fragment = find_built_in(file);
    if (!fragment && !is_built_in_pack(file->pack)) {
        luaL_argerror(L, index, lua_pushfstring(L, "Shader not found: there is no shader pack \"%s\"", file->pack));
    }
    if (!fragment) {
        rt_api_warn(L, "shader: Reticle has no \"%s\", so it draws the plain texture; see `reticle assets add`",
                    file->name);
        return rt_embedded_find(template_fragment);
    }
    if (*name) {
        rt_map_set(known_names, key, (void *)fragment);
    }
    return fragment;
}

RtProgram *rt_program_of_asset(lua_State *L, int index, char **folder) {
    RtAssetFile file;
    RtError error;
    const RtEmbedded *built_in = index == 0 ? rt_embedded_find(template_fragment) : look_up(L, index, &file);
    RtProgram *program = built_in ? program_of_built_in(rt_api(L), built_in, &error)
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
