#include "host/stage/stage.h"

#include "api/graphics/screen.h"
#include "api/parameters/parameters.h"
#include "api/runtime/runtime.h"
#include "base/numbers.h"
#include "gfx/gfx.h"
#include "host/editor.h"
#include "platform/window.h"

#define SMOOTHING 0.1 // the share of a new measurement

bool rt_stage_open(RtStage *stage, const RtRunOptions *options, const char *title, RtError *error) {
    *stage = (RtStage){.mode = -1};
    stage->window = rt_window_open(&(RtWindowOptions){.title = title,
                                                      .width = options->width,
                                                      .height = options->height,
                                                      .scale = options->scale,
                                                      .headless = options->headless,
                                                      .vsync = !options->unpaced},
                                   error);
    if (!stage->window) {
        return false;
    }
    stage->gfx = rt_gfx_create(rt_window_gl_function, rt_window_is_es(stage->window), error);
    if (!stage->gfx) {
        return false;
    }
    stage->status.title = title;
    stage->status.window = (RtDisplay){options->width, options->height, rt_window_scale(stage->window)};
    if (!options->headless) {
        stage->interface = rt_interface_create(stage->gfx, stage->window, options->for_player);
    }
    return true;
}

void rt_stage_close(RtStage *stage) {
    rt_previews_drop_after(&stage->previews, 0);
    rt_interface_destroy(stage->interface);
    if (stage->gfx) {
        rt_gfx_destroy(stage->gfx);
    }
    if (stage->window) {
        rt_window_close(stage->window);
    }
}

RtRunSettings rt_stage_settings(const RtStage *stage, const RtRunOptions *options) {
    return (RtRunSettings){.api = {.gfx = stage->gfx,
                                   .window = stage->window,
                                   .display = stage->status.window,
                                   .may_turn = !options->size_given,
                                   .headless = options->headless,
                                   .allow_net = options->allow_net},
                           .memory_limit = options->memory,
                           .seed = options->seed,
                           .start_time = RT_FIXED_START_TIME};
}

// Esc frees a locked pointer, and a click takes it again. Returns true if the event did no more than that.
static bool toggle_pointer(RtStage *stage, const RtViewer *viewer, const RtEvent *event) {
    bool escape = event->kind == RT_EVENT_KEY && event->phase == RT_BEGAN && strcmp(event->name, "escape") == 0;
    if (!viewer->pointer_locked || escape) {
        stage->pointer_freed = viewer->pointer_locked;
        return false;
    }
    bool freed = stage->pointer_freed;
    if (event->kind == RT_EVENT_BUTTON) {
        stage->pointer_freed = false;
    }
    return freed && (event->kind == RT_EVENT_BUTTON || event->kind == RT_EVENT_MOUSE);
}

// The pixels of the window that show the view. A fixed view is as large as its room allows, and in the middle of it.
static RtPixelRect place_of_view(const RtStage *stage, const RtApi *api) {
    RtPixelRect view = rt_screen_bounds(api);
    if (!rt_viewer(api)->fixed_size) {
        return view;
    }
    RtDisplay window = stage->status.window;
    int room_width = (int)lround(rt_max(1, window.width - stage->sidebar_width) * window.scale);
    int room_height = (int)lround(window.height * window.scale);
    double zoom = fmin((double)room_width / api->display.width, (double)room_height / api->display.height);
    int width = rt_max(1, (int)lround(api->display.width * zoom));
    int height = rt_max(1, (int)lround(api->display.height * zoom));
    return (RtPixelRect){(room_width - width) / 2, (room_height - height) / 2, width, height};
}

// From the window's points to a fixed view's. The bars beside the view count as its edge.
static void map_to_view(const RtStage *stage, const RtApi *api, RtEvent *event) {
    bool moves = event->kind == RT_EVENT_MOUSE;
    if (!rt_viewer(api)->fixed_size || !(moves || event->kind == RT_EVENT_BUTTON || event->kind == RT_EVENT_TOUCH)) {
        return;
    }
    RtPixelRect place = place_of_view(stage, api);
    double scale = stage->status.window.scale;
    double width = api->display.width;
    double height = api->display.height;
    event->x = rt_clamp((event->x * scale - place.x) * width / place.width, 0, width);
    event->y = rt_clamp((event->y * scale - place.y) * height / place.height, 0, height);
    if (moves && !rt_viewer(api)->pointer_locked) {
        event->dx = event->dx * scale * width / place.width;
        event->dy = event->dy * scale * height / place.height;
    }
}

// While a loop plays, the pointer is for the sidebar and the editor.
static bool holds_pointer(const RtStage *stage, const RtViewer *viewer) {
    return viewer->pointer_locked && !viewer->paused && !stage->pointer_freed && stage->status.timeline.loop_last == 0;
}

static void handle(RtStage *stage, RtRun *run, RtEvent event, RtEvents *events) {
    const RtViewer *viewer = rt_viewer(&run->api);
    if (event.kind == RT_EVENT_SIZE) {
        stage->status.window.width = (int)event.x;
        stage->status.window.height = (int)event.y;
        stage->status.window.scale = rt_window_scale(stage->window);
        event.x = fmax(1, event.x - stage->sidebar_width);
        rt_events_push(events, event);
        return;
    }
    if (event.kind == RT_EVENT_FULLSCREEN) {
        stage->fullscreen = event.phase == RT_BEGAN;
    }
    bool captured = holds_pointer(stage, viewer) && event.kind != RT_EVENT_KEY;
    bool taken = !captured && rt_interface_handle(stage->interface, &event, events);
    if (!taken && !toggle_pointer(stage, viewer, &event)) {
        map_to_view(stage, &run->api, &event);
        rt_controls_translate(&stage->controls, &run->api, &event, events);
    }
}

static void follow_typing(const RtStage *stage, const RtRun *run) {
    rt_window_set_typing(stage->window,
                         rt_viewer(&run->api)->keyboard_showing || rt_interface_is_typing(stage->interface));
}

void rt_stage_poll(RtStage *stage, RtRun *run, RtEvents *events) {
    RtEvents raw = {0};
    rt_window_poll(stage->window, &raw);
    rt_array_each (event, &raw) {
        handle(stage, run, *event, events);
    }
    if (raw.count > 0) {
        follow_typing(stage, run);
    }
    rt_events_free(&raw);
}

void rt_stage_begin_frame(RtStage *stage) {
    stage->draw_calls_before = rt_gfx_stats(stage->gfx).draw_calls;
}

void rt_stage_end_frame(RtStage *stage, double script_time, double frame_time) {
    RtInterfaceStatus *status = &stage->status;
    double share = status->frame_time > 0 ? SMOOTHING : 1;
    status->script_time += (script_time - status->script_time) * share;
    status->frame_time += (frame_time - status->frame_time) * share;
    status->draw_calls = rt_gfx_stats(stage->gfx).draw_calls - stage->draw_calls_before;
}

// The window grows and shrinks around the view as the sidebar comes and goes. If the desktop refuses, a SIZE event
// fits the view to the window instead. A replay ignores that event, so the same size is not asked for twice running.
static void fit_window(RtStage *stage, const RtApi *api) {
    const RtViewer *viewer = rt_viewer(api);
    bool sidebar_is_empty = viewer->for_player && rt_parameters_list(api)->all.count == 0;
    int mode = sidebar_is_empty ? RT_MODE_FULLSCREEN_NO_BUTTONS : viewer->mode;
    if (stage->mode != mode) {
        stage->mode = mode;
        rt_interface_set_mode(stage->interface, stage->mode);
    }
    stage->sidebar_width = rt_interface_sidebar_width(stage->interface);
    RtDisplay *window = &stage->status.window;
    int width = viewer->room_width + stage->sidebar_width;
    int height = viewer->room_height;
    bool changed = width != stage->wanted_width || height != stage->wanted_height;
    stage->wanted_width = width;
    stage->wanted_height = height;
    if (changed && (window->width != width || window->height != height)) {
        window->width = width;
        window->height = height;
        rt_window_resize(stage->window, width, height);
    }
}

void rt_stage_present(RtStage *stage, RtRun *run) {
    if (!stage->interface) {
        return;
    }
    const RtViewer *viewer = rt_viewer(&run->api);
    RtInterfaceStatus *status = &stage->status;
    fit_window(stage, &run->api);
    if (stage->fullscreen != viewer->fullscreen) {
        stage->fullscreen = viewer->fullscreen;
        rt_window_toggle_fullscreen(stage->window);
    }
    rt_window_lock_pointer(stage->window, holds_pointer(stage, viewer));
    follow_typing(stage, run);
    status->paused = viewer->paused || stage->held;
    status->show_stats = viewer->display_stats;
    status->lua_memory = rt_heap_used(run->heap);
    rt_editor_set_status((RtEditorStatus){status->paused, stage->sidebar_width > 0, stage->controls.offers_catch_up});

    RtPixelRect window = {0, 0, (int)lround(status->window.width * status->window.scale),
                          (int)lround(status->window.height * status->window.scale)};
    rt_screen_present(&run->api, window, place_of_view(stage, &run->api));
    long previewed = rt_interface_previewed_frame(stage->interface);
    if (previewed == 0 && status->timeline.loop_last == 0) {
        previewed = status->timeline.sought;
    }
    RtThumbnail *preview = previewed > 0 ? rt_previews_nearest(&stage->previews, previewed) : NULL;
    if (preview) {
        rt_thumbnail_present(preview, window, place_of_view(stage, &run->api));
    }
    rt_interface_present(stage->interface, &run->api, status);
    rt_window_swap(stage->window);
}
