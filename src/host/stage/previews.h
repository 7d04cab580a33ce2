// Small pictures of earlier frames, for the timeline to show while it is dragged. Recent ones lie closest together.
#pragma once
#include "base/array.h"
#include "gfx/screen.h"

typedef struct RtPreview {
    long frame;
    RtThumbnail *picture;
} RtPreview;

// In the order of their frames. A zeroed list is empty.
typedef RT_ARRAY(RtPreview) RtPreviews;

// Call it after each new frame. It keeps a picture of some.
void rt_previews_add(RtPreviews *previews, RtCanvas *canvas, long frame);
// After 0, it also releases the list's memory.
void rt_previews_drop_after(RtPreviews *previews, long frame);
// NULL if there are none.
RtThumbnail *rt_previews_nearest(const RtPreviews *previews, long frame);
