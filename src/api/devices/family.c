// An iPad's camera, location, speech, microphone and recorder, as a program sees them where there are none; and
// openURL.
#include "api/bind.h"
#include "api/families.h"
#include "platform/browser.h"

// A program that calls openURL in draw() must not open sixty pages a second.
#define SECONDS_BETWEEN_PAGES 1.0

// openURL(url). The upvalue is the time from which another page may open.
static int l_open_url(lua_State *L) {
    const RtApi *api = rt_api(L);
    const char *url = luaL_checkstring(L, 1);
    bool may_open = api->allow_net && !api->headless && api->elapsed_time >= lua_tonumber(L, lua_upvalueindex(1));
    if (may_open && rt_browser_open(url)) {
        lua_pushnumber(L, api->elapsed_time + SECONDS_BETWEEN_PAGES);
        lua_replace(L, lua_upvalueindex(1));
    } else {
        rt_api_warn(L, "openURL: %s was not opened%s", url, api->allow_net ? "" : "; run with --allow-net");
    }
    return 0;
}

// warnOfMissing(feature)
static int l_warn_of_missing(lua_State *L) {
    rt_api_warn(L, "Reticle has no %s, so the program runs without", luaL_checkstring(L, 1));
    return 0;
}

static void open_family(RtApi *api) {
    lua_State *L = api->L;
    lua_pushnumber(L, 0);
    lua_pushcclosure(L, l_open_url, 1);
    lua_setglobal(L, "openURL");
    lua_pushcfunction(L, l_warn_of_missing);
    rt_script_run(L, "devices", 1, 0);
}

const RtFamily rt_devices_family = {.open = open_family};
