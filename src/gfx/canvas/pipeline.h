// The OpenGL objects and settings that all canvases of a renderer share.
#pragma once
#include "gfx/canvas/quad.h"
#include "gfx/gfx.h"
#include "scene/sampler.h"
#include "scene/style.h"

#include <glad/gl.h>

#define RT_QUADS_PER_BUFFER 16384 // as many as 16-bit indices reach
#define RT_CANVAS_UNIT 31         // the texture unit for quads and uploads, clear of those that meshes use

// Bits that choose a quad's sampler.
enum {
    RT_SAMPLE_SMOOTH = 1,
    RT_SAMPLE_REPEAT = 2,
    RT_QUAD_SAMPLERS = 4,
};

typedef struct RtQuadProgram {
    GLuint name; // 0 until first used
    GLint shrink_location;
    int widening; // that the uniform is set for
} RtQuadProgram;

typedef struct RtPipeline {
    RtGfx *gfx;
    RtQuadProgram programs[RT_QUAD_VARIANTS]; // by features
    GLuint samplers[256];                     // by two bits for each wrap and filter; 0 until first used
    GLuint quad_samplers[RT_QUAD_SAMPLERS];   // four of those
    GLuint indices;                           // of RT_QUADS_PER_BUFFER quads
    bool has_indices;                         // they have been written
    bool in_software;                         // pixels are dear, and draw calls cheap beside them
    uint64_t last_atlas_generation;
} RtPipeline;

RtPipeline *rt_pipeline(RtGfx *gfx);

// Gives the bound vertex array the indices of a buffer of quads.
void rt_pipeline_bind_indices(RtPipeline *pipeline);
// No wrap or filter of `settings` may be the default.
GLuint rt_pipeline_sampler(RtPipeline *pipeline, RtSampler settings);

// Uses the cheapest program that has all of `features`, for a viewport that is `widening` times the target's size.
void rt_pipeline_use(RtPipeline *pipeline, unsigned features, int widening);

// `premultiplied` is the kind of colour that the draws give the blender.
void rt_set_blending(const RtBlend *blend, bool premultiplied);

static inline void rt_set_scissor(RtPixelRect box) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(box.x, box.y, box.width, box.height);
}
