// Meshes on a canvas.
#include "gfx/meshes/submit.h"

#include "base/embedded.h"

static bool draw(RtCanvas *canvas, RtScene *scene, const RtMeshShading *shading, RtImage *texture,
                 RtMeshCulling culling, RtError *error) {
    RtGfx *gfx = rt_canvas_gfx(canvas);
    const RtProgram *program = shading->shader.program;
    RtGlProgram *gl = rt_gl_program(program);
    rt_gl_bind_samplers(canvas, shading, texture);
    if (gl->copies_target) {
        rt_canvas_bind_target_copy(canvas, program->sampler_count);
    }
    rt_canvas_prepare(canvas, texture && texture->premultiplied);
    rt_gl_program_use(gl, &shading->shader, rt_scene_transform(scene));
    bool drawn = rt_gl_submit_mesh(gfx, gl, shading, culling, error);
    rt_canvas_end_prepared(canvas);
    return drawn;
}

bool rt_canvas_shaded_mesh(RtCanvas *canvas, RtScene *scene, const RtMesh *mesh, const RtMeshShading *shading,
                           RtError *error) {
    return draw(canvas, scene, shading, mesh->texture, mesh->culling, error);
}

// The shaders of meshes that have none of their own. Each is compiled on first use.
typedef struct PlainShaders {
    RtShader colored, textured;
} PlainShaders;

static void *create_plain_shaders(RtGfx *gfx) {
    (void)gfx;
    return rt_new(PlainShaders);
}

static void destroy_plain_shaders(RtGfx *gfx, void *state) {
    (void)gfx;
    PlainShaders *shaders = state;
    rt_shader_clear(&shaders->colored);
    rt_shader_clear(&shaders->textured);
    free(shaders);
}

static const RtGfxPart plain_shaders_part = {create_plain_shaders, destroy_plain_shaders};

static RtShader *plain_shader(RtGfx *gfx, bool textured, RtError *error) {
    PlainShaders *shaders = rt_gfx_part(gfx, &plain_shaders_part);
    RtShader *shader = textured ? &shaders->textured : &shaders->colored;
    if (!shader->program) {
        const char *vertex = textured ? "shaders/meshes/textured.vsh" : "shaders/meshes/colored.vsh";
        const char *fragment = textured ? "shaders/meshes/template.fsh" : "shaders/meshes/colored.fsh";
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

// Sets `fill[2]`, the only values of a plain shader: the share of the vertex colour, and a colour to add to it.
static void set_fill(RtShader *shader, const RtScene *scene, const RtMesh *mesh, bool premultiplied) {
    vec4s fill[2] = {GLMS_VEC4_ONE_INIT, GLMS_VEC4_ZERO_INIT};
    if (rt_mesh_block(mesh, RT_MESH_COLORS)->count == 0) {
        fill[0] = glms_vec4_zero();
        fill[1] = glms_vec4_divs(scene->style->fill, 255);
        glm_vec3_scale(fill[1].raw, premultiplied ? fill[1].w : 1, fill[1].raw);
    }
    memcpy(shader->values->values, fill, sizeof fill);
}

bool rt_canvas_plain_mesh(RtCanvas *canvas, RtScene *scene, const RtMesh *mesh, RtError *error) {
    RtImage *texture = rt_mesh_block(mesh, RT_MESH_TEX_COORDS)->count > 0 ? mesh->texture : NULL;
    RtShader *shader = plain_shader(rt_canvas_gfx(canvas), texture != NULL, error);
    if (!shader) {
        return false;
    }
    set_fill(shader, scene, mesh, texture && texture->premultiplied);
    RtMeshShading shading = {.shader = *shader, .instances = 1, .smooth = scene->style->smooth};
    rt_mesh_find_inputs(mesh, &shading);
    return draw(canvas, scene, &shading, texture, mesh->culling, error);
}
