#include "craft/components.h"

#include "craft/render.h"

static bool collect_renderer(RtComponent *component, RtRenderList *list, RtError *error) {
    const RtCraftRenderer *renderer = (RtCraftRenderer *)component;
    return rt_render_list_add(list, component->entity, renderer->model, renderer->material, renderer->mask, error);
}

const RtComponentKind rt_renderer_kind = {.collect = collect_renderer};

static void clear_renderer(void *object) {
    RtCraftRenderer *renderer = object;
    rt_craft_release(renderer->model);
    rt_craft_release(renderer->material);
}

RtCraftRenderer *rt_craft_renderer_create(RtBudget *budget, RtError *error) {
    RtCraftRenderer *renderer = rt_craft_create(sizeof *renderer, clear_renderer, budget, error);
    if (renderer) {
        renderer->component.kind = &rt_renderer_kind;
        renderer->mask = 1;
    }
    return renderer;
}

static float cosine_of(float degrees) {
    return (float)cos(rt_radians(rt_clamp(degrees, 0, 180)));
}

static bool collect_light(RtComponent *component, RtRenderList *list, RtError *error) {
    (void)error;
    const RtCraftLight *light = (RtCraftLight *)component;
    RtLight shining = {
        .position = rt_vec3_narrow(rt_entity_world_position(component->entity)),
        .range = light->distance,
        .toward = rt_vec3_narrow(rt_entity_axis(component->entity, (RtVec3){0, 1, 0})),
        .decay = fmaxf(light->decay, 0),
        .color = glms_vec3_scale(glms_vec3(light->color), light->intensity / 255),
        .type = (float)light->type,
        .outer_cosine = cosine_of(light->angle),
        .inner_cosine = cosine_of(light->penumbra),
    };
    *rt_array_push(&list->lights) = (RtListedLight){shining, light->mask};
    return true;
}

const RtComponentKind rt_light_kind = {.collect = collect_light};

RtCraftLight *rt_craft_light_create(RtLightType type, RtBudget *budget, RtError *error) {
    RtCraftLight *light = rt_craft_create(sizeof *light, NULL, budget, error);
    if (light) {
        light->component.kind = &rt_light_kind;
        light->type = type;
        light->color = (vec4s){{255, 255, 255, 255}};
        light->intensity = light->decay = 1;
        light->angle = 45;
        light->mask = UINT32_MAX;
    }
    return light;
}
