#include "gfx/canvas/pipeline.h"

#include "base/embedded.h"
#include "base/str.h"

// WebGL lets a buffer hold indices only if it was first bound as one, and that takes a vertex array.
void rt_pipeline_bind_indices(RtPipeline *pipeline) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pipeline->indices);
    if (pipeline->has_indices) {
        return;
    }
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    size_t count = RT_QUADS_PER_BUFFER * RT_COUNT(corners);
    uint16_t *indices = rt_alloc(count, sizeof *indices);
    for (size_t quad = 0; quad < RT_QUADS_PER_BUFFER; quad++) {
        for (size_t i = 0; i < RT_COUNT(corners); i++) {
            indices[quad * RT_COUNT(corners) + i] = (uint16_t)(quad * 4 + corners[i]);
        }
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
    free(indices);
    pipeline->has_indices = true;
}

static GLuint create_sampler(RtGfx *gfx, RtSampler settings) {
    static const GLint wraps[] = {
        [RT_WRAP_REPEAT] = GL_REPEAT, [RT_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [RT_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[] = {
        [RT_FILTER_NEAREST] = GL_NEAREST, [RT_FILTER_LINEAR] = GL_LINEAR, [RT_FILTER_MIPMAP] = GL_LINEAR_MIPMAP_LINEAR};
    GLuint name;
    glGenSamplers(1, &name);
    rt_gfx_counters(gfx)->live_objects++;
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[settings.minify]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, settings.magnify == RT_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[settings.wrap_u]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[settings.wrap_v]);
    return name;
}

GLuint rt_pipeline_sampler(RtPipeline *pipeline, RtSampler settings) {
    GLuint *name =
        &pipeline->samplers[settings.wrap_u | settings.wrap_v << 2 | settings.magnify << 4 | settings.minify << 6];
    if (!*name) {
        *name = create_sampler(pipeline->gfx, settings);
    }
    return *name;
}

static void *create_pipeline(RtGfx *gfx) {
    RtPipeline *pipeline = rt_new(RtPipeline);
    pipeline->gfx = gfx;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    pipeline->in_software = renderer && strstr(renderer, "llvmpipe");
    glGenBuffers(1, &pipeline->indices);
    rt_gfx_counters(gfx)->live_objects++;
    for (int i = 0; i < RT_QUAD_SAMPLERS; i++) {
        uint8_t filter = i & RT_SAMPLE_SMOOTH ? RT_FILTER_LINEAR : RT_FILTER_NEAREST;
        uint8_t wrap = i & RT_SAMPLE_REPEAT ? RT_WRAP_REPEAT : RT_WRAP_CLAMP;
        pipeline->quad_samplers[i] = rt_pipeline_sampler(pipeline, (RtSampler){wrap, wrap, filter, filter});
    }
    return pipeline;
}

static void destroy_pipeline(RtGfx *gfx, void *state) {
    RtPipeline *pipeline = state;
    for (int i = 0; i < RT_QUAD_VARIANTS; i++) {
        rt_gfx_counters(gfx)->live_objects -= pipeline->programs[i].name != 0;
        glDeleteProgram(pipeline->programs[i].name);
    }
    for (size_t i = 0; i < RT_COUNT(pipeline->samplers); i++) {
        rt_gfx_counters(gfx)->live_objects -= pipeline->samplers[i] != 0;
    }
    glDeleteSamplers(RT_COUNT(pipeline->samplers), pipeline->samplers);
    glDeleteBuffers(1, &pipeline->indices);
    rt_gfx_counters(gfx)->live_objects--;
    free(pipeline);
}

RtPipeline *rt_pipeline(RtGfx *gfx) {
    static const RtGfxPart part = {create_pipeline, destroy_pipeline};
    return rt_gfx_part(gfx, &part);
}

static void attach_stage(GLuint program, GLenum stage, const char *header) {
    bool vertex = stage == GL_VERTEX_SHADER;
    const char *sources[] = {
        header,
        vertex ? "#define VARYING out\n" : "#define VARYING in\n",
        rt_embedded_find("shaders/canvas/quad.glsl")->text,
        rt_embedded_find(vertex ? "shaders/canvas/quad.vsh" : "shaders/canvas/quad.fsh")->text,
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, RT_COUNT(sources), sources, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[512] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        rt_log("the driver refuses a built-in shader: %s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static RtQuadProgram create_program(RtGfx *gfx, unsigned features) {
    char *header = rt_format("#version %s\n#define FEATURES %u\n#define PLAIN %d\n#define PICTURE %d\n#define BOX %d\n"
                             "#define DISC %d\n#define KINDS %d\n#define STRAIGHT %d\n#define OUTLINE %d\n"
                             "#define MULTISAMPLED %d\n#define SOFTNESS_STEPS %d.0\n",
                             rt_gfx_is_es(gfx) ? "300 es" : "330 core", features, RT_QUAD_PLAIN, RT_QUAD_PICTURE,
                             RT_QUAD_BOX, RT_QUAD_DISC, RT_QUAD_KINDS, RT_QUAD_STRAIGHT, RT_QUAD_OUTLINE,
                             RT_QUAD_MULTISAMPLED, RT_SOFTNESS_STEPS);
    GLuint name = glCreateProgram();
    attach_stage(name, GL_VERTEX_SHADER, header);
    attach_stage(name, GL_FRAGMENT_SHADER, header);
    free(header);
    glLinkProgram(name);
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "picture"), RT_CANVAS_UNIT);
    rt_gfx_counters(gfx)->live_objects++;
    return (RtQuadProgram){.name = name, .shrink_location = glGetUniformLocation(name, "shrink")};
}

void rt_pipeline_use(RtPipeline *pipeline, unsigned features, int widening) {
    RtQuadProgram *program = &pipeline->programs[features];
    if (!program->name) {
        *program = create_program(pipeline->gfx, features);
    }
    glUseProgram(program->name);
    if (program->widening != widening) {
        program->widening = widening;
        glUniform1f(program->shrink_location, 1.0f / (float)widening);
    }
}

void rt_set_blending(const RtBlend *blend, bool premultiplied) {
    GLenum source = premultiplied ? GL_ONE : GL_SRC_ALPHA;
    switch (blend->mode) {
    case RT_BLEND_DISABLED:
        glDisable(GL_BLEND);
        return;
    case RT_BLEND_NORMAL:
        glBlendFuncSeparate(source, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case RT_BLEND_ADDITIVE:
        glBlendFuncSeparate(source, GL_ONE, GL_ONE, GL_ONE);
        break;
    case RT_BLEND_MULTIPLY:
        glBlendFunc(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA);
        break;
    default:
        glBlendFuncSeparate(blend->factors[0], blend->factors[1], blend->factors[2], blend->factors[3]);
        break;
    }
    glBlendEquationSeparate(blend->equations[0], blend->equations[1]);
    glEnable(GL_BLEND);
}
