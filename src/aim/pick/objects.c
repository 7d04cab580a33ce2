#include "aim/pick/objects.h"

enum {
    SAMPLES = 40, // the most places of an object that are tried in looking for one that shows
    FEWEST_SAMPLES = 6,
    POINTS_PER_SAMPLE = 4,
    SAMPLED_DRAWS = 40, // an object with more is sampled in every so many
};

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

RtBounds rt_object_bounds(const RtObject *object) {
    RtBounds bounds = rt_bounds_empty();
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        bounds = rt_bounds_join(bounds, rt_draw_bounds(rt_pick_index_draw(object->index, entry->draw)));
    }
    return bounds;
}

RtBounds rt_draw_part_bounds(const RtDraw *draw, const char *name, RtImageFetch fetch) {
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    if (mesh && mesh->parts) {
        rt_array_each (part, &rt_mesh_parts(mesh)->list) {
            if (strcmp(part->name, name) == 0) {
                return rt_draw_place_bounds(draw, rt_region_bounds(mesh, &part->region, fetch));
            }
        }
    }
    return rt_bounds_empty();
}

// The places of a draw to try, in order: its centre, and then a sequence that covers its surface evenly however many
// are taken.
static RtVec3 sample_of(const RtDraw *draw, int index) {
    if (index == 0) {
        return rt_bounds_center(rt_draw_bounds(draw));
    }
    double u = fmod(index * 0.7548776662, 1);
    double v = fmod(index * 0.5698402910, 1);
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    if (!mesh) {
        RtPlate plates[RT_MOST_PLATES];
        rt_draw_plates(draw, plates);
        return rt_plate_at(&plates[0], 2 * u - 1, 2 * v - 1);
    }
    size_t triangle = (size_t)(fmod(index * 0.6180339887, 1) * (double)mesh->geometry->triangle_count);
    RtVec2 place = u + v > 1 ? (RtVec2){1 - u, 1 - v} : (RtVec2){u, v};
    return rt_draw_place(draw,
                         rt_spot_on(mesh, triangle, (double[]){1 - place.x - place.y, place.x, place.y}).position);
}

// A thing that looks small needs few samples.
static int samples_worth(const RtView *view, RtBounds bounds) {
    double w = fabs(rt_view_to_clip(view, rt_bounds_center(bounds)).w);
    double unit = rt_vec3_length(rt_mat4_direction(&view->unproject, (RtVec3){0, 2 / view->height, 0})) * w;
    double points = rt_vec3_length(rt_vec3_from(bounds.max - bounds.min)) / unit;
    return (int)rt_clamp(points / POINTS_PER_SAMPLE, FEWEST_SAMPLES, INT_MAX);
}

static bool is_at(const RtObject *object, const RtQuery *query, RtVec2 point) {
    RtAnswer answer;
    return rt_pick(object->index, query, point, &answer) == RT_OUTCOME_HIT &&
           object->table->objects.items[answer.first.tag] == object->number;
}

static bool draw_shows(const RtObject *object, const RtObjectDraw *entry, const RtQuery *query, int samples) {
    const RtDraw *draw = rt_pick_index_draw(object->index, entry->draw);
    const RtLayer *layer = &object->index->layers.items[entry->layer];
    RtBounds bounds = rt_draw_bounds(draw);
    if (rt_bounds_is_empty(bounds)) {
        return false;
    }
    samples = rt_min(samples, samples_worth(&layer->view, bounds));
    // Most hidden things are behind walls, which the CPU can tell without the renderer.
    bool tries_cheaply = layer->shader_moved.count > 0 && !rt_mesh_is_shader_moved(rt_draw_mesh(draw));
    RtQuery cheap = *query;
    cheap.skips_shader_moved = true;
    for (int i = 0; i < samples; i++) {
        RtProjected projected;
        if (rt_view_project(&layer->view, sample_of(draw, i), &projected) && projected.on_screen &&
            (!tries_cheaply || is_at(object, &cheap, projected.screen)) && is_at(object, query, projected.screen)) {
            return true;
        }
    }
    return false;
}

bool rt_object_is_visible(const RtObject *object, RtQuery query) {
    query.layers = &object->layers;
    query.target = object->layers.camera ? object->layers.camera->target : object->layers.target;
    int count = 0;
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        count++;
    }
    int place = 0;
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry)); place++) {
        if (place % (count / SAMPLED_DRAWS + 1) == 0 &&
            draw_shows(object, entry, &query, 2 + SAMPLES / rt_max(count, 1))) {
            return true;
        }
    }
    return false;
}
