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

// The object's entry after `entry`, or its first given NULL. NULL when there are no more.
const RtObjectDraw *rt_object_next(const RtObject *object, const RtObjectDraw *entry);

// Around all that was drawn of it; empty if nothing was.
RtBounds rt_object_bounds(const RtObject *object);

// The bounds in the world of a draw's region with this name; empty if it has none.
RtBounds rt_draw_part_bounds(const RtDraw *draw, const char *name, RtImageFetch fetch);

// True if a pick at one of a few dozen places on the object finds it. `query` gives the filter and the opacity.
bool rt_object_is_visible(const RtObject *object, RtQuery query);
