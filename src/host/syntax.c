#include "host/syntax.h"

#include "vm/heap.h"

#include <lauxlib.h>

int rt_check_syntax(const RtTab *tab, RtError *message) {
    lua_State *L;
    RtBudget budget = {.limit = SIZE_MAX};
    RtHeap *heap = rt_heap_open(&budget, &L);
    long line = 0;
    if (luaL_loadbufferx(L, tab->source, tab->size, "=", "t") != LUA_OK) {
        const char *text = lua_tostring(L, -1); // ":LINE: MESSAGE", for an error that has a place
        char *rest = NULL;
        line = *text == ':' ? strtol(text + 1, &rest, 10) : 1;
        rt_fail(message, "%s", rest ? rest + strlen(": ") : text);
    }
    lua_close(L);
    rt_heap_destroy(heap);
    return (int)line;
}
