#include "host/session/session.h"

#include "api/runtime/runtime.h"
#include "host/capture/capture.h"
#include "host/guard.h"
#include "host/session/state.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/loop.h"
#include "platform/watchdog.h"

#include <stdarg.h>

#define CLOSING_TIME 2 // seconds that the screenshot, and then willClose, may take past --timeout

void rt_session_notice(RtSession *session, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rt_log("%s", text);
    rt_interface_notice(session->stage.interface, text);
}

void rt_session_fail(RtSession *session) {
    RtRun *run = session->take.run;
    if (session->init_edited && !run->problem.hint) {
        run->problem.hint = rt_strdup("Objects made before the edit have not run the new init. Ctrl+R restarts.");
    }
    rt_problem_print(&run->problem, stderr);
    session->take.stopped = true;
    bool mendable = session->watch || rt_recording_has_edits_left(&session->recording);
    if (!mendable || !run->opened || rt_guard_timeout_message()) {
        session->ending = true;
        session->status = RT_EXIT_FAILED;
        return;
    }
    rt_viewer(&run->api)->paused = true;
    rt_interface_show_error(session->stage.interface, &run->problem);
}

void rt_session_recover(RtSession *session) {
    if (session->take.stopped) {
        session->take.stopped = false;
        rt_viewer(&session->take.run->api)->paused = session->take.future && session->rewind.loop_last == 0;
    }
    rt_interface_show_error(session->stage.interface, NULL);
}

// An input file may give the size, the seed and the start time. The command line overrides it.
static bool load_input(RtSession *session, RtError *error) {
    RtRunOptions *options = &session->options;
    RtRecording *recording = &session->recording;
    if (options->input && !rt_recording_load(recording, options->input, error)) {
        return false;
    }
    const RtEvent *size = rt_recording_setting(recording, RT_EVENT_SIZE);
    if (size && !options->size_given) {
        options->width = (int)size->x;
        options->height = (int)size->y;
        options->size_given = true;
    }
    const RtEvent *seed = rt_recording_setting(recording, RT_EVENT_SEED);
    if (!options->seed_given && (seed || !(options->headless || options->input))) {
        options->seed = (long long)(seed ? seed->value : rt_clock_calendar() * 1000);
    }
    const RtEvent *version = rt_recording_setting(recording, RT_EVENT_RECORDING);
    session->replaying = version != NULL;
    session->readings = version && version->value >= 2 ? rt_new(RtJournal) : NULL;
    options->project.protect_saves = session->replaying;
    return true;
}

static void choose_settings(RtSession *session) {
    const RtRunOptions *options = &session->options;
    RtRunSettings *settings = &session->settings;
    *settings = rt_stage_settings(&session->stage, options);
    settings->api.project = session->project;
    settings->api.output = rt_session_output;
    settings->api.output_context = session;
    settings->simulated_time = options->input || options->record;
    // Loading for reload moves objects in memory, so a replay must do it whenever its recording might have.
    settings->reloadable = options->watch || options->debugging || settings->simulated_time;
    settings->session = session;

    const RtEvent *time = rt_recording_setting(&session->recording, RT_EVENT_TIME);
    if (time || !options->input) {
        settings->start_time = time ? time->value : floor(rt_clock_calendar());
    }
}

// `display` is the view as the first run that is recorded begins.
static bool start_recording(const RtSession *session, RtRecording *recording, const char *path, RtDisplay display,
                            RtError *error) {
    const RtRunOptions *options = &session->options;
    if (!rt_recording_start(recording, path, error)) {
        return false;
    }
    bool sized = options->size_given || display.width != options->width || display.height != options->height;
    RtEvent size = {.kind = RT_EVENT_SIZE, .x = display.width, .y = display.height};
    rt_recording_write_settings(recording, sized ? &size : NULL, (double)options->seed, session->settings.start_time);
    return true;
}

static bool record_tape(const RtSession *session, RtRecording *recording, const char *path, RtError *error) {
    const RtTape *tape = session->take.tape;
    bool started = start_recording(session, recording, path, tape->beginning.settings.api.display, error);
    if (started) {
        rt_recording_write_tape(recording, tape);
    }
    return started;
}

void rt_session_rerecord(RtSession *session) {
    RtError error;
    if (session->recording.file && !record_tape(session, &session->recording, session->options.record, &error)) {
        rt_session_notice(session, "%s", error.message);
    }
}

void rt_session_save_tape(RtSession *session) {
    const RtTape *tape = session->take.tape;
    if (!tape || session->options.for_player || session->replaying) {
        rt_session_notice(session, session->replaying ? "this is a recording already" : "this run keeps no tape");
        return;
    }
    char *path = NULL;
    for (int number = 1; !path || rt_link_info(path).kind != RT_FILE_MISSING; number++) {
        free(path);
        path = rt_format("%s-%d.recording", rt_project_name(session->project), number);
    }
    RtRecording recording = {0};
    RtError error;
    bool saved = record_tape(session, &recording, path, &error);
    // The input after the last frame is played too, as it may be what failed.
    recording.frame++;
    rt_recording_write(&recording, (RtEvent){RT_EVENT_PAUSE});
    rt_recording_write(&recording, (RtEvent){RT_EVENT_END});
    if (saved && rt_recording_close(&recording, &error)) {
        char *real = rt_path_real(path);
        rt_session_notice(session, "saved %s; --input plays it", real ? real : path);
        free(real);
    } else {
        rt_session_notice(session, "%s", error.message);
    }
    free(path);
}

static bool open_session(RtSession *session, RtTabs *tabs, RtError *error) {
    const RtRunOptions *options = &session->options;
    if (!load_input(session, error)) {
        return false;
    }
    session->project = rt_project_open(&options->project, error);
    if (!session->project) {
        return false;
    }
    if (options->watch) {
        rt_session_start_watching(session);
    }
    if (!rt_session_read_tabs(session, tabs, error) ||
        !rt_stage_open(&session->stage, options, rt_project_name(session->project), error)) {
        return false;
    }
    choose_settings(session);
    return !options->record ||
           start_recording(session, &session->recording, options->record, session->settings.api.display, error);
}

static void report_unless(RtSession *session, bool done, const RtError *error) {
    if (!done) {
        rt_log("%s", error->message);
        session->status = session->status == RT_EXIT_NORMAL ? RT_EXIT_FAILED : session->status;
    }
}

static void start_playing(RtSession *session, RtTabs *tabs) {
    const RtRunOptions *options = &session->options;
    session->gif = options->gif ? rt_gif_create(options->gif) : NULL;
    double patience = options->headless && !options->watch && !options->debugging ? RT_STALL_TIME : RT_PATIENCE_TIME;
    rt_guard_start(options->timeout, patience, rt_session_overdue, session);
    rt_session_start_run(session, tabs);
}

static void finish_playing(RtSession *session) {
    const RtRunOptions *options = &session->options;
    rt_watchdog_extend(CLOSING_TIME);
    rt_rewind_cancel(session);
    if (session->take.future) {
        rt_session_rerecord(session);
    }
    rt_recording_write(&session->recording, (RtEvent){.kind = RT_EVENT_END});
    rt_recording_flush(&session->recording);

    RtError error;
    if (options->screenshot && session->take.run->opened) {
        report_unless(session, rt_save_screenshot(&session->take.run->api, options->screenshot, &error), &error);
    }
    if (session->gif && session->take.run->opened && rt_gif_is_empty(session->gif)) {
        rt_gif_add(session->gif, &session->take.run->api, session->delta_time); // the run got no further than setup
    }
    if (session->gif) {
        report_unless(session, rt_gif_finish(session->gif, &error), &error);
    }
    rt_watchdog_extend(CLOSING_TIME);
    if (!rt_session_close_run(session) && (!session->watch || rt_watchdog_timed_out())) {
        session->status = RT_EXIT_FAILED;
    }
    if (!session->recording.ends) { // willClose has read something
        rt_recording_write(&session->recording, (RtEvent){.kind = RT_EVENT_END});
    }
    rt_guard_stop();
}

RtSession *rt_session_open(const RtRunOptions *options) {
    RtSession *session = rt_new(RtSession);
    *session = (RtSession){.options = *options, .delta_time = RT_FIXED_DELTA_TIME};
    RtTabs tabs = {0};
    RtError error;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (open_session(session, &tabs, &error)) {
        start_playing(session, &tabs);
    } else {
        rt_log("%s", error.message);
        session->status = RT_EXIT_WRONG_CALL;
        session->ending = true;
    }
    rt_tabs_free(&tabs);
    return session;
}

RtExitStatus rt_session_close(RtSession *session) {
    if (session->take.run) {
        finish_playing(session);
    }
    RtError error;
    report_unless(session, rt_recording_close(&session->recording, &error), &error);
    rt_rewind_free(session);
    if (session->readings) {
        rt_journal_free(session->readings);
        free(session->readings);
    }
    rt_tabs_free(&session->edited_tabs);
    rt_events_free(&session->arrived);
    rt_events_free(&session->waiting);
    rt_strings_free(&session->changed);
    rt_strings_free(&session->others);
    rt_terminal_free(&session->terminal);
    if (session->watch) {
        rt_watch_destroy(session->watch);
    }
    rt_stage_close(&session->stage);
    rt_project_close(session->project);
    RtExitStatus status = session->status;
    free(session);
    return status;
}

RtRun *rt_session_current_run(RtSession *session) {
    return session->take.run;
}

const RtRunOptions *rt_session_options(const RtSession *session) {
    return &session->options;
}

static double step(void *session) {
    return rt_session_step(session);
}

static int finish(void *session) {
    return (int)rt_session_close(session);
}

RtExitStatus rt_session_run(const RtRunOptions *options) {
    return (RtExitStatus)rt_loop_run((RtLoop){step, finish, rt_session_open(options)});
}
