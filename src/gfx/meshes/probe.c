// The shader runs as it was recorded, inside a main() that writes what was covered in place of a colour.
// Transform feedback from the same program gives the vertices.
#include "gfx/meshes/probe.h"

#include "gfx/buffers.h"
#include "gfx/meshes/submit.h"

// The two outputs of shaders/glsl/fragment.glsl.
typedef struct Place {
    float depth, inverse_w;
    float weights[2]; // of the second and third vertices
} Place;

typedef struct Numbers {
    uint32_t covered, triangle, instance, unused;
} Numbers;

typedef struct ProbeTarget {
    GLuint framebuffer;
    GLuint renderbuffers[3];
} ProbeTarget;

static void attach(GLuint renderbuffer, GLenum attachment, GLenum format) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, RT_LARGEST_PROBE, RT_LARGEST_PROBE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void *create_target(RtGfx *gfx) {
    ProbeTarget *target = rt_new(ProbeTarget);
    glGenFramebuffers(1, &target->framebuffer);
    glGenRenderbuffers(3, target->renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(target->renderbuffers[0], GL_COLOR_ATTACHMENT0, GL_RGBA32UI);
    attach(target->renderbuffers[1], GL_COLOR_ATTACHMENT1, GL_RGBA32UI);
    attach(target->renderbuffers[2], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    rt_gfx_counters(gfx)->live_objects += 4;
    return target;
}

static void destroy_target(RtGfx *gfx, void *state) {
    ProbeTarget *target = state;
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(3, target->renderbuffers);
    rt_gfx_counters(gfx)->live_objects -= 4;
    free(target);
}

static const RtGfxPart target_part = {create_target, destroy_target};

static void clear_target(RtGfx *gfx, const RtMeshProbe *probe) {
    const ProbeTarget *target = rt_gfx_part(gfx, &target_part);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, probe->width, probe->height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, probe->width, probe->height);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    glClearBufferuiv(GL_COLOR, 1, (const GLuint[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(const float){0});
}

static void use_program(RtGlProgram *gl, const RtMeshProbe *probe) {
    mat4s reversed = probe->transform;
    for (int column = 0; column < 4; column++) {
        reversed.raw[column][2] = -reversed.raw[column][2];
    }
    rt_gl_program_use(gl, &probe->mesh->shading->shader, &reversed);

    double left = probe->x - 0.5;
    double bottom = probe->y - 0.5;
    glUniform4f(glGetUniformLocation(gl->name, "rtE_view"), (float)probe->target_width / (float)probe->width,
                (float)probe->target_height / (float)probe->height,
                (float)((probe->target_width - 2 * left) / probe->width - 1),
                (float)((probe->target_height - 2 * bottom) / probe->height - 1));
    glUniform2f(glGetUniformLocation(gl->name, "rtE_origin"), (float)left, (float)bottom);
    glUniform1f(glGetUniformLocation(gl->name, "rtE_leastAlpha"), probe->least_alpha);
    glUniform3i(glGetUniformLocation(gl->name, "rtE_stencilSquares"), 0, 0, 0);
    glUniform2f(glGetUniformLocation(gl->name, "rtE_stencilTarget"), 0, 0);
}

// The pixels of one colour attachment, each four words.
static void *read_attachment(const RtMeshProbe *probe, GLenum attachment) {
    void *pixels = rt_alloc((size_t)probe->width * (size_t)probe->height, 4 * sizeof(uint32_t));
    glReadBuffer(attachment);
    glReadPixels(0, 0, probe->width, probe->height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, pixels);
    return pixels;
}

static void read_samples(const RtMeshProbe *probe, RtMeshSample *samples) {
    Place *places = read_attachment(probe, GL_COLOR_ATTACHMENT0);
    Numbers *numbers = read_attachment(probe, GL_COLOR_ATTACHMENT1);
    for (int i = 0; i < probe->width * probe->height; i++) {
        const float *weights = places[i].weights;
        samples[i] = (RtMeshSample){
            .covered = numbers[i].covered,
            .depth = 1 - 2 * places[i].depth,
            .w = numbers[i].covered ? 1 / places[i].inverse_w : 0,
            .instance = (int)numbers[i].instance,
            .triangle = numbers[i].triangle,
            .weights = {1 - weights[0] - weights[1], weights[0], weights[1]},
        };
    }
    free(places);
    free(numbers);
}

// Makes ready to submit the mesh, and returns the program that is in use, or NULL.
static RtGlProgram *prepare(RtCanvas *canvas, const RtMeshProbe *probe, RtError *error) {
    const RtMeshSnapshot *mesh = probe->mesh;
    rt_canvas_flush(canvas);
    RtGlProgram *gl = rt_gl_program(mesh->shading, true, error);
    if (gl) {
        rt_gl_bind_samplers(canvas, mesh->shading, mesh->texture);
        clear_target(rt_canvas_gfx(canvas), probe);
        use_program(gl, probe);
    }
    return gl;
}

bool rt_canvas_probe_mesh(RtCanvas *canvas, const RtMeshProbe *probe, RtMeshSample *samples, RtError *error) {
    RtGlProgram *gl = prepare(canvas, probe, error);
    if (!gl || !rt_gl_submit_mesh(rt_canvas_gfx(canvas), gl, probe->mesh->shading, probe->mesh->culling, error)) {
        return false;
    }
    read_samples(probe, samples);
    return true;
}

bool rt_canvas_stencil_triangle(RtCanvas *canvas, const RtStencilProbe *stencil, uint64_t *rows, RtError *error) {
    RtMeshProbe probe = stencil->drawn;
    probe.width = probe.height = stencil->count;
    RtGlProgram *gl = prepare(canvas, &probe, error);
    if (!gl) {
        return false;
    }
    glUniform3f(glGetUniformLocation(gl->name, "rtE_stencil"), (float)(stencil->u - stencil->step / 2),
                (float)(stencil->v - stencil->step / 2), (float)(stencil->step * stencil->count));
    glUniform3i(glGetUniformLocation(gl->name, "rtE_stencilSquares"), (GLint)stencil->triangle,
                stencil->triangles_across, stencil->instance + 1);
    glUniform2f(glGetUniformLocation(gl->name, "rtE_stencilTarget"), (float)probe.target_width,
                (float)probe.target_height);
    glFrontFace(stencil->is_front ? GL_CCW : GL_CW);
    bool drawn =
        rt_gl_submit_triangles(rt_canvas_gfx(canvas), gl, probe.mesh->shading, (int)stencil->triangle,
                               stencil->triangles_across * stencil->triangles_across, stencil->instance + 1, error);
    glFrontFace(GL_CCW);
    Numbers *numbers = read_attachment(&probe, GL_COLOR_ATTACHMENT1);
    for (int y = 0; y < stencil->count; y++) {
        rows[y] = 0;
        for (int x = 0; x < stencil->count; x++) {
            rows[y] |= (uint64_t)(numbers[y * stencil->count + x].covered != 0) << x;
        }
    }
    free(numbers);
    return drawn;
}

bool rt_canvas_capture_mesh(RtCanvas *canvas, const RtMeshSnapshot *mesh, const mat4s *transform, vec4s *positions,
                            RtError *error) {
    // A probe of the whole of a one-pixel target leaves gl_Position as the shader set it.
    RtMeshProbe whole = {mesh,     *transform, .target_width = 1, .target_height = 1,
                         .x = 0.5, .y = 0.5,   .width = 1,        .height = 1};
    RtGlProgram *gl = prepare(canvas, &whole, error);
    if (!gl) {
        return false;
    }
    RtGfx *gfx = rt_canvas_gfx(canvas);
    size_t count = mesh->shading->vertex_count * (size_t)mesh->shading->instances;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)(count * sizeof *positions), NULL, GL_STREAM_READ);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_TRIANGLES);
    bool captured = rt_gl_submit_mesh(gfx, gl, mesh->shading, RT_MESH_CULL_NONE, error);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    if (captured && !rt_gl_read_buffer(gfx, GL_TRANSFORM_FEEDBACK_BUFFER, count * sizeof *positions, positions)) {
        captured = rt_fail(error, "the graphics driver has no room for the %zu vertices of a mesh's instances", count);
    }
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    glDeleteBuffers(1, &buffer);
    for (size_t i = 0; captured && i < count; i++) {
        positions[i].z = -positions[i].z;
    }
    return captured;
}
