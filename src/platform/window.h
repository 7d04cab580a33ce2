// The window and its OpenGL context. A headless window needs no display, and is never seen.
#pragma once
#include "platform/event.h"

typedef struct RtWindow RtWindow;

typedef struct RtWindowOptions {
    const char *title;
    int width, height; // points
    double scale;      // pixels per point; 0 for the display's, or 1 when headless
    bool headless;
    bool vsync;
} RtWindowOptions;

// Opens hidden, with a current context: OpenGL 3.3 core, or OpenGL ES 3.0 where that fails or RETICLE_GL is "es"
// or "webgl".
RtWindow *rt_window_open(const RtWindowOptions *options, RtError *error);
void rt_window_close(RtWindow *window);

bool rt_window_is_es(const RtWindow *window);
void *rt_window_gl_function(const char *name);

// Pixels per point. It may change with a SIZE event, as the window moves to another display.
double rt_window_scale(const RtWindow *window);
// Asks for a size in points. If the desktop gives another, a SIZE event says so.
void rt_window_resize(RtWindow *window, int width, int height);
// If full screen then comes or goes in any other way, or is refused, a FULLSCREEN event says so.
void rt_window_toggle_fullscreen(RtWindow *window);
// Turns TEXT events on or off. While they are on, an input method may take keys for itself.
void rt_window_set_typing(RtWindow *window, bool typing);
// Hides the pointer and reports only its movement.
void rt_window_lock_pointer(RtWindow *window, bool locked);

// The display's rate in hertz; 0 if it is unknown, or if swaps do not wait for it.
double rt_window_refresh_rate(const RtWindow *window);
// Has each swap wait for this many refreshes. False if the driver cannot; each then waits for one.
bool rt_window_set_swap_interval(RtWindow *window, int refreshes);

// Shows what was drawn, and the window too if it is still hidden.
void rt_window_swap(RtWindow *window);

// Appends what the user has done, with positions from the window's bottom left. Only real fingers make TOUCH events.
// The loss of the display is an END.
void rt_window_poll(RtWindow *window, RtEvents *events);

// Shakes a gamepad, numbered from 0, if it can be shaken. `strength` is from 0, which stops it, to 1.
void rt_window_rumble(RtWindow *window, int gamepad, double strength, double seconds);

// The clipboard's text, valid until the next call; NULL when it has none. A headless window's clipboard is private.
const char *rt_window_paste(RtWindow *window);
void rt_window_copy(RtWindow *window, const char *text);

// True if some key has this name in KEY events.
bool rt_is_key_name(const char *name);
