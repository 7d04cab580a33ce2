#include "host/capture/capture.h"

#include "api/graphics/screen.h"
#include "gfx/codec.h"
#include "host/capture/output.h"
#include "platform/file.h"

RtImage *rt_capture_view(RtApi *api, RtError *error) {
    RtPixelRect view = rt_screen_bounds(api);
    RtImage *image = rt_image_create(view.width, view.height, 1, RT_IMAGE_RGBA, NULL, error);
    if (!image) {
        return NULL;
    }
    rt_screen_read(api, view, (uint8_t *)image->pixels);
    for (int y = 0; y < (view.height + 1) / 2; y++) {
        RtPixel *low = rt_image_at(image, 0, y);
        RtPixel *high = rt_image_at(image, 0, view.height - 1 - y);
        for (int x = 0; x < view.width; x++) {
            RtPixel swapped = low[x];
            low[x] = high[x];
            high[x] = swapped;
            low[x].a = high[x].a = UINT8_MAX;
        }
    }
    return image;
}

bool rt_save_png(const RtImage *image, const char *path, RtError *error) {
    RtBuffer png = {0};
    bool saved = rt_image_encode(image, &png, error) && rt_file_write(path, png.items, png.count, error);
    rt_array_free(&png);
    return saved;
}

bool rt_save_screenshot(RtApi *api, const char *path, RtError *error) {
    RtImage *image = rt_capture_view(api, error);
    RtBuffer png = {0};
    bool saved = image && rt_image_encode(image, &png, error) &&
                 rt_output_file_write(path, RT_OUTPUT_FILE_SCREENSHOT, &png, error);
    rt_array_free(&png);
    rt_image_release(image);
    return saved;
}
