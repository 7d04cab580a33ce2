#include "source/era.h"

#include "source/tokens.h"

int rt_pre_2020_line(const char *source, size_t size) {
    if (size > RT_LARGEST_OUTLINED_SOURCE) {
        return 0;
    }
    RtTokens tokens = rt_tokenize(source, size);
    int line = 0;
    for (size_t i = 0; !line && i < tokens.count; i++) {
        if (tokens.items[i].kind == RT_TOKEN_NAME && rt_token_is_any(&tokens, i, "displayMode supportedOrientations") &&
            !rt_token_is_any(&tokens, i - 1, ". :")) {
            line = tokens.items[i].line;
        }
    }
    rt_array_free(&tokens);
    return line;
}
