// All the ways from the family into the rest of Craft, so that web/small.c can cut them.
#include "api/craft/craft.h"
#include "api/craft/noise/noise.h"
#include "api/craft/physics/physics.h"
#include "api/craft/voxels/voxels.h"

// clang-format off
const RtCraftPart *const rt_craft_parts[] = {
    &rt_craft_scenes,
    &rt_craft_debug,
    &rt_craft_ar,
    &rt_craft_cameras,
    &rt_craft_lights,
    &rt_craft_renderers,
    &rt_craft_models,
    &rt_craft_materials,
    &rt_craft_textures,
    &rt_craft_physics_part,
    &rt_craft_noise,
    &rt_craft_voxels,
    NULL,
};
// clang-format on

void rt_craft_begin_draw(RtApi *api) {
    if (api->craft && api->frame > 1) {
        rt_craft_run_main_scene(api->L);
    }
}

void rt_craft_file_changed(RtApi *api, const char *path) {
    if (api->craft) {
        rt_craft_models_file_changed(api->L, path);
        rt_craft_shaders_file_changed(api->L, path);
        rt_craft_voxels_file_changed(api->L, path);
        rt_craft_refresh_cubes(api->L);
    }
}

void rt_craft_close(RtApi *api) {
    if (api->craft) {
        rt_render_list_free(&api->craft->list);
        rt_primitives_free(&api->craft->primitives);
        free(api->craft);
        api->craft = NULL;
    }
}
