// GLSL source as a list of tokens that can be rewritten one by one. They have been preprocessed.
#pragma once
#include "gfx/glsl/preprocessor.h"

typedef struct RtGlslToken {
    const char *text;
    char *output; // what to write in its place, or NULL
    int line;     // from 1
    bool word;    // an identifier or a keyword
    bool spaced;  // white space or a comment comes before it
    int braces;   // { } open around it
    int brackets; // ( ) and [ ] open around it
    // Never NULL: past either end is a token with no text, which is its own neighbour.
    struct RtGlslToken *previous, *next;
} RtGlslToken;

typedef struct RtGlslTokens {
    RT_ARRAY(RtGlslToken) all;
    RtGlslToken *code; // the first, or the end
    RtGlslToken *end;
    RtPreprocessor preprocessor;
} RtGlslTokens;

// Accepts any text. If it fails, the preprocessor says why. Either way, `tokens` needs freeing.
bool rt_glsl_tokenize(const char *source, RtGlslTokens *tokens);
void rt_glsl_tokens_free(RtGlslTokens *tokens);

static inline bool rt_glsl_is(const RtGlslToken *token, const char *text) {
    return strcmp(token->text, text) == 0;
}

static inline bool rt_glsl_is_end(const RtGlslToken *token) {
    return token->text[0] == '\0';
}

// For a map of names.
static inline uint64_t rt_glsl_key(const RtGlslToken *token) {
    return rt_hash(token->text, strlen(token->text), 0);
}

// True outside every pair of braces and brackets.
static inline bool rt_glsl_is_global(const RtGlslToken *token) {
    return token->braces == 0 && token->brackets == 0;
}

// True if the token is one of `words`, which are separated by single spaces.
bool rt_glsl_is_any(const RtGlslToken *token, const char *words);
// True if the tokens from this one on are `sequence`, which is written with a space between each two.
bool rt_glsl_matches(const RtGlslToken *token, const char *sequence);
// The first ; { or } from this token on, or the end.
RtGlslToken *rt_glsl_statement_end(RtGlslToken *token);
// The ) ] or } that closes this bracket, or the end.
RtGlslToken *rt_glsl_closer(const RtGlslToken *opener);

static inline bool rt_glsl_is_precision(const RtGlslToken *token) {
    return rt_glsl_is_any(token, "lowp mediump highp");
}

// True for the name in a function's definition or prototype.
static inline bool rt_glsl_declares_function(const RtGlslToken *name) {
    return name->word && rt_glsl_is_global(name) && name->previous->word && rt_glsl_is(name->next, "(");
}

// What the token will be written as.
const char *rt_glsl_output(const RtGlslToken *token);
// Changes that. The present output may be one of the arguments.
void rt_glsl_rewrite(RtGlslToken *token, const char *format, ...) RT_PRINTF(2);
void rt_glsl_drop(RtGlslToken *token);
