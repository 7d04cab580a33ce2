#include "gfx/meshes/submit.h"

#include "gfx/meshes/posing.h"

#define BUFFER_OBJECT_BYTES 512 // what a driver keeps for a buffer beside its contents, roughly

// A block's vertex or index buffer.
typedef struct BlockMirror {
    RtMirror mirror;
    RtGfx *gfx;
    GLuint name;
    uint64_t version;
    size_t count;   // elements, which may run past the block's own
    size_t charged; // to `budget`, for the driver's copy
    RtBudget *budget;
} BlockMirror;

enum {
    MOST_LOCATIONS = 32
};

// One vertex array serves every mesh.
typedef struct VertexArray {
    GLuint name;
    uint32_t enabled; // a bit for each location
    GLuint divisors[MOST_LOCATIONS];
} VertexArray;

static void *create_vertex_array(RtGfx *gfx) {
    VertexArray *array = rt_new(VertexArray);
    glGenVertexArrays(1, &array->name);
    rt_gfx_counters(gfx)->live_objects++;
    return array;
}

static void destroy_vertex_array(RtGfx *gfx, void *state) {
    VertexArray *array = state;
    glDeleteVertexArrays(1, &array->name);
    rt_gfx_counters(gfx)->live_objects--;
    free(array);
}

static const RtGfxPart vertex_array_part = {create_vertex_array, destroy_vertex_array};

static void release_mirror(RtMirror *base) {
    BlockMirror *mirror = (BlockMirror *)base;
    glDeleteBuffers(1, &mirror->name);
    rt_gfx_counters(mirror->gfx)->live_objects--;
    rt_budget_give(mirror->budget, mirror->charged);
    free(mirror);
}

static BlockMirror *create_mirror(RtGfx *gfx, RtBlock *block) {
    BlockMirror *mirror = rt_new(BlockMirror);
    *mirror = (BlockMirror){.mirror = {release_mirror}, .gfx = gfx, .budget = block->budget};
    glGenBuffers(1, &mirror->name);
    rt_gfx_counters(gfx)->live_objects++;
    block->resource.mirror = &mirror->mirror;
    return mirror;
}

// Writes the block to its buffer, which is bound, and zeros after it up to `needed` elements.
static bool upload(BlockMirror *mirror, GLenum binding, const RtBlock *block, size_t needed, RtError *error) {
    size_t size = rt_block_bytes(block, block->count);
    size_t padding = needed > block->count ? rt_block_bytes(block, needed - block->count) : 0;
    size_t cost = BUFFER_OBJECT_BYTES + size + padding;
    if (cost > mirror->charged && !rt_budget_take(block->budget, cost - mirror->charged, error)) {
        return false;
    }
    rt_budget_give(block->budget, cost < mirror->charged ? mirror->charged - cost : 0);
    void *padded = padding > 0 ? memcpy(rt_alloc(size + padding, 1), block->values, size) : NULL;
    glBufferData(binding, (GLsizeiptr)(size + padding), padded ? padded : block->values, GL_STATIC_DRAW);
    free(padded);
    mirror->version = block->resource.version;
    mirror->count = padding > 0 ? needed : block->count;
    mirror->charged = cost;
    rt_gfx_counters(mirror->gfx)->mesh_uploads++;
    return true;
}

// Binds a buffer that holds the block, and at least `needed` elements.
static inline bool bind_block(RtGfx *gfx, GLenum binding, RtBlock *block, size_t needed, RtError *error) {
    BlockMirror *mirror = block->resource.mirror ? (BlockMirror *)block->resource.mirror : create_mirror(gfx, block);
    glBindBuffer(binding, mirror->name);
    return (mirror->version == block->resource.version && mirror->count >= needed) ||
           upload(mirror, binding, block, needed, error);
}

// Points an attribute at the bound buffer, and returns a bit for each location that it takes.
static uint32_t point_attribute(VertexArray *array, GLint location, int components, GLuint divisor) {
    int columns = components == 16 ? 4 : 1;
    uint32_t locations = 0;
    for (int column = 0; column < columns && location + column < MOST_LOCATIONS; column++) {
        GLuint index = (GLuint)(location + column);
        const void *offset = (const void *)((size_t)column * sizeof(vec4)); // NOLINT(performance-no-int-to-ptr)
        glVertexAttribPointer(index, components / columns, GL_FLOAT, GL_FALSE, components * (int)sizeof(float), offset);
        if (array->divisors[index] != divisor) {
            array->divisors[index] = divisor;
            glVertexAttribDivisor(index, divisor);
        }
        locations |= 1U << index;
    }
    return locations;
}

static void enable_locations(VertexArray *array, uint32_t wanted) {
    for (GLuint index = 0; array->enabled != wanted; index++) {
        uint32_t bit = 1U << index;
        if (wanted & bit & ~array->enabled) {
            glEnableVertexAttribArray(index);
        } else if (array->enabled & bit & ~wanted) {
            glDisableVertexAttribArray(index);
        }
        array->enabled = (array->enabled & ~bit) | (wanted & bit);
    }
}

// Adds a bit to `locations` for each that it takes.
static bool bind_skin(RtGfx *gfx, VertexArray *array, const RtGlProgram *gl, const RtMeshShading *shading,
                      uint32_t *locations, RtError *error) {
    const RtSkin *skin = shading->pose->skin;
    RtBlock *const blocks[RT_SKIN_ATTRIBUTES] = {skin->bones, skin->weights, skin->originals};
    for (int i = 0; i < RT_SKIN_ATTRIBUTES; i++) {
        if (gl->skin_attributes[i] < 0) {
            continue;
        }
        if (!bind_block(gfx, GL_ARRAY_BUFFER, blocks[i], shading->vertex_count, error)) {
            return false;
        }
        *locations |= point_attribute(array, gl->skin_attributes[i], blocks[i]->components, 0);
    }
    return rt_gl_bind_pose(gfx, shading->pose, error);
}

static bool bind_inputs(RtGfx *gfx, const RtGlProgram *gl, const RtMeshShading *shading, RtError *error) {
    VertexArray *array = rt_gfx_part(gfx, &vertex_array_part);
    glBindVertexArray(array->name);
    const RtProgram *program = shading->shader.program;
    uint32_t locations = 0;
    for (size_t i = 0; i < program->attributes.count; i++) {
        RtMeshInput input = shading->inputs[i];
        bool wants_matrix = program->attributes.items[i].components == 16;
        if (gl->attributes[i] < 0 || !input.block || input.block->count == 0 ||
            wants_matrix != (input.block->components == 16)) {
            continue;
        }
        if (!bind_block(gfx, GL_ARRAY_BUFFER, input.block, input.instanced ? input.block->count : shading->vertex_count,
                        error)) {
            return false;
        }
        // Rounding up spreads the elements over the instances without running out.
        size_t divisor = input.instanced ? ((size_t)shading->instances - 1) / input.block->count + 1 : 0;
        locations |= point_attribute(array, gl->attributes[i], input.block->components, (GLuint)divisor);
    }
    if (shading->pose && !bind_skin(gfx, array, gl, shading, &locations, error)) {
        return false;
    }
    enable_locations(array, locations);
    return !shading->indices || bind_block(gfx, GL_ELEMENT_ARRAY_BUFFER, shading->indices, 0, error);
}

void rt_gl_bind_samplers(RtCanvas *canvas, const RtMeshShading *shading, RtImage *texture) {
    const RtShader *shader = &shading->shader;
    for (int unit = 0; unit < shader->program->sampler_count; unit++) {
        // In Codea a sampler that was never set is 0, which is the unit of the mesh's own texture.
        bool own = !shader->samplers[unit] || (texture && unit == shader->program->texture_sampler);
        const RtSampler *settings = &shader->sampler_settings[unit];
        if (own && settings->kind == RT_TEXTURE_COLOR) {
            rt_canvas_bind_image(canvas, texture, unit, &shading->sampler, shading->smooth);
        } else {
            rt_canvas_bind_image(canvas, shader->samplers[unit], unit, settings, shading->smooth);
        }
    }
}

bool rt_gl_submit_mesh(RtGfx *gfx, const RtGlProgram *gl, const RtMeshShading *shading, RtMeshCulling culling,
                       RtError *error) {
    if (!bind_inputs(gfx, gl, shading, error)) {
        return false;
    }
    if (culling != RT_MESH_CULL_NONE) {
        glEnable(GL_CULL_FACE);
        glCullFace(culling == RT_MESH_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    GLsizei corners = (GLsizei)rt_shading_corners(shading);
    if (shading->indices) {
        glDrawElementsInstanced(GL_TRIANGLES, corners, GL_UNSIGNED_INT, NULL, shading->instances);
    } else {
        glDrawArraysInstanced(GL_TRIANGLES, 0, corners, shading->instances);
    }
    rt_gfx_counters(gfx)->draw_calls++;
    return true;
}

bool rt_gl_submit_triangles(RtGfx *gfx, const RtGlProgram *gl, const RtMeshShading *shading, int first, int most,
                            int instances, RtError *error) {
    if (!bind_inputs(gfx, gl, shading, error)) {
        return false;
    }
    int count = rt_min(most, (int)(shading->vertex_count / 3) - first);
    glDrawArraysInstanced(GL_TRIANGLES, 3 * first, 3 * count, instances);
    rt_gfx_counters(gfx)->draw_calls++;
    return true;
}
