// The engine's own interface: the sidebar, error screen, banner, notices and statistics. It has its own Lua state,
// scene and screen, and exists only in a window. The view is at the window's left, and the sidebar to its right.
#pragma once
#include "api/api.h"
#include "host/problem.h"
#include "platform/event.h"

typedef struct RtInterface RtInterface;

// In frames.
typedef struct RtTimeline {
    long frame;
    long latest;                // 0 without a tape
    long loop_first, loop_last; // 0 without a loop
    long sought, reached;       // while frames are run again; otherwise 0
} RtTimeline;

// What the host knows in each frame.
typedef struct RtInterfaceStatus {
    RtDisplay window;  // the view and the sidebar together
    const char *title; // the project's name
    bool paused;
    bool show_stats;
    double frame_time, script_time; // seconds, smoothed
    size_t draw_calls;              // of the program's last frame
    size_t lua_memory;              // bytes
    RtTimeline timeline;
} RtInterfaceStatus;

// A player's sidebar has only the parameters, and alerts are shown over the view.
RtInterface *rt_interface_create(struct RtGfx *gfx, struct RtWindow *window, bool for_player);
// Accepts NULL.
void rt_interface_destroy(RtInterface *interface);

// Follows the program's display mode: 0 STANDARD, 1 FULLSCREEN, 2 FULLSCREEN_NO_BUTTONS, 3 OVERLAY. The host calls it
// at the start and when the mode changes; the user's folding holds in between.
void rt_interface_set_mode(RtInterface *interface, int mode);
// How many points the sidebar adds to the window's width just now.
int rt_interface_sidebar_width(const RtInterface *interface);

// Offers an event from the window, and returns true if the interface took it. F1 folds the sidebar. What the user
// asks for (PARAMETER, CONSOLE, and the events that control the run) is appended to `requests`.
bool rt_interface_handle(RtInterface *interface, const RtEvent *event, RtEvents *requests);

// The frame that the timeline is being dragged to, or 0.
long rt_interface_previewed_frame(const RtInterface *interface);

// True while one of its fields has the keyboard.
bool rt_interface_is_typing(RtInterface *interface);

// These four accept a NULL interface, as a headless stage has.
void rt_interface_output(RtInterface *interface, RtOutputKind kind, const char *text, size_t size);
// Shows the error screen of a stopped program, or a banner over one that runs on. NULL takes it away.
void rt_interface_show_error(RtInterface *interface, const RtProblem *problem);
void rt_interface_show_banner(RtInterface *interface, const RtProblem *problem);
// Shows a line for a few seconds.
void rt_interface_notice(RtInterface *interface, const char *text);

// Draws over the window, after the program's picture. It reads the parameters of `program` without touching its Lua
// state, for that may be in the middle of a callback.
void rt_interface_present(RtInterface *interface, const RtApi *program, const RtInterfaceStatus *status);
