// The integer arithmetic of #if, by precedence climbing. It wraps round, and a division by zero gives 0.
#include "gfx/glsl/preprocessor.h"

#include <stdio.h>

typedef struct Parser {
    const RtLexeme *at, *end;
    int depth;
    bool failed;
} Parser;

// From the loosest to the tightest, each between spaces.
static const char *const operators[] = {" || ",    " && ",        " | ",     " ^ ",   " & ",
                                        " == != ", " < > <= >= ", " << >> ", " + - ", " * / % "};

static bool take(Parser *parser, const char *text) {
    bool is_next = parser->at < parser->end && rt_lexeme_is(parser->at, text);
    parser->at += is_next;
    return is_next;
}

// From 1, or 0 if no operator comes next.
static size_t next_precedence(const Parser *parser) {
    char spaced[8];
    snprintf(spaced, sizeof spaced, " %.3s ", parser->at < parser->end ? parser->at->text : "");
    size_t precedence = RT_COUNT(operators);
    while (precedence > 0 && !strstr(operators[precedence - 1], spaced)) {
        precedence--;
    }
    return precedence;
}

static int64_t apply(const char *sign, int64_t a, int64_t b) {
    switch (sign[0]) {
    case '|':
        return sign[1] ? a || b : a | b;
    case '&':
        return sign[1] ? a && b : a & b;
    case '^':
        return a ^ b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return sign[1] == '<' ? (int64_t)((uint32_t)a << (b & 31)) : a < b || (sign[1] && a == b);
    case '>':
        return sign[1] == '>' ? a >> (b & 31) : a > b || (sign[1] && a == b);
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        return b == 0 ? 0 : sign[0] == '/' ? a / b : a % b;
    }
}

static int32_t read_expression(Parser *parser, size_t loosest);

static int32_t read_operand(Parser *parser) {
    int64_t value = 0;
    if (parser->at == parser->end || ++parser->depth > RT_GLSL_DEEPEST) {
        parser->failed = true;
    } else if (take(parser, "(")) {
        value = read_expression(parser, 1);
        parser->failed |= !take(parser, ")");
    } else if (strchr("+-~!", parser->at->text[0]) && !parser->at->text[1]) {
        char sign = parser->at++->text[0];
        value = read_operand(parser);
        value = sign == '-' ? -value : sign == '~' ? ~value : sign == '!' ? !value : value;
    } else {
        char *rest;
        value = (uint32_t)strtoull(parser->at->text, &rest, 0);
        parser->failed |= !parser->at->word && (rest == parser->at->text || rest[strspn(rest, "uU")]);
        parser->at++;
    }
    parser->depth--;
    return (int32_t)value;
}

static int32_t read_expression(Parser *parser, size_t loosest) {
    int32_t value = read_operand(parser);
    for (size_t precedence; !parser->failed && (precedence = next_precedence(parser)) >= loosest;) {
        const char *sign = parser->at++->text;
        value = (int32_t)apply(sign, value, read_expression(parser, precedence + 1));
    }
    return value;
}

bool rt_glsl_condition_holds(RtPreprocessor *preprocessor, const RtLexeme *name, const RtLexeme *end) {
    RtLexemes text = {0}, expanded = {0};
    Parser parser = {name + 1, end};
    while (parser.at < end) {
        if (!take(&parser, "defined")) {
            *rt_array_push(&text) = *parser.at++;
            continue;
        }
        bool has_brackets = take(&parser, "(");
        parser.failed |= parser.at == end;
        bool is_defined = parser.at < end && rt_glsl_is_defined(preprocessor, parser.at++);
        parser.failed |= has_brackets && !take(&parser, ")");
        *rt_array_push(&text) = (RtLexeme){is_defined ? "1" : "0", name->line};
    }
    bool holds = false;
    if (!parser.failed && rt_glsl_expand(preprocessor, &text, &expanded) && expanded.count > 0) {
        parser = (Parser){expanded.items, expanded.items + expanded.count};
        holds = read_expression(&parser, 1) != 0;
    }
    if (parser.failed || expanded.count == 0 || parser.at != parser.end) {
        rt_glsl_fail(preprocessor, name->line, "the condition of #%s is not an expression of integers", name->text);
    }
    rt_array_free(&text);
    rt_array_free(&expanded);
    return holds;
}
