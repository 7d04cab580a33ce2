#include "api/graphics/screen.h"

#include "api/graphics/state.h"
#include "gfx/screen.h"

RtCanvas *rt_screen_canvas(const RtApi *api) {
    return rt_api_canvas(api);
}

RtPixelRect rt_screen_bounds(const RtApi *api) {
    return rt_scene_screen_bounds(api->scene);
}

bool rt_screen_resize(RtApi *api, RtError *error) {
    return rt_drawer_resize(rt_api_drawer(api), api->display.width, api->display.height, api->display.scale, error);
}

bool rt_screen_set_samples(RtApi *api, int samples, RtError *error) {
    return rt_canvas_set_samples(rt_api_canvas(api), samples, error);
}

void rt_screen_read(RtApi *api, RtPixelRect area, uint8_t *rgba) {
    rt_canvas_read(rt_api_canvas(api), area, (RtPixel *)rgba);
    rt_flip_rows((RtPixel *)rgba, area.width, area.height);
}

void rt_screen_present(RtApi *api, RtPixelRect window, RtPixelRect place) {
    rt_canvas_present(rt_api_canvas(api), window, place);
}

void rt_screen_present_part(RtApi *api, RtPixelRect area, bool blended) {
    rt_canvas_present_part(rt_api_canvas(api), area, blended);
}

void rt_screen_abandon_frame(RtApi *api) {
    rt_drawer_abandon_frame(rt_api_drawer(api));
}

int rt_l_snapshot(lua_State *L) {
    RtApi *api = rt_api(L);
    RtPixelRect area = rt_screen_bounds(api);
    RtImage *image = rt_push_new_image(L, area.width, area.height, rt_image_scale(api), RT_IMAGE_RGBA, "snapshot");
    rt_canvas_read(rt_api_canvas(api), area, image->pixels);
    rt_image_mark_edited(image, area);
    image->premultiplied = true;
    return 1;
}
