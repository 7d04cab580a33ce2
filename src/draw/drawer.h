// A drawer is a scene with the canvas that it is drawn on. Every draw is one call on it, which renders the draw and,
// if a shot could strike it, adds it to the frame record. Nothing else writes that record, so the two always agree.
//
// This header has the drawer's life and its frames; shapes.h, text.h and mesh.h have the draws. Each uses the scene's
// state as it is then, and fails only where it says so or when the record cannot grow within the budget.
#pragma once
#include "gfx/canvas.h"

typedef struct RtDrawer {
    RtScene *scene;
    RtCanvas *canvas;
    bool is_targeted; // the program has tagged something or made a query
    struct RtLabels *labels;
    struct RtStyleLight *lights[RT_STACK_DEPTH]; // that styles name (lit/light.h); each is made when first set
} RtDrawer;

// Takes over `scene`. Fails as rt_canvas_create does, and even then needs rt_drawer_free.
bool rt_drawer_init(RtDrawer *drawer, RtGfx *gfx, RtScene *scene, bool keeps_alpha, RtError *error);
// The caller must have let go of every image that was drawn.
void rt_drawer_free(RtDrawer *drawer);

// The size is in points. Keeps what fits of the picture. On failure nothing changes.
bool rt_drawer_resize(RtDrawer *drawer, int width, int height, double scale, RtError *error);

// Resets all that does not last from frame to frame. What was drawn since the last frame counts as part of this one.
void rt_drawer_begin_frame(RtDrawer *drawer);
// The scene's `current` record becomes `finished`, and every tag in the matrix stack becomes RT_TAG_NONE.
void rt_drawer_finish_frame(RtDrawer *drawer);
// Empties `current` and clears the tags likewise. If the frame began by clearing the whole screen, the picture from
// before comes back.
void rt_drawer_abandon_frame(RtDrawer *drawer);

// Call it before changing an image, holding a reference. The recorded draws get a copy, so that their holes
// stay where the picture has them. A program that does no targeting pays nothing, and past the budget no copy is made.
void rt_drawer_keep_image(RtDrawer *drawer, RtImage *image, bool changes_alpha);

// Within the clip, clears the target's colour to the scene's background, and its depth.
bool rt_drawer_clear(RtDrawer *drawer, RtError *error);
// The same for depth alone, so that later draws cover earlier ones.
bool rt_drawer_clear_depth(RtDrawer *drawer, RtError *error);
