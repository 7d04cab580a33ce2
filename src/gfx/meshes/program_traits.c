// Reads a program's traits from its sources. Where in doubt, it assumes the worst.
#include "gfx/glsl/tokens.h"
#include "gfx/meshes/program.h"

static int count_words(const RtGlslTokens *tokens, const char *words) {
    int count = 0;
    rt_array_each (token, &tokens->all) {
        count += rt_glsl_is_any(token, words);
    }
    return count;
}

static bool names_matrix(const RtGlslTokens *tokens, const RtGlslToken *name) {
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_is(token, name->text) && rt_glsl_is(token->previous, "mat4")) {
            return true;
        }
    }
    return false;
}

// True if the rest of the statement is one operand, perhaps with matrices before it: "bone * vec4(p + q, 1.0)".
static bool is_one_operand(const RtGlslTokens *tokens, const RtGlslToken *first) {
    for (const RtGlslToken *token = first; !rt_glsl_is(token, ";"); token = token->next) {
        bool belongs = token->brackets > first->previous->brackets || token->word || rt_glsl_is_any(token, "( ) [ ] .");
        if (rt_glsl_is_end(token) || !(belongs || (rt_glsl_is(token, "*") && names_matrix(tokens, token->previous)))) {
            return false;
        }
    }
    return true;
}

static bool is_local(const RtGlslTokens *tokens) {
    // The matrix is declared once and used once.
    if (count_words(tokens, "modelViewProjection") != 2 || count_words(tokens, "gl_Position") != 1) {
        return false;
    }
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_matches(token, "gl_Position = modelViewProjection *")) {
            return is_one_operand(tokens, token->next->next->next->next);
        }
    }
    return false;
}

RtProgramTraits rt_read_program_traits(const RtProgram *program) {
    RtGlslTokens vertex;
    RtGlslTokens fragment;
    rt_glsl_tokenize(program->sources[RT_VERTEX_STAGE], &vertex);
    rt_glsl_tokenize(program->sources[RT_FRAGMENT_STAGE], &fragment);
    RtProgramTraits traits = {
        .is_local = !program->moves_vertices || is_local(&vertex),
        .reads_textures = count_words(&vertex, "sampler2D samplerCube") > 0,
        .discards = count_words(&fragment, "discard") > 0,
    };
    rt_glsl_tokens_free(&vertex);
    rt_glsl_tokens_free(&fragment);
    return traits;
}
