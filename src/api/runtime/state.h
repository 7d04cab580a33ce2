// What the files of the runtime family share.
#pragma once
#include "api/bind.h"
#include "api/runtime/runtime.h"
#include "base/str.h"
#include "input/gesture.h"

#define RT_GAMEPAD_CONTROLS 27

typedef struct RtGamepad {
    bool connected;
    double controls[RT_GAMEPAD_CONTROLS];
    bool down[RT_GAMEPAD_CONTROLS]; // as the program was last told
} RtGamepad;

typedef struct RtMouse {
    double x, y, dx, dy;
    bool buttons[3]; // left, right, middle
} RtMouse;

typedef struct RtRuntimeApi {
    RtViewer viewer;
    int orientation;
    unsigned supported_orientations; // a bit for each constant

    RtTouches touches;
    RtTouch *current_touch; // inside a userdata, anchored in the registry

    RtStrings held_keys;
    RtBuffer keyboard_buffer;

    RtMouse mouse;
    RtGesture hover, scroll, pinch;
    RtGamepad gamepads[RT_MOST_GAMEPADS];
    double gravity[3];
    double *gravity_value; // the components of the global, anchored in the registry

    bool simulated_time;
    double start_time; // the calendar's if simulated, otherwise the processor's
    long clock_reads;  // in this frame
    double clock_drift;
    double last_clock, last_calendar; // as the real ones last read
} RtRuntimeApi;

void rt_open_output(lua_State *L);
void rt_open_time(lua_State *L);
void rt_open_rewind(lua_State *L);
void rt_open_viewer(lua_State *L);

void rt_open_pasteboard(lua_State *L);
// Pops a string, and makes it what `pasteboard.text` reads.
void rt_set_pasteboard(lua_State *L);

void rt_open_view(lua_State *L);
// Fixes the view's size, or with 0 by 0 lets it fill its room again.
void rt_fix_view(lua_State *L, int width, int height);
// Calls the program's orientationChanged, as Codea did just before setup.
void rt_announce_orientation(RtApi *api);
// Gives the table on top of the stack a `safeArea` with no insets.
void rt_set_safe_area(lua_State *L);

void rt_open_touches(lua_State *L);
void rt_deliver_touch(RtApi *api, const RtEvent *event);
void rt_cancel_touches(RtApi *api);

void rt_open_keyboard(lua_State *L);
void rt_deliver_key(RtApi *api, const RtEvent *event);
void rt_deliver_text(RtApi *api, const char *text);
void rt_release_keys(RtApi *api);
bool rt_key_is_held(const RtRuntimeApi *runtime, const char *name);

void rt_open_pointer(lua_State *L);
void rt_deliver_pointer(RtApi *api, const RtEvent *event);
void rt_deliver_pinch(RtApi *api, RtPinch pinch);
// Ends a scroll or pinch that has been still for a moment.
void rt_end_idle_gestures(RtApi *api);

void rt_open_gamepads(lua_State *L);
void rt_deliver_gamepad(RtApi *api, const RtEvent *event);
void rt_release_gamepads(RtApi *api);
