// A canvas's screen: the picture that lasts from frame to frame.
#pragma once
#include "gfx/canvas.h"

// Keeps what fits of the picture. Fails, changing nothing, if the size is too large for the driver or the budget.
bool rt_canvas_resize(RtCanvas *canvas, int width, int height, RtError *error);
// Multisamples the screen, or with 1 does not. It keeps the picture, and fails likewise.
bool rt_canvas_set_samples(RtCanvas *canvas, int samples, RtError *error);

// Draws what is queued and clears all of the screen's depth. Call it before a frame and after it.
void rt_canvas_settle(RtCanvas *canvas);
// Settles, and counts a frame as complete.
void rt_canvas_finish_frame(RtCanvas *canvas);
// If all of the screen was cleared since the canvas last settled, brings back the picture from before.
void rt_canvas_restore(RtCanvas *canvas);

// Copies `area` as rows from the bottom up.
void rt_canvas_read(RtCanvas *canvas, RtPixelRect area, RtPixel *pixels);

// Puts the screen in a window of the given size, stretched to `place`, with black around it.
void rt_canvas_present(RtCanvas *canvas, RtPixelRect window, RtPixelRect place);
// Puts `area` of a screen that is the window's size in the same place there: over what it holds, if `blended`.
void rt_canvas_present_part(RtCanvas *canvas, RtPixelRect area, bool blended);

// While it is hidden, drawing on the screen may be skipped. Images are drawn into as ever.
void rt_canvas_hide_screen(RtCanvas *canvas, bool hidden);

typedef struct RtScreenUse {
    bool cleared; // all of it
    bool read;    // or brought back
} RtScreenUse;

// What has happened to the screen since the last call.
RtScreenUse rt_canvas_take_screen_use(RtCanvas *canvas);

// A small copy of a screen, at most `side` pixels each way. It may outlive the canvas.
typedef struct RtThumbnail RtThumbnail;
RtThumbnail *rt_canvas_thumbnail(RtCanvas *canvas, int side);
void rt_thumbnail_free(RtThumbnail *thumbnail);
// Stretches it to `place` in a window of the given size.
void rt_thumbnail_present(RtThumbnail *thumbnail, RtPixelRect window, RtPixelRect place);
