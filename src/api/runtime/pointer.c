// The mouse: reticle.mouse, and Codea's hover, scroll and pinch gestures.
#include "api/maths/values.h"
#include "api/runtime/state.h"

static const char *const button_names[] = {"left", "right", "middle"};

// reticle.mouse[key] -> value
static int l_mouse_index(lua_State *L) {
    const RtMouse *mouse = &rt_api(L)->runtime->mouse;
    int button = RT_FIND_KEY(L, 2, button_names);
    if (button >= 0) {
        lua_pushboolean(L, mouse->buttons[button]);
    } else if (rt_is_string(L, 2, "pos")) {
        rt_push_vec2(L, mouse->x, mouse->y);
    } else if (rt_is_string(L, 2, "delta")) {
        rt_push_vec2(L, mouse->dx, mouse->dy);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

void rt_open_pointer(lua_State *L) {
    const RtApi *api = rt_api(L);
    api->runtime->mouse = (RtMouse){.x = api->display.width / 2.0, .y = api->display.height / 2.0};
    rt_api_push_reticle(L);
    lua_newtable(L);
    rt_set_accessors(L, l_mouse_index, NULL);
    lua_setfield(L, -2, "mouse");
    lua_pop(L, 1);
}

static void set_modifiers(lua_State *L, const RtRuntimeApi *runtime) {
    static const char *const modifiers[][3] = {
        {"shift", "left shift", "right shift"}, {"control", "left ctrl", "right ctrl"},
        {"alt", "left alt", "right alt"},       {"command", "left gui", "right gui"},
        {"capsLock", "capslock", "capslock"},   {"numPad", "numlock", "numlock"},
    };
    for (size_t i = 0; i < RT_COUNT(modifiers); i++) {
        lua_pushboolean(L, rt_key_is_held(runtime, modifiers[i][1]) || rt_key_is_held(runtime, modifiers[i][2]));
        lua_setfield(L, -2, modifiers[i][0]);
    }
}

static void set_vec2(lua_State *L, const char *name, double x, double y) {
    rt_push_vec2(L, x, y);
    lua_setfield(L, -2, name);
}

static void report(RtApi *api, const char *callback, const RtGesture *gesture, RtPhase phase, double dx, double dy) {
    lua_State *L = api->L;
    lua_createtable(L, 0, 13);
    set_vec2(L, "location", gesture->x, gesture->y);
    set_vec2(L, "translation", gesture->moved_x, gesture->moved_y);
    set_vec2(L, "delta", dx, dy);
    rt_set_constants(L, (RtConstant[]){{"state", phase}, {"touchCount", gesture->touch_count}, {0}});
    lua_pushnumber(L, gesture->scale);
    lua_setfield(L, -2, "pinchScale");
    lua_pushnumber(L, gesture->velocity);
    lua_setfield(L, -2, "pinchVelocity");
    set_modifiers(L, api->runtime);
    rt_api_callback(L, callback, 1);
}

static void end_gesture(RtApi *api, const char *callback, RtGesture *gesture) {
    if (gesture->active) {
        gesture->active = false;
        report(api, callback, gesture, RT_ENDED, 0, 0);
    }
}

static void slide_gesture(RtApi *api, const char *callback, RtGesture *gesture, double dx, double dy) {
    const RtMouse *mouse = &api->runtime->mouse;
    RtPhase phase = rt_gesture_slide(gesture, mouse->x, mouse->y, dx, dy, api->elapsed_time);
    report(api, callback, gesture, phase, dx, dy);
}

void rt_deliver_pinch(RtApi *api, RtPinch pinch) {
    RtGesture *gesture = &api->runtime->pinch;
    RtPhase phase = rt_gesture_pinch(gesture, pinch, api->elapsed_time, api->delta_time);
    report(api, "pinch", gesture, phase, 0, 0);
}

void rt_end_idle_gestures(RtApi *api) {
    RtRuntimeApi *runtime = api->runtime;
    if (rt_gesture_is_idle(&runtime->scroll, api->elapsed_time)) {
        end_gesture(api, "scroll", &runtime->scroll);
    }
    if (rt_gesture_is_idle(&runtime->pinch, api->elapsed_time) && runtime->touches.count != 2) {
        end_gesture(api, "pinch", &runtime->pinch);
    }
}

static void move_mouse(RtApi *api, const RtEvent *event) {
    RtRuntimeApi *runtime = api->runtime;
    RtMouse *mouse = &runtime->mouse;
    bool unstated = event->dx == 0 && event->dy == 0;
    double dx = unstated ? event->x - mouse->x : event->dx;
    double dy = unstated ? event->y - mouse->y : event->dy;
    mouse->x = event->x;
    mouse->y = event->y;
    mouse->dx += dx;
    mouse->dy += dy;
    if (!mouse->buttons[0]) {
        slide_gesture(api, "hover", &runtime->hover, dx, dy);
    }
}

void rt_deliver_pointer(RtApi *api, const RtEvent *event) {
    RtRuntimeApi *runtime = api->runtime;
    if (event->kind == RT_EVENT_SCROLL) {
        slide_gesture(api, "scroll", &runtime->scroll, event->dx, event->dy);
    } else if (event->kind == RT_EVENT_PINCH) {
        rt_deliver_pinch(api, (RtPinch){event->value, runtime->mouse.x, runtime->mouse.y});
    } else if (event->kind == RT_EVENT_BUTTON) {
        int button = RT_FIND_NAME(event->name, button_names);
        if (button >= 0) {
            runtime->mouse.buttons[button] = event->phase == RT_BEGAN;
        }
    } else if (event->phase == RT_ENDED) {
        end_gesture(api, "hover", &runtime->hover);
    } else {
        move_mouse(api, event);
    }
}
