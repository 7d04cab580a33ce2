#include "draw/lit/shaders.h"

#include "base/embedded.h"
#include "base/map.h"
#include "base/str.h"
#include "draw/lit/material.h"
#include "gfx/meshes/meshes.h"

static void *create_variants(RtGfx *gfx) {
    (void)gfx;
    return rt_new(RtMap);
}

static void free_variant(void *shader) {
    rt_shader_clear(shader);
    free(shader);
}

static void destroy_variants(RtGfx *gfx, void *variants) {
    (void)gfx;
    rt_map_free(variants, free_variant);
    free(variants);
}

static const RtGfxPart variants_part = {create_variants, destroy_variants};

static char *source_of(const RtShaderFamily *family, uint32_t variant, const char *file) {
    RtBuffer text = {0};
    rt_buffer_printf(&text, "#version 300 es\n#define MOST_LIGHTS %d\n", RT_MOST_LIGHTS);
    for (int bit = 0; variant >> bit; bit++) {
        if (variant >> bit & 1) {
            rt_buffer_printf(&text, "#define %s\n", family->features[bit]);
        }
    }
    rt_buffer_printf(&text, "%s", rt_embedded_find(file)->text);
    return text.items;
}

// It outlives the run, so it is charged to no budget.
static RtShader *compile(RtGfx *gfx, const RtShaderFamily *family, uint32_t variant) {
    char *vertex = source_of(family, variant, family->vertex);
    char *fragment = source_of(family, variant, family->fragment);
    RtProgram *program = rt_program_create(vertex, fragment, NULL, NULL);
    free(vertex);
    free(fragment);
    rt_gfx_compile(gfx, program);
    RtShader *shader = rt_new(RtShader);
    rt_shader_set_program(shader, program, NULL);
    rt_program_release(program);
    return shader;
}

bool rt_shader_variant(RtDrawer *drawer, const RtShaderFamily *family, uint32_t variant, RtShader *shader,
                       RtError *error) {
    RtGfx *gfx = rt_canvas_gfx(drawer->canvas);
    RtMap *variants = rt_gfx_part(gfx, &variants_part);
    uint64_t key = (uint64_t)(uintptr_t)family << 32 | variant;
    RtShader *kept = rt_map_get(variants, key);
    if (!kept) {
        kept = compile(gfx, family, variant);
        rt_map_set(variants, key, kept);
    }
    if (!kept->program->compiled) {
        return rt_fail(error, "the driver refuses %s: %s", family->fragment, kept->program->errors.items[0].message);
    }
    rt_block_edit(&kept->values, NULL); // the frame record may hold the values of an earlier draw
    *shader = *kept;
    return true;
}

void rt_shader_set_floats(RtShader *shader, const char *name, const void *floats, size_t count) {
    const RtUniform *uniform = rt_program_uniform(shader->program, name);
    if (uniform && uniform->kind == RT_UNIFORM_FLOAT) {
        size_t room = (size_t)uniform->length * (size_t)uniform->components;
        memcpy(rt_block_at(shader->values, uniform->offset), floats, (count < room ? count : room) * sizeof(float));
    }
}

void rt_shader_lend_picture(RtShader *shader, const char *name, RtImage *picture, RtSampler sampler) {
    const RtUniform *uniform = rt_program_uniform(shader->program, name);
    if (uniform && uniform->kind == RT_UNIFORM_SAMPLER) {
        shader->samplers[uniform->offset] = picture;
        shader->sampler_settings[uniform->offset] = sampler;
    }
}
