#include "host/stage/previews.h"

#include <math.h>

#define PERIOD 10 // frames
#define MOST_PREVIEWS 96
#define SIDE 256 // pixels

// The one that leaves the smallest gap for its age.
static size_t least_missed(const RtPreviews *previews, long now) {
    size_t best = 1;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < previews->count; i++) {
        const RtPreview *preview = &previews->items[i];
        double gap = (double)(preview[1].frame - preview[-1].frame) / (double)(now - preview->frame);
        if (gap < least) {
            least = gap;
            best = i;
        }
    }
    return best;
}

void rt_previews_add(RtPreviews *previews, RtCanvas *canvas, long frame) {
    if (frame % PERIOD != 2) { // from the first that is drawn
        return;
    }
    if (previews->count == MOST_PREVIEWS) {
        size_t index = least_missed(previews, frame);
        rt_thumbnail_free(previews->items[index].picture);
        rt_array_remove(previews, index);
    }
    *rt_array_push(previews) = (RtPreview){frame, rt_canvas_thumbnail(canvas, SIDE)};
}

void rt_previews_drop_after(RtPreviews *previews, long frame) {
    while (previews->count > 0 && previews->items[previews->count - 1].frame > frame) {
        rt_thumbnail_free(previews->items[--previews->count].picture);
    }
    if (previews->count == 0) {
        rt_array_free(previews);
    }
}

RtThumbnail *rt_previews_nearest(const RtPreviews *previews, long frame) {
    const RtPreview *nearest = NULL;
    rt_array_each (preview, previews) {
        nearest = !nearest || labs(preview->frame - frame) < labs(nearest->frame - frame) ? preview : nearest;
    }
    return nearest ? nearest->picture : NULL;
}
