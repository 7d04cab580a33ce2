#include "host/capture/gif.h"

#include "api/graphics/screen.h"
#include "host/capture/output.h"
#include "host/capture/palette.h"

#include <cgif.h>

#define SHORTEST_DELAY 3 // hundredths of a second; viewers slow down anything much quicker

struct RtGif {
    char *path;
    RtBuffer bytes;
    CGIF *encoder;
    int width, height;
    RtPixel *shown;          // the pictures written so far, laid over each other
    RtPixel *waiting;        // the next, whose delay is not yet known
    double elapsed, written; // hundredths of a second
};

static int append_bytes(void *gif, const uint8_t *bytes, size_t size) {
    rt_buffer_append(&((RtGif *)gif)->bytes, bytes, size);
    return 0;
}

RtGif *rt_gif_create(const char *path) {
    RtGif *gif = rt_new(RtGif);
    gif->path = rt_strdup(path);
    return gif;
}

static void begin(RtGif *gif, RtPixelRect view) {
    gif->width = view.width;
    gif->height = view.height;
    gif->shown = rt_alloc((size_t)view.width * (size_t)view.height, sizeof(RtPixel));
    gif->waiting = rt_alloc((size_t)view.width * (size_t)view.height, sizeof(RtPixel));
    gif->encoder = cgif_newgif(&(CGIF_Config){.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                                              .width = (uint16_t)view.width,
                                              .height = (uint16_t)view.height,
                                              .pWriteFn = append_bytes,
                                              .pContext = gif});
}

static bool has_changed(const RtGif *gif, size_t pixel) {
    return gif->written == 0 || memcmp(&gif->shown[pixel], &gif->waiting[pixel], 3) != 0;
}

// Only the pixels that have changed get colours. The rest are transparent.
static void write_waiting(RtGif *gif) {
    size_t size = (size_t)gif->width * (size_t)gif->height;
    RtPixel *changed = rt_alloc(size, sizeof *changed);
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        if (has_changed(gif, i)) {
            changed[count++] = gif->waiting[i];
        }
    }
    uint8_t palette[(RT_PALETTE_SIZE + 1) * 3] = {0};
    uint8_t *indices = rt_alloc(size, 1);
    int colors = rt_quantize(changed, count, palette, indices);
    for (size_t i = size; i-- > 0;) {
        indices[i] = has_changed(gif, i) ? indices[--count] : (uint8_t)colors;
    }

    double delay = rt_clamp(round(gif->elapsed - gif->written), SHORTEST_DELAY, UINT16_MAX);
    uint32_t transparency = gif->written > 0 ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0;
    cgif_addframe(gif->encoder, &(CGIF_FrameConfig){.pLocalPalette = palette,
                                                    .pImageData = indices,
                                                    .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | transparency,
                                                    .delay = (uint16_t)delay,
                                                    .numLocalPaletteEntries = (uint16_t)(colors + 1),
                                                    .transIndex = (uint8_t)colors});
    gif->written += delay;
    memcpy(gif->shown, gif->waiting, size * sizeof(RtPixel));
    free(indices);
    free(changed);
}

static void read_view(RtGif *gif, RtApi *api) {
    RtPixelRect view = rt_screen_bounds(api);
    RtPixelRect area = {0, 0, rt_min(view.width, gif->width), rt_min(view.height, gif->height)};
    area.y = view.height - area.height;
    RtPixel *rows = rt_alloc((size_t)area.width * (size_t)area.height, sizeof *rows);
    rt_screen_read(api, area, (uint8_t *)rows);
    memset(gif->waiting, 0, (size_t)gif->width * (size_t)gif->height * sizeof *rows);
    for (size_t y = 0; y < (size_t)area.height; y++) {
        memcpy(gif->waiting + y * (size_t)gif->width, rows + y * (size_t)area.width, (size_t)area.width * sizeof *rows);
    }
    free(rows);
}

void rt_gif_add(RtGif *gif, RtApi *api, double seconds) {
    if (!gif->waiting) {
        begin(gif, rt_screen_bounds(api));
        read_view(gif, api);
    } else if (gif->encoder && round(gif->elapsed - gif->written) >= SHORTEST_DELAY) {
        write_waiting(gif);
        read_view(gif, api);
    }
    gif->elapsed += seconds * 100;
}

bool rt_gif_is_empty(const RtGif *gif) {
    return !gif->waiting;
}

bool rt_gif_finish(RtGif *gif, RtError *error) {
    if (gif->encoder) {
        write_waiting(gif);
    }
    bool saved = gif->encoder && cgif_close(gif->encoder) == CGIF_OK
                     ? rt_output_file_write(gif->path, RT_OUTPUT_FILE_ANIMATION, &gif->bytes, error)
                     : rt_fail(error, "cannot make %s: the run had no picture", gif->path);
    rt_array_free(&gif->bytes);
    free(gif->shown);
    free(gif->waiting);
    free(gif->path);
    free(gif);
    return saved;
}
