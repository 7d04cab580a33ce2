// Reads a program's traits from its sources. Where in doubt, it assumes the worst.
#include "gfx/glsl/tokens.h"
#include "gfx/meshes/program.h"

#define MOST_READS 256 // of a texture that are looked at, as each costs a pass over the source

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

// True if the vertex stage sets this varying to the texture coordinates, and to nothing else.
static bool passes_tex_coord(const RtGlslTokens *vertex, const RtGlslToken *varying) {
    bool is_passed = false;
    rt_array_each (token, &vertex->all) {
        is_passed |= rt_glsl_is(token, varying->text) && (rt_glsl_matches(token->next, "= texCoord ;") ||
                                                          rt_glsl_matches(token->next, "= texCoord . xy ;"));
    }
    return is_passed && count_words(vertex, varying->text) == 2;
}

// The mesh's texture goes to the sampler called `texture`, or else to any that is not set.
static bool moves_texels(const RtGlslTokens *vertex, const RtGlslTokens *fragment) {
    const RtGlslToken *sampler = NULL;
    rt_array_each (token, &fragment->all) {
        if (rt_glsl_is_global(token) && rt_glsl_is(token->previous, "sampler2D") &&
            (!sampler || rt_glsl_is(token, "texture"))) {
            sampler = token;
        }
    }
    int reads = 0;
    for (const RtGlslToken *token = sampler ? sampler->next : fragment->end;
         !rt_glsl_is_end(token) && reads < MOST_READS; token = token->next) {
        if (rt_glsl_is(token, sampler->text) && rt_glsl_is(token->next, ",")) {
            const RtGlslToken *place = token->next->next;
            if ((rt_glsl_is(place->next, ")") || rt_glsl_matches(place->next, ". xy )")) &&
                passes_tex_coord(vertex, place)) {
                return false;
            }
            reads++;
        }
    }
    return reads > 0;
}

RtProgramTraits rt_read_program_traits(const RtProgram *program) {
    RtGlslTokens vertex;
    RtGlslTokens fragment;
    rt_glsl_tokenize(program->sources[RT_VERTEX_STAGE], &vertex);
    rt_glsl_tokenize(program->sources[RT_FRAGMENT_STAGE], &fragment);
    RtProgramTraits traits = {
        .is_local = !program->moves_vertices || is_local(&vertex),
        .reads_textures = count_words(&vertex, "sampler2D samplerCube") > 0,
        .moves_texels = moves_texels(&vertex, &fragment),
        .discards = count_words(&fragment, "discard") > 0,
    };
    rt_glsl_tokens_free(&vertex);
    rt_glsl_tokens_free(&fragment);
    return traits;
}
