// A texture that can be drawn into. Its framebuffer and its depth buffer are each made when first needed.
#pragma once
#include "gfx/canvas/pipeline.h"

typedef enum RtStorage {
    RT_STORAGE_BYTES,
    RT_STORAGE_HALF_FLOATS,
    RT_STORAGE_WINDOW, // bytes, laid out as the window's are where the driver allows, so that presenting is a copy
} RtStorage;

// What a multisampled surface is drawn into. Its texture catches up whenever it is read.
typedef struct RtSamples {
    int count; // in a pixel; 0 if the surface is not multisampled
    GLuint framebuffer, color, depth;
    bool resolved; // the texture holds their average
} RtSamples;

// A zeroed surface is empty. With a size but no texture, it stands for the window.
typedef struct RtSurface {
    RtGfx *gfx;
    int width, height;
    RtStorage storage;
    int channels; // 1, 3 or 4. All four are stored, and those that it lacks always hold 0, or 1 for alpha
    GLuint texture, framebuffer, depth;
    RtSamples samples;
    bool has_mipmaps;
    bool hidden; // nobody will see what is drawn into it now, so that may be skipped
    bool depth_is_attached;
    bool holds_depth; // if not, the depth buffer counts as clear, whatever is in it
    RtBudget *budget; // or NULL
    size_t charged;
} RtSurface;

// It has four channels, and its pixels are undefined. Both sides must be from 1 to rt_gfx_largest_image.
RtSurface rt_surface_create(RtGfx *gfx, int width, int height, RtStorage storage);
// Charges a new surface's texture, and whatever it comes to need, to `budget`. A draw cannot fail, so this may overdraw
// the budget, and then the program's next allocation is refused.
void rt_surface_charge_to(RtSurface *surface, RtBudget *budget);
// Charges for one more of its OpenGL objects, which holds `bytes`.
void rt_surface_charge(RtSurface *surface, size_t bytes);
// Gives a new surface of RT_STORAGE_BYTES about `count` samples a pixel. It can then be cleared, drawn into, read and
// copied from, but not written or copied to.
void rt_surface_multisample(RtSurface *surface, int count);
// Leaves the surface empty.
void rt_surface_free(RtSurface *surface);

static inline RtPixelRect rt_surface_bounds(const RtSurface *surface) {
    return (RtPixelRect){0, 0, surface->width, surface->height};
}

// Whether the texture's rows run from the top down. Only a shader that samples it can tell.
bool rt_surface_is_upside_down(const RtSurface *surface);

// Binds the texture on RT_CANVAS_UNIT, and makes that the active unit.
void rt_surface_bind_texture(const RtSurface *surface);
// Sets the framebuffer, viewport and depth test, with culling off. The caller sets the scissor box afterwards.
void rt_surface_draw_into(RtSurface *surface, bool with_depth);

// Call after the draws that follow rt_surface_draw_into, which may have masked some channels.
static inline void rt_surface_end_drawing(const RtSurface *surface) {
    if (surface->channels < 4) {
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

// Makes the smaller levels of the texture from what it holds now.
void rt_surface_make_mipmaps(RtSurface *surface);

void rt_surface_clear(RtSurface *surface, RtPixelRect area, vec4s color);
void rt_surface_clear_depth(RtSurface *surface, RtPixelRect area);

// `pixels` is the area's bottom left, and rows are `stride` pixels apart.
void rt_surface_write(RtSurface *surface, RtPixelRect area, const RtPixel *pixels, int stride);
// Fills packed rows, from the bottom up.
void rt_surface_read(RtSurface *surface, RtPixelRect area, RtPixel *pixels);
// Copies `area` of `source` to `x`, `y` of `surface`.
void rt_surface_copy(RtSurface *surface, int x, int y, RtSurface *source, RtPixelRect area);
// Copies all of `source` to `area` of `surface`, with nearest or with linear filtering.
void rt_surface_stretch(RtSurface *surface, RtPixelRect area, RtSurface *source, bool smooth);
// Makes the texture of a multisampled surface current.
void rt_surface_resolve(RtSurface *surface);

// Exchanges textures with a surface of the same size and storage that has never been drawn into or read. Samples stay.
void rt_surface_swap(RtSurface *surface, RtSurface *other);
