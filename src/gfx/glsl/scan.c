#include "gfx/glsl/preprocessor.h"

typedef struct Scanner {
    const char *at;
    int line;
    bool line_is_empty; // no token has been read on it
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
        bool is_pair = (at[1] == '=' && strchr("=!<>+-*/%&|^", at[0])) || (at[1] == at[0] && strchr("&|<>#", at[0]));
        return is_pair ? 2 : 1;
    }
    size_t length = 1;
    while (is_letter(at[length]) || is_digit(at[length]) || (number && at[length] == '.')) {
        length++;
    }
    return length;
}

char *rt_glsl_scan(const char *source, RtLexemes *lexemes) {
    Scanner scanner = {.at = source, .line = 1, .line_is_empty = true};
    char *texts = rt_alloc(strlen(source) + 1, 2);
    for (char *text = texts;;) {
        const char *after_last = scanner.at;
        skip_to_token(&scanner);
        if (!*scanner.at) {
            return texts;
        }
        size_t length = token_length(scanner.at);
        *rt_array_push(lexemes) = (RtLexeme){
            .text = memcpy(text, scanner.at, length),
            .line = scanner.line,
            .word = is_letter(*scanner.at),
            .spaced = scanner.at != after_last,
            .starts_line = scanner.line_is_empty,
        };
        text += length + 1;
        scanner.at += length;
        scanner.line_is_empty = false;
    }
}
