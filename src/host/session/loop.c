// One turn of the frame loop: gather input, act on it, play a frame, show it and wait.
#include "api/parameters/parameters.h"
#include "api/runtime/runtime.h"
#include "base/numbers.h"
#include "host/session/state.h"
#include "platform/clock.h"
#include "platform/watchdog.h"

static RtViewer *viewer_of(const RtSession *session) {
    return rt_viewer(&session->run->api);
}

static bool controls_the_run(const RtEvent *event) {
    return event->kind == RT_EVENT_PAUSE || event->kind == RT_EVENT_RESUME || event->kind == RT_EVENT_STEP ||
           event->kind == RT_EVENT_RESTART || event->kind == RT_EVENT_END || event->kind == RT_EVENT_DELTA_TIME;
}

static void poll_user(RtSession *session) {
    RtEvents events = {0};
    rt_stage_poll(&session->stage, session->run, &events);
    rt_array_each (event, &events) {
        if (!session->replaying || event->kind == RT_EVENT_END || event->kind == RT_EVENT_CONSOLE) {
            rt_events_push(&session->arrived, *event);
        }
    }
    rt_events_free(&events);

    RtStrings lines = {0};
    rt_terminal_read(&session->terminal, &lines);
    rt_array_each (line, &lines) {
        rt_events_push(&session->arrived, (RtEvent){.kind = RT_EVENT_CONSOLE, .text = *line});
    }
    rt_strings_free(&lines);
}

// Returns the real time since the last tick.
static double gather_events(RtSession *session) {
    double now = rt_clock_now();
    double interval = session->last_tick_time > 0 ? now - session->last_tick_time : RT_FIXED_DELTA_TIME;
    session->last_tick_time = now;
    if (!session->options.headless && !session->options.input) {
        double microseconds = rt_clamp(round(interval * 1e6), 1, 3600e6);
        rt_events_push(&session->arrived, (RtEvent){.kind = RT_EVENT_DELTA_TIME, .value = microseconds / 1e6});
    }
    rt_tape_play(&session->tape, session->tick, &session->arrived);
    poll_user(session);
    return interval;
}

static void control(RtSession *session, const RtEvent *event) {
    bool goes_on = event->kind == RT_EVENT_RESUME || event->kind == RT_EVENT_STEP;
    if (event->kind == RT_EVENT_RESTART || (goes_on && session->stopped && !session->run->set_up)) {
        rt_session_restart(session, NULL);
    } else if (event->kind == RT_EVENT_END) {
        session->ending = true;
    } else if (event->kind == RT_EVENT_DELTA_TIME) {
        session->delta_time = event->value;
    } else {
        if (goes_on) {
            rt_session_recover(session);
        }
        viewer_of(session)->paused = event->kind != RT_EVENT_RESUME;
        session->stepping = event->kind == RT_EVENT_STEP;
    }
}

static void fail_unless(RtSession *session, bool succeeded) {
    if (!succeeded) {
        rt_session_fail(session);
    }
}

static void follow_pause(RtSession *session) {
    if (session->run->opened && session->paused != viewer_of(session)->paused) {
        session->paused = !session->paused;
        bool told = rt_run_set_paused(session->run, session->paused);
        fail_unless(session, told || session->stopped);
    }
}

static void deliver(RtSession *session, const RtEvent *event) {
    bool while_paused = event->kind == RT_EVENT_CONSOLE || event->kind == RT_EVENT_SIZE ||
                        event->kind == RT_EVENT_PARAMETER || event->kind == RT_EVENT_GRAVITY ||
                        event->kind == RT_EVENT_GAMEPAD;
    if (!session->run->set_up && !session->stopped) {
        rt_events_push(&session->waiting, *event);
    } else if (while_paused || !viewer_of(session)->paused) {
        fail_unless(session, rt_run_deliver(session->run, event));
    }
}

static void act_on(RtSession *session, RtEvents *queue) {
    RtEvents events = *queue; // a slow callback adds to the queue
    *queue = (RtEvents){0};
    rt_array_each (event, &events) {
        if (session->status != RT_EXIT_NORMAL) {
            break;
        }
        if (queue == &session->arrived && event->kind != RT_EVENT_END) {
            rt_tape_record(&session->tape, session->tick, *event);
        }
        if (controls_the_run(event)) {
            control(session, event);
        } else {
            deliver(session, event);
        }
        follow_pause(session);
    }
    rt_events_free(&events);
}

static bool wants_frame(const RtSession *session) {
    const RtViewer *viewer = viewer_of(session);
    if (session->stopped || viewer->wants_close || viewer->wants_restart) {
        return !session->stopped && !session->run->set_up;
    }
    bool idle = viewer->draw_on_request && !viewer->wants_redraw && session->run->api.frame > 1;
    return !session->run->set_up || session->stepping || (!viewer->paused && !idle);
}

static void play_frame(RtSession *session, double interval) {
    bool setting_up = !session->run->set_up;
    session->stepping = viewer_of(session)->wants_redraw = false;
    double start = rt_clock_now();
    rt_stage_begin_frame(&session->stage);
    fail_unless(session, rt_run_frame(session->run, session->delta_time));
    if (setting_up) {
        session->last_tick_time = 0;
        act_on(session, &session->waiting);
    } else {
        rt_stage_end_frame(&session->stage, rt_clock_now() - start, interval);
    }
}

static void apply_viewer_requests(RtSession *session) {
    RtViewer *viewer = viewer_of(session);
    if (viewer->wanted_width > 0) {
        RtEvent size = {.kind = RT_EVENT_SIZE, .x = viewer->wanted_width, .y = viewer->wanted_height};
        viewer->wanted_width = 0;
        deliver(session, &size);
    }
    follow_pause(session);
    session->ending |= viewer->wants_close;
}

static void pace(RtSession *session) {
    const RtRunOptions *options = &session->options;
    bool idle = session->paused && !options->headless;
    if (!idle && (options->headless ? !options->watch : options->unpaced)) {
        return;
    }
    double now = rt_clock_now();
    double interval = 1.0 / (options->headless || idle ? 60 : viewer_of(session)->framerate);
    session->next_tick_time =
        fmax(session->next_tick_time + (session->replaying ? session->delta_time : interval), now);
    rt_clock_sleep(fmin(session->next_tick_time - now, 1));
}

void rt_session_tick(RtSession *session) {
    session->tick++;
    session->told_of_stall = false;
    rt_watchdog_feed();
    if (viewer_of(session)->wants_restart) {
        viewer_of(session)->wants_restart = false;
        rt_parameters_forget(&session->run->api);
        rt_session_restart(session, NULL);
    }
    if (session->watch && !session->ending) {
        rt_session_reload(session);
    }
    if (session->ending) {
        return;
    }
    double interval = gather_events(session);
    act_on(session, &session->arrived);
    rt_tape_flush(&session->tape);
    if (session->status == RT_EXIT_NORMAL && wants_frame(session)) {
        play_frame(session, interval);
    }
    if (session->status != RT_EXIT_NORMAL) {
        return;
    }
    apply_viewer_requests(session);
    if (session->gif && session->run->api.frame != 1) {
        rt_gif_add(session->gif, &session->run->api, session->delta_time);
    }
    rt_stage_present(&session->stage, session->run);
    pace(session);
}

static void tell_of_stall(RtSession *session, lua_State *L) {
    RtProblem place = {0};
    rt_problem_capture(&place, &session->run->sources, "", L);
    const char *way_out = session->stage.interface ? "Esc" : "Ctrl+C";
    rt_session_notice(session, "%s:%d: still running after %d s; %s stops it", place.file ? place.file : "?",
                      place.line, RT_STALL_TIME, way_out);
    rt_problem_clear(&place);
}

const char *rt_session_overdue(void *context, lua_State *L, double seconds) {
    RtSession *session = context;
    if (!session->run || seconds < RT_PATIENCE_TIME) {
        return NULL;
    }
    if (seconds >= RT_STALL_TIME && !session->told_of_stall) {
        session->told_of_stall = true;
        tell_of_stall(session, L);
    }
    if (session->watch && rt_session_poll_files(session)) {
        return "interrupted by a save";
    }
    poll_user(session);
    if (session->told_of_stall) {
        rt_stage_present(&session->stage, session->run);
    }
    rt_array_each (event, &session->arrived) {
        if (event->kind == RT_EVENT_KEY && event->phase == RT_BEGAN && strcmp(event->name, "escape") == 0) {
            event->phase = RT_ENDED;
            return "stopped with Esc";
        }
        if (event->kind == RT_EVENT_END || event->kind == RT_EVENT_RESTART) {
            return "interrupted";
        }
    }
    return NULL;
}
