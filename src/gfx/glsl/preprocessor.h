// GLSL's preprocessor. The translation rewrites declarations and calls, so it must see them as macros and conditions
// leave them. Like iOS it is lenient: a macro may be defined again, and an unknown name in a condition is 0.
#pragma once
#include "base/error.h"
#include "base/map.h"
#include "base/str.h"

#define RT_GLSL_DEEPEST 200 // brackets, or macros in the arguments of macros

typedef struct RtLexeme {
    const char *text;
    int line;         // from 1. What a macro gives has the line of its use
    bool word;        // an identifier or a keyword
    bool spaced;      // white space or a comment comes before it
    bool starts_line; // so a # starts a directive
    bool is_final;    // it named a macro within that macro's own expansion, and so is never expanded
} RtLexeme;

typedef RT_ARRAY(RtLexeme) RtLexemes;

static inline bool rt_lexeme_is(const RtLexeme *lexeme, const char *text) {
    return strcmp(lexeme->text, text) == 0;
}

typedef struct RtPreprocessor {
    RtLexemes code; // the result
    bool version_300;
    int error_line; // 0 unless it has failed
    RtError error;

    RtStrings texts; // that the lexemes point into
    RtMap macros;
    size_t work; // lexemes that macros have moved
} RtPreprocessor;

// Accepts any text. Whether or not it fails, `preprocessor` needs freeing.
bool rt_glsl_preprocess(const char *source, RtPreprocessor *preprocessor);
void rt_glsl_preprocessor_free(RtPreprocessor *preprocessor);
// Keeps the first failure, and returns false.
bool rt_glsl_fail(RtPreprocessor *preprocessor, int line, const char *format, ...) RT_PRINTF(3);

// scan.c: appends the lexemes of `source`. Returns the block that holds their texts, for the caller to free.
char *rt_glsl_scan(const char *source, RtLexemes *lexemes);

// macros.c. A definition is what follows #define, and must outlast its macro.
bool rt_glsl_define(RtPreprocessor *preprocessor, const RtLexeme *definition, const RtLexeme *end);
void rt_glsl_undefine(RtPreprocessor *preprocessor, const RtLexeme *name);
bool rt_glsl_is_defined(const RtPreprocessor *preprocessor, const RtLexeme *name);
void rt_glsl_forget_macros(RtPreprocessor *preprocessor);
// Appends `text` to `result`, with its macros expanded.
bool rt_glsl_expand(RtPreprocessor *preprocessor, const RtLexemes *text, RtLexemes *result);

// conditions.c: works out what follows the name of an #if or an #elif.
bool rt_glsl_condition_holds(RtPreprocessor *preprocessor, const RtLexeme *name, const RtLexeme *end);
