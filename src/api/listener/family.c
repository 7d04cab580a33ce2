// What scripts/picking/sound.lua needs for reticle.sound: how the camera hears a position.
#include "aim/listener.h"
#include "api/families.h"
#include "api/picking/picking.h"

// checkOptions(options) -> volume, pitch, loop
static int l_check_options(lua_State *L) {
    static const char *const names[] = {"volume", "pitch", "loop", "seed", "near", "range", "view", NULL};
    RtOptionTable options = rt_check_options(L, 1, "sound", names);
    rt_option_finite(options, "seed", 0);
    lua_pushnumber(L, rt_option_not_negative(options, "volume", 1));
    lua_pushnumber(L, rt_option_positive(options, "pitch", 1));
    lua_pushboolean(L, rt_option_boolean(options, "loop", false));
    return 3;
}

// hear(position, options) -> gain, pan, the position as a vec3
static int l_hear(lua_State *L) {
    lua_settop(L, 2);
    RtOptionTable options = {L, lua_istable(L, 2) ? 2 : 0, "sound"};
    RtEarshot earshot;
    earshot.near = rt_option_positive(options, "near", 0);
    earshot.range = rt_option_positive(options, "range", INFINITY);
    RtView view;
    bool has_view = rt_option_view(options, &view);
    if (!has_view) {
        view = rt_main_view(L, "sound");
    } else {
        // A view's world may have scrolled since it was taken.
        RtView taken = view;
        if (!rt_view_make(&view, &taken.projection, &taken.camera, &taken.drawn_world, taken.width, taken.height)) {
            view = taken;
        }
    }
    RtVec3 position = rt_check_target(L, 1, has_view ? &view : NULL, "sound", "position").position;
    RtHeard heard = rt_hear(&view, position, earshot);
    lua_pushnumber(L, heard.gain);
    lua_pushnumber(L, heard.pan);
    rt_push_position(L, position);
    return 3;
}

static void open_listener(RtApi *api) {
    static const luaL_Reg functions[] = {{"checkOptions", l_check_options}, {"hear", l_hear}, {NULL, NULL}};
    rt_run_picking_script(api->L, "picking/sound", functions);
}

static void follow_sounds(RtApi *api) {
    rt_push_picking_hook(api->L, "followSounds");
    lua_call(api->L, 0, 0);
}

const RtFamily rt_listener_family = {.open = open_listener, .end_frame = follow_sounds};
