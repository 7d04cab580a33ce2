// Words that the source's dialect and the driver's read differently.
#include "gfx/glsl/passes.h"

typedef struct Replacement {
    const char *words, *with;
} Replacement;

// The rtE_ names are defined in shaders/glsl.
static const Replacement replacements[] = {
    {"texture2D textureCube", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod texture2DLodEXT textureCubeLod textureCubeLodEXT", "textureLod"},
    {"texture2DProjLod texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradEXT textureCubeGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"gl_InstanceIDEXT", "gl_InstanceID"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"gl_FragColor", "rtE_fragData[0]"},
    {"gl_FragData", "rtE_fragData"},
    {"gl_LastFragData", "rtE_lastFragData"},
    {"gl_FragCoord", "rtE_fragCoord"},
    {"gl_MaxVaryingVectors", "15"},
    {"gl_MaxVertexUniformVectors", "256"},
    {"gl_MaxFragmentUniformVectors", "224"},
    {"gl_MaxDrawBuffers", "1"},
};

// Free for any use in both of Codea's dialects, but not to every driver.
static const char desktop_keywords[] =
    "sample buffer shared precise patch subroutine resource common partition active filter coherent restrict readonly "
    "writeonly noperspective packed row_major atomic_uint dmat2 dmat3 dmat4 image1D image2D image3D imageCube "
    "imageBuffer samplerBuffer sampler1DArray sampler2DMS";

// Free in 1.00 only.
static const char keywords_of_300[] =
    "layout centroid smooth flat case uint uvec2 uvec3 uvec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 "
    "mat4x4 sampler2DArray samplerCubeShadow sampler2DArrayShadow isampler2D isampler3D "
    "isamplerCube isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray";

// Functions that later versions have built in. A variable of the same name would hide them, or clash with them.
static const char later_functions[] =
    "texture textureProj textureLod textureProjLod textureGrad textureProjGrad textureSize textureOffset texelFetch "
    "round roundEven trunc modf isnan isinf sinh cosh tanh asinh acosh atanh inverse transpose determinant "
    "outerProduct noise1 noise2 noise3 noise4";

// The source's own names, keyed by their hashes.
typedef struct Names {
    RtMap functions, variables;
} Names;

static bool is_called(const RtGlslToken *token) {
    return rt_glsl_is(token->next, "(");
}

// As in "uniform float step;", which GLSL ES 3.00 takes for a second definition of the function.
static bool hides_built_in(const RtGlslToken *name) {
    return rt_glsl_is_global(name) && (name->previous->word || rt_glsl_is(name->previous, ",")) &&
           rt_glsl_is_built_in(name);
}

// Every function of the source is renamed, because drivers have many more built in than Codea does: `round`,
// `inverse`, `noise2`. For those that Codea has too, see overloads.c.
static void collect_names(const RtGlslJob *job, Names *names) {
    for (RtGlslToken *token = job->tokens.code; !rt_glsl_is_end(token); token = token->next) {
        if (!token->word) {
            continue;
        }
        if (rt_glsl_declares_function(token)) {
            if (!rt_glsl_is(token, "layout")) {
                rt_map_set(&names->functions, rt_glsl_key(token), token);
            }
        } else if (!is_called(token) && (rt_glsl_is_any(token, later_functions) || hides_built_in(token))) {
            rt_map_set(&names->variables, rt_glsl_key(token), token);
            if (rt_glsl_is(token->previous, "struct")) {
                rt_map_set(&names->functions, rt_glsl_key(token), token);
            }
        }
    }
}

static bool clashes(const RtGlslJob *job, const Names *names, const RtGlslToken *token) {
    if (rt_glsl_matches(token, "layout ( location =")) {
        return false; // GL_EXT_separate_shader_objects gives 1.00 this much
    }
    if (rt_glsl_is_any(token, desktop_keywords) || (!job->version_300 && rt_glsl_is_any(token, keywords_of_300))) {
        return true;
    }
    return rt_map_get(is_called(token) ? &names->functions : &names->variables, rt_glsl_key(token)) != NULL;
}

static const char *replacement_for(const RtGlslJob *job, const RtGlslToken *token) {
    if (rt_glsl_is(token, "varying")) {
        return job->glsl->stage == RT_VERTEX_STAGE ? "out" : "in";
    }
    if (rt_glsl_is(token, "attribute") && job->glsl->stage == RT_VERTEX_STAGE) {
        return "in";
    }
    for (size_t i = 0; i < RT_COUNT(replacements); i++) {
        if (rt_glsl_is_any(token, replacements[i].words)) {
            return replacements[i].with;
        }
    }
    return NULL;
}

void rt_glsl_rename(RtGlslJob *job) {
    Names names = {0};
    collect_names(job, &names);
    bool in_constant = false; // where a call can only be of a built-in function
    rt_array_each (token, &job->tokens.all) {
        in_constant =
            !rt_glsl_is_any(token, "; {") && (in_constant || (rt_glsl_is(token, "const") && token->brackets == 0));
        if (!token->word || (in_constant && is_called(token) && rt_glsl_is_built_in(token))) {
            continue;
        }
        const char *replacement = replacement_for(job, token);
        if (clashes(job, &names, token)) {
            rt_glsl_rewrite(token, RT_GLSL_RENAMED "%s", token->text);
        } else if (replacement) {
            rt_glsl_rewrite(token, "%s", replacement);
        }
        job->glsl->reads_target |= rt_glsl_is(token, "gl_LastFragData");
    }
    rt_map_free(&names.functions, NULL);
    rt_map_free(&names.variables, NULL);
}

void rt_glsl_restore_names(char *text) {
    static const Replacement originals[] = {
        {RT_GLSL_RENAMED, ""},
        {"rtE_fragData", "gl_FragColor"},
        {"rtE_lastFragData", "gl_LastFragData"},
        {"rtE_", ""},
    };
    char *out = text;
    while (*text) {
        size_t i = 0;
        while (i < RT_COUNT(originals) && !rt_starts_with(text, originals[i].words)) {
            i++;
        }
        if (i == RT_COUNT(originals)) {
            *out++ = *text++;
            continue;
        }
        // No original is longer than the name that it was given.
        text += strlen(originals[i].words);
        for (const char *original = originals[i].with; *original; original++) {
            *out++ = *original;
        }
    }
    *out = '\0';
}
