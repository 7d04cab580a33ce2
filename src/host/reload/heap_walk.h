// Finds and replaces Lua functions wherever a program keeps them: in tables, upvalues, user values and the
// variables of suspended coroutines.
#pragma once
#include <lua.h>

// host.findFunctions(skipped) -> every Lua function; every object that holds one; all objects; and the coroutines. It
// does not look in the tables that `skipped` lists.
int rt_l_find_functions(lua_State *L);

// host.replaceFunctions(holders, successors): each function that is a key of `successors` becomes its value.
int rt_l_replace_functions(lua_State *L);
