// A translation is a prelude from shaders/glsl, which wraps the source's main(); then the source, rewritten token by
// token; then the few functions through which the prelude reaches the source's variables.
#include "gfx/glsl/passes.h"

#include "base/embedded.h"

#define LARGEST_SOURCE (1 << 20) // bytes

// Each line that `text` starts is noted as coming from `line` of the source.
static void emit(RtGlsl *glsl, const char *text, int line) {
    rt_buffer_append(&glsl->text, text, strlen(text));
    for (const char *newline = strchr(text, '\n'); newline; newline = strchr(newline + 1, '\n')) {
        *rt_array_push(&glsl->lines) = line;
    }
}

static bool is_posed(const RtGlslJob *job) {
    return job->target.posed && job->glsl->stage == RT_VERTEX_STAGE;
}

static void emit_prelude(const RtGlslJob *job) {
    RtGlsl *glsl = job->glsl;
    *rt_array_push(&glsl->lines) = 0;
    emit(glsl, job->target.es ? "#version 300 es\n" : "#version 330 core\n", 0);
    if (job->target.probe) {
        emit(glsl, "#define rtE_PROBE\n", 0);
    } else if (glsl->reads_target && job->target.framebuffer_fetch) {
        emit(glsl, "#extension GL_EXT_shader_framebuffer_fetch : require\n#define rtE_FETCH\n", 0);
    } else if (glsl->reads_target) {
        emit(glsl, "#define rtE_COPY\n", 0);
    }
    emit(glsl, rt_embedded_find("shaders/glsl/common.glsl")->text, 0);
    bool vertex = glsl->stage == RT_VERTEX_STAGE;
    emit(glsl, rt_embedded_find(vertex ? "shaders/glsl/vertex.glsl" : "shaders/glsl/fragment.glsl")->text, 0);
    if (is_posed(job)) {
        emit(glsl, rt_embedded_find("shaders/glsl/posing.glsl")->text, 0);
    }
}

static void emit_epilogue(const RtGlslJob *job) {
    RtBuffer text = {0};
    const RtGlslToken *output = job->color_output;
    char *color = output ? rt_format("%s%s", rt_glsl_output(output), rt_glsl_is(output->next, "[") ? "[0]" : "")
                         : rt_strdup("rtE_fragData[0]");
    rt_buffer_printf(&text, "\nvoid rtE_run() {\n%s", is_posed(job) ? rt_glsl_pose_statements : "");
    for (int i = 0; i < job->initializers; i++) {
        rt_buffer_printf(&text, "rtE_initialize%d();\n", i);
    }
    if (output && job->glsl->reads_target) {
        rt_buffer_printf(&text, "%s = rtE_lastFragData[0];\n", color);
    }
    rt_buffer_printf(&text, RT_GLSL_RENAMED "main();\n");
    if (output) {
        rt_buffer_printf(&text, "rtE_fragData[0] = rtE_rgba(%s);\n", color);
    }
    // Firefox zeroes every output at the start of main(), so that must follow all their declarations.
    rt_buffer_printf(&text, "}\nvoid main() { rtE_main(); }\n");
    emit(job->glsl, rt_buffer_text(&text), 0);
    rt_array_free(&text);
    free(color);
}

static void emit_source(const RtGlslJob *job) {
    rt_array_each (token, &job->tokens.all) {
        emit(job->glsl, token->line != token->previous->line ? "\n" : (token->spaced ? " " : ""), token->line);
        emit(job->glsl, rt_glsl_output(token), token->line);
    }
}

bool rt_glsl_translate(const char *source, RtShaderStage stage, RtGlslTarget target, RtGlsl *glsl, RtError *error) {
    *glsl = (RtGlsl){.stage = stage};
    if (strlen(source) > LARGEST_SOURCE) {
        return rt_fail(error, "the source is longer than %d bytes", LARGEST_SOURCE);
    }
    RtGlslJob job = {.target = target, .glsl = glsl};
    const RtPreprocessor *preprocessor = &job.tokens.preprocessor;
    bool acceptable = rt_glsl_tokenize(source, &job.tokens) ? rt_glsl_check_limits(&job.tokens, error)
                                                            : rt_fail(error, "%s", preprocessor->error.message);
    glsl->error_line = preprocessor->error_line;
    if (acceptable) {
        job.version_300 = preprocessor->version_300;
        rt_glsl_survey(&job);
        rt_glsl_rename(&job);
        rt_glsl_fix_declarations(&job);
        rt_glsl_fix_functions(&job);
        rt_glsl_unroll_samplers(&job);
        rt_glsl_forward_built_ins(&job);
        if (is_posed(&job)) {
            rt_glsl_pose_attributes(&job);
        }
        acceptable = job.bytes_added < RT_GLSL_MOST_ADDED ||
                     rt_fail(error, "its structs, or its calls with arrays of samplers, are nested too deeply");
    }
    if (acceptable) {
        emit_prelude(&job);
        emit(glsl, rt_buffer_text(&job.forwarders), 0);
        emit_source(&job);
        emit_epilogue(&job);
    }
    rt_array_free(&job.forwarders);
    rt_map_free(&job.structs, NULL);
    rt_glsl_tokens_free(&job.tokens);
    return acceptable;
}

static void free_declarations(RtGlslDeclarations *declarations) {
    rt_array_each (declaration, declarations) {
        free(declaration->name);
    }
    rt_array_free(declarations);
}

void rt_glsl_free(RtGlsl *glsl) {
    rt_array_free(&glsl->text);
    rt_array_free(&glsl->lines);
    free_declarations(&glsl->attributes);
    free_declarations(&glsl->arrays);
}
