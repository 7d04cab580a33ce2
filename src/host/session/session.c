#include "host/session/session.h"

#include "api/parameters/parameters.h"
#include "api/runtime/runtime.h"
#include "host/capture/capture.h"
#include "host/guard.h"
#include "host/session/state.h"
#include "platform/clock.h"
#include "platform/loop.h"
#include "platform/watchdog.h"

#include <stdarg.h>

#define CLOSING_TIME 2 // seconds that the screenshot, and then willClose, may take past --timeout

static void show_output(void *context, RtOutputKind kind, const char *text, size_t size) {
    RtSession *session = context;
    if (kind != RT_OUTPUT_CLEAR) {
        FILE *stream = kind == RT_OUTPUT_PRINT ? stdout : stderr;
        rt_terminal_write(stream, text, size);
        fputc('\n', stream);
    }
    bool hidden = kind == RT_OUTPUT_WARNING && session->run && !rt_viewer(&session->run->api)->show_warnings;
    if (!hidden) {
        rt_interface_output(session->stage.interface, kind, text, size);
    }
}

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
    RtRun *run = session->run;
    if (session->init_edited && !run->problem.hint) {
        run->problem.hint = rt_strdup("Objects made before the edit have not run the new init. Ctrl+R restarts.");
    }
    rt_problem_print(&run->problem, stderr);
    session->stopped = true;
    if (!session->watch || !run->opened || rt_guard_timeout_message()) {
        session->ending = true;
        session->status = RT_EXIT_FAILED;
        return;
    }
    rt_viewer(&run->api)->paused = true;
    rt_interface_show_error(session->stage.interface, &run->problem);
}

void rt_session_recover(RtSession *session) {
    if (session->stopped) {
        session->stopped = false;
        rt_viewer(&session->run->api)->paused = false;
    }
    rt_interface_show_error(session->stage.interface, NULL);
}

// Returns the values of its parameters.
static RtKeptParameters *end_run(RtSession *session) {
    RtRun *run = session->run;
    RtKeptParameters *kept = rt_parameters_keep(&run->api);
    rt_session_recover(session);
    const RtViewer *viewer = rt_viewer(&run->api);
    session->settings.api.display = (RtDisplay){viewer->room_width, viewer->room_height, run->api.display.scale};
    rt_run_destroy(run);
    session->run = NULL;
    session->paused = session->init_edited = false;
    rt_events_free(&session->waiting);
    show_output(session, RT_OUTPUT_CLEAR, "", 0);
    return kept;
}

// Replaces the run with a new one, and loads `tabs`, which it takes.
static void start_run(RtSession *session, RtTabs *tabs) {
    RtViewer old = session->run ? *rt_viewer(&session->run->api) : (RtViewer){.focused = true};
    RtKeptParameters *kept = session->run ? end_run(session) : NULL;
    session->run = rt_run_create(&session->settings, tabs);
    rt_parameters_restore(&session->run->api, kept);
    if (session->run->opened) {
        RtViewer *viewer = rt_viewer(&session->run->api);
        viewer->for_player = session->options.for_player;
        viewer->fullscreen = old.fullscreen;
        viewer->focused = old.focused;
    }
    if (!session->run->opened || !rt_run_load(session->run)) {
        rt_session_fail(session);
    }
}

static bool read_tabs(RtProject *project, RtTabs *tabs, RtError *error) {
    RtStrings warnings = {0};
    bool read = rt_project_read_tabs(project, tabs, &warnings, error);
    rt_array_each (warning, &warnings) {
        rt_log("%s", *warning);
    }
    rt_strings_free(&warnings);
    return read;
}

void rt_session_restart(RtSession *session, const char *reason) {
    RtTabs tabs = {0};
    RtError error;
    if (read_tabs(session->project, &tabs, &error)) {
        if (reason) {
            rt_session_notice(session, "restarted because %s", reason);
        }
        rt_interface_show_banner(session->stage.interface, NULL);
        rt_strings_free(&session->changed);
        session->reload_due = false;
        start_run(session, &tabs);
    } else {
        rt_session_notice(session, "cannot restart: %s", error.message);
    }
    rt_tabs_free(&tabs);
}

// An input file may give the size, the seed and the start time. The command line overrides it.
static bool load_input(RtSession *session, RtError *error) {
    RtRunOptions *options = &session->options;
    RtTape *tape = &session->tape;
    if (options->input && !rt_tape_load(tape, options->input, error)) {
        return false;
    }
    const RtEvent *size = rt_tape_setting(tape, RT_EVENT_SIZE);
    if (size && !options->size_given) {
        options->width = (int)size->x;
        options->height = (int)size->y;
        options->size_given = true;
    }
    const RtEvent *seed = rt_tape_setting(tape, RT_EVENT_SEED);
    if (!options->seed_given && (seed || !(options->headless || options->input))) {
        options->seed = (long long)(seed ? seed->value : rt_clock_calendar() * 1000);
    }
    session->replaying = rt_tape_setting(tape, RT_EVENT_RECORDING) != NULL;
    options->project.protect_saves = session->replaying;
    return true;
}

static void choose_settings(RtSession *session) {
    const RtRunOptions *options = &session->options;
    RtRunSettings *settings = &session->settings;
    *settings = rt_stage_settings(&session->stage, options);
    settings->api.project = session->project;
    settings->api.output = show_output;
    settings->api.output_context = session;
    settings->simulated_time = options->input || options->record;
    // Loading for reload moves objects in memory, so a replay must do it whenever its recording might have.
    settings->reloadable = options->watch || settings->simulated_time;

    const RtEvent *time = rt_tape_setting(&session->tape, RT_EVENT_TIME);
    if (time || !options->input) {
        settings->start_time = time ? time->value : floor(rt_clock_calendar());
    }
}

static bool start_recording(RtSession *session, RtError *error) {
    const RtRunOptions *options = &session->options;
    RtTape *tape = &session->tape;
    if (!rt_tape_start_recording(tape, options->record, error)) {
        return false;
    }
    if (options->size_given) {
        rt_tape_record(tape, 0, (RtEvent){.kind = RT_EVENT_SIZE, .x = options->width, .y = options->height});
    }
    rt_tape_record(tape, 0, (RtEvent){.kind = RT_EVENT_SEED, .value = (double)options->seed});
    rt_tape_record(tape, 0, (RtEvent){.kind = RT_EVENT_TIME, .value = session->settings.start_time});
    return true;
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
    if (!read_tabs(session->project, tabs, error) ||
        !rt_stage_open(&session->stage, options, rt_project_name(session->project), error)) {
        return false;
    }
    choose_settings(session);
    return !options->record || start_recording(session, error);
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
    double patience = options->headless && !options->watch ? RT_STALL_TIME : RT_PATIENCE_TIME;
    rt_guard_start(options->timeout, patience, rt_session_overdue, session);
    start_run(session, tabs);
}

static void finish_playing(RtSession *session) {
    const RtRunOptions *options = &session->options;
    rt_watchdog_extend(CLOSING_TIME);
    rt_tape_record(&session->tape, session->tick, (RtEvent){.kind = RT_EVENT_END});
    rt_tape_flush(&session->tape);

    RtError error;
    if (options->screenshot && session->run->opened) {
        report_unless(session, rt_save_screenshot(&session->run->api, options->screenshot, &error), &error);
    }
    if (session->gif && session->run->opened && rt_gif_is_empty(session->gif)) {
        rt_gif_add(session->gif, &session->run->api, session->delta_time); // the run got no further than setup
    }
    rt_watchdog_extend(CLOSING_TIME);
    if (!rt_run_destroy(session->run) && (!session->watch || rt_watchdog_timed_out())) {
        session->status = RT_EXIT_FAILED;
    }
    rt_guard_stop();
    if (session->gif) {
        report_unless(session, rt_gif_finish(session->gif, &error), &error);
    }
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
    if (session->run) {
        finish_playing(session);
    }
    RtError error;
    report_unless(session, rt_tape_close(&session->tape, &error), &error);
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

static double step(void *session) {
    return rt_session_step(session);
}

static int finish(void *session) {
    return (int)rt_session_close(session);
}

RtExitStatus rt_session_run(const RtRunOptions *options) {
    return (RtExitStatus)rt_loop_run((RtLoop){step, finish, rt_session_open(options)});
}
