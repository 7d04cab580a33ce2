// Finding what a camera has to draw.
#include "craft/render/passes.h"

bool rt_render_list_init(RtRenderList *list, RtBudget *budget, RtError *error) {
    static const float cover[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    list->budget = budget;
    list->plain = rt_craft_material_create(RT_MATERIAL_STANDARD, budget, error);
    list->copies = rt_block_create(16, 0, budget, error);
    return list->plain && list->copies && rt_mesh_init(&list->nothing, budget, error) &&
           rt_mesh_init(&list->cover, budget, error) && rt_mesh_set(&list->cover, RT_MESH_POSITIONS, cover, 3, error);
}

void rt_render_list_free(RtRenderList *list) {
    rt_array_free(&list->items);
    rt_array_free(&list->lights);
    rt_array_free(&list->opaque);
    rt_array_free(&list->transparent);
    rt_craft_release(list->plain);
    rt_block_release(list->copies);
    rt_mesh_free(&list->cover);
    rt_mesh_free(&list->nothing);
    rt_budget_give(list->budget, list->charged);
    *list = (RtRenderList){0};
}

static bool make_room(RtRenderList *list, RtError *error) {
    size_t added = (list->items.capacity + 16) * sizeof(RtRenderItem);
    if (!rt_budget_take(list->budget, added, error)) {
        return false;
    }
    list->charged += added;
    rt_array_reserve(&list->items, 2 * list->items.capacity + 16);
    return true;
}

static bool is_invisible(const RtCraftMaterial *material) {
    return material->blend != RT_BLEND_DISABLED && material->kind != RT_MATERIAL_CUSTOM &&
           material->values.opacity <= 0;
}

bool rt_render_list_add_submesh(RtRenderList *list, RtEntity *entity, RtSubmesh submesh, const RtMat4 *place,
                                uint32_t mask, RtError *error) {
    RtCraftMaterial *material = submesh.material ? submesh.material : list->plain;
    if (!(mask & list->camera->mask) || is_invisible(material)) {
        return true;
    }
    if (material->kind == RT_MATERIAL_SKYBOX) {
        list->sky = (RtRenderItem){.material = material, .entity = entity};
        return true;
    }
    if (!rt_craft_geometry_prepare(submesh.geometry, error) ||
        (list->items.count == list->items.capacity && !make_room(list, error))) {
        return false;
    }
    if (submesh.geometry->mesh.indices->count > 0) {
        list->items.items[list->items.count++] =
            (RtRenderItem){rt_mat4_narrow(place), submesh.geometry, material, entity, mask, RT_TAG_NONE};
    }
    return true;
}

bool rt_render_list_add(RtRenderList *list, RtEntity *entity, const RtCraftModel *model, RtCraftMaterial *material,
                        uint32_t mask, RtError *error) {
    const RtMat4 *place = &rt_entity_world(entity)->matrix;
    if (material && material->kind == RT_MATERIAL_SKYBOX) {
        return rt_render_list_add_submesh(list, entity, (RtSubmesh){NULL, material}, place, mask, error);
    }
    for (size_t i = 0; model && i < model->submeshes.count; i++) {
        RtSubmesh submesh = model->submeshes.items[i];
        submesh.material = material ? material : submesh.material;
        if (!rt_render_list_add_submesh(list, entity, submesh, place, mask, error)) {
            return false;
        }
    }
    return true;
}

bool rt_render_list_collect(RtRenderList *list, const RtDrawer *drawer, RtCraftCamera *camera, RtError *error) {
    list->scene = camera->component.entity->scene;
    list->camera = camera;
    list->size = (RtVec2){drawer->scene->camera.width, drawer->scene->camera.height};
    list->lens = rt_camera_lens(camera, list->size.x, list->size.y);
    list->items.count = list->lights.count = 0;
    list->sky.material = NULL;
    list->warning.message[0] = '\0';
    list->lighting_mask = -1;
    rt_array_each (entity, &list->scene->entities) {
        RtComponent *component = (*entity)->components;
        for (; component && rt_entity_world(*entity)->active; component = component->next) {
            if (component->kind->collect && !component->kind->collect(component, list, error)) {
                return false;
            }
        }
    }
    return true;
}

// How far a light is from mattering to the camera.
static float remoteness(const RtLight *light, vec3s eye) {
    return light->type == RT_LIGHT_DIRECTIONAL ? -INFINITY : glms_vec3_distance(light->position, eye) - light->range;
}

// When they are full, it takes the place of the most remote, if that is more so.
static void offer_light(RtLighting *lighting, const RtLight *light, vec3s eye) {
    if (lighting->count < RT_MOST_LIGHTS) {
        lighting->lights[lighting->count++] = *light;
        return;
    }
    RtLight *worst = lighting->lights;
    for (RtLight *other = worst + 1; other < lighting->lights + RT_MOST_LIGHTS; other++) {
        worst = remoteness(other, eye) > remoteness(worst, eye) ? other : worst;
    }
    if (remoteness(light, eye) < remoteness(worst, eye)) {
        *worst = *light;
    }
}

const RtLighting *rt_lighting_for(RtRenderList *list, uint32_t mask) {
    RtLighting *lighting = &list->lighting;
    if (list->lighting_mask != mask) {
        const RtCraftScene *scene = list->scene;
        lighting->ambient = glms_vec3_divs(glms_vec3(scene->ambient_color), 255);
        lighting->fog = (RtFog){scene->fog_enabled, glms_vec3_divs(glms_vec3(scene->fog_color), 255), scene->fog_near,
                                scene->fog_far};
        lighting->count = 0;
        rt_array_each (listed, &list->lights) {
            if (listed->mask & mask) {
                offer_light(lighting, &listed->light, rt_vec3_narrow(list->lens.eye));
            }
        }
        list->lighting_mask = mask;
    }
    return lighting;
}
