// The results of LuaSocket's calls as readings of the run's journal, so that none is made twice.
#pragma once
#include "api/api.h"
#include "base/str.h"

// Notes the top `count` values of the stack, and returns `count`. `lists` is how many of the first arguments are lists
// of sockets, which the results may name.
int rt_note_socket_results(lua_State *L, const char *topic, int count, int lists);

// Pushes them again, and returns how many there are; or -1 if the journal has none. A socket that was new is made by
// `create`, which pushes one.
int rt_recall_socket_results(lua_State *L, const char *topic, int lists, void (*create)(lua_State *L));

// The same to and from text, which a NUL must follow.
void rt_encode_socket_results(lua_State *L, int count, int lists, RtBuffer *text);
int rt_decode_socket_results(lua_State *L, const char *text, size_t size, int lists, void (*create)(lua_State *L));
