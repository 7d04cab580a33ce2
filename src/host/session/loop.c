// One turn of the frame loop: gather input, act on it, play a frame, and show it.
#include "platform/loop.h"
#include "api/parameters/parameters.h"
#include "api/runtime/runtime.h"
#include "base/numbers.h"
#include "host/guard.h"
#include "host/session/state.h"
#include "platform/clock.h"
#include "platform/watchdog.h"
#include "platform/window.h"

#define IDLE_FRAMERATE 60 // while paused, or headless and watching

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
    if (!session->options.for_player) {
        rt_terminal_read(&session->terminal, &lines);
    }
    rt_array_each (line, &lines) {
        rt_events_push(&session->arrived, (RtEvent){.kind = RT_EVENT_CONSOLE, .text = *line});
    }
    rt_strings_free(&lines);
}

// Returns the real time since the last tick.
static double gather_events(RtSession *session) {
    double now = rt_clock_now();
    double interval = session->last_tick_time > 0 ? now - session->last_tick_time : session->cadence.period;
    session->last_tick_time = now;
    if (!session->options.headless && !session->options.input) {
        double delta =
            session->options.unpaced ? interval : rt_pacer_delta(&session->pacer, session->cadence, interval);
        rt_events_push(&session->arrived, (RtEvent){.kind = RT_EVENT_DELTA_TIME, .value = rt_clamp(delta, 1e-6, 3600)});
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
                        event->kind == RT_EVENT_GAMEPAD || event->kind == RT_EVENT_FOCUS ||
                        event->kind == RT_EVENT_FULLSCREEN;
    if (event->kind == RT_EVENT_CONSOLE && session->options.for_player) {
        rt_log("there is no console without --develop; ignored: %s", event->text);
    } else if (!session->run->set_up && !session->stopped) {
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

// An input file that is no recording has a fixed step, which only the clock can keep to on every display.
static RtCadence choose_cadence(const RtSession *session) {
    const RtRunOptions *options = &session->options;
    double framerate = options->headless || session->paused ? IDLE_FRAMERATE : viewer_of(session)->framerate;
    RtCadence cadence = rt_cadence(framerate, options->input ? 0 : rt_window_refresh_rate(session->stage.window));
    bool synced = rt_window_set_swap_interval(session->stage.window, rt_max(cadence.refreshes, 1));
    return synced ? cadence : rt_cadence(framerate, 0);
}

static double time_to_wait(RtSession *session) {
    const RtRunOptions *options = &session->options;
    if (options->headless ? !options->watch : options->unpaced && !session->paused) {
        return 0;
    }
    RtCadence cadence = session->replaying ? (RtCadence){.period = fmin(session->delta_time, 1)} : session->cadence;
    return rt_pacer_wait(&session->pacer, cadence, rt_clock_now());
}

static void tick(RtSession *session) {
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
    session->cadence = choose_cadence(session);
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
}

static bool is_over(const RtSession *session) {
    return session->ending || (session->options.frames > 0 && session->tick >= session->options.frames);
}

double rt_session_step(RtSession *session) {
    if (is_over(session)) {
        return RT_LOOP_END;
    }
    tick(session);
    if (!session->ending && rt_guard_timeout_message()) {
        rt_log("%s", rt_guard_timeout_message());
        session->status = RT_EXIT_FAILED;
    }
    session->ending |= rt_watchdog_timed_out() || rt_watchdog_quit_asked();
    return is_over(session) ? RT_LOOP_END : time_to_wait(session);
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
    // A player's Esc is meant for the game, which may only be loading a level.
    bool stoppable = !session->options.for_player || session->told_of_stall;
    rt_array_each (event, &session->arrived) {
        if (stoppable && event->kind == RT_EVENT_KEY && event->phase == RT_BEGAN &&
            strcmp(event->name, "escape") == 0) {
            event->phase = RT_ENDED;
            return "stopped with Esc";
        }
        if (event->kind == RT_EVENT_END || event->kind == RT_EVENT_RESTART) {
            return "interrupted";
        }
    }
    return NULL;
}
