// Function bodies that iOS accepts and other drivers refuse, or read differently.
#include "gfx/glsl/passes.h"

// True for each name that "(in float a, vec2 b[2])" declares.
static bool names_parameter(const RtGlslToken *token) {
    return token->word && token->brackets == 1 && token->previous->word && rt_glsl_is_any(token->next, ", ) [");
}

static bool is_output(const RtGlslToken *name) {
    const RtGlslToken *qualifier = name->previous->previous;
    return rt_glsl_is(rt_glsl_is_precision(qualifier) ? qualifier->previous : qualifier, "out");
}

// Whether the outermost block of a body may declare one of `parameters` again, as only GLSL ES 1.00 allows.
static bool hides_parameter(const RtGlslToken *body, const RtGlslToken *end, const RtMap *parameters) {
    for (const RtGlslToken *token = body; token != end; token = token->next) {
        const RtGlslToken *before = token->previous;
        if (token->braces == 1 && token->brackets == 0 && rt_map_get(parameters, rt_glsl_key(token)) &&
            (rt_glsl_is(before, ",") || (before->word && !rt_glsl_is_any(before, "return else do")))) {
            return true;
        }
    }
    return false;
}

static void fix_body(RtGlslJob *job, const RtGlslToken *name, RtGlslToken *body) {
    RtMap parameters = {0};
    RtBuffer zeros = {0};
    for (RtGlslToken *token = name->next; token != body; token = token->next) {
        if (names_parameter(token)) {
            rt_map_set(&parameters, rt_glsl_key(token), token);
            if (is_output(token)) {
                rt_glsl_write_zeros(job, token->previous, token, &zeros);
            }
        }
    }
    RtGlslToken *end = body->next;
    while (end->braces > 0) {
        end = end->next;
    }
    bool needs_block = rt_glsl_is(end, "}") && hides_parameter(body, end, &parameters);
    rt_glsl_rewrite(body, "{%s%s", rt_buffer_text(&zeros), needs_block ? " {" : "");
    if (needs_block) {
        rt_glsl_rewrite(end, "} }");
    }
    rt_array_free(&zeros);
    rt_map_free(&parameters, NULL);
}

void rt_glsl_fix_functions(RtGlslJob *job) {
    for (RtGlslToken *token = job->tokens.code; !rt_glsl_is_end(token); token = token->next) {
        if (rt_glsl_declares_function(token)) {
            const RtGlslToken *name = token;
            token = rt_glsl_closer(name->next);
            if (rt_glsl_is(token->next, "{")) {
                fix_body(job, name, token->next);
            }
        }
    }
}
