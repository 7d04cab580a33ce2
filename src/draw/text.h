// Text, in the style's font. It is `size` bytes of UTF-8. Both calls fail if it cannot be laid out.
#pragma once
#include "draw/drawer.h"
#include "draw/record.h"
#include "gfx/text/labels.h"

// The style's text mode says whether `x`, `y` is the middle of the text's box or its lower left corner.
static inline bool rt_drawer_text(RtDrawer *drawer, const char *text, size_t size, double x, double y, RtError *error) {
    if (size == 0) {
        return true;
    }
    RtLabel *label = rt_labels_get(drawer->labels, text, size, error);
    if (!label) {
        return false;
    }
    double width = rt_label_width(label);
    double height = rt_label_height(label);
    if (drawer->scene->style->text_mode == RT_CENTER) {
        x -= width / 2;
        y -= height / 2;
    }
    rt_labels_draw(drawer->labels, label, (float)x, (float)y);
    return !rt_record_wants_draw(drawer->scene) ||
           rt_record_box(drawer->scene, RT_DRAW_TEXT, &(RtBox){(float)x, (float)y, (float)width, (float)height}, NULL,
                         error);
}

// The size of that box, in points.
static inline bool rt_drawer_measure_text(RtDrawer *drawer, const char *text, size_t size, double *width,
                                          double *height, RtError *error) {
    const RtLabel *label = rt_labels_get(drawer->labels, text, size, error);
    if (label) {
        *width = rt_label_width(label);
        *height = rt_label_height(label);
    }
    return label != NULL;
}
