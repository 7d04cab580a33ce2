// Lua's allocator, and the only way to make a Lua state. Small blocks come from pools, which is fast. It also gives
// each object a stable address: one that depends on what the state has allocated, and not on where the system put it.
// Lua hashes and prints those, so a table keyed by objects has the same order when it is replayed.
#pragma once
#include "base/memory.h"

#include <lua.h>
#include <stdint.h>

typedef struct RtHeap RtHeap;

// Makes a heap that charges `budget`, and a Lua state in it. Returns NULL when there is no room.
RtHeap *rt_heap_open(RtBudget *budget, lua_State **L);
// Call it after lua_close.
void rt_heap_destroy(RtHeap *heap);

// A block for a small new object, or NULL if none is at hand within the budget. `size` is at most 512.
void *rt_heap_take_ready(RtHeap *heap, size_t size);

// The bytes that Lua holds.
size_t rt_heap_used(const RtHeap *heap);

// As lua_topointer, but stable. It is a name, and points to nothing.
const void *rt_heap_value_address(lua_State *L, int index);
// The stable address of one of Lua's collectable objects, such as lua_upvalueid gives for a Lua function.
uintptr_t rt_heap_object_address(const void *object);
uintptr_t rt_heap_function_address(lua_CFunction function);
