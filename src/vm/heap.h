// Lua's allocator, and the only way to make a Lua state. Small blocks come from pools, which is fast. It also gives an
// object a stable address when it first becomes a key or is printed: the next number, wherever the object lies. Lua
// hashes and prints those, so a table keyed by objects has the same order in a replay, whatever else was allocated.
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

// Starts the stable addresses afresh, so that a program's do not depend on how many the engine took as it opened.
void rt_heap_begin_program(RtHeap *heap);

// The bytes that Lua holds.
size_t rt_heap_used(const RtHeap *heap);

// As lua_topointer, but stable. It is a name, and points to nothing.
const void *rt_heap_value_address(lua_State *L, int index);
// The stable address of one of Lua's collectable objects, such as lua_upvalueid gives for a Lua function.
uintptr_t rt_heap_object_address(lua_State *L, void *object);
// The same if it has one, but gives none: such an object is no table's key.
uintptr_t rt_heap_object_hash(const void *object);
uintptr_t rt_heap_function_address(lua_CFunction function);
