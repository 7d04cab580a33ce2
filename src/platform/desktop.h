// What SDL does not pass on from the window system.
#pragma once
#include <stdbool.h>

struct SDL_Window;

// The scale that the user has set for a desktop that measures windows in pixels, as X11 does; 1 elsewhere.
double rt_desktop_scale(struct SDL_Window *window);

// Call it after SDL_SetWindowSize. If the window manager has refused, SDL 2.26 goes on giving the size that was asked
// for; this has it give the real one.
void rt_desktop_correct_size(struct SDL_Window *window);

// Keeps the process alive if the window's display server goes away, and has `*lost` set then.
void rt_desktop_survive_loss(struct SDL_Window *window, bool *lost);
