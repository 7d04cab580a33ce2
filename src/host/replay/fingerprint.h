// Tells whether a frame that is played again came out as it did.
#pragma once
#include "base/map.h"

#include <lua.h>

// Notes the tables that are globals now, before the program has run. Hashing passes over them.
void rt_note_library_tables(lua_State *L, RtMap *tables);

// Hashes the plain values in the globals and in the variables of `draw`, and the first few in the tables there. It
// allocates nothing in Lua, and runs no Lua code.
uint32_t rt_hash_state(lua_State *L, const RtMap *library_tables);
