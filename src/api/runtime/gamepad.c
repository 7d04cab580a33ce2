// reticle.gamepad, reticle.rumble, and the callback for buttons.
#include "api/runtime/state.h"

#include "input/dead_zone.h"
#include "platform/window.h"

#define DEAD_ZONE 0.15
#define LONGEST_RUMBLE 5 // seconds; browsers allow no more
// A trigger counts as pressed above the first, until it falls below the second.
#define TRIGGER_PRESSED 0.5
#define TRIGGER_RELEASED 0.4

enum {
    STICK_AXES = 4,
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

// The gamepad that the optional argument numbers, from 0; -1 if it is not connected.
static int check_gamepad(lua_State *L, int index) {
    lua_Integer number = luaL_optinteger(L, index, 1);
    if (number < 1) {
        luaL_argerror(L, index, lua_pushfstring(L, "gamepads are numbered from 1, got %I", number));
    }
    return number <= RT_MOST_GAMEPADS && rt_api(L)->runtime->gamepads[number - 1].connected ? (int)number - 1 : -1;
}

static double check_up_to(lua_State *L, int index, const char *name, double most) {
    double number = luaL_checknumber(L, index);
    if (!(number >= 0 && number <= most)) {
        luaL_argerror(L, index, lua_pushfstring(L, "%s must be from 0 to %f, got %f", name, most, number));
    }
    return number;
}

// reticle.gamepad([n[, deadZone]]) -> the state of its controls, or nil when there is no such gamepad
static int l_gamepad(lua_State *L) {
    int gamepad = check_gamepad(L, 1);
    double zone = lua_isnoneornil(L, 2) ? DEAD_ZONE : check_up_to(L, 2, "the dead zone", RT_WIDEST_DEAD_ZONE);
    if (gamepad < 0) {
        lua_pushnil(L);
        return 1;
    }
    const double *controls = rt_api(L)->runtime->gamepads[gamepad].controls;
    lua_createtable(L, 0, RT_GAMEPAD_CONTROLS);
    for (int i = 0; i < RT_GAMEPAD_CONTROLS; i++) {
        if (i < AXES) {
            double tilt = i < STICK_AXES ? hypot(controls[i], controls[i ^ 1]) : fabs(controls[i]);
            lua_pushnumber(L, controls[i] * rt_dead_zone_share(tilt, zone) + 0); // the sum has no -0
        } else {
            lua_pushboolean(L, controls[i] != 0);
        }
        lua_setfield(L, -2, control_names[i]);
    }
    return 1;
}

// reticle.rumble(strength, seconds[, n])
static int l_rumble(lua_State *L) {
    double strength = check_up_to(L, 1, "strength", 1);
    double seconds = check_up_to(L, 2, "seconds", LONGEST_RUMBLE);
    int gamepad = check_gamepad(L, 3);
    if (gamepad >= 0 && !rt_api(L)->silent) {
        rt_window_rumble(rt_api(L)->window, gamepad, strength, seconds);
    }
    return 0;
}

void rt_open_gamepads(lua_State *L) {
    static const luaL_Reg functions[] = {{"gamepad", l_gamepad}, {"rumble", l_rumble}, {NULL, NULL}};
    rt_api_push_reticle(L);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

static void set_control(RtApi *api, int number, int control, double value) {
    RtGamepad *gamepad = &api->runtime->gamepads[number - 1];
    gamepad->controls[control] = value;
    bool was_down = gamepad->down[control];
    bool is_down = control < AXES ? value > (was_down ? TRIGGER_RELEASED : TRIGGER_PRESSED) : value != 0;
    if (control >= STICK_AXES && is_down != was_down) {
        gamepad->down[control] = is_down;
        lua_pushstring(api->L, control_names[control]);
        lua_pushboolean(api->L, is_down);
        lua_pushinteger(api->L, number);
        rt_api_reticle_callback(api->L, "buttonChanged", 3);
    }
}

static void release_gamepad(RtApi *api, int number) {
    for (int control = 0; control < RT_GAMEPAD_CONTROLS; control++) {
        set_control(api, number, control, 0);
    }
}

void rt_release_gamepads(RtApi *api) {
    for (int number = 1; number <= RT_MOST_GAMEPADS; number++) {
        release_gamepad(api, number);
    }
}

void rt_deliver_gamepad(RtApi *api, const RtEvent *event) {
    if (event->id < 1 || event->id > RT_MOST_GAMEPADS) {
        return;
    }
    int number = (int)event->id;
    RtGamepad *gamepad = &api->runtime->gamepads[number - 1];
    if (strcmp(event->name, "connected") == 0) {
        release_gamepad(api, number);
        gamepad->connected = event->value != 0;
    }
    int control = RT_FIND_NAME(event->name, control_names);
    if (control >= 0) {
        gamepad->connected = true;
        set_control(api, number, control, event->value);
    }
}
