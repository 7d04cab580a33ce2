// Lua's configuration. Lua's own sources include it first (LUA_USER_H), each having defined a macro of its name.
#pragma once
#include "vm/interruptible.h"
#include "vm/trace_points.h"

#include <stdint.h>

// Lua would take these from addresses and the clock. They fix the order of `pairs` and of equal items in table.sort,
// so recordings depend on their values.
#define luai_makeseed(L) 0x5eed1e55U
#define l_randomizePivot() 0xbdda3caaU

#define STRCACHE_N 251 // the bindings push many field names
#define STRCACHE_M 2

// vm/heap.c gives every object an address that is the same in each run. `tostring` and "%p" show it.
uintptr_t rt_heap_object_address(lua_State *L, void *object);
uintptr_t rt_heap_object_hash(const void *object);
uintptr_t rt_heap_function_address(lua_CFunction function);
#if defined(lauxlib_c) || defined(lstrlib_c)
#define lua_topointer rt_heap_value_address
#endif

// vm/hook.c owns the hook. Each coroutine has its own, so it must know which one is running.
#ifdef lcorolib_c
#define lua_resume rt_hook_resume
#define lua_closethread rt_hook_close_thread
#endif
#ifdef ldblib_c
#define lua_sethook rt_hook_set_for_program
#endif

void rt_hook_state_closed(const lua_State *L);
#define luai_userstateclose(L) rt_hook_state_closed(L)

// Each loop of the table library reads an element, and a script may ask for any number of rounds.
#ifdef ltablib_c
#define lua_geti(L, index, key) (luai_interruptible(L), lua_geti(L, index, key))
#endif
