// The renderer. One serves a window for its whole life, through every run in it.
#pragma once
#include "base/error.h"

#include <stddef.h>

typedef struct RtGfx RtGfx;

typedef void *(*RtGlLoader)(const char *name);

// Needs a current OpenGL 3.3 core context, or an OpenGL ES 3.0 one when `es`.
RtGfx *rt_gfx_create(RtGlLoader loader, bool es, RtError *error);
void rt_gfx_destroy(RtGfx *gfx);

typedef struct RtGfxStats {
    size_t draw_calls;   // since the renderer was made
    size_t mesh_uploads; // likewise
    size_t live_objects; // OpenGL objects that exist now
} RtGfxStats;

RtGfxStats rt_gfx_stats(const RtGfx *gfx);

// The same numbers, for the parts of the renderer to keep up.
RtGfxStats *rt_gfx_counters(RtGfx *gfx);

bool rt_gfx_is_es(const RtGfx *gfx);
// True in a browser, and on OpenGL ES with RETICLE_GL=webgl in the environment. The renderer then keeps to WebGL 2:
// it writes through no mapped buffer, sets no fence, and uses no extension that browsers lack.
bool rt_gfx_is_webgl(const RtGfx *gfx);

// The longest side, in pixels, that an image or a screen may have with this driver.
int rt_gfx_largest_image(const RtGfx *gfx);

// State that a part of the renderer keeps from run to run, such as fonts and compiled programs.
typedef struct RtGfxPart {
    void *(*create)(RtGfx *gfx);
    void (*destroy)(RtGfx *gfx, void *state); // the context is still current
} RtGfxPart;

// The state of `part`, a static object whose address names it. It is made on first use.
void *rt_gfx_part(RtGfx *gfx, const RtGfxPart *part);
