// The runtime family: a program's clock, input, output and viewer.
#include "api/families.h"
#include "api/maths/values.h"
#include "api/runtime/state.h"
#include "platform/system.h"

static void set_number(lua_State *L, const char *name, double value) {
    lua_pushnumber(L, value);
    lua_setglobal(L, name);
}

static void open_sensors(lua_State *L, RtRuntimeApi *runtime) {
    runtime->gravity[1] = -1;
    rt_push_vec3(L, 0, -1, 0);
    runtime->gravity_value = rt_check_value(L, -1, &rt_vec3_type);
    lua_pushvalue(L, -1);
    luaL_ref(L, LUA_REGISTRYINDEX);
    lua_setglobal(L, "Gravity");
    rt_push_vec3(L, 0, 0, 0);
    lua_setglobal(L, "UserAcceleration");
    rt_push_vec3(L, 0, 0, 0);
    lua_setglobal(L, "RotationRate");
}

static void update(RtApi *api) {
    RtRuntimeApi *runtime = api->runtime;
    memcpy(runtime->gravity_value, runtime->gravity, sizeof runtime->gravity);
    runtime->clock_reads = 0;
    set_number(api->L, "DeltaTime", api->delta_time);
    set_number(api->L, "ElapsedTime", api->elapsed_time);
    rt_api_push_reticle(api->L);
    lua_pushliteral(api->L, "frame");
    lua_pushinteger(api->L, api->frame);
    lua_rawset(api->L, -3);
    lua_pop(api->L, 1);
    if (api->frame == 1) {
        rt_announce_orientation(api);
    }
}

static void open_runtime(RtApi *api) {
    lua_State *L = api->L;
    api->runtime = rt_new(RtRuntimeApi);
    rt_open_output(L);
    rt_open_time(L);
    rt_open_viewer(L);
    rt_open_rewind(L);
    rt_open_view(L);
    rt_open_pasteboard(L);
    rt_open_touches(L);
    rt_open_keyboard(L);
    rt_open_pointer(L);
    rt_open_gamepads(L);
    open_sensors(L, api->runtime);
    update(api);
    rt_api_push_reticle(L);
    lua_pushstring(L, rt_system_name());
    lua_setfield(L, -2, "platform");
    lua_pop(L, 1);
}

static void end_frame(RtApi *api) {
    api->runtime->mouse.dx = api->runtime->mouse.dy = 0;
}

static void close_runtime(RtApi *api) {
    if (api->runtime) {
        rt_strings_free(&api->runtime->held_keys);
        rt_array_free(&api->runtime->keyboard_buffer);
        free(api->runtime);
    }
}

const RtFamily rt_runtime_family = {.open = open_runtime,
                                    .poll = rt_end_idle_gestures,
                                    .update = update,
                                    .end_frame = end_frame,
                                    .close = close_runtime};

static void deliver_focus(RtApi *api, bool focused) {
    if (rt_viewer(api)->focused != focused) {
        rt_viewer(api)->focused = focused;
        lua_pushboolean(api->L, focused);
        rt_api_reticle_callback(api->L, "focusChanged", 1);
    }
}

void rt_runtime_deliver(RtApi *api, const RtEvent *event) {
    RtRuntimeApi *runtime = api->runtime;
    switch (event->kind) {
    case RT_EVENT_TOUCH:
        rt_deliver_touch(api, event);
        break;
    case RT_EVENT_KEY:
        rt_deliver_key(api, event);
        break;
    case RT_EVENT_TEXT:
        rt_deliver_text(api, event->text);
        break;
    case RT_EVENT_MOUSE:
    case RT_EVENT_BUTTON:
    case RT_EVENT_SCROLL:
    case RT_EVENT_PINCH:
        rt_deliver_pointer(api, event);
        break;
    case RT_EVENT_GAMEPAD:
        rt_deliver_gamepad(api, event);
        break;
    case RT_EVENT_GRAVITY:
        memcpy(runtime->gravity, (double[]){event->x, event->y, event->z}, sizeof runtime->gravity);
        break;
    case RT_EVENT_FOCUS_LOST:
        memset(runtime->mouse.buttons, 0, sizeof runtime->mouse.buttons);
        rt_release_keys(api);
        rt_release_gamepads(api);
        rt_cancel_touches(api);
        break;
    case RT_EVENT_FOCUS:
        deliver_focus(api, event->phase == RT_BEGAN);
        break;
    case RT_EVENT_FULLSCREEN:
        runtime->viewer.fullscreen = event->phase == RT_BEGAN;
        break;
    default:
        break;
    }
}
