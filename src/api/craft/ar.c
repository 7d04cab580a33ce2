// craft.ar and scene.ar, as they are on a device without augmented reality.
#include "api/craft/craft.h"

static void set_false(lua_State *L, const char *field) {
    lua_pushboolean(L, false);
    lua_setfield(L, -2, field);
}

static void open_ar(lua_State *L) {
    lua_newtable(L);
    set_false(L, "isSupported");
    set_false(L, "isFaceTrackingSupported");
    lua_setfield(L, -2, "ar");
}

static int l_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static int l_no_hits(lua_State *L) {
    lua_newtable(L);
    return 1;
}

static void create_session(lua_State *L, int scene) {
    static const luaL_Reg methods[] = {
        {"run", l_nothing}, {"pause", l_nothing}, {"makeFaceModel", l_nothing}, {"hitTest", l_no_hits}, {0}};
    (void)scene;
    luaL_newlib(L, methods);
    set_false(L, "isRunning");
    set_false(L, "planeDetection");
    lua_pushinteger(L, 0); // AR_NOT_AVAILABLE
    lua_setfield(L, -2, "trackingState");
    lua_newtable(L);
    lua_setfield(L, -2, "points");
}

const RtCraftPart rt_craft_ar = {.open = open_ar, .field = "ar", .create = create_session};
