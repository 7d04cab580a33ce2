// From a program's sources to OpenGL's objects.
#include "gfx/glsl/glsl.h"
#include "gfx/meshes/posing.h"
#include "gfx/meshes/probe.h"

// The bits of a variant's number.
enum {
    PROBE = 1,
    POSED = 2,
    VARIANTS = 4
};

typedef struct ProgramMirror {
    RtMirror mirror;
    RtGfx *gfx;
    RtGlProgram variants[VARIANTS];
    RtProgramTraits traits;
    bool has_traits;
} ProgramMirror;

enum {
    LONGEST_LOG = 4096
};

static bool has_extension(const char *name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) {
            return true;
        }
    }
    return false;
}

// Attaches one stage to the OpenGL program `name`, or adds to `errors`.
static void compile_stage(GLuint name, const RtGlsl *glsl, RtProgramErrors *errors) {
    GLuint shader = glCreateShader(glsl->stage == RT_VERTEX_STAGE ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    const char *text = rt_buffer_text(&glsl->text);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(name, shader);
    } else {
        char log[LONGEST_LOG] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        rt_glsl_read_log(glsl, log, errors);
    }
    glDeleteShader(shader);
}

static void link_stages(GLuint name, RtProgramErrors *errors) {
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LONGEST_LOG] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        rt_glsl_read_log(NULL, log, errors);
    }
}

// Fills `stages`, which need freeing either way, and `gl` unless it adds to `errors`.
static bool build(RtGfx *gfx, const RtProgram *program, int variant, RtGlsl stages[RT_BOTH_STAGES], RtGlProgram *gl,
                  RtProgramErrors *errors) {
    bool probe = variant & PROBE;
    RtGlslTarget target = {
        .es = rt_gfx_is_es(gfx),
        .framebuffer_fetch = !rt_gfx_is_webgl(gfx) && has_extension("GL_EXT_shader_framebuffer_fetch"),
        .probe = probe,
        .posed = variant & POSED,
    };
    GLuint name = glCreateProgram();
    for (RtShaderStage stage = RT_VERTEX_STAGE; stage < RT_BOTH_STAGES; stage++) {
        RtError error;
        if (rt_glsl_translate(program->sources[stage], stage, target, &stages[stage], &error)) {
            compile_stage(name, &stages[stage], errors);
        } else {
            *rt_array_push(errors) =
                (RtProgramError){.stage = stage, .line = stages[stage].error_line, .message = rt_strdup(error.message)};
        }
    }
    if (probe) {
        glTransformFeedbackVaryings(name, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    }
    if (errors->count == 0) {
        link_stages(name, errors);
    }
    if (errors->count > 0) {
        glDeleteProgram(name);
        return false;
    }
    rt_gfx_counters(gfx)->live_objects++;
    gl->name = name;
    gl->copies_target = stages[RT_FRAGMENT_STAGE].reads_target && !target.framebuffer_fetch && !probe;
    glUseProgram(name);
    return true;
}

static void free_stages(RtGlsl stages[RT_BOTH_STAGES]) {
    rt_glsl_free(&stages[RT_VERTEX_STAGE]);
    rt_glsl_free(&stages[RT_FRAGMENT_STAGE]);
}

static void free_gl_program(RtGfx *gfx, RtGlProgram *gl) {
    if (gl->name) {
        glDeleteProgram(gl->name);
        rt_gfx_counters(gfx)->live_objects--;
    }
    free(gl->uniforms);
    free(gl->values);
}

static void release_mirror(RtMirror *base) {
    ProgramMirror *mirror = (ProgramMirror *)base;
    for (int variant = 0; variant < VARIANTS; variant++) {
        free_gl_program(mirror->gfx, &mirror->variants[variant]);
    }
    free(mirror);
}

void rt_gfx_compile(RtGfx *gfx, RtProgram *program) {
    RtGlsl stages[RT_BOTH_STAGES];
    RtGlProgram gl = {0};
    if (build(gfx, program, 0, stages, &gl, &program->errors)) {
        rt_gl_program_describe(gl.name, stages, program);
        rt_gl_program_locate(&gl, program);
        ProgramMirror *mirror = rt_new(ProgramMirror);
        *mirror = (ProgramMirror){.mirror = {release_mirror}, .gfx = gfx, .variants = {gl}};
        program->resource.mirror = &mirror->mirror;
        program->compiled = true;
    }
    free_stages(stages);
}

static bool build_variant(ProgramMirror *mirror, const RtProgram *program, int variant, RtError *error) {
    RtGlProgram *gl = &mirror->variants[variant];
    RtGlsl stages[RT_BOTH_STAGES];
    RtProgramErrors errors = {0};
    bool built = build(mirror->gfx, program, variant, stages, gl, &errors);
    if (built) {
        rt_gl_program_locate(gl, program);
        rt_gl_locate_pose(gl);
    } else {
        rt_fail(error, "a mesh's shader cannot be adapted for %s: %s", variant & PROBE ? "picking" : "a pose",
                errors.items[0].message);
    }
    rt_program_errors_free(&errors);
    free_stages(stages);
    return built;
}

RtGlProgram *rt_gl_program(const RtMeshShading *shading, bool probe, RtError *error) {
    const RtProgram *program = shading->shader.program;
    ProgramMirror *mirror = (ProgramMirror *)program->resource.mirror;
    int variant = (probe ? PROBE : 0) | (shading->pose ? POSED : 0);
    RtGlProgram *gl = &mirror->variants[variant];
    return gl->name || build_variant(mirror, program, variant, error) ? gl : NULL;
}

RtProgramTraits rt_gfx_program_traits(const RtProgram *program) {
    ProgramMirror *mirror = (ProgramMirror *)program->resource.mirror;
    if (!mirror->has_traits) {
        mirror->traits = rt_read_program_traits(program);
        mirror->has_traits = true;
    }
    return mirror->traits;
}
