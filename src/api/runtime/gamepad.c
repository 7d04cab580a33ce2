// reticle.gamepad.
#include "api/runtime/state.h"

enum {
    AXES = 6
};

// SDL's names: the axes, then the buttons.
static const char *const control_names[RT_GAMEPAD_CONTROLS] = {
    "leftx",
    "lefty",
    "rightx",
    "righty",
    "lefttrigger",
    "righttrigger",
    "a",
    "b",
    "x",
    "y",
    "back",
    "guide",
    "start",
    "leftstick",
    "rightstick",
    "leftshoulder",
    "rightshoulder",
    "dpup",
    "dpdown",
    "dpleft",
    "dpright",
    "misc1",
    "paddle1",
    "paddle2",
    "paddle3",
    "paddle4",
    "touchpad",
};

// reticle.gamepad([n]) -> the state of its controls, or nil when there is no such gamepad
static int l_gamepad(lua_State *L) {
    lua_Integer number = luaL_optinteger(L, 1, 1);
    luaL_argcheck(L, number >= 1, 1, lua_pushfstring(L, "gamepads are numbered from 1, got %I", number));
    const RtGamepad *gamepads = rt_api(L)->runtime->gamepads;
    if (number > RT_MOST_GAMEPADS || !gamepads[number - 1].connected) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, RT_GAMEPAD_CONTROLS);
    for (int i = 0; i < RT_GAMEPAD_CONTROLS; i++) {
        double value = gamepads[number - 1].controls[i];
        if (i < AXES) {
            lua_pushnumber(L, value);
        } else {
            lua_pushboolean(L, value != 0);
        }
        lua_setfield(L, -2, control_names[i]);
    }
    return 1;
}

void rt_open_gamepads(lua_State *L) {
    rt_api_push_reticle(L);
    lua_pushcfunction(L, l_gamepad);
    lua_setfield(L, -2, "gamepad");
    lua_pop(L, 1);
}

void rt_deliver_gamepad(RtApi *api, const RtEvent *event) {
    if (event->id < 1 || event->id > RT_MOST_GAMEPADS) {
        return;
    }
    RtGamepad *gamepad = &api->runtime->gamepads[(int)event->id - 1];
    if (strcmp(event->name, "connected") == 0) {
        *gamepad = (RtGamepad){.connected = event->value != 0};
    }
    int control = RT_FIND_NAME(event->name, control_names);
    if (control >= 0) {
        gamepad->connected = true;
        gamepad->controls[control] = event->value;
    }
}
