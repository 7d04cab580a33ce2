#include "host/stage/stage.h"

#include "api/graphics/screen.h"
#include "api/parameters/parameters.h"
#include "api/runtime/runtime.h"
#include "gfx/gfx.h"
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
    bool captured = viewer->pointer_locked && !viewer->paused && !stage->pointer_freed && event.kind != RT_EVENT_KEY;
    bool taken = !captured && rt_interface_handle(stage->interface, &event, events);
    if (!taken && !toggle_pointer(stage, viewer, &event)) {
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
    int width = api->display.width + stage->sidebar_width;
    int height = api->display.height;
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
    rt_window_lock_pointer(stage->window, viewer->pointer_locked && !viewer->paused && !stage->pointer_freed);
    follow_typing(stage, run);
    status->paused = viewer->paused;
    status->show_stats = viewer->display_stats;
    status->lua_memory = rt_heap_used(run->heap);

    RtPixelRect window = {0, 0, (int)lround(status->window.width * status->window.scale),
                          (int)lround(status->window.height * status->window.scale)};
    rt_screen_present(&run->api, window, 0, 0);
    rt_interface_present(stage->interface, &run->api, status);
    rt_window_swap(stage->window);
}
