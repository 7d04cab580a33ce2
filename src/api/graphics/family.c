// The drawer of a Lua state, through its frames.
#include "api/families.h"
#include "api/graphics/state.h"

#define FRAMES_BETWEEN_RETRIES 60 // of pictures that were missing

static void open_graphics(RtApi *api) {
    lua_State *L = api->L;
    api->scene = rt_scene_create(api->display.width, api->display.height, api->display.scale, api->budget);
    api->graphics = rt_new(RtGraphicsApi);
    RtError error;
    if (!rt_drawer_init(rt_api_drawer(api), api->gfx, api->scene, api->project == NULL, &error)) {
        rt_raise(L, "%s", error.message);
    }
    rt_open_style(L);
    rt_open_transforms(L);
    rt_open_shapes(L);
    rt_open_images(L);
    rt_open_pictures(L);
}

static void begin_draw(RtApi *api) {
    rt_drawer_begin_frame(rt_api_drawer(api));
    if (api->frame % FRAMES_BETWEEN_RETRIES == 0) {
        rt_forget_missing_pictures(api->L);
    }
}

static void end_frame(RtApi *api) {
    rt_drawer_finish_frame(rt_api_drawer(api));
}

static void file_changed(RtApi *api, const char *path) {
    rt_reload_pictures(api->L, path);
}

static void close_graphics(RtApi *api) {
    RtGraphicsApi *graphics = api->graphics;
    if (!graphics) {
        return;
    }
    rt_array_each (picture, &graphics->pictures) {
        rt_image_release(picture->image);
        free(picture->source);
    }
    rt_array_free(&graphics->pictures);
    rt_map_free(&graphics->pictures_by_source, NULL);
    rt_array_free(&graphics->encoded);
    rt_drawer_free(&graphics->drawer);
    free(graphics);
    api->scene = NULL;
    api->graphics = NULL;
}

const RtFamily rt_graphics_family = {
    .open = open_graphics,
    .begin_draw = begin_draw,
    .end_frame = end_frame,
    .file_changed = file_changed,
    .close = close_graphics,
};
