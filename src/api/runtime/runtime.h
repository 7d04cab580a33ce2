// What the host needs of the runtime family: input goes in, and the program's requests to its viewer come out.
#pragma once
#include "api/api.h"
#include "platform/event.h"

typedef enum RtDisplayMode {
    RT_MODE_STANDARD,
    RT_MODE_FULLSCREEN,
    RT_MODE_FULLSCREEN_NO_BUTTONS,
    RT_MODE_OVERLAY,
} RtDisplayMode;

// The host reads these between callbacks, and may change them.
typedef struct RtViewer {
    int mode;      // an RtDisplayMode
    int framerate; // frames a second
    bool paused, show_warnings, display_stats, draw_on_request, pointer_locked, uniform_resizing;
    bool fullscreen, focused, keyboard_showing;
    bool for_player; // F3 is a key like any other
    bool wants_close, wants_restart, wants_redraw;
    long wanted_frame;               // 0 unless reticle.rewind was called
    int wanted_width, wanted_height; // points; 0 unless viewer.resize was called
    int room_width, room_height;     // points of the window that the view has
    bool fixed_size;                 // the view keeps its size, and is scaled to fit that room
    int samples;                     // in a pixel
} RtViewer;

RtViewer *rt_viewer(const RtApi *api);

// The rest run in protected mode.

// Updates the input state and calls the program's callbacks. Ignores the kinds of event that are the host's.
void rt_runtime_deliver(RtApi *api, const RtEvent *event);
// Changes the view's room, in points, and its size unless that is fixed. Follows the window's scale, and tells the
// program.
void rt_runtime_resize(RtApi *api, int width, int height);

// Seeds math.random.
void rt_runtime_seed(RtApi *api, lua_Integer seed);
// Makes os.time, os.date and os.clock follow ElapsedTime, from `start_time` in seconds since 1970.
void rt_runtime_simulate_time(RtApi *api, double start_time);
// Seconds since 1970, on that clock or the real one.
double rt_runtime_calendar(const RtApi *api);
