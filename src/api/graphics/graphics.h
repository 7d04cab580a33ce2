// What other bindings need in order to draw: the drawer, colours and images.
#pragma once
#include "api/bind.h"
#include "draw/drawer.h"

// The graphics family's state starts with its drawer.
static inline RtDrawer *rt_api_drawer(const RtApi *api) {
    return (RtDrawer *)api->graphics;
}

static inline RtDrawer *rt_drawer_of(lua_State *L) {
    return rt_api_drawer(rt_api(L));
}

static inline RtCanvas *rt_api_canvas(const RtApi *api) {
    return rt_api_drawer(api)->canvas;
}

// Reads the arguments from `first` to the last as fill() does: (grey), (grey, a), (r, g, b), (r, g, b, a) or (color).
// The result is 0..255 and not clamped. Returns false for any other count, and raises on a wrong type.
bool rt_read_color_arguments(lua_State *L, int first, vec4s *color);

// The image at `index`, or NULL if the value is anything else. It lives as long as the value; retain it to keep it.
RtImage *rt_test_image(lua_State *L, int index);

// The picture that the value at `index` names: an image, a region, an asset key, "Pack:Name" or CAMERA. Raises for
// another type. A file is loaded once and lives as long as the run; when it changes on disk, the same RtImage gets the
// new pixels, and perhaps a new size. NULL when there is nothing to draw, after a warning that starts with `caller`.
RtImage *rt_check_picture(lua_State *L, int index, const char *caller);

// Pushes an image value that has no picture yet. Store one through the result before any other call to Lua, and the
// value takes over that reference.
RtImage **rt_push_empty_image(lua_State *L);

// Pushes the image that a file's bytes hold, or nothing if it fails. It may run finalizers before it reads `bytes`.
bool rt_push_decoded_image(lua_State *L, const void *bytes, size_t size, RtError *error);
