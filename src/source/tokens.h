// Splits Lua source into tokens. Any bytes will do: what Lua would refuse becomes an RT_TOKEN_BROKEN.
#pragma once
#include "base/array.h"

// Tokens take many times the room of their source, outside any budget. A larger text is data, and is not looked into.
#define RT_LARGEST_OUTLINED_SOURCE ((size_t)8 << 20)

typedef enum RtTokenKind {
    RT_TOKEN_END, // the end of the source; it has no length
    RT_TOKEN_NAME,
    RT_TOKEN_KEYWORD,
    RT_TOKEN_NUMBER,
    RT_TOKEN_STRING, // with its quotes or long brackets
    RT_TOKEN_SYMBOL, // an operator or punctuation
    RT_TOKEN_BROKEN, // an unfinished string or comment, or a character that Lua has no use for
} RtTokenKind;

typedef struct RtToken {
    RtTokenKind kind;
    int line;              // where it starts, from 1
    size_t offset, length; // bytes
} RtToken;

// Spaces and comments are left out. The last token is always an RT_TOKEN_END.
typedef struct RtTokens {
    const char *source; // borrowed
    RtToken *items;
    size_t count, capacity;
} RtTokens;

// Release the result with rt_array_free.
RtTokens rt_tokenize(const char *source, size_t size);

// The token at `index`; any index past the last gives the RT_TOKEN_END.
static inline const RtToken *rt_token_at(const RtTokens *tokens, size_t index) {
    return &tokens->items[index < tokens->count ? index : tokens->count - 1];
}

// True if the token at `index` is spelled exactly as `text`.
bool rt_token_is(const RtTokens *tokens, size_t index, const char *text);
// True if it is one of `texts`, which are separated by single spaces: "end else elseif".
bool rt_token_is_any(const RtTokens *tokens, size_t index, const char *texts);

// A copy of the token's text, for the caller to free. A string loses its quotes or brackets, and the backslash before
// a quote or a backslash; other escapes stay as written.
char *rt_token_text(const RtTokens *tokens, size_t index);
