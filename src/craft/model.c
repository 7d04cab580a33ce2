#include "craft/model.h"

void rt_craft_model_empty(RtCraftModel *model) {
    rt_array_each (submesh, &model->submeshes) {
        rt_craft_release(submesh->geometry);
        rt_craft_release(submesh->material);
    }
    rt_array_free(&model->submeshes);
    model->object.resource.version++;
}

static void clear_model(void *model) {
    rt_craft_model_empty(model);
}

RtCraftModel *rt_craft_model_create(RtBudget *budget, RtError *error) {
    return rt_craft_create(sizeof(RtCraftModel), clear_model, budget, error);
}

void rt_craft_model_add(RtCraftModel *model, RtCraftGeometry *geometry, RtCraftMaterial *material) {
    *rt_array_push(&model->submeshes) = (RtSubmesh){rt_craft_retain(geometry), rt_craft_retain(material)};
    model->object.resource.version++;
}

RtCraftGeometry *rt_craft_model_add_empty(RtCraftModel *model, RtCraftMaterial *material, RtError *error) {
    RtCraftGeometry *geometry = rt_craft_geometry_create(model->object.budget, error);
    if (geometry) {
        rt_craft_model_add(model, geometry, material);
        rt_craft_release(geometry);
    }
    return geometry;
}

bool rt_craft_model_copy(RtCraftModel *model, const RtCraftModel *source, RtError *error) {
    rt_array_each (submesh, &source->submeshes) {
        RtCraftMaterial *material = submesh->material ? rt_craft_material_copy(submesh->material, error) : NULL;
        if (submesh->material && !material) {
            return false;
        }
        rt_craft_model_add(model, submesh->geometry, material);
        rt_craft_release(material);
    }
    return true;
}

RtCraftGeometry *rt_craft_model_edit(RtCraftModel *model, size_t submesh, RtError *error) {
    RtCraftGeometry **geometry = &model->submeshes.items[submesh].geometry;
    if ((*geometry)->object.resource.references > 1) {
        RtCraftGeometry *copy = rt_craft_geometry_copy(*geometry, error);
        if (!copy) {
            return NULL;
        }
        rt_craft_release(*geometry);
        *geometry = copy;
    }
    rt_craft_geometry_touch(*geometry);
    model->object.resource.version++;
    return *geometry;
}

RtBox3 rt_craft_model_bounds(const RtCraftModel *model) {
    RtBox3 bounds = RT_EMPTY_BOX3;
    rt_array_each (submesh, &model->submeshes) {
        bounds = rt_box3_join(bounds, *rt_craft_geometry_bounds(submesh->geometry));
    }
    return rt_box3_is_valid(bounds) ? bounds : (RtBox3){0};
}

// A material with another reference is one that a script holds.
static bool is_as_copied(RtCraftMaterial *material, RtCraftMaterial *original) {
    return material && original && material->object.resource.references == 1 &&
           rt_craft_material_batch_key(material) == rt_craft_material_batch_key(original) &&
           glms_vec3_eqv(material->values.diffuse, original->values.diffuse);
}

void rt_craft_model_follow(RtCraftModel *model, const RtCraftModel *old, const RtCraftModel *fresh) {
    bool unedited = model->submeshes.count == old->submeshes.count;
    for (size_t i = 0; unedited && i < old->submeshes.count; i++) {
        unedited = model->submeshes.items[i].geometry == old->submeshes.items[i].geometry;
    }
    RtCraftModel next = {0};
    if (unedited && rt_craft_model_copy(&next, fresh, NULL)) {
        for (size_t i = 0; i < old->submeshes.count && i < next.submeshes.count; i++) {
            RtCraftMaterial *own = model->submeshes.items[i].material;
            if (!is_as_copied(own, old->submeshes.items[i].material)) {
                RT_CRAFT_SET(next.submeshes.items[i].material, own);
            }
        }
        rt_craft_model_empty(model);
        model->submeshes = next.submeshes;
    } else {
        rt_craft_model_empty(&next);
    }
}
