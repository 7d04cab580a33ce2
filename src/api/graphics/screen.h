// What the host needs of a Lua state's picture. None but the last raises a Lua error.
#pragma once
#include "api/api.h"
#include "scene/geometry.h"

#include <stdint.h>

// For the functions of gfx/screen.h.
struct RtCanvas *rt_screen_canvas(const RtApi *api);

// All of the view.
RtPixelRect rt_screen_bounds(const RtApi *api);

// Follows a change of `api->display`, keeping what fits of the picture. On failure the old screen stays.
bool rt_screen_resize(RtApi *api, RtError *error);
// Sets the number of samples in a pixel, likewise.
bool rt_screen_set_samples(RtApi *api, int samples, RtError *error);

// Finishes queued drawing and copies `area`, which must lie in the view, as RGBA rows from the top down.
void rt_screen_read(RtApi *api, RtPixelRect area, uint8_t *rgba);

// Stretches the view to `place` in the window, which is `window` in size.
void rt_screen_present(RtApi *api, RtPixelRect window, RtPixelRect place);

// For the engine's own interface, whose screen is the window's size and keeps its alpha: copies `area` to the same
// place in the window, or blends it over what is there.
void rt_screen_present_part(RtApi *api, RtPixelRect area, bool blended);

// After an error in draw(): drops the unfinished frame's record and, if it began by clearing the whole view, brings
// back the picture from before.
void rt_screen_abandon_frame(RtApi *api);

// viewer.snapshot() -> image
int rt_l_snapshot(lua_State *L);
