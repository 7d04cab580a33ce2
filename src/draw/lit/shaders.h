// The engine's own shaders that come in variants. Each is compiled on first use, and kept for the renderer's life.
#pragma once
#include "draw/drawer.h"
#include "scene/shader.h"

// Make it a static object: its address names it.
typedef struct RtShaderFamily {
    const char *vertex, *fragment; // embedded files in GLSL ES 3.00, without a version line
    const char *const *features;   // what each bit of a variant defines
} RtShaderFamily;

// Sets `shader` to a variant, with no pictures and with its uniforms as they were left. It is borrowed: draw with it
// before asking for the same again, and do not clear it. Fails if the driver refuses it.
bool rt_shader_variant(RtDrawer *drawer, const RtShaderFamily *family, uint32_t variant, RtShader *shader,
                       RtError *error);

// Each does nothing if the program lacks the uniform. The first stops at the uniform's end.
void rt_shader_set_floats(RtShader *shader, const char *name, const void *floats, size_t count);
// It takes no reference.
void rt_shader_lend_picture(RtShader *shader, const char *name, RtImage *picture, RtSampler sampler);

static const RtSampler rt_cube_sampler = {RT_WRAP_CLAMP, RT_WRAP_CLAMP, RT_FILTER_LINEAR, RT_FILTER_MIPMAP,
                                          RT_TEXTURE_CUBE};
