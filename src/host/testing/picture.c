#include "host/testing/picture.h"

#include "gfx/codec.h"
#include "host/capture/capture.h"
#include "platform/file.h"

#define TOLERANCE 2 // of 255 in each channel, for drivers round differently

// Paints the differing pixels of `view` red and dims the rest. Returns how many differ.
static size_t mark_differences(RtImage *view, const RtImage *stored) {
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)view->width * (size_t)view->height; i++) {
        RtPixel a = view->pixels[i];
        RtPixel b = stored->pixels[i];
        bool differs = abs(a.r - b.r) > TOLERANCE || abs(a.g - b.g) > TOLERANCE || abs(a.b - b.b) > TOLERANCE;
        uint8_t dim = (uint8_t)((a.r + a.g + a.b) / 9);
        view->pixels[i] = differs ? (RtPixel){UINT8_MAX, 0, 0, UINT8_MAX} : (RtPixel){dim, dim, dim, UINT8_MAX};
        differing += differs;
    }
    return differing;
}

static bool compare(RtImage *view, const RtImage *stored, const char *path, const char *diff_path, RtError *error) {
    if (view->width != stored->width || view->height != stored->height) {
        return rt_fail(error, "the view is %dx%d, but %s is %dx%d; delete it to take a new picture", view->width,
                       view->height, path, stored->width, stored->height);
    }
    size_t differing = mark_differences(view, stored);
    if (differing == 0) {
        return rt_remove_tree(diff_path, error);
    }
    return rt_save_png(view, diff_path, error) &&
           rt_fail(error, "%zu pixels differ from %s, as %s shows; if the view is right, delete the stored picture",
                   differing, path, diff_path);
}

static RtImage *read_picture(const char *path, RtError *error) {
    size_t size;
    char *bytes = rt_file_read(path, &size, error);
    RtImage *image = bytes ? rt_image_decode(bytes, size, 1, NULL, error) : NULL;
    if (bytes && !image) {
        rt_fail(error, "%s: %s", path, error->message);
    }
    free(bytes);
    return image;
}

bool rt_compare_view(RtApi *api, const char *folder, const char *name, RtError *error) {
    RtImage *view = rt_capture_view(api, error);
    if (!view) {
        return false;
    }
    int length = (int)strlen(name) - (rt_ends_with(name, ".png") ? 4 : 0);
    char *stem = api->display.scale == 1 ? rt_format("%s/%.*s", folder, length, name)
                                         : rt_format("%s/%.*s@%gx", folder, length, name, api->display.scale);
    char *path = rt_format("%s.png", stem);
    char *diff_path = rt_format("%s.diff.png", stem);
    bool same = false;
    if (rt_is_file(path)) {
        RtImage *stored = read_picture(path, error);
        same = stored && compare(view, stored, path, diff_path, error);
        rt_image_release(stored);
    } else if (rt_save_png(view, path, error)) {
        rt_fail(error, "there was no picture to compare with, so %s is new; look at it, and test again", path);
    }
    free(diff_path);
    free(path);
    free(stem);
    rt_image_release(view);
    return same;
}
