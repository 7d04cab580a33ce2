// A driver parses by recursion, and expands arrays without asking what they cost.
#include "gfx/glsl/passes.h"

enum {
    LONGEST_EXPRESSION = 4000, // tokens
    LONGEST_ARRAY = 1 << 16,
};

static bool check_nesting(const RtGlslTokens *tokens, RtError *error) {
    int length = 0;
    rt_array_each (token, &tokens->all) {
        length = rt_glsl_is_any(token, "; , { }") ? 0 : length + 1;
        if (token->braces + token->brackets > RT_GLSL_DEEPEST) {
            return rt_fail(error, "line %d is nested more than %d deep", token->line, RT_GLSL_DEEPEST);
        }
        if (length > LONGEST_EXPRESSION) {
            return rt_fail(error, "line %d has an expression of more than %d tokens", token->line, LONGEST_EXPRESSION);
        }
    }
    return true;
}

static bool is_too_long(const RtGlslToken *number) {
    return !number->word && strtod(number->text, NULL) > LONGEST_ARRAY;
}

// Knows a length that is a number, or a constant for one.
static bool check_arrays(const RtGlslTokens *tokens, RtError *error) {
    RtMap long_names = {0};
    int line = 0;
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_matches(token->previous->previous, "const int") && is_too_long(token->next->next)) {
            rt_map_set(&long_names, rt_glsl_key(token), token);
        } else if (line == 0 && rt_glsl_is(token->previous, "[") && rt_glsl_is(token->next, "]") &&
                   (is_too_long(token) || rt_map_get(&long_names, rt_glsl_key(token)))) {
            line = token->line;
        }
    }
    rt_map_free(&long_names, NULL);
    return line == 0 || rt_fail(error, "line %d has an array of more than %d elements", line, LONGEST_ARRAY);
}

bool rt_glsl_check_limits(const RtGlslTokens *tokens, RtError *error) {
    return check_nesting(tokens, error) && check_arrays(tokens, error);
}
