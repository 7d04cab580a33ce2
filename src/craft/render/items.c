// Rendering batches, and recording their items.
#include "craft/custom.h"
#include "craft/render/passes.h"

static RtMesh *mesh_of(const RtRenderItem *item) {
    RtMesh *mesh = &item->geometry->mesh;
    mesh->culling = item->material->two_sided ? RT_MESH_CULL_NONE : RT_MESH_CULL_FRONT;
    return mesh;
}

static bool gather_copies(RtRenderList *list, const RtRenderItem *first, RtError *error) {
    size_t count = 0;
    for (const RtRenderItem *item = first; item; item = item->next) {
        count++;
    }
    if (count > RT_MOST_DRAWN_VERTICES / first->geometry->mesh.indices->count) {
        return rt_fail(error, "%zu copies of a model with %zu vertices are over the limit of %d vertices a draw", count,
                       first->geometry->mesh.indices->count, RT_MOST_DRAWN_VERTICES);
    }
    if (!rt_block_resize(&list->copies, count, error)) {
        return false;
    }
    float *copy = list->copies->values;
    for (const RtRenderItem *item = first; item; item = item->next, copy += 16) {
        const RtMaterial *values = &item->material->values;
        memcpy(copy, &item->model, sizeof item->model);
        copy[3] = values->diffuse.r;
        copy[7] = values->diffuse.g;
        copy[11] = values->diffuse.b;
        copy[15] = values->opacity;
    }
    return true;
}

// For the item alone, or with `copies` for its whole batch. It sets the scene's model matrix and blending.
static bool find_shading(RtRenderList *list, RtDrawer *drawer, const RtRenderItem *item, RtBlock *copies,
                         RtMeshShading *shading, RtError *error) {
    const RtCraftMaterial *material = item->material;
    *rt_scene_edit_model(drawer->scene) = copies ? glms_mat4_identity() : item->model;
    rt_use_blend(drawer, material->blend);
    RtLitDraw draw = {&material->values, rt_lighting_for(list, item->mask), copies, GLMS_VEC4_ONE_INIT,
                      material->blend == RT_BLEND_DISABLED};
    // A custom material that cannot be used leaves a warning, and is drawn as a standard one.
    bool found = (material->custom &&
                  rt_custom_shading(material->custom, drawer, mesh_of(item), draw.lighting, shading, &list->warning)) ||
                 rt_lit_shading(drawer, mesh_of(item), &draw, shading, error);
    shading->keeps_depth = material->transparent;
    return found;
}

static bool render_each(RtRenderList *list, RtDrawer *drawer, RtRenderItem *const *batches, size_t count,
                        RtError *error) {
    for (size_t i = 0; i < count; i++) {
        const RtRenderItem *first = batches[i];
        RtMeshShading shading;
        if ((first->next && !gather_copies(list, first, error)) ||
            !find_shading(list, drawer, first, first->next ? list->copies : NULL, &shading, error) ||
            !rt_drawer_render(drawer, mesh_of(first), &shading, error)) {
            return false;
        }
    }
    return true;
}

// The sky comes after what is opaque, so that it is worked out only where it shows.
bool rt_render_batches(RtRenderList *list, RtDrawer *drawer, RtError *error) {
    return render_each(list, drawer, list->opaque.items, list->opaque.count, error) &&
           rt_render_sky(list, drawer, error) &&
           render_each(list, drawer, list->transparent.items, list->transparent.count, error);
}

// The map, if its alpha shows.
static RtImage *holes_of(const RtCraftMaterial *material) {
    bool shows = material->blend != RT_BLEND_DISABLED || material->values.alpha_cutoff > 0;
    return shows ? material->values.maps[RT_MAP_COLOR] : NULL;
}

static RtMeshSnapshot *take_snapshot(RtRenderList *list, RtDrawer *drawer, const RtRenderItem *item, RtError *error) {
    RtMesh *mesh = mesh_of(item);
    if (rt_item_needs_probe(item)) {
        RtMeshShading shading;
        return find_shading(list, drawer, item, NULL, &shading, error) ? rt_mesh_snapshot(mesh, &shading, error) : NULL;
    }
    mesh->texture = holes_of(item->material);
    mesh->sampler = item->material->values.sampler;
    mesh->alpha_cutoff = item->material->values.alpha_cutoff;
    RtMeshSnapshot *snapshot = rt_mesh_snapshot(mesh, NULL, error);
    mesh->texture = NULL;
    return snapshot;
}

// The camera counts as one that has drawn, and so can be the main one, even in an empty scene.
static bool record_nothing(RtRenderList *list, RtDrawer *drawer, RtError *error) {
    RtMeshSnapshot *snapshot = rt_mesh_snapshot(&list->nothing, NULL, error);
    bool recorded = snapshot && rt_drawer_record(drawer, snapshot, &GLMS_MAT4_IDENTITY, RT_TAG_NONE, error);
    rt_craft_release(snapshot);
    return recorded;
}

bool rt_record_items(RtRenderList *list, RtDrawer *drawer, RtError *error) {
    RtMeshSnapshot *snapshot = NULL;
    const RtRenderItem *taken = NULL; // of which the snapshot was
    bool recorded = true;
    for (size_t i = 0; recorded && i < list->items.count; i++) {
        const RtRenderItem *item = &list->items.items[i];
        if (item->tag == RT_TAG_PASS) {
            continue;
        }
        if (!taken || taken->geometry != item->geometry || rt_item_needs_probe(item) ||
            rt_craft_material_batch_key(taken->material) != rt_craft_material_batch_key(item->material)) {
            rt_craft_release(snapshot);
            snapshot = take_snapshot(list, drawer, item, error);
            taken = item;
        }
        recorded = snapshot && rt_drawer_record(drawer, snapshot, &item->model, item->tag, error);
    }
    rt_craft_release(snapshot);
    return taken ? recorded : record_nothing(list, drawer, error);
}
