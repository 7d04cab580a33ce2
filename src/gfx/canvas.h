// Draws for one scene: its screen, its queue of quads and its atlas. Each draw uses the scene's state as it is then.
// Nothing here adds to the frame record.
#pragma once
#include "gfx/gfx.h"
#include "scene/sampler.h"
#include "scene/scene.h"

typedef struct RtCanvas RtCanvas;

// The screen starts black: opaque, or transparent when it `keeps_alpha`, as the engine's own interface does. An opaque
// one is charged to the scene's budget. Fails if it is too large for that or for the driver.
RtCanvas *rt_canvas_create(RtGfx *gfx, RtScene *scene, bool keeps_alpha, RtError *error);
// Every image that it drew must have died first.
void rt_canvas_destroy(RtCanvas *canvas);
RtGfx *rt_canvas_gfx(const RtCanvas *canvas);

// True if the target is the screen, and nobody will see what is drawn on it now.
bool rt_canvas_is_hidden(const RtCanvas *canvas);

// Hands the queued quads to OpenGL.
void rt_canvas_flush(RtCanvas *canvas);

// Shapes, in the model's coordinates. A sprite's image must have pixels.
void rt_canvas_rect(RtCanvas *canvas, const RtBox *box);
void rt_canvas_ellipse(RtCanvas *canvas, const RtBox *box);
void rt_canvas_point(RtCanvas *canvas, const RtBox *box);
void rt_canvas_line(RtCanvas *canvas, const RtLine *line);
void rt_canvas_sprite(RtCanvas *canvas, RtImage *image, const RtBox *box);

// Each clears the target within the clip: colour to the scene's background and depth, or depth alone.
void rt_canvas_clear(RtCanvas *canvas);
void rt_canvas_clear_depth(RtCanvas *canvas);

// Makes `image->pixels` current, if the image was drawn into.
void rt_image_fetch(RtImage *image);
// The same for one pixel at least.
void rt_image_fetch_pixel(RtImage *image, int x, int y);
// As rt_image_copy, of the newest pixels. Half floats are not rounded.
RtImage *rt_image_fetch_copy(RtImage *image, RtPixelRect area, RtError *error);
// A copy of it all, which does not wait for the renderer: it may be `drawn_into` too.
RtImage *rt_canvas_copy_image(RtCanvas *canvas, RtImage *image, RtError *error);

// Drawing of another kind, with OpenGL calls of the caller's own.
//
// The canvas sets all the state that it needs each time, so a caller may leave any program, vertex array, buffer,
// framebuffer, texture, viewport, culling or blending behind. It must restore write masks and pixel storage.

// Flushes, then sets the framebuffer, viewport, scissor, blending and depth test from the scene, with culling off.
// `premultiplied` is the kind of colour that the draw gives the blender.
void rt_canvas_prepare(RtCanvas *canvas, bool premultiplied);
// Call when that draw is done.
void rt_canvas_end_prepared(RtCanvas *canvas);

// Flushes, and binds the image on a texture unit from 0 to 16. NULL binds opaque black. This
// disturbs no other such unit. Call it before rt_canvas_prepare.
void rt_canvas_bind_image(RtCanvas *canvas, RtImage *image, int unit, const RtSampler *sampler, bool smooth);
// The same for a copy of what the target holds now, on a unit from 0 to 17.
void rt_canvas_bind_target_copy(RtCanvas *canvas, int unit);
