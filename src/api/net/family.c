#include "api/families.h"
#include "api/net/net.h"

// A headless run is not paced, and would otherwise be over before an answer could come.
enum {
    HEADLESS_WAIT_MILLISECONDS = 16
};

static void open_family(RtApi *api) {
    lua_State *L = api->L;
    RtNetApi *net = api->net = rt_new(RtNetApi);
    rt_preload_modules(L);
    rt_open_http(L);
    net->poll_http = luaL_ref(L, LUA_REGISTRYINDEX);
    rt_script_run(L, "osc", 0, 1);
    net->poll_osc = luaL_ref(L, LUA_REGISTRYINDEX);
}

static void call_reference(lua_State *L, int reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
    lua_call(L, 0, 0);
}

static void poll_family(RtApi *api) {
    if (api->net->http) {
        rt_http_work(api->net->http, api->headless ? HEADLESS_WAIT_MILLISECONDS : 0);
    }
    call_reference(api->L, api->net->poll_http);
    call_reference(api->L, api->net->poll_osc);
}

static void close_family(RtApi *api) {
    if (api->net) {
        rt_http_close(api->net->http);
        free(api->net);
        api->net = NULL;
    }
}

const RtFamily rt_net_family = {.open = open_family, .poll = poll_family, .close = close_family};
