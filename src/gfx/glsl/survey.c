// What can be learnt of a shader by reading it.
#include "gfx/glsl/passes.h"

#include "base/numbers.h"

#define MOST_ARRAYS 256 // each costs a pass over the source

static RtGlslToken *skip_precision(RtGlslToken *token) {
    return rt_glsl_is_precision(token) ? token->next : token;
}

static void declare(RtGlslDeclarations *declarations, const RtGlslToken *name, int size) {
    *rt_array_push(declarations) = (RtGlslDeclaration){rt_strdup(name->text), size};
}

static int components_of(const RtGlslToken *type) {
    if (rt_glsl_is_any(type, "vec2 vec3 vec4")) {
        return type->text[3] - '0';
    }
    return rt_glsl_is(type, "mat4") ? 16 : rt_glsl_is(type, "float");
}

// Reads "vec3 a, b".
static void survey_attributes(RtGlsl *glsl, const RtGlslToken *type) {
    int components = components_of(type);
    for (const RtGlslToken *name = type->next; components > 0 && name->word; name = name->next->next) {
        declare(&glsl->attributes, name, components);
        if (!rt_glsl_is(name->next, ",")) {
            break;
        }
    }
}

static int whole_number(const RtGlslToken *token) {
    return token->word ? 0 : rt_to_int(strtod(token->text, NULL));
}

// The value of a number, or of a constant that is defined once, as a number. Otherwise 0.
static int length_of(const RtGlslTokens *tokens, const RtGlslToken *length) {
    if (!length->word) {
        return whole_number(length);
    }
    int value = 0;
    int definitions = 0;
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_is(token, length->text) && rt_glsl_is(token->previous, "int")) {
            const RtGlslToken *number = token->next->next;
            value = rt_glsl_is(number->next, ";") ? whole_number(number) : 0;
            definitions++;
        }
    }
    return definitions == 1 ? value : 0;
}

// Reads "vec4 a[3], b, c[COUNT]".
static void survey_arrays(RtGlslJob *job, RtGlslToken *type) {
    const RtGlslToken *end = rt_glsl_statement_end(type);
    for (const RtGlslToken *name = type; name != end && job->glsl->arrays.count < MOST_ARRAYS; name = name->next) {
        const RtGlslToken *length = name->next->next;
        if (name->word && rt_glsl_is(name->next, "[") && rt_glsl_is(length->next, "]")) {
            declare(&job->glsl->arrays, name, length_of(&job->tokens, length));
        }
    }
}

// True if a second variable could give `name` another meaning.
static bool is_redefined(const RtGlslTokens *tokens, const char *name) {
    int declarations = 0;
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_is(token, name) && token->previous->word && !rt_glsl_is(token->previous, "return")) {
            declarations += rt_glsl_is_global(token) ? 1 : 2;
        }
    }
    return declarations != 1;
}

static bool is_whole_position(const RtGlslToken *token) {
    if (rt_glsl_matches(token, "position ;")) {
        return true;
    }
    if (!rt_glsl_matches(token, "vec4 ( position")) {
        return false;
    }
    token = token->next->next->next;
    token = rt_glsl_matches(token, ". xyz") ? token->next->next : token;
    return rt_glsl_is(token, ",") && rt_glsl_is_any(token->next, "1 1. 1.0") &&
           rt_glsl_matches(token->next->next, ") ;");
}

static bool keeps_vertices_in_place(const RtGlslTokens *tokens) {
    int writes = 0;
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_is(token, "gl_Position") && !rt_glsl_is(token->previous, "invariant")) {
            if (!rt_glsl_matches(token->next, "= modelViewProjection *") ||
                !is_whole_position(token->next->next->next->next)) {
                return false;
            }
            writes++;
        }
    }
    return writes > 0 && !is_redefined(tokens, "position") && !is_redefined(tokens, "modelViewProjection");
}

static bool keeps_fragments_in_place(const RtGlslTokens *tokens) {
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_is_any(token, "discard gl_FragDepth gl_FragDepthEXT")) {
            return false;
        }
    }
    return true;
}

void rt_glsl_survey(RtGlslJob *job) {
    bool vertex = job->glsl->stage == RT_VERTEX_STAGE;
    for (RtGlslToken *token = job->tokens.code; !rt_glsl_is_end(token); token = token->next) {
        if (vertex && rt_glsl_is_global(token) && rt_glsl_is_any(token, "attribute in")) {
            survey_attributes(job->glsl, skip_precision(token->next));
        } else if (rt_glsl_is(token, "uniform")) {
            survey_arrays(job, token->next);
            token = rt_glsl_statement_end(token);
        }
    }
    job->glsl->predictable = vertex ? keeps_vertices_in_place(&job->tokens) : keeps_fragments_in_place(&job->tokens);
}
