// A recursive descent over Lua's grammar that builds no tree. At a syntax error it jumps to the last token, where every
// loop ends.
#include "source/outline.h"

#include "base/str.h"

#define DEEPEST 200 // Lua's own limit on nesting
#define MOST_LOCALS 2000
#define BINARY_OPERATORS "+ - * / .. == and or ~= < > <= >= % ^ // & | ~ << >>"

typedef struct Parser {
    RtOutline outline;
    const RtTokens *tokens;
    size_t at;
    size_t function;
    RT_ARRAY(size_t) locals; // tokens of the names in scope; a ':' stands for `self`
    size_t condition;
    int depth;
    bool conditional;
} Parser;

static bool read_block(Parser *parser);
static void read_expression(Parser *parser, size_t target);

static RtTokenKind next_kind(const Parser *parser) {
    return rt_token_at(parser->tokens, parser->at)->kind;
}

static bool next_is(const Parser *parser, const char *text) {
    return rt_token_is(parser->tokens, parser->at, text);
}

static void give_up(Parser *parser) {
    parser->at = parser->tokens->count - 1;
}

static bool accept(Parser *parser, const char *text) {
    bool found = next_is(parser, text);
    parser->at += found;
    return found;
}

static void expect(Parser *parser, const char *text) {
    if (!accept(parser, text)) {
        give_up(parser);
    }
}

static size_t expect_name(Parser *parser) {
    if (next_kind(parser) != RT_TOKEN_NAME) {
        give_up(parser);
        return parser->at;
    }
    return parser->at++;
}

static void descend(Parser *parser) {
    if (++parser->depth > DEEPEST) {
        give_up(parser);
    }
}

static void declare(Parser *parser, size_t token) {
    *rt_array_push(&parser->locals) = token;
    if (parser->locals.count > MOST_LOCALS) {
        give_up(parser);
    }
}

static size_t find_declaration(const Parser *parser, size_t index) {
    const RtTokens *tokens = parser->tokens;
    const RtToken *name = rt_token_at(tokens, index);
    bool is_self = rt_token_is(tokens, index, "self");
    for (size_t i = parser->locals.count; i-- > 0;) {
        const size_t *local = &parser->locals.items[i];
        const RtToken *other = rt_token_at(tokens, *local);
        bool same = other->length == name->length &&
                    memcmp(tokens->source + other->offset, tokens->source + name->offset, name->length) == 0;
        if (same || (is_self && rt_token_is(tokens, *local, ":"))) {
            return *local;
        }
    }
    return RT_OUTLINE_NONE;
}

static size_t add_reference(Parser *parser, size_t token) {
    *rt_array_push(&parser->outline.references) = (RtReference){
        .first = token,
        .last = token,
        .function = parser->function,
        .declaration = RT_OUTLINE_NONE,
        .condition = parser->condition,
        .conditional = parser->conditional,
    };
    return parser->outline.references.count - 1;
}

// What follows is under the condition that runs from token `first` to here.
static void enter_condition(Parser *parser, size_t first) {
    *rt_array_push(&parser->outline.conditions) = (RtCondition){first, parser->at - 1, parser->condition};
    parser->condition = parser->outline.conditions.count - 1;
    parser->conditional = true;
}

// a.b.c or a.b:c
static size_t read_reference(Parser *parser) {
    size_t first = expect_name(parser);
    size_t reference = add_reference(parser, first);
    size_t declaration = find_declaration(parser, first);
    parser->outline.references.items[reference].declaration = declaration;
    parser->outline.references.items[reference].global = declaration == RT_OUTLINE_NONE;
    while ((next_is(parser, ".") || next_is(parser, ":")) &&
           rt_token_at(parser->tokens, parser->at + 1)->kind == RT_TOKEN_NAME) {
        parser->outline.references.items[reference].last = parser->at + 1;
        parser->at += 2;
    }
    return reference;
}

// From the parameters to `end`.
static void read_function(Parser *parser, size_t name) {
    size_t scope = parser->locals.count;
    bool conditional = parser->conditional;
    RtFunction function = {.parent = parser->function, .name = name, .parameters = parser->at};
    if (rt_token_is(parser->tokens, parser->at - 2, ":")) {
        declare(parser, parser->at - 2);
    }
    expect(parser, "(");
    if (!next_is(parser, ")")) {
        do {
            function.vararg = accept(parser, "...");
            if (!function.vararg) {
                declare(parser, expect_name(parser));
            }
        } while (accept(parser, ","));
    }
    expect(parser, ")");
    function.body = parser->at;

    parser->function = parser->outline.functions.count;
    parser->conditional = false;
    *rt_array_push(&parser->outline.functions) = function;
    read_block(parser);
    parser->outline.functions.items[parser->function].last = parser->at;
    expect(parser, "end");
    parser->function = function.parent;
    parser->conditional = conditional;
    parser->locals.count = scope;
}

static void read_expressions(Parser *parser, size_t target) {
    do {
        read_expression(parser, target);
        target = RT_OUTLINE_NONE;
    } while (accept(parser, ","));
}

static void read_table(Parser *parser) {
    expect(parser, "{");
    while (next_kind(parser) != RT_TOKEN_END && !next_is(parser, "}")) {
        size_t field = RT_OUTLINE_NONE;
        if (accept(parser, "[")) {
            read_expression(parser, RT_OUTLINE_NONE);
            expect(parser, "]");
            expect(parser, "=");
        } else if (next_kind(parser) == RT_TOKEN_NAME && rt_token_is(parser->tokens, parser->at + 1, "=")) {
            if (rt_token_is(parser->tokens, parser->at + 2, "function")) {
                field = add_reference(parser, parser->at);
            }
            parser->at += 2;
        }
        read_expression(parser, field);
        if (!accept(parser, ",") && !accept(parser, ";")) {
            break;
        }
    }
    expect(parser, "}");
}

static bool read_arguments(Parser *parser) {
    if (next_kind(parser) == RT_TOKEN_STRING) {
        parser->at++;
    } else if (next_is(parser, "{")) {
        read_table(parser);
    } else if (accept(parser, "(")) {
        if (!next_is(parser, ")")) {
            read_expressions(parser, RT_OUTLINE_NONE);
        }
        expect(parser, ")");
    } else {
        return false;
    }
    return true;
}

// A name or a bracketed expression, with its fields, indices and calls. Returns the reference if that is all of it.
static size_t read_suffixed(Parser *parser) {
    size_t reference = RT_OUTLINE_NONE;
    if (accept(parser, "(")) {
        read_expression(parser, RT_OUTLINE_NONE);
        expect(parser, ")");
    } else {
        reference = read_reference(parser);
    }
    for (;;) {
        size_t before = reference;
        reference = RT_OUTLINE_NONE;
        if (accept(parser, ":")) {
            reference = add_reference(parser, expect_name(parser));
        } else if (accept(parser, ".")) {
            expect_name(parser);
        } else if (accept(parser, "[")) {
            read_expression(parser, RT_OUTLINE_NONE);
            expect(parser, "]");
        } else if (!read_arguments(parser)) {
            return before;
        } else if (before != RT_OUTLINE_NONE) {
            parser->outline.references.items[before].called = true;
        }
    }
}

static void read_operand(Parser *parser, size_t target) {
    while (rt_token_is_any(parser->tokens, parser->at, "- not # ~")) {
        parser->at++;
    }
    RtTokenKind kind = next_kind(parser);
    if (kind == RT_TOKEN_NAME || next_is(parser, "(")) {
        read_suffixed(parser);
    } else if (kind == RT_TOKEN_NUMBER || kind == RT_TOKEN_STRING ||
               rt_token_is_any(parser->tokens, parser->at, "nil true false")) {
        parser->at++;
    } else if (accept(parser, "...")) {
        parser->outline.functions.items[parser->function].uses_dots = true;
    } else if (accept(parser, "function")) {
        read_function(parser, target);
    } else {
        read_table(parser);
    }
}

// A function found here is named after the reference `target`.
static void read_expression(Parser *parser, size_t target) {
    bool conditional = parser->conditional;
    size_t condition = parser->condition;
    size_t first = parser->at;
    descend(parser);
    read_operand(parser, target);
    while (rt_token_is_any(parser->tokens, parser->at, BINARY_OPERATORS)) {
        if (next_kind(parser) == RT_TOKEN_KEYWORD) {
            enter_condition(parser, first);
            first = parser->at + 1;
        }
        parser->at++;
        read_operand(parser, target);
    }
    parser->depth--;
    parser->condition = condition;
    parser->conditional = conditional;
}

static bool read_scoped_block(Parser *parser) {
    size_t scope = parser->locals.count;
    bool returns = read_block(parser);
    parser->locals.count = scope;
    return returns;
}

static void read_do(Parser *parser) {
    expect(parser, "do");
    read_scoped_block(parser);
    expect(parser, "end");
}

static void read_if(Parser *parser) {
    bool conditional = parser->conditional;
    size_t condition = parser->condition;
    bool returns = false;
    do {
        size_t first = parser->at;
        read_expression(parser, RT_OUTLINE_NONE);
        enter_condition(parser, first);
        expect(parser, "then");
        returns |= read_scoped_block(parser);
    } while (accept(parser, "elseif"));
    if (accept(parser, "else")) {
        returns |= read_scoped_block(parser);
    }
    expect(parser, "end");
    parser->conditional = conditional;
    parser->condition = returns ? parser->condition : condition;
}

// The names of a `local` or a `for`, and their values. The names come into scope after the values.
static void read_declaration(Parser *parser) {
    RT_ARRAY(size_t) names = {0};
    do {
        *rt_array_push(&names) = expect_name(parser);
        if (accept(parser, "<")) {
            expect_name(parser);
            expect(parser, ">");
        }
    } while (accept(parser, ","));
    if (accept(parser, "=") || accept(parser, "in")) {
        read_expressions(parser, next_is(parser, "function") ? add_reference(parser, names.items[0]) : RT_OUTLINE_NONE);
    }
    rt_array_each (name, &names) {
        declare(parser, *name);
    }
    rt_array_free(&names);
}

static void read_function_statement(Parser *parser) {
    size_t name = read_reference(parser);
    parser->outline.references.items[name].assigned = true;
    read_function(parser, name);
}

static void read_assignment_or_call(Parser *parser) {
    size_t first = read_suffixed(parser);
    if (!next_is(parser, "=") && !next_is(parser, ",")) {
        return;
    }
    for (size_t target = first;; target = read_suffixed(parser)) {
        if (target != RT_OUTLINE_NONE) {
            parser->outline.references.items[target].assigned = true;
        }
        if (!accept(parser, ",")) {
            break;
        }
    }
    expect(parser, "=");
    read_expressions(parser, first);
}

static bool block_ends(const Parser *parser) {
    return next_kind(parser) == RT_TOKEN_END || rt_token_is_any(parser->tokens, parser->at, "end else elseif until");
}

static void read_statement(Parser *parser) {
    size_t scope = parser->locals.count;
    if (accept(parser, "if")) {
        read_if(parser);
    } else if (accept(parser, "local")) {
        if (accept(parser, "function")) {
            declare(parser, parser->at);
            read_function_statement(parser);
        } else {
            read_declaration(parser);
        }
    } else if (accept(parser, "function")) {
        read_function_statement(parser);
    } else if (accept(parser, "for")) {
        read_declaration(parser);
        read_do(parser);
        parser->locals.count = scope;
    } else if (accept(parser, "while")) {
        read_expression(parser, RT_OUTLINE_NONE);
        read_do(parser);
    } else if (accept(parser, "repeat")) {
        read_block(parser);
        expect(parser, "until");
        read_expression(parser, RT_OUTLINE_NONE);
        parser->locals.count = scope;
    } else if (accept(parser, "return")) {
        RtFunction *function = &parser->outline.functions.items[parser->function];
        function->first_return = function->first_return ? function->first_return : parser->at;
        if (!block_ends(parser) && !next_is(parser, ";")) {
            read_expressions(parser, RT_OUTLINE_NONE);
        }
    } else if (next_is(parser, "do")) {
        read_do(parser);
    } else if (accept(parser, "goto")) {
        expect_name(parser);
    } else if (accept(parser, "::")) {
        expect_name(parser);
        expect(parser, "::");
    } else if (!accept(parser, ";") && !accept(parser, "break")) {
        read_assignment_or_call(parser);
    }
}

// Returns true if its last statement is a `return`.
static bool read_block(Parser *parser) {
    size_t condition = parser->condition;
    bool returns = false;
    descend(parser);
    while (!block_ends(parser)) {
        returns |= next_is(parser, "return");
        if (parser->depth == 1) {
            *rt_array_push(&parser->outline.statements) = parser->at;
        }
        read_statement(parser);
    }
    parser->depth--;
    parser->condition = condition;
    return returns;
}

RtOutline rt_outline(const char *source, size_t size) {
    Parser parser = {.outline.tokens = rt_tokenize(source, size), .condition = RT_OUTLINE_NONE};
    parser.tokens = &parser.outline.tokens;
    *rt_array_push(&parser.outline.functions) = (RtFunction){.name = RT_OUTLINE_NONE};
    bool returns = read_block(&parser);
    parser.outline.returns = returns;
    rt_array_free(&parser.locals);
    return parser.outline;
}

void rt_outline_free(RtOutline *outline) {
    rt_array_free(&outline->tokens);
    rt_array_free(&outline->functions);
    rt_array_free(&outline->references);
    rt_array_free(&outline->conditions);
    rt_array_free(&outline->statements);
}

char *rt_reference_text(const RtOutline *outline, const RtReference *reference, size_t names) {
    RtBuffer text = {0};
    for (size_t i = 0; i < names && i < rt_reference_length(reference); i++) {
        const RtToken *name = rt_token_at(&outline->tokens, reference->first + 2 * i);
        rt_buffer_append(&text, ".", i > 0);
        rt_buffer_append(&text, outline->tokens.source + name->offset, name->length);
    }
    return text.items;
}
