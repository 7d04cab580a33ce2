#include "source/tokens.h"

#include <ctype.h>

#define KEYWORDS                                                                                                       \
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while"
#define DOUBLE_SYMBOLS ".. == ~= <= >= << >> // ::"
#define SINGLE_SYMBOLS "+-*/%^#&~|<>=(){}[];:,."

typedef struct Lexer {
    const char *source;
    size_t size, at;
    int line;
} Lexer;

static bool is_listed(const char *text, size_t length, const char *list) {
    for (const char *at = list; *text && (at = strchr(at, *text)); at++) {
        if ((at == list || at[-1] == ' ') && strcspn(at, " ") == length && memcmp(at, text, length) == 0) {
            return true;
        }
    }
    return false;
}

// The byte `ahead` places on, or EOF's -1.
static int peek(const Lexer *lexer, size_t ahead) {
    return lexer->at + ahead < lexer->size ? (unsigned char)lexer->source[lexer->at + ahead] : -1;
}

static bool is_newline(int c) {
    return c == '\n' || c == '\r';
}

static bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool starts_name(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

// Passes one character, counting lines as Lua does: CR LF and LF CR are one break each.
static void advance(Lexer *lexer) {
    int c = peek(lexer, 0);
    if (c < 0) {
        return;
    }
    lexer->at++;
    if (is_newline(c)) {
        lexer->line++;
        if (is_newline(peek(lexer, 0)) && peek(lexer, 0) != c) {
            lexer->at++;
        }
    }
}

static void skip_spaces(Lexer *lexer) {
    while (is_space(peek(lexer, 0))) {
        advance(lexer);
    }
}

// The length of a long bracket such as [==[ that starts here, or 0.
static size_t long_bracket(const Lexer *lexer, int bracket) {
    if (peek(lexer, 0) != bracket) {
        return 0;
    }
    size_t length = 1;
    while (peek(lexer, length) == '=') {
        length++;
    }
    return peek(lexer, length) == bracket ? length + 1 : 0;
}

static bool read_long_text(Lexer *lexer) {
    size_t length = long_bracket(lexer, '[');
    lexer->at += length;
    while (lexer->at < lexer->size) {
        if (long_bracket(lexer, ']') == length) {
            lexer->at += length;
            return true;
        }
        advance(lexer);
    }
    return false;
}

static bool read_quoted(Lexer *lexer) {
    int quote = peek(lexer, 0);
    lexer->at++;
    for (int c; (c = peek(lexer, 0)) >= 0 && !is_newline(c);) {
        lexer->at++;
        if (c == quote) {
            return true;
        }
        if (c == '\\') {
            bool skips_spaces = peek(lexer, 0) == 'z';
            advance(lexer);
            if (skips_spaces) {
                skip_spaces(lexer);
            }
        }
    }
    return false;
}

// As Lua 5.3 reads it, so that "1then" is two tokens.
static void read_number(Lexer *lexer) {
    bool hexadecimal = peek(lexer, 0) == '0' && tolower(peek(lexer, 1)) == 'x';
    lexer->at += hexadecimal ? 2 : 1;
    for (;;) {
        int c = peek(lexer, 0);
        if (tolower(c) == (hexadecimal ? 'p' : 'e')) {
            lexer->at += peek(lexer, 1) == '+' || peek(lexer, 1) == '-' ? 2 : 1;
        } else if (isxdigit(c) || c == '.') {
            lexer->at++;
        } else {
            return;
        }
    }
}

static RtTokenKind read_word(Lexer *lexer) {
    size_t start = lexer->at;
    while (starts_name(peek(lexer, 0)) || isdigit(peek(lexer, 0))) {
        lexer->at++;
    }
    return is_listed(lexer->source + start, lexer->at - start, KEYWORDS) ? RT_TOKEN_KEYWORD : RT_TOKEN_NAME;
}

static RtTokenKind read_symbol(Lexer *lexer) {
    int c = peek(lexer, 0);
    if (c == 0 || !strchr(SINGLE_SYMBOLS, c)) {
        do {
            lexer->at++;
        } while (c >= 0xC0 && (peek(lexer, 0) & 0xC0) == 0x80); // a whole UTF-8 character
        return RT_TOKEN_BROKEN;
    }
    if (c == '.' && peek(lexer, 1) == '.' && peek(lexer, 2) == '.') {
        lexer->at += 3;
    } else {
        lexer->at += ispunct(peek(lexer, 1)) && is_listed(lexer->source + lexer->at, 2, DOUBLE_SYMBOLS) ? 2 : 1;
    }
    return RT_TOKEN_SYMBOL;
}

static RtTokenKind read_token(Lexer *lexer) {
    int c = peek(lexer, 0);
    if (c < 0) {
        return RT_TOKEN_END;
    }
    if (starts_name(c)) {
        return read_word(lexer);
    }
    if (isdigit(c) || (c == '.' && isdigit(peek(lexer, 1)))) {
        read_number(lexer);
        return RT_TOKEN_NUMBER;
    }
    if (c == '"' || c == '\'') {
        return read_quoted(lexer) ? RT_TOKEN_STRING : RT_TOKEN_BROKEN;
    }
    if (long_bracket(lexer, '[')) {
        return read_long_text(lexer) ? RT_TOKEN_STRING : RT_TOKEN_BROKEN;
    }
    return read_symbol(lexer);
}

// False for a long comment that never ends.
static bool read_comment(Lexer *lexer) {
    lexer->at += 2;
    if (long_bracket(lexer, '[')) {
        return read_long_text(lexer);
    }
    while (lexer->at < lexer->size && !is_newline(peek(lexer, 0))) {
        lexer->at++;
    }
    return true;
}

RtTokens rt_tokenize(const char *source, size_t size) {
    RtTokens tokens = {.source = source};
    Lexer lexer = {.source = source, .size = size, .line = 1};
    for (;;) {
        skip_spaces(&lexer);
        RtToken token = {.kind = RT_TOKEN_BROKEN, .line = lexer.line, .offset = lexer.at};
        if (peek(&lexer, 0) != '-' || peek(&lexer, 1) != '-') {
            token.kind = read_token(&lexer);
        } else if (read_comment(&lexer)) {
            continue;
        }
        token.length = lexer.at - token.offset;
        *rt_array_push(&tokens) = token;
        if (token.kind == RT_TOKEN_END) {
            return tokens;
        }
    }
}

bool rt_token_is(const RtTokens *tokens, size_t index, const char *text) {
    const RtToken *token = rt_token_at(tokens, index);
    const char *start = tokens->source + token->offset;
    return token->length > 0 && *start == *text && token->length == strlen(text) &&
           memcmp(start, text, token->length) == 0;
}

bool rt_token_is_any(const RtTokens *tokens, size_t index, const char *texts) {
    const RtToken *token = rt_token_at(tokens, index);
    return token->length > 0 && is_listed(tokens->source + token->offset, token->length, texts);
}

char *rt_token_text(const RtTokens *tokens, size_t index) {
    const RtToken *token = rt_token_at(tokens, index);
    const char *start = tokens->source + token->offset;
    if (token->kind != RT_TOKEN_STRING) {
        return rt_copy(start, token->length);
    }
    if (*start == '[') {
        size_t bracket = strspn(start + 1, "=") + 2;
        return rt_copy(start + bracket, token->length - 2 * bracket);
    }
    char *text = rt_copy(start + 1, token->length - 2);
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '\\' && in[1] && strchr("\\\"'", in[1])) {
            in++;
        }
        *out++ = *in;
    }
    *out = '\0';
    return text;
}
