#include "aim/pick/objects.h"

void rt_object_table_fill(RtObjectTable *table, const RtPickIndex *pick_index) {
    rt_array_reserve(&table->first, table->objects.count);
    table->first.count = table->objects.count;
    memset(table->first.items, 0, table->first.count * sizeof *table->first.items);
    table->entries.count = 0;
    for (size_t i = pick_index->layers.count; i-- > 0;) {
        const RtLayer *layer = &pick_index->layers.items[i];
        for (size_t j = layer->draws.count; j-- > 0;) {
            int tag = rt_pick_index_draw(pick_index, layer->draws.items[j])->tag;
            if (tag != RT_TAG_NONE) {
                uint32_t *first = &table->first.items[table->objects.items[tag]];
                *rt_array_push(&table->entries) = (RtObjectDraw){layer->draws.items[j], (uint32_t)i, *first};
                *first = (uint32_t)table->entries.count;
            }
        }
    }
}

void rt_object_table_free(RtObjectTable *table) {
    rt_array_free(&table->objects);
    rt_array_free(&table->first);
    rt_array_free(&table->entries);
}

const RtObjectDraw *rt_object_next(const RtObject *object, const RtObjectDraw *entry) {
    for (uint32_t next = entry ? entry->next : object->table->first.items[object->number]; next; next = entry->next) {
        entry = &object->table->entries.items[next - 1];
        if (rt_layer_is_chosen(&object->index->layers.items[entry->layer], object->layers)) {
            return entry;
        }
    }
    return NULL;
}

bool rt_object_bounds(const RtObject *object, RtBounds *bounds, RtError *error) {
    *bounds = rt_bounds_empty();
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        RtDrawnBox box;
        if (!rt_pick_index_box(object->index, entry->draw, &box, error)) {
            return false;
        }
        *bounds = rt_bounds_join(*bounds, rt_drawn_box_bounds(&box));
    }
    return true;
}

// A region is named in the stored mesh's coordinates. This finds where a shader or a pose took the places that lie in
// it, from a grid on each triangle.
static RtBounds moved_region_bounds(const RtDrawnMesh *drawn, const RtRegion *region, RtImageFetch fetch) {
    int steps = (int)rt_clamp(sqrt(2.0 * RT_REGION_SAMPLES / (double)(drawn->triangle_count + 1)), 1, 64);
    RtBounds bounds = rt_bounds_empty();
    for (size_t triangle = 0; triangle < drawn->triangle_count; triangle++) {
        const float *corners = drawn->corners + triangle * 9;
        for (int i = 0; i <= steps; i++) {
            for (int j = 0; i + j <= steps; j++) {
                const double weights[3] = {(double)(steps - i - j) / steps, (double)i / steps, (double)j / steps};
                RtSpot spot = rt_drawn_spot(drawn, triangle, weights);
                RtFloat4 place = {0};
                for (int k = 0; k < 9; k++) {
                    place[k % 3] += (float)(corners[k] * weights[k / 3]);
                }
                if (rt_region_holds(drawn->mesh, region, &spot, fetch) && rt_float4_is_usable(place)) {
                    bounds = rt_bounds_add(bounds, place);
                }
            }
        }
    }
    return bounds;
}

bool rt_draw_region_box(RtPickIndex *pick_index, uint32_t index, const RtRegion *region, RtDrawnBox *box,
                        RtError *error) {
    *box = (RtDrawnBox){rt_pick_index_draw(pick_index, index), rt_bounds_empty()};
    const RtMeshSnapshot *mesh = rt_draw_mesh(box->placing);
    if (region->kind == RT_REGION_BONES && rt_mesh_is_figure(mesh)) {
        return rt_figure_bounds(mesh, &region->bones, &box->own, error);
    }
    RtDrawnMesh drawn;
    if (!rt_pick_index_mesh(pick_index, index, &drawn, error)) {
        return false;
    }
    RtImageFetch fetch = pick_index->renderer.fetch_image;
    box->placing = drawn.placing;
    box->own = drawn.moved || drawn.posed ? moved_region_bounds(&drawn, region, fetch)
                                          : rt_region_bounds(drawn.mesh, region, fetch);
    return true;
}

bool rt_draw_part_box(RtPickIndex *pick_index, uint32_t index, const char *name, RtDrawnBox *box, RtError *error) {
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    if (mesh && mesh->parts) {
        rt_array_each (part, &rt_mesh_parts(mesh)->list) {
            if (strcmp(part->name, name) == 0) {
                return rt_draw_region_box(pick_index, index, &part->region, box, error);
            }
        }
    }
    for (size_t bone = 0; mesh && mesh->skin && name[0] && bone < mesh->skin->bone_names.count; bone++) {
        if (strcmp(mesh->skin->bone_names.items[bone], name) == 0) {
            RtRegion region = {RT_REGION_BONES};
            rt_bone_set_add(&region.bones, bone);
            return rt_draw_region_box(pick_index, index, &region, box, error);
        }
    }
    *box = (RtDrawnBox){draw, rt_bounds_empty()};
    return true;
}
