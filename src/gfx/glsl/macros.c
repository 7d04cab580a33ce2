// An expansion goes back on the stack of what is still to be read, above a mark that says where it ends. Its macro is
// not expanded again until that mark comes off.
#include "gfx/glsl/preprocessor.h"

#define LONGEST_EXPANSION (1 << 20) // lexemes

typedef struct Macro {
    const RtLexeme *body, *end;
    bool takes_arguments, is_expanding;
    size_t parameter_count;
    RtMap parameters; // by name, one more than the number of each
} Macro;

typedef struct Unread {
    RtLexeme lexeme;
    Macro *ends; // for a mark
} Unread;

typedef struct Expansion {
    RtPreprocessor *preprocessor;
    int depth;
    RT_ARRAY(Unread) unread; // the next is last
} Expansion;

typedef RT_ARRAY(RtLexemes) Arguments;

static uint64_t key_of(const RtLexeme *name) {
    return rt_hash(name->text, strlen(name->text), 0);
}

static void free_macro(void *macro) {
    if (macro) {
        rt_map_free(&((Macro *)macro)->parameters, NULL);
    }
    free(macro);
}

void rt_glsl_undefine(RtPreprocessor *preprocessor, const RtLexeme *name) {
    free_macro(rt_map_remove(&preprocessor->macros, key_of(name)));
}

bool rt_glsl_is_defined(const RtPreprocessor *preprocessor, const RtLexeme *name) {
    return rt_map_get(&preprocessor->macros, key_of(name)) != NULL;
}

void rt_glsl_forget_macros(RtPreprocessor *preprocessor) {
    rt_map_free(&preprocessor->macros, free_macro);
}

bool rt_glsl_define(RtPreprocessor *preprocessor, const RtLexeme *definition, const RtLexeme *end) {
    Macro *macro = rt_new(Macro);
    rt_glsl_undefine(preprocessor, definition);
    rt_map_set(&preprocessor->macros, key_of(definition), macro);
    const RtLexeme *at = definition + 1;
    macro->takes_arguments = at < end && rt_lexeme_is(at, "(") && !at->spaced;
    for (; macro->takes_arguments && at < end && !rt_lexeme_is(at, ")"); at++) {
        if (at->word) {
            rt_map_set(&macro->parameters, key_of(at), (void *)(uintptr_t)++macro->parameter_count);
        }
    }
    bool is_open = macro->takes_arguments && at == end;
    macro->body = is_open ? end : at + macro->takes_arguments;
    macro->end = end;
    return !is_open ||
           rt_glsl_fail(preprocessor, definition->line, "the parameters of `%s' have no )", definition->text);
}

// Lets go of the macros whose expansions have been read. NULL at the end.
static RtLexeme *peek(Expansion *expansion) {
    for (; expansion->unread.count > 0; expansion->unread.count--) {
        Unread *next = &expansion->unread.items[expansion->unread.count - 1];
        if (!next->ends) {
            return &next->lexeme;
        }
        next->ends->is_expanding = false;
        if (next > expansion->unread.items) {
            next[-1].lexeme.spaced = true;
        }
    }
    return NULL;
}

static bool take(Expansion *expansion, RtLexeme *lexeme) {
    const RtLexeme *next = peek(expansion);
    if (!next) {
        return false;
    }
    *lexeme = *next;
    expansion->unread.count--;
    const Macro *macro = lexeme->word ? rt_map_get(&expansion->preprocessor->macros, key_of(lexeme)) : NULL;
    lexeme->is_final |= macro && macro->is_expanding;
    return true;
}

static void put_back(Expansion *expansion, const RtLexemes *text) {
    for (size_t i = text->count; i-- > 0;) {
        *rt_array_push(&expansion->unread) = (Unread){text->items[i]};
    }
}

static bool count_work(const Expansion *expansion, const RtLexeme *use, size_t lexemes) {
    RtPreprocessor *preprocessor = expansion->preprocessor;
    preprocessor->work += lexemes;
    return (preprocessor->work <= LONGEST_EXPANSION && expansion->depth <= RT_GLSL_DEEPEST) ||
           rt_glsl_fail(preprocessor, use->line, "its macros expand to more than %d tokens, or more than %d deep",
                        LONGEST_EXPANSION, RT_GLSL_DEEPEST);
}

static bool take_arguments(Expansion *expansion, const Macro *macro, const RtLexeme *use, Arguments *arguments) {
    RtLexeme lexeme;
    for (int open = 0; take(expansion, &lexeme) && count_work(expansion, use, 1);) {
        open -= rt_lexeme_is(&lexeme, ")");
        if (open == 0 && arguments->count > 0) {
            size_t count = arguments->count - (macro->parameter_count == 0 && arguments->items[0].count == 0);
            return count == macro->parameter_count ||
                   rt_glsl_fail(expansion->preprocessor, use->line, "the macro `%s' takes %zu arguments, not %zu",
                                use->text, macro->parameter_count, count);
        }
        if (open == 0 || (open == 1 && rt_lexeme_is(&lexeme, ","))) {
            *rt_array_push(arguments) = (RtLexemes){0};
        } else {
            *rt_array_push(&arguments->items[arguments->count - 1]) = lexeme;
        }
        open += rt_lexeme_is(&lexeme, "(");
    }
    return rt_glsl_fail(expansion->preprocessor, use->line, "the arguments of the macro `%s' have no )", use->text);
}

static bool expand(RtPreprocessor *preprocessor, const RtLexemes *text, int depth, RtLexemes *result);

// Joins the lexeme at `index` to the one before, as ## does.
static bool paste(const Expansion *expansion, RtLexemes *text, size_t index) {
    RtLexeme *left = &text->items[index - 1];
    left->text = *rt_array_push(&expansion->preprocessor->texts) = rt_format("%s%s", left->text, left[1].text);
    left->is_final = false;
    rt_array_remove(text, index);
    return count_work(expansion, left, strlen(left->text));
}

// Appends the body with the arguments in place. Those are expanded first, unless ## joins them to something.
static bool substitute(const Expansion *expansion, const Macro *macro, const RtLexeme *use, const Arguments *arguments,
                       RtLexemes *text) {
    bool ok = count_work(expansion, use, 1);
    bool has_left = false, follows_argument = false;
    for (const RtLexeme *at = macro->body; ok && at < macro->end; at++) {
        if (rt_lexeme_is(at, "##")) {
            continue;
        }
        bool joins_left = at > macro->body && rt_lexeme_is(at - 1, "##");
        bool is_joined = joins_left || (at + 1 < macro->end && rt_lexeme_is(at + 1, "##"));
        size_t parameter = at->word ? (uintptr_t)rt_map_get(&macro->parameters, key_of(at)) : 0;
        size_t start = text->count;
        if (!parameter) {
            *rt_array_push(text) = *at;
        } else if (is_joined) {
            rt_array_each (lexeme, &arguments->items[parameter - 1]) {
                *rt_array_push(text) = *lexeme;
            }
        } else {
            ok = expand(expansion->preprocessor, &arguments->items[parameter - 1], expansion->depth + 1, text);
        }
        bool is_empty = text->count == start;
        if (!is_empty) {
            text->items[start].spaced |= parameter || follows_argument; // so that - and -1 do not become --1
        }
        ok = ok && count_work(expansion, use, 1 + text->count - start) &&
             (!joins_left || !has_left || is_empty || paste(expansion, text, start));
        has_left = !is_empty || (joins_left && has_left);
        follows_argument = parameter != 0;
    }
    return ok;
}

static bool expand_macro(Expansion *expansion, Macro *macro, const RtLexeme *use) {
    Arguments arguments = {0};
    RtLexemes text = {0};
    bool ok = (!macro->takes_arguments || take_arguments(expansion, macro, use, &arguments)) &&
              substitute(expansion, macro, use, &arguments, &text);
    rt_array_each (lexeme, &text) {
        lexeme->line = use->line;
        lexeme->spaced |= lexeme == text.items;
    }
    macro->is_expanding = true;
    *rt_array_push(&expansion->unread) = (Unread){.ends = macro};
    put_back(expansion, &text);
    rt_array_free(&text);
    rt_array_each (argument, &arguments) {
        rt_array_free(argument);
    }
    rt_array_free(&arguments);
    return ok;
}

static bool expand(RtPreprocessor *preprocessor, const RtLexemes *text, int depth, RtLexemes *result) {
    Expansion expansion = {preprocessor, depth};
    put_back(&expansion, text);
    bool ok = true;
    for (RtLexeme lexeme; ok && take(&expansion, &lexeme);) {
        Macro *macro = lexeme.word && !lexeme.is_final ? rt_map_get(&preprocessor->macros, key_of(&lexeme)) : NULL;
        if (macro && (!macro->takes_arguments || (peek(&expansion) && rt_lexeme_is(peek(&expansion), "(")))) {
            ok = expand_macro(&expansion, macro, &lexeme);
            continue;
        }
        if (rt_lexeme_is(&lexeme, "__LINE__")) {
            lexeme.text = *rt_array_push(&preprocessor->texts) = rt_format("%d", lexeme.line);
            lexeme.word = false;
        }
        *rt_array_push(result) = lexeme;
    }
    rt_array_free(&expansion.unread);
    return ok;
}

bool rt_glsl_expand(RtPreprocessor *preprocessor, const RtLexemes *text, RtLexemes *result) {
    return expand(preprocessor, text, 0, result);
}
