// What the files of the net family share.
#pragma once
#include "api/bind.h"
#include "net/http.h"

#define RT_NETWORK_OFF "the network is off; run with --allow-net"

typedef struct RtNetApi {
    RtHttp *http;            // NULL until the first request
    long requests;           // started so far
    int poll_http, poll_osc; // references to the functions that deliver what has arrived
    int matches_running;     // of LPeg patterns
} RtNetApi;

// Sets the global `http`, and pushes the function that delivers its answers.
void rt_open_http(lua_State *L);

// Puts the modules that Codea bundles into package.preload.
void rt_preload_modules(lua_State *L);

// Debian's headers for LuaSocket include one that it does not ship.
int luaopen_mime_core(lua_State *L);
int luaopen_socket_core(lua_State *L);

// These two libraries trust their callers. Each function pushes its module with checks in front of it, and may be
// called once in a run.
void rt_open_lpeg(lua_State *L);
void rt_open_socket_core(lua_State *L);
