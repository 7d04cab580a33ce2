// One turn of the frame loop: gather input, act on it, play a frame, and show it.
#include "platform/loop.h"
#include "api/graphics/screen.h"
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
    return rt_viewer(&session->take.run->api);
}

static bool controls_the_run(const RtEvent *event) {
    return event->kind == RT_EVENT_PAUSE || event->kind == RT_EVENT_RESUME || event->kind == RT_EVENT_STEP ||
           event->kind == RT_EVENT_RESTART || event->kind == RT_EVENT_END || event->kind == RT_EVENT_DELTA_TIME;
}

static bool rewinds(const RtEvent *event) {
    return event->kind == RT_EVENT_REWIND || event->kind == RT_EVENT_LOOP || event->kind == RT_EVENT_CATCH_UP;
}

static bool is_escape(const RtEvent *event) {
    return event->kind == RT_EVENT_KEY && event->phase == RT_BEGAN && strcmp(event->name, "escape") == 0;
}

static RtRun *shown_run(const RtSession *session) {
    return session->rewind.seeking ? session->rewind.former.run : session->take.run;
}

void rt_session_send(RtSession *session, RtEvent event) {
    rt_events_push(&session->arrived, event);
}

// The user may hold a replay, step it and rewind it, but not play.
static void take_during_replay(RtSession *session, const RtEvent *event) {
    bool pauses = event->kind == RT_EVENT_PAUSE || event->kind == RT_EVENT_RESUME || event->kind == RT_EVENT_STEP;
    if (pauses && !session->take.future) {
        session->stepping_replay = event->kind == RT_EVENT_STEP;
        session->held = session->stepping_replay || !session->held;
        RT_API_RUN(&session->take.run->api, set_paused, &session->take.run->api, session->held || session->take.paused)
    } else if (pauses || rewinds(event) || event->kind == RT_EVENT_END || event->kind == RT_EVENT_CONSOLE ||
               event->kind == RT_EVENT_SAVE_TAPE || (session->rewind.seeking && is_escape(event))) {
        rt_session_send(session, *event);
    }
}

static void poll_user(RtSession *session) {
    RtEvents events = {0};
    rt_stage_poll(&session->stage, shown_run(session), &events);
    rt_array_each (event, &events) {
        if (session->replaying) {
            take_during_replay(session, event);
        } else {
            rt_session_send(session, *event);
        }
    }
    rt_events_free(&events);

    RtStrings lines = {0};
    if (!session->options.for_player) {
        rt_terminal_read(&session->terminal, &lines);
    }
    rt_array_each (line, &lines) {
        rt_session_send(session, (RtEvent){.kind = RT_EVENT_CONSOLE, .text = *line});
    }
    rt_strings_free(&lines);
}

static void present(RtSession *session) {
    const RtRewind *rewind = &session->rewind;
    session->stage.controls.offers_catch_up = rewind->interrupted_tape != NULL;
    session->stage.held = session->held;
    session->stage.status.timeline = (RtTimeline){
        .frame = rewind->seeking && !rewind->seek.catches_up ? rewind->seek.frame : shown_run(session)->api.frame,
        .latest = session->options.for_player ? 0 : rt_session_latest_frame(session),
        .loop_first = rewind->loop_first,
        .loop_last = rewind->loop_last,
        .sought = rewind->seeking ? rewind->seek.frame : 0,
        .reached = rewind->seeking ? rt_session_frame(session) : 0,
    };
    rt_stage_present(&session->stage, shown_run(session));
}

// Returns the real time since the last tick.
static double gather_events(RtSession *session, bool advances) {
    double now = rt_clock_now();
    double interval = session->last_tick_time > 0 ? now - session->last_tick_time : session->cadence.period;
    session->last_tick_time = now;
    if (!session->options.headless && !session->options.input && !session->take.future) {
        double delta =
            session->options.unpaced ? interval : rt_pacer_delta(&session->pacer, session->cadence, interval);
        rt_events_push(&session->arrived, (RtEvent){.kind = RT_EVENT_DELTA_TIME, .value = rt_clamp(delta, 1e-6, 3600)});
    }
    if (advances) {
        rt_recording_play(&session->recording, session->tick, &session->arrived);
    }
    poll_user(session);
    return interval;
}

static void control(RtSession *session, const RtEvent *event) {
    bool goes_on = event->kind == RT_EVENT_RESUME || event->kind == RT_EVENT_STEP;
    if (event->kind == RT_EVENT_RESTART || (goes_on && session->take.stopped && !session->take.run->set_up)) {
        rt_session_restart(session, NULL);
    } else if (event->kind == RT_EVENT_END) {
        session->ending = true;
        session->replay_is_over = session->replaying && event->frame > 0;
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
    if (session->take.run->opened && !session->take.future && session->take.paused != viewer_of(session)->paused) {
        bool told = rt_session_act(session, (RtAction){session->take.paused ? RT_ACTION_RESUME : RT_ACTION_PAUSE});
        fail_unless(session, told || session->take.stopped);
    }
}

static void deliver(RtSession *session, const RtEvent *event, bool requested) {
    const RtViewer *viewer = viewer_of(session);
    bool resizes = event->kind == RT_EVENT_SIZE && (event->x != viewer->room_width || event->y != viewer->room_height);
    bool in_the_past = event->kind == RT_EVENT_CONSOLE || event->kind == RT_EVENT_PARAMETER || resizes;
    bool while_paused = in_the_past || event->kind == RT_EVENT_SIZE || event->kind == RT_EVENT_GRAVITY ||
                        event->kind == RT_EVENT_GAMEPAD || event->kind == RT_EVENT_FOCUS ||
                        event->kind == RT_EVENT_FULLSCREEN;
    if (event->kind == RT_EVENT_CONSOLE && session->options.for_player) {
        rt_log("there is no console without --develop; ignored: %s", event->text);
    } else if (!session->take.run->set_up && !session->take.stopped) {
        rt_events_push(&session->waiting, *event);
    } else if (session->take.future ? in_the_past : while_paused || !viewer_of(session)->paused) {
        fail_unless(session,
                    rt_session_act(session, (RtAction){RT_ACTION_EVENT, .event = *event, .requested = requested}));
    }
}

static void follow_rewind_call(RtSession *session) {
    RtViewer *viewer = viewer_of(session);
    if (viewer->wanted_frame > 0) {
        rt_rewind_control(session, &(RtEvent){RT_EVENT_REWIND, .value = (double)viewer->wanted_frame});
        viewer->wanted_frame = 0;
    }
}

// After a rewind is asked for, and as the run leaves the past, what else has come is for the run as it will be.
static bool must_wait(const RtSession *session, const RtEvent *event) {
    const RtTake *take = &session->take;
    bool goes_on = take->future && !session->replaying &&
                   (session->stepping || (!viewer_of(session)->paused && session->rewind.loop_last == 0));
    return session->rewind.asked ? !rewinds(event) && (event->kind != RT_EVENT_END || event->frame > 0)
                                 : goes_on && event->kind != RT_EVENT_END;
}

static void act_on(RtSession *session, RtEvents *queue) {
    RtEvents events = *queue; // a slow callback adds to the queue
    *queue = (RtEvents){0};
    rt_array_each (event, &events) {
        if (session->status != RT_EXIT_NORMAL) {
            break;
        }
        if (must_wait(session, event)) {
            rt_session_send(session, *event);
            continue;
        }
        bool is_input = event->kind != RT_EVENT_END && event->kind < RT_EVENT_READING;
        if (queue == &session->arrived && is_input && !session->take.future) {
            rt_recording_write(&session->recording, *event);
        }
        if (controls_the_run(event)) {
            control(session, event);
        } else if (rewinds(event)) {
            rt_rewind_control(session, event);
        } else if (event->kind == RT_EVENT_EDIT) {
            rt_session_replay_edit(session, event);
        } else if (event->kind == RT_EVENT_SAVE_TAPE) {
            rt_session_save_tape(session);
        } else {
            deliver(session, event, false);
        }
        follow_rewind_call(session);
        follow_pause(session);
    }
    rt_events_free(&events);
}

static bool wants_frame(const RtSession *session) {
    const RtViewer *viewer = viewer_of(session);
    if (session->take.stopped || viewer->wants_close || viewer->wants_restart) {
        return !session->take.stopped && !session->take.run->set_up;
    }
    bool idle = viewer->draw_on_request && !viewer->wants_redraw && session->take.run->api.frame > 1;
    return !session->take.run->set_up || session->stepping || (!viewer->paused && !idle);
}

static void play_frame(RtSession *session, double interval) {
    bool setting_up = !session->take.run->set_up;
    session->stepping = viewer_of(session)->wants_redraw = false;
    double start = rt_clock_now();
    rt_stage_begin_frame(&session->stage);
    fail_unless(session, rt_session_act(session, (RtAction){RT_ACTION_FRAME, session->delta_time}));
    if (setting_up) {
        session->last_tick_time = 0;
        act_on(session, &session->waiting);
    } else {
        rt_stage_end_frame(&session->stage, rt_clock_now() - start, interval);
    }
    const RtApi *api = &session->take.run->api;
    if (session->stage.interface && api->latest_frame > 0) {
        rt_previews_add(&session->stage.previews, rt_screen_canvas(api), api->frame);
    }
}

static void apply_viewer_requests(RtSession *session) {
    RtViewer *viewer = viewer_of(session);
    if (viewer->wanted_width > 0) {
        RtEvent size = {.kind = RT_EVENT_SIZE, .x = viewer->wanted_width, .y = viewer->wanted_height};
        viewer->wanted_width = 0;
        deliver(session, &size, true);
    }
    follow_pause(session);
    follow_rewind_call(session);
    session->ending |= viewer->wants_close;
}

static bool is_resting(const RtSession *session) {
    return session->take.future ? viewer_of(session)->paused : session->take.paused || session->held;
}

// An input file that is no recording has a fixed step, which only the clock can keep to on every display.
static RtCadence choose_cadence(const RtSession *session) {
    const RtRunOptions *options = &session->options;
    double framerate = options->headless || is_resting(session) ? IDLE_FRAMERATE : viewer_of(session)->framerate;
    RtCadence cadence = rt_cadence(framerate, options->input ? 0 : rt_window_refresh_rate(session->stage.window));
    bool synced = rt_window_set_swap_interval(session->stage.window, rt_max(cadence.refreshes, 1));
    return synced ? cadence : rt_cadence(framerate, 0);
}

static double time_to_wait(RtSession *session) {
    const RtRunOptions *options = &session->options;
    if (rt_session_is_rewinding(session) ||
        (options->headless ? !options->watch : options->unpaced && !is_resting(session))) {
        return 0;
    }
    bool keeps_old_time = (session->replaying || session->take.future) && !is_resting(session);
    RtCadence cadence = keeps_old_time ? (RtCadence){.period = fmin(session->delta_time, 1)} : session->cadence;
    return rt_pacer_wait(&session->pacer, cadence, rt_clock_now());
}

// No frame is counted meanwhile. Input waits, but for what changes or ends the seek.
static void seek(RtSession *session) {
    rt_rewind_seek(session);
    if (!session->rewind.seeking) {
        return;
    }
    poll_user(session);
    RtEvents events = session->arrived;
    session->arrived = (RtEvents){0};
    rt_array_each (event, &events) {
        bool by_user = event->frame == 0;
        if (by_user && (is_escape(event) || event->kind == RT_EVENT_END || event->kind == RT_EVENT_RESTART)) {
            rt_rewind_cancel(session);
        }
        if (by_user && rewinds(event)) {
            rt_rewind_control(session, event);
        } else {
            rt_session_send(session, *event);
        }
    }
    rt_events_free(&events);
    present(session);
}

static void play(RtSession *session, bool advances, double interval) {
    if (session->take.future) {
        session->ending |= viewer_of(session)->wants_close; // from the console
        rt_rewind_play(session);
        return;
    }
    if (advances && wants_frame(session)) {
        play_frame(session, interval);
    }
    if (session->status == RT_EXIT_NORMAL) {
        apply_viewer_requests(session);
    }
}

static void tick(RtSession *session) {
    bool replay_waits = session->take.future || session->replay_is_over || (session->held && !session->stepping_replay);
    bool advances = !(session->replaying && replay_waits);
    session->stepping_replay = false;
    session->tick += advances;
    session->recording.frame += advances;
    if (viewer_of(session)->wants_restart) {
        viewer_of(session)->wants_restart = false;
        rt_parameters_forget(&session->take.run->api);
        rt_session_restart(session, NULL);
    }
    if (session->watch && !session->ending) {
        rt_session_reload(session, false);
    }
    if (session->ending) {
        return;
    }
    session->tick += session->tick == 0; // a replay that an edit has started again
    session->cadence = choose_cadence(session);
    double interval = gather_events(session, advances);
    act_on(session, &session->arrived);
    rt_recording_flush(&session->recording);
    if (session->status == RT_EXIT_NORMAL && !session->rewind.asked) {
        play(session, advances, interval);
    }
    if (session->status != RT_EXIT_NORMAL) {
        return;
    }
    if (session->replay_is_over && session->ending) {
        session->replay_is_over = session->take.stopped && session->stage.interface;
        session->ending = !session->replay_is_over;
    }
    if (session->gif && session->take.run->api.frame != 1) {
        rt_gif_add(session->gif, &session->take.run->api, session->delta_time);
    }
    present(session);
}

static bool is_over(const RtSession *session) {
    bool played_all = session->options.frames > 0 && session->tick >= session->options.frames;
    return session->ending || (played_all && !rt_session_is_rewinding(session));
}

double rt_session_step(RtSession *session) {
    if (is_over(session)) {
        return RT_LOOP_END;
    }
    session->told_of_stall = false;
    rt_watchdog_feed();
    if (rt_session_is_rewinding(session)) {
        seek(session);
    } else {
        tick(session);
    }
    const char *timeout = rt_guard_timeout_message();
    if (!session->ending && timeout) {
        rt_log("%s", timeout);
        session->status = RT_EXIT_FAILED;
    }
    session->ending |= timeout || rt_watchdog_quit_asked();
    return is_over(session) ? RT_LOOP_END : time_to_wait(session);
}

static void tell_of_stall(RtSession *session, lua_State *L) {
    lua_Debug frame = {0};
    const RtTab *tab = NULL;
    for (int level = 0; !tab && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        tab = rt_find_chunk(&session->take.run->sources, frame.source);
    }
    const char *way_out = session->stage.interface ? "Esc" : "Ctrl+C";
    rt_session_notice(session, "%s:%d: still running after %d s; %s stops it", tab ? tab->label : "?",
                      tab ? frame.currentline : 0, RT_STALL_TIME, way_out);
}

static const char *reason_to_interrupt(RtSession *session, lua_State *L, double seconds) {
    if (!session->take.run || seconds < RT_PATIENCE_TIME) {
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
        present(session);
    }
    // A player's Esc is meant for the game, which may only be loading a level.
    bool stoppable = !session->options.for_player || session->told_of_stall;
    rt_array_each (event, &session->arrived) {
        if (stoppable && is_escape(event)) {
            event->phase = RT_ENDED;
            return "stopped with Esc";
        }
        if (event->kind == RT_EVENT_END || event->kind == RT_EVENT_RESTART) {
            return "interrupted";
        }
    }
    return NULL;
}

const char *rt_session_overdue(void *context, lua_State *L, double seconds) {
    RtSession *session = context;
    const char *reason = reason_to_interrupt(session, L, seconds);
    session->interrupted |= reason != NULL;
    return reason;
}

bool rt_session_idle(RtSession *session, RtEvents *requests) {
    rt_watchdog_feed();
    bool held = session->held;
    poll_user(session);
    RtEvents events = session->arrived;
    bool goes_on = !rt_watchdog_timed_out() && !rt_watchdog_quit_asked();
    session->arrived = (RtEvents){0};
    rt_array_each (event, &events) {
        event->kind = event->kind == RT_EVENT_PAUSE ? RT_EVENT_RESUME : event->kind; // from F5
        bool is_request =
            event->kind == RT_EVENT_CONSOLE || event->kind == RT_EVENT_RESUME || event->kind == RT_EVENT_STEP;
        rt_events_push(is_request ? requests : &session->arrived, *event);
        goes_on &= event->kind != RT_EVENT_END && event->kind != RT_EVENT_RESTART;
    }
    rt_events_free(&events);
    session->held = true;
    present(session);
    session->held = held;
    session->last_tick_time = 0;
    return goes_on;
}
