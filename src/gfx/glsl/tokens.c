#include "gfx/glsl/tokens.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct Scanner {
    const char *at;
    int line;
    bool line_is_empty; // no token has been read on it
    bool in_directive;
} Scanner;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static size_t newline_length(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\r' || at[0] == '\n';
}

// Counts the no-break spaces and byte-order marks of pasted text.
static size_t space_length(const char *at) {
    if (at[0] == '\xC2' && at[1] == '\xA0') {
        return 2;
    }
    if (strncmp(at, "\xEF\xBB\xBF", 3) == 0) {
        return 3;
    }
    return *at == ' ' || *at == '\t' || *at == '\v' || *at == '\f';
}

static void skip_block_comment(Scanner *scanner) {
    scanner->at += 2;
    while (*scanner->at && strncmp(scanner->at, "*/", 2) != 0) {
        size_t newline = newline_length(scanner->at);
        scanner->line += newline > 0;
        scanner->at += newline > 0 ? newline : 1;
    }
    scanner->at += *scanner->at ? 2 : 0;
}

static void skip_to_token(Scanner *scanner) {
    for (;;) {
        const char *at = scanner->at;
        if (newline_length(at) > 0) {
            *scanner = (Scanner){.at = at + newline_length(at), .line = scanner->line + 1, .line_is_empty = true};
        } else if (at[0] == '\\' && newline_length(at + 1) > 0) {
            scanner->at += 1 + newline_length(at + 1);
            scanner->line++;
        } else if (space_length(at) > 0) {
            scanner->at += space_length(at);
        } else if (at[0] == '/' && at[1] == '/') {
            scanner->at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            skip_block_comment(scanner);
        } else {
            return;
        }
    }
}

static size_t token_length(const char *at) {
    bool number = is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]));
    if (!number && !is_letter(at[0])) {
        return at[1] == '=' && strchr("=!<>+-*/%&|^", at[0]) ? 2 : 1;
    }
    size_t length = 1;
    while (is_letter(at[length]) || is_digit(at[length]) || (number && at[length] == '.')) {
        length++;
    }
    return length;
}

static void scan(const char *source, RtGlslTokens *tokens) {
    Scanner scanner = {.at = source, .line = 1, .line_is_empty = true};
    char *text = tokens->texts;
    int last_line = 0;
    for (;;) {
        const char *after_last = scanner.at;
        skip_to_token(&scanner);
        if (!*scanner.at) {
            return;
        }
        scanner.in_directive |= scanner.line_is_empty && *scanner.at == '#';
        size_t length = token_length(scanner.at);
        *rt_array_push(&tokens->all) = (RtGlslToken){
            .text = memcpy(text, scanner.at, length),
            .line = scanner.line,
            .word = is_letter(*scanner.at),
            .spaced = scanner.at != after_last,
            .starts_line = scanner.line_is_empty || (scanner.line != last_line && !scanner.in_directive),
            .directive = scanner.in_directive,
        };
        text += length + 1;
        last_line = scanner.line;
        scanner.at += length;
        scanner.line_is_empty = false;
    }
}

static void link_neighbours(RtGlslTokens *tokens) {
    RtGlslToken *end = tokens->end;
    RtGlslToken *last_code = end;
    tokens->code = end;
    rt_array_each (token, &tokens->all) {
        token->next = end;
        if (token->directive) {
            token->previous = token->starts_line ? end : token - 1;
        } else {
            token->previous = last_code;
            tokens->code = last_code == end ? token : tokens->code;
            last_code = token;
        }
        if (token->previous != end) {
            token->previous->next = token;
        }
    }
}

typedef struct Depth {
    int braces, brackets;
} Depth;

// Each branch of an #if starts at the depth of the #if, since the branches may each open the same brace.
static void measure_depths(RtGlslTokens *tokens) {
    RT_ARRAY(Depth) branches = {0};
    Depth depth = {0};
    rt_array_each (token, &tokens->all) {
        if (!token->directive) {
            depth.braces -= depth.braces > 0 && rt_glsl_is(token, "}");
            depth.brackets -= depth.brackets > 0 && rt_glsl_is_any(token, ") ]");
            token->braces = depth.braces;
            token->brackets = depth.brackets;
            depth.braces += rt_glsl_is(token, "{");
            depth.brackets += rt_glsl_is_any(token, "( [");
        } else if (token->starts_line && rt_glsl_is_any(token->next, "if ifdef ifndef")) {
            *rt_array_push(&branches) = depth;
        } else if (token->starts_line && branches.count > 0 && rt_glsl_is_any(token->next, "else elif")) {
            depth = branches.items[branches.count - 1];
        } else if (token->starts_line && branches.count > 0 && rt_glsl_is(token->next, "endif")) {
            branches.count--;
        }
    }
    rt_array_free(&branches);
}

void rt_glsl_tokenize(const char *source, RtGlslTokens *tokens) {
    *tokens = (RtGlslTokens){.texts = rt_alloc(strlen(source) + 1, 2), .end = rt_new(RtGlslToken)};
    *tokens->end = (RtGlslToken){.text = "", .previous = tokens->end, .next = tokens->end};
    scan(source, tokens);
    link_neighbours(tokens);
    measure_depths(tokens);
}

void rt_glsl_tokens_free(RtGlslTokens *tokens) {
    rt_array_each (token, &tokens->all) {
        free(token->output);
    }
    rt_array_free(&tokens->all);
    free(tokens->end->output);
    free(tokens->end);
    free(tokens->texts);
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

bool rt_glsl_is_unbroken(const RtGlslToken *first, const RtGlslToken *last) {
    while (first != last && !rt_glsl_is_end(first) && first->next == first + 1) {
        first++;
    }
    return first == last && !rt_glsl_is_end(last);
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
