// What window.c and window_events.c share.
#pragma once
#include "platform/window.h"

#include <SDL.h>

struct RtWindow {
    SDL_Window *handle;
    SDL_GLContext context;
    bool es, headless, shown;
    bool lost;              // the display server has gone, so SDL must not be called
    double fixed_scale;     // from the options; 0 to follow the display
    double scale;           // pixels per point
    double units_per_point; // SDL measures windows and pointers in units of its own
    int width, height;      // points
    int swap_interval;      // as last asked for; 0 without vsync
    bool swap_interval_refused;
    char *pasted;
    bool gamepads_started;
    SDL_GameController *gamepads[RT_MOST_GAMEPADS];
};

// Reads the scale and the size that the window really has.
void rt_window_measure(RtWindow *window);
