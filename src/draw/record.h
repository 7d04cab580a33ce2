// Writing a scene's frame record (scene/record.h). For this folder alone.
#pragma once
#include "scene/mesh.h"
#include "scene/scene.h"

// True if a draw made now belongs in the record.
static inline bool rt_record_wants_draw(const RtScene *scene) {
    int tag = scene->placement->tag;
    return tag > RT_TAG_NONE || (tag == RT_TAG_NONE && !scene->camera.flat);
}

// Appends a draw with the present model matrix, tag and camera, and the rest zero for the caller to fill in at once.
// Returns NULL past the budget.
RtDraw *rt_record_add(RtScene *scene, RtDrawKind kind, RtError *error);

static inline RtImageUse *rt_record_use_of(const RtRecord *record, RtImage *image) {
    RtImageUse *use = &image->uses[record->slot];
    if (use->serial != record->serial) {
        *use = (RtImageUse){record->serial};
    }
    return use;
}

// Gives the latest draw its image, which may be NULL.
static inline void rt_record_image(RtRecord *record, RtImage *image) {
    if (image) {
        RtDraw *draw = &record->draws.items[record->draws.count - 1];
        RtImageUse *use = rt_record_use_of(record, image);
        draw->image = rt_image_retain(image);
        draw->same_image = use->draw;
        use->draw = (uint32_t)record->draws.count;
    }
}

// Notes the images that a snapshot's shader reads, if it has one.
void rt_record_samplers(RtRecord *record, const RtMeshSnapshot *snapshot);

// Has the draws that show or sample `image` hold `copy` in its place.
void rt_record_swap_image(RtRecord *record, RtImage *image, RtImage *copy);

// Appends a draw of `box` if the record wants it. `image` may be NULL.
static inline bool rt_record_box(RtScene *scene, RtDrawKind kind, const RtBox *box, RtImage *image, RtError *error) {
    if (!rt_record_wants_draw(scene)) {
        return true;
    }
    RtDraw *draw = rt_record_add(scene, kind, error);
    if (!draw) {
        return false;
    }
    draw->box = *box;
    rt_record_image(&scene->current, image);
    return true;
}

// Empties `current`, and sets every tag in the matrix stack to RT_TAG_NONE.
void rt_record_restart(RtScene *scene);
// Makes `current` the `finished` record, and then restarts.
void rt_record_finish(RtScene *scene);
// Frees both records.
void rt_record_free(RtScene *scene);
