// Tokens, outline and repair, with Lua's own compiler as the oracle.
#include "fuzz.h"
#include "source/outline.h"
#include "source/repair.h"
#include "vm/heap.h"

#include <lauxlib.h>

static bool compiles(const char *source, size_t size) {
    lua_State *L;
    RtBudget budget = {.limit = SIZE_MAX};
    RtHeap *heap = rt_heap_open(&budget, &L);
    bool compiled = luaL_loadbufferx(L, source, size, "=fuzz", "t") == LUA_OK;
    lua_close(L);
    rt_heap_destroy(heap);
    return compiled;
}

static void check_tokens(const RtTokens *tokens, size_t size, bool valid) {
    size_t end = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const RtToken *token = &tokens->items[i];
        REQUIRE(token->offset >= end);
        end = token->offset + token->length;
        REQUIRE(end <= size);
        REQUIRE((token->kind == RT_TOKEN_END) == (i == tokens->count - 1));
        REQUIRE(!valid || token->kind != RT_TOKEN_BROKEN);
        free(rt_token_text(tokens, i));
    }
}

static void check_outline(const RtOutline *outline) {
    rt_array_each (reference, &outline->references) {
        REQUIRE(reference->first <= reference->last && reference->last < outline->tokens.count);
        REQUIRE(reference->function < outline->functions.count);
        free(rt_reference_text(outline, reference, rt_reference_length(reference)));
    }
    rt_array_each (function, &outline->functions) {
        REQUIRE(function->name == RT_OUTLINE_NONE || function->name < outline->references.count);
    }
}

static void check_repair(const char *source, size_t size, bool valid) {
    size_t repaired_size;
    char *repaired = rt_repair_source(source, size, &repaired_size);
    if (repaired) {
        REQUIRE(count_byte(repaired, repaired_size, '\n') == count_byte(source, size, '\n'));
        REQUIRE(!valid || compiles(repaired, repaired_size));
        free(repaired);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *source = (const char *)data;
    bool valid = compiles(source, size);
    RtOutline outline = rt_outline(source, size);
    check_tokens(&outline.tokens, size, valid);
    check_outline(&outline);
    rt_outline_free(&outline);
    check_repair(source, size, valid);
    return 0;
}
