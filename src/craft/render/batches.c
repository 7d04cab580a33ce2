// Culling, and sorting what is left into batches. A batch is one draw call: copies of one geometry, whose materials
// differ in colour at most.
#include "craft/render/passes.h"

#include "base/map.h"

// Their normals point inward.
typedef struct Frustum {
    vec4s planes[6];
} Frustum;

static Frustum frustum_of(RtLens lens) {
    lens.viewport = (RtBox){0, 0, 1, 1};
    mat4s rows = glms_mat4_transpose(glms_mat4_mul(rt_lens_projection(&lens, 1, 1), rt_lens_view(&lens)));
    Frustum frustum;
    for (int i = 0; i < 6; i++) {
        frustum.planes[i] = glms_vec4_muladds(rows.col[i / 2], i % 2 ? 1 : -1, rows.col[3]);
    }
    return frustum;
}

// Sets the item's depth too. One whose matrix is not finite is out of view.
static bool is_in_view(RtRenderItem *item, const Frustum *frustum, vec4s depth_plane) {
    const RtBox3 *box = rt_craft_geometry_bounds(item->geometry);
    vec3s half = rt_vec3_narrow(rt_vec3_scale(rt_vec3_sub(box->max, box->min), 0.5));
    vec4s center = glms_mat4_mulv(item->model, glms_vec4(glms_vec3_add(rt_vec3_narrow(box->min), half), 1));
    item->depth = glms_vec4_dot(depth_plane, center);
    vec4s reach = GLMS_VEC4_ZERO_INIT;
    for (int i = 0; i < 3; i++) {
        reach = glms_vec4_muladds(glms_vec4_abs(item->model.col[i]), half.raw[i], reach);
    }
    bool inside = true;
    for (int i = 0; i < 6 && inside; i++) {
        inside =
            glms_vec4_dot(frustum->planes[i], center) + glms_vec4_dot(glms_vec4_abs(frustum->planes[i]), reach) >= 0;
    }
    return isfinite(item->depth) && (inside || rt_item_needs_probe(item));
}

bool rt_item_needs_probe(const RtRenderItem *item) {
    const RtMaterial *values = &item->material->values;
    bool has_holes =
        values->maps[RT_MAP_COLOR] && (item->material->blend != RT_BLEND_DISABLED || values->alpha_cutoff > 0);
    return item->material->kind == RT_MATERIAL_CUSTOM || values->maps[RT_MAP_DISPLACEMENT] ||
           (has_holes && !glms_vec4_eqv(values->offset_repeat, (vec4s){{0, 0, 1, 1}}));
}

static bool can_share_batch(const RtRenderItem *a, const RtRenderItem *b) {
    return a->geometry == b->geometry && a->mask == b->mask &&
           rt_craft_material_batch_key(a->material) == rt_craft_material_batch_key(b->material) &&
           !rt_item_needs_probe(a);
}

static void join_batch(RtRenderItem *first, RtRenderItem *item) {
    first->last = first->last->next = item;
}

// Returns the first of the item's batch. `batches` finds those by a hash.
static RtRenderItem *add_opaque(RtRenderList *list, RtMap *batches, RtRenderItem *item) {
    uint64_t key = (rt_craft_material_batch_key(item->material) + item->mask) * 31 + (uintptr_t)item->geometry;
    RtRenderItem *first = rt_map_get(batches, key);
    if (first && can_share_batch(first, item)) {
        join_batch(first, item);
        return first;
    }
    rt_map_set(batches, key, item);
    *rt_array_push(&list->opaque) = item;
    return item;
}

static int farther_first(const void *first, const void *second) {
    const RtRenderItem *a = *(RtRenderItem *const *)first, *b = *(RtRenderItem *const *)second;
    return a->depth != b->depth ? (a->depth < b->depth ? 1 : -1) : (a > b) - (a < b);
}

// Only neighbours in the order can share a batch.
static void batch_transparent(RtRenderList *list) {
    RtRenderItem **items = list->transparent.items;
    if (list->transparent.count < 2) {
        return;
    }
    qsort((void *)items, list->transparent.count, sizeof *items, farther_first);
    size_t count = 1;
    for (size_t i = 1; i < list->transparent.count; i++) {
        if (can_share_batch(items[count - 1], items[i])) {
            join_batch(items[count - 1], items[i]);
        } else {
            items[count++] = items[i];
        }
    }
    list->transparent.count = count;
}

void rt_make_batches(RtRenderList *list) {
    Frustum frustum = frustum_of(list->lens);
    vec4s depth_plane =
        glms_vec4(rt_vec3_narrow(list->lens.forward), (float)-rt_vec3_dot(list->lens.forward, list->lens.eye));
    list->opaque.count = list->transparent.count = 0;
    RtMap batches = {0};
    RtRenderItem *latest = NULL;
    rt_array_each (item, &list->items) {
        item->last = item;
        if (!is_in_view(item, &frustum, depth_plane)) {
            list->scene->batches_culled++;
            continue;
        }
        list->scene->batches_drawn++;
        if (item->material->transparent) {
            *rt_array_push(&list->transparent) = item;
        } else if (latest && can_share_batch(latest, item)) {
            join_batch(latest, item);
        } else {
            latest = add_opaque(list, &batches, item);
        }
    }
    rt_map_free(&batches, NULL);
    batch_transparent(list);
}
