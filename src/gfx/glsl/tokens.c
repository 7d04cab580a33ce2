#include "gfx/glsl/tokens.h"

#include <stdarg.h>
#include <stdio.h>

static void link_tokens(RtGlslTokens *tokens) {
    int braces = 0, brackets = 0;
    tokens->code = tokens->all.count > 0 ? tokens->all.items : tokens->end;
    rt_array_each (token, &tokens->all) {
        token->previous = token == tokens->code ? tokens->end : token - 1;
        token->next = token + 1 == tokens->all.items + tokens->all.count ? tokens->end : token + 1;
        token->braces = braces -= braces > 0 && rt_glsl_is(token, "}");
        token->brackets = brackets -= brackets > 0 && rt_glsl_is_any(token, ") ]");
        braces += rt_glsl_is(token, "{");
        brackets += rt_glsl_is_any(token, "( [");
    }
}

bool rt_glsl_tokenize(const char *source, RtGlslTokens *tokens) {
    *tokens = (RtGlslTokens){.end = rt_new(RtGlslToken)};
    *tokens->end = (RtGlslToken){.text = "", .previous = tokens->end, .next = tokens->end};
    bool preprocessed = rt_glsl_preprocess(source, &tokens->preprocessor);
    rt_array_each (lexeme, &tokens->preprocessor.code) {
        *rt_array_push(&tokens->all) =
            (RtGlslToken){.text = lexeme->text, .line = lexeme->line, .word = lexeme->word, .spaced = lexeme->spaced};
    }
    link_tokens(tokens);
    return preprocessed;
}

void rt_glsl_tokens_free(RtGlslTokens *tokens) {
    rt_array_each (token, &tokens->all) {
        free(token->output);
    }
    rt_array_free(&tokens->all);
    free(tokens->end->output);
    free(tokens->end);
    rt_glsl_preprocessor_free(&tokens->preprocessor);
}

// Moves `*words` past its first word, and tells whether that was the token.
static bool take_word(const char **words, const RtGlslToken *token) {
    const char *word = *words;
    size_t length = strcspn(word, " ");
    *words += length + (word[length] == ' ');
    return word[0] == token->text[0] && strncmp(word, token->text, length) == 0 && token->text[length] == '\0';
}

bool rt_glsl_is_any(const RtGlslToken *token, const char *words) {
    while (*words) {
        if (take_word(&words, token)) {
            return true;
        }
    }
    return false;
}

bool rt_glsl_matches(const RtGlslToken *token, const char *sequence) {
    for (; *sequence; token = token->next) {
        if (!take_word(&sequence, token)) {
            return false;
        }
    }
    return true;
}

RtGlslToken *rt_glsl_statement_end(RtGlslToken *token) {
    while (!rt_glsl_is_end(token) && !rt_glsl_is_any(token, "; { }")) {
        token = token->next;
    }
    return token;
}

RtGlslToken *rt_glsl_closer(const RtGlslToken *opener) {
    RtGlslToken *token = opener->next;
    for (int depth = 1; !rt_glsl_is_end(token); token = token->next) {
        depth += (strchr("([{", token->text[0]) != NULL) - (strchr(")]}", token->text[0]) != NULL);
        if (depth == 0) {
            break;
        }
    }
    return token;
}

const char *rt_glsl_output(const RtGlslToken *token) {
    return token->output ? token->output : token->text;
}

void rt_glsl_rewrite(RtGlslToken *token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *output = rt_alloc(size, 1);
    va_start(arguments, format);
    vsnprintf(output, size, format, arguments);
    va_end(arguments);
    free(token->output);
    token->output = output;
}

void rt_glsl_drop(RtGlslToken *token) {
    rt_glsl_rewrite(token, "%s", "");
}
