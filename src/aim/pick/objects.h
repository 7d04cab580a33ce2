// The draws of the last frame, by the object that they were tagged with.
#pragma once
#include "aim/pick/query.h"

typedef struct RtObjectDraw {
    uint32_t draw, layer; // indices into the record and the layers
    uint32_t next;        // one more than the index of the object's next entry; 0 for none
} RtObjectDraw;

// An object may be tagged many times in a frame. It is known by its first tag.
typedef struct RtObjectTable {
    RT_ARRAY(int) objects;    // for each tag, the first tag of the same object; the caller fills this
    RT_ARRAY(uint32_t) first; // for each object, one more than the index of its first entry; 0 for none
    RT_ARRAY(RtObjectDraw) entries;
} RtObjectTable;

// Lists the last frame's draws under `table->objects`.
void rt_object_table_fill(RtObjectTable *table, const RtPickIndex *pick_index);
void rt_object_table_free(RtObjectTable *table);

// One object, as some of the layers show it.
typedef struct RtObject {
    RtPickIndex *index;
    const RtObjectTable *table;
    int number; // its first tag
    RtLayerChoice layers;
} RtObject;

static inline bool rt_object_has_tag(const RtObject *object, int tag) {
    return object->table->objects.items[tag] == object->number;
}

// The object's entry after `entry`, or its first given NULL. NULL when there are no more.
const RtObjectDraw *rt_object_next(const RtObject *object, const RtObjectDraw *entry);

// Finds the bounds of all that was drawn of it, which are empty if nothing was. Fails as rt_pick_index_mesh does.
bool rt_object_bounds(const RtObject *object, RtBounds *bounds, RtError *error);

// Likewise for one of the regions of a mesh draw, and for the one with this name, if the draw has such a region.
bool rt_draw_region_box(RtPickIndex *pick_index, uint32_t index, const RtRegion *region, RtDrawnBox *box,
                        RtError *error);
bool rt_draw_part_box(RtPickIndex *pick_index, uint32_t index, const char *name, RtDrawnBox *box, RtError *error);
