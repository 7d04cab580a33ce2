#include "api/meshes/family.h"

#include "api/families.h"
#include "api/meshes/programs.h"
#include "api/meshes/reload.h"

static void open_meshes(RtApi *api) {
    api->meshes = rt_new(RtMeshesApi);
    rt_open_mesh(api->L);
    rt_open_buffer(api->L);
    rt_open_shader(api->L);
    rt_api_push_reticle(api->L);
    rt_open_light(api->L);
    rt_open_solids(api->L);
    lua_pop(api->L, 1);
}

static void update_meshes(RtApi *api) {
    rt_shaders_compile_reloaded(api);
}

static void close_meshes(RtApi *api) {
    if (api->meshes) {
        rt_programs_free(api->meshes);
        free(api->meshes);
        api->meshes = NULL;
    }
}

const RtFamily rt_meshes_family = {
    .open = open_meshes,
    .update = update_meshes,
    .file_changed = rt_shaders_file_changed,
    .close = close_meshes,
};
