// Meshes on a canvas.
#include "gfx/meshes/submit.h"

#include "base/embedded.h"

static bool draw(RtCanvas *canvas, RtScene *scene, const RtMeshShading *shading, RtImage *texture,
                 RtMeshCulling culling, RtError *error) {
    RtGfx *gfx = rt_canvas_gfx(canvas);
    const RtProgram *program = shading->shader.program;
    RtGlProgram *gl = rt_gl_program(shading, false, error);
    if (!gl) {
        return false;
    }
    if (rt_canvas_is_hidden(canvas)) {
        return true;
    }
    rt_gl_bind_samplers(canvas, shading, texture);
    if (gl->copies_target) {
        rt_canvas_bind_target_copy(canvas, program->sampler_count);
    }
    rt_canvas_prepare(canvas, texture && texture->premultiplied);
    rt_gl_program_use(gl, &shading->shader, rt_scene_transform(scene));
    if (shading->keeps_depth) {
        glDepthMask(GL_FALSE);
    }
    bool drawn = rt_gl_submit_mesh(gfx, gl, shading, culling, error);
    if (shading->keeps_depth) {
        glDepthMask(GL_TRUE);
    }
    rt_canvas_end_prepared(canvas);
    return drawn;
}

bool rt_canvas_shaded_mesh(RtCanvas *canvas, RtScene *scene, const RtMesh *mesh, const RtMeshShading *shading,
                           RtError *error) {
    return draw(canvas, scene, shading, mesh->texture, mesh->culling, error);
}

// The shaders of meshes that have none of their own. Each is compiled on first use.
typedef enum PlainKind {
    COLORED,
    TEXTURED,
    MATERIAL,
    PLAIN_KINDS,
} PlainKind;

static const char *const plain_sources[PLAIN_KINDS][RT_BOTH_STAGES] = {
    [COLORED] = {"shaders/meshes/colored.vsh", "shaders/meshes/colored.fsh"},
    [TEXTURED] = {"shaders/meshes/textured.vsh", "shaders/meshes/template.fsh"},
    [MATERIAL] = {"shaders/models/material.vsh", "shaders/models/material.fsh"},
};

static void *create_plain_shaders(RtGfx *gfx) {
    (void)gfx;
    return rt_alloc(PLAIN_KINDS, sizeof(RtShader));
}

static void destroy_plain_shaders(RtGfx *gfx, void *state) {
    (void)gfx;
    RtShader *shaders = state;
    for (int kind = 0; kind < PLAIN_KINDS; kind++) {
        rt_shader_clear(&shaders[kind]);
    }
    free(shaders);
}

static const RtGfxPart plain_shaders_part = {create_plain_shaders, destroy_plain_shaders};

static RtShader *plain_shader(RtGfx *gfx, PlainKind kind, RtError *error) {
    RtShader *shader = (RtShader *)rt_gfx_part(gfx, &plain_shaders_part) + kind;
    if (!shader->program) {
        const char *vertex = plain_sources[kind][RT_VERTEX_STAGE];
        const char *fragment = plain_sources[kind][RT_FRAGMENT_STAGE];
        RtProgram *program =
            rt_program_create(rt_embedded_find(vertex)->text, rt_embedded_find(fragment)->text, NULL, NULL);
        rt_gfx_compile(gfx, program);
        rt_shader_set_program(shader, program, NULL);
        rt_program_release(program);
    }
    if (!shader->program->compiled) {
        rt_fail(error, "the driver refuses the shader for meshes: %s", shader->program->errors.items[0].message);
        return NULL;
    }
    return shader;
}

// Sets the first two of `fill`, the only values of a plain shader: the share of the vertex colour, and a colour to add
// to it.
static void set_fill(RtShader *shader, const RtScene *scene, const RtMesh *mesh, bool premultiplied) {
    vec4s fill[2] = {GLMS_VEC4_ONE_INIT, GLMS_VEC4_ZERO_INIT};
    if (rt_mesh_block(mesh, RT_MESH_COLORS)->count == 0) {
        fill[0] = glms_vec4_zero();
        fill[1] = glms_vec4_divs(scene->style->fill, 255);
        glm_vec3_scale(fill[1].raw, premultiplied ? fill[1].w : 1, fill[1].raw);
    }
    memcpy(shader->values->values, fill, sizeof fill);
}

static RtImage *plain_texture(const RtMesh *mesh) {
    return rt_mesh_block(mesh, RT_MESH_TEX_COORDS)->count > 0 ? mesh->texture : NULL;
}

bool rt_canvas_plain_shading(RtCanvas *canvas, const RtScene *scene, const RtMesh *mesh, RtMeshShading *shading,
                             RtError *error) {
    RtImage *texture = plain_texture(mesh);
    bool is_material = mesh->linear_colors || mesh->alpha_cutoff > 0;
    RtShader *shader =
        plain_shader(rt_canvas_gfx(canvas), is_material ? MATERIAL : (texture ? TEXTURED : COLORED), error);
    if (!shader) {
        return false;
    }
    set_fill(shader, scene, mesh, !is_material && texture && texture->premultiplied);
    if (is_material) {
        const vec4 settings = {mesh->alpha_cutoff, texture != NULL};
        memcpy(rt_block_at(shader->values, 8), settings, sizeof settings);
    }
    *shading = (RtMeshShading){.shader = *shader, .instances = 1, .smooth = scene->style->smooth};
    rt_mesh_find_inputs(mesh, shading);
    return true;
}

bool rt_canvas_plain_mesh(RtCanvas *canvas, RtScene *scene, const RtMesh *mesh, RtError *error) {
    RtMeshShading shading;
    return rt_canvas_plain_shading(canvas, scene, mesh, &shading, error) &&
           draw(canvas, scene, &shading, plain_texture(mesh), mesh->culling, error);
}
