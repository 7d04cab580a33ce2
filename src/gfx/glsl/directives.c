// Follows the directives of a source, and gathers the code that they leave.
#include "gfx/glsl/preprocessor.h"

#include <stdarg.h>
#include <stdio.h>

// What an iPad defines. #version 300 changes the first.
static const char predefined[] = "#define __VERSION__ 100\n"
                                 "#define __FILE__ 0\n"
                                 "#define GL_ES 1\n"
                                 "#define GL_FRAGMENT_PRECISION_HIGH 1\n"
                                 "#define GL_OES_standard_derivatives 1\n"
                                 "#define GL_EXT_draw_instanced 1\n"
                                 "#define GL_EXT_frag_depth 1\n"
                                 "#define GL_EXT_shader_framebuffer_fetch 1\n"
                                 "#define GL_EXT_shader_texture_lod 1\n";
static const RtLexeme version_300[] = {{"__VERSION__", .word = true}, {"300", .spaced = true}};

typedef struct Branch {
    int line;       // of its #if
    bool is_active; // its code counts
    bool is_done;   // no later branch of this #if can be
} Branch;

typedef struct Reader {
    RtPreprocessor *preprocessor;
    RT_ARRAY(Branch) branches;
    RtLexemes unexpanded; // the code since the macros last changed
} Reader;

bool rt_glsl_fail(RtPreprocessor *preprocessor, int line, const char *format, ...) {
    if (preprocessor->error_line == 0) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(preprocessor->error.message, sizeof preprocessor->error.message, format, arguments);
        va_end(arguments);
        preprocessor->error_line = line;
    }
    return false;
}

static bool is_active(const Reader *reader) {
    return reader->branches.count == 0 || reader->branches.items[reader->branches.count - 1].is_active;
}

static void expand_code(Reader *reader) {
    rt_glsl_expand(reader->preprocessor, &reader->unexpanded, &reader->preprocessor->code);
    reader->unexpanded.count = 0;
}

static bool has_operand(const Reader *reader, const RtLexeme *name, const RtLexeme *end) {
    return (name + 1 < end && name[1].word) ||
           rt_glsl_fail(reader->preprocessor, name->line, "#%s needs the name of a macro", name->text);
}

static bool is_taken(const Reader *reader, const RtLexeme *name, const RtLexeme *end) {
    if (rt_ends_with(name->text, "def")) {
        return has_operand(reader, name, end) &&
               rt_glsl_is_defined(reader->preprocessor, name + 1) == rt_lexeme_is(name, "ifdef");
    }
    return rt_lexeme_is(name, "else") || rt_glsl_condition_holds(reader->preprocessor, name, end);
}

// Returns false for any other kind of directive.
static bool follow_conditional(Reader *reader, const RtLexeme *name, const RtLexeme *end) {
    if (rt_lexeme_is(name, "if") || rt_lexeme_is(name, "ifdef") || rt_lexeme_is(name, "ifndef")) {
        Branch branch = {name->line, .is_done = !is_active(reader)};
        *rt_array_push(&reader->branches) = branch;
    } else if (!rt_lexeme_is(name, "elif") && !rt_lexeme_is(name, "else") && !rt_lexeme_is(name, "endif")) {
        return false;
    }
    if (reader->branches.count == 0) {
        rt_glsl_fail(reader->preprocessor, name->line, "#%s has no #if", name->text);
    } else if (rt_lexeme_is(name, "endif")) {
        reader->branches.count--;
    } else {
        Branch *branch = &reader->branches.items[reader->branches.count - 1];
        branch->is_active = !branch->is_done && is_taken(reader, name, end);
        branch->is_done |= branch->is_active;
    }
    return true;
}

static void fail_with_text(RtPreprocessor *preprocessor, const RtLexeme *name, const RtLexeme *end) {
    RtBuffer text = {0};
    for (const RtLexeme *at = name; at < end; at++) {
        rt_buffer_printf(&text, "%s%s", at->spaced && at != name ? " " : "", at->text);
    }
    rt_glsl_fail(preprocessor, name->line, "%s#%s", rt_lexeme_is(name, "error") ? "" : "unknown directive ",
                 text.items);
    rt_array_free(&text);
}

// The translation states its own extensions, and no pragma changes a result. Errors give the true line.
static void follow_directive(Reader *reader, const RtLexeme *name, const RtLexeme *end) {
    RtPreprocessor *preprocessor = reader->preprocessor;
    if (name == end || follow_conditional(reader, name, end) || !is_active(reader)) {
        return;
    }
    if (rt_lexeme_is(name, "define") && has_operand(reader, name, end)) {
        expand_code(reader);
        rt_glsl_define(preprocessor, name + 1, end);
    } else if (rt_lexeme_is(name, "undef") && has_operand(reader, name, end)) {
        expand_code(reader);
        rt_glsl_undefine(preprocessor, name + 1);
    } else if (rt_lexeme_is(name, "version")) {
        preprocessor->version_300 = name + 1 < end && strtol(name[1].text, NULL, 10) > 120;
        if (preprocessor->version_300) {
            rt_glsl_define(preprocessor, version_300, version_300 + RT_COUNT(version_300));
        }
    } else if (!rt_lexeme_is(name, "extension") && !rt_lexeme_is(name, "pragma") && !rt_lexeme_is(name, "line")) {
        fail_with_text(preprocessor, name, end);
    }
}

bool rt_glsl_preprocess(const char *source, RtPreprocessor *preprocessor) {
    *preprocessor = (RtPreprocessor){0};
    RtLexemes lexemes = {0};
    *rt_array_push(&preprocessor->texts) = rt_glsl_scan(predefined, &lexemes);
    *rt_array_push(&preprocessor->texts) = rt_glsl_scan(source, &lexemes);
    Reader reader = {preprocessor};
    const RtLexeme *last = lexemes.items + lexemes.count;
    for (const RtLexeme *at = lexemes.items, *end; at < last && preprocessor->error_line == 0; at = end) {
        bool is_directive = at->starts_line && rt_lexeme_is(at, "#");
        for (end = at + 1; is_directive && end < last && !end->starts_line; end++) {
        }
        if (is_directive) {
            follow_directive(&reader, at + 1, end);
        } else if (is_active(&reader)) {
            *rt_array_push(&reader.unexpanded) = *at;
        }
    }
    if (reader.branches.count > 0) {
        rt_glsl_fail(preprocessor, reader.branches.items[reader.branches.count - 1].line, "this #if has no #endif");
    }
    expand_code(&reader);
    rt_array_each (lexeme, &preprocessor->code) {
        if (lexeme->text[0] == '#') {
            rt_glsl_fail(preprocessor, lexeme->line, "a directive must start its line");
        }
    }
    rt_glsl_forget_macros(preprocessor);
    rt_array_free(&reader.branches);
    rt_array_free(&reader.unexpanded);
    rt_array_free(&lexemes);
    return preprocessor->error_line == 0;
}

void rt_glsl_preprocessor_free(RtPreprocessor *preprocessor) {
    rt_array_free(&preprocessor->code);
    rt_strings_free(&preprocessor->texts);
}
