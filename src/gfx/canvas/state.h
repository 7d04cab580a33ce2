// The inside of a canvas, for the files of this folder.
#pragma once
#include "gfx/canvas/atlas.h"
#include "gfx/canvas/queue.h"

struct RtCanvas {
    RtScene *scene;
    RtQueue queue;
    uint32_t surface_serial; // the scene's, when the open batch was opened
    RtAtlas atlas;
    RtPipeline *pipeline;
    long frame;
    bool unbatched; // RETICLE_UNBATCHED: each draw goes alone, from its own texture, with the depth test

    RtSurface screen;
    int samples;        // asked for in each of its pixels
    RtSurface previous; // the screen as it was before this frame cleared it, if `can_restore`
    bool keeps_alpha, can_restore;
    bool was_cleared, was_read; // the screen, since rt_canvas_take_screen_use
    RtBudget *budget;           // for those two and `target_copy`, or NULL
    RtSurface *prepared;        // by the last rt_canvas_prepare

    RtSurface target_copy; // what a draw reads of the surface that it lands on
    RtSurface black;
};

// What a canvas keeps for an image.
typedef struct RtImageMirror {
    RtMirror base;
    RtCanvas *canvas;
    RtImage *image;
    RtSurface surface;     // its own texture; empty while only the atlas needs it
    uint64_t queue_serial; // the last in which a quad read that texture
    uint64_t version;      // the image's, when it was last drawn as a sprite
    long changed_frame;    // when that was seen to change
    uint64_t generation;   // the atlas holds this version if this is its generation
    RtSampling sampling;   // where sprites find it, but for the filter
    RtTextureArea area;
    int single_pixel_reads;  // since it was last drawn into
    uint64_t mipmap_version; // the image's, when the surface's mipmaps were made
    GLuint cube;             // 0 until it is read as a cube
    uint64_t cube_version;   // the image's, when that was written
} RtImageMirror;

// The image's mirror, whose surface holds every edit. This may flush.
RtImageMirror *rt_canvas_update_image(RtCanvas *canvas, RtImage *image);
// Flushes, and returns a texture that holds what the target does now.
GLuint rt_canvas_copy_target(RtCanvas *canvas);

// Where the scene draws now, with an image's edits applied. An image counts as drawn into from here on.
RtSurface *rt_canvas_target(RtCanvas *canvas);

static inline bool rt_is_in_atlas(const RtCanvas *canvas, const RtImageMirror *mirror) {
    return mirror->generation == canvas->atlas.generation && mirror->version == mirror->image->resource.version;
}

// Sets the `sampling` and `area` of an image that is not in the atlas, and may put it there. This may flush.
RtImageMirror *rt_canvas_place_image(RtCanvas *canvas, RtImage *image);

// Makes the open batch one that takes `count` more quads with the scene's state and `sampling`.
void rt_canvas_open_batch(RtCanvas *canvas, RtSampling sampling, size_t count);

// Sets the screen's picture aside for rt_canvas_restore, once in a frame, ahead of a clear of all of it.
void rt_canvas_set_picture_aside(RtCanvas *canvas);
