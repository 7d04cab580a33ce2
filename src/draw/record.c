#include "draw/record.h"

// Doubles an array that is full, at the budget's expense.
static bool grow(RtRecord *record, void **items, size_t *capacity, size_t item_size, RtBudget *budget, RtError *error) {
    size_t added = *capacity ? *capacity : 16;
    if (!rt_budget_take(budget, added * item_size, error)) {
        return false;
    }
    record->charged += added * item_size;
    *capacity += added;
    *items = rt_realloc(*items, *capacity, item_size);
    return true;
}

// Makes room for one more draw and one more camera.
__attribute__((noinline)) static bool make_room(RtRecord *record, RtBudget *budget, RtError *error) {
    void *draws = record->draws.items;
    void *cameras = record->cameras.items;
    bool grown = (record->draws.count < record->draws.capacity ||
                  grow(record, &draws, &record->draws.capacity, sizeof(RtDraw), budget, error)) &&
                 (record->cameras.count < record->cameras.capacity ||
                  grow(record, &cameras, &record->cameras.capacity, sizeof(RtCamera), budget, error));
    record->draws.items = draws;
    record->cameras.items = cameras;
    return grown;
}

// Drops every draw and camera, and keeps the room.
static void empty_record(RtRecord *record) {
    rt_array_each (draw, &record->draws) {
        rt_image_release(draw->image);
        rt_release(draw->snapshot);
    }
    rt_array_each (camera, &record->cameras) {
        rt_image_release(camera->target);
    }
    rt_image_release(record->last_camera.target);
    record->last_camera.target = NULL;
    record->draws.count = 0;
    record->cameras.count = 0;
}

static void free_record(RtRecord *record, RtBudget *budget) {
    empty_record(record);
    rt_array_free(&record->draws);
    rt_array_free(&record->cameras);
    rt_budget_give(budget, record->charged);
    record->charged = 0;
}

void rt_record_finish(RtScene *scene) {
    RtRecord spare = scene->finished;
    scene->finished = scene->current;
    scene->finished.last_camera = scene->camera;
    rt_image_retain(scene->camera.target);
    scene->current = spare;
    scene->current.serial = scene->finished.serial;
    scene->current.slot = !scene->finished.slot;
    rt_record_restart(scene);
}

void rt_record_restart(RtScene *scene) {
    empty_record(&scene->current);
    scene->current.serial++;
    scene->camera_is_recorded = false;
    for (RtPlacement *placement = scene->placements; placement <= scene->placement; placement++) {
        placement->tag = RT_TAG_NONE;
    }
}

RtDraw *rt_record_add(RtScene *scene, RtDrawKind kind, RtError *error) {
    RtRecord *record = &scene->current;
    bool full = record->draws.count == record->draws.capacity || record->cameras.count == record->cameras.capacity;
    if (full && !make_room(record, scene->budget, error)) {
        return NULL;
    }
    if (!scene->camera_is_recorded) {
        record->cameras.items[record->cameras.count++] = scene->camera;
        rt_image_retain(scene->camera.target);
        scene->camera_is_recorded = true;
    }
    RtDraw *draw = &record->draws.items[record->draws.count++];
    draw->model = scene->placement->model;
    draw->kind = kind;
    draw->tag = rt_max(scene->placement->tag, RT_TAG_NONE);
    draw->camera = (uint32_t)record->cameras.count - 1;
    draw->line = (RtLine){0};
    draw->image = NULL;
    draw->snapshot = NULL;
    return draw;
}

void rt_record_samplers(RtRecord *record, const RtMeshSnapshot *snapshot) {
    const RtShader *shader = snapshot->shading ? &snapshot->shading->shader : NULL;
    for (int unit = -1; shader && unit < shader->program->sampler_count; unit++) {
        RtImage *image = unit < 0 ? snapshot->texture : shader->samplers[unit];
        if (image) {
            rt_record_use_of(record, image)->is_sampled = true;
        }
    }
}

static void swap_image(RtImage **holder, RtImage *image, RtImage *copy) {
    if (*holder == image) {
        *holder = rt_image_retain(copy);
        rt_image_release(image);
    }
}

// A snapshot with a shader belongs to one frame. A copy has no depth, so what reads that keeps the image.
static void swap_samplers(RtMeshSnapshot *snapshot, RtImage *image, RtImage *copy) {
    RtShader *shader = &snapshot->shading->shader;
    swap_image(&snapshot->texture, image, copy);
    for (int unit = 0; unit < shader->program->sampler_count; unit++) {
        if (shader->sampler_settings[unit].kind == RT_TEXTURE_COLOR) {
            swap_image(&shader->samplers[unit], image, copy);
        }
    }
}

void rt_record_swap_image(RtRecord *record, RtImage *image, RtImage *copy) {
    RtImageUse *use = rt_record_use_of(record, image);
    for (; use->draw > 0; use->draw = record->draws.items[use->draw - 1].same_image) {
        swap_image(&record->draws.items[use->draw - 1].image, image, copy);
    }
    for (size_t i = 0; use->is_sampled && i < record->draws.count; i++) {
        RtMeshSnapshot *snapshot = (RtMeshSnapshot *)record->draws.items[i].snapshot;
        if (snapshot && snapshot->shading) {
            swap_samplers(snapshot, image, copy);
        }
    }
    use->is_sampled = false;
}

void rt_record_free(RtScene *scene) {
    free_record(&scene->finished, scene->budget);
    free_record(&scene->current, scene->budget);
}
