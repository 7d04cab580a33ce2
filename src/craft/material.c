#include "craft/material.h"

#include "base/map.h"

#include <stddef.h>

static void clear_material(void *object) {
    RtCraftMaterial *material = object;
    for (int i = 0; i < RT_MATERIAL_MAPS; i++) {
        rt_image_release(material->values.maps[i]);
    }
    rt_craft_release(material->custom);
}

RtCraftMaterial *rt_craft_material_create(RtMaterialKind kind, RtBudget *budget, RtError *error) {
    RtCraftMaterial *material = rt_craft_create(sizeof *material, clear_material, budget, error);
    if (material) {
        material->kind = kind;
        material->values = rt_default_material(kind < RT_MATERIAL_SKYBOX ? (RtShadingModel)kind : RT_SHADING_STANDARD);
        material->blend = RT_BLEND_DISABLED;
        material->refraction_ratio = 0.5F;
        material->sky[0] = (vec4s){{96, 100, 112, 255}};
        material->sky[1] = (vec4s){{38, 38, 38, 255}};
        material->sky[2] = (vec4s){{32, 35, 38, 255}};
        material->object.resource.version = 1;
    }
    return material;
}

RtCraftMaterial *rt_craft_material_copy(const RtCraftMaterial *material, RtError *error) {
    RtCraftMaterial *copy = rt_craft_material_create(material->kind, material->object.budget, error);
    if (copy) {
        RtCraftObject object = copy->object;
        *copy = *material;
        copy->object = object;
        copy->keyed_version = 0;
        for (int i = 0; i < RT_MATERIAL_MAPS; i++) {
            rt_image_retain(copy->values.maps[i]);
        }
    }
    return copy;
}

uint64_t rt_craft_material_batch_key(RtCraftMaterial *material) {
    if (material->keyed_version != material->object.resource.version) {
        const size_t first = offsetof(RtMaterial, maps);
        const size_t end = offsetof(RtMaterial, srgb_colors) + sizeof(bool); // there is no padding between them
        const uintptr_t rest[] = {material->blend, material->transparent, material->two_sided,
                                  (uintptr_t)material->custom};
        material->batch_key = rt_hash((char *)&material->values + first, end - first, rt_hash(rest, sizeof rest, 0));
        material->keyed_version = material->object.resource.version;
    }
    return material->batch_key;
}
