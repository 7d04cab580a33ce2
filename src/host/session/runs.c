// How a session's runs begin and end.
#include "api/runtime/runtime.h"
#include "host/replay/fingerprint.h"
#include "host/session/state.h"

void rt_session_output(void *context, RtOutputKind kind, const char *text, size_t size) {
    RtSession *session = context;
    if (kind == RT_OUTPUT_PRINT) {
        session->printed = rt_hash(text, size, session->printed);
    }
    if (session->silent) {
        return;
    }
    if (kind != RT_OUTPUT_CLEAR) {
        FILE *stream = kind == RT_OUTPUT_PRINT ? stdout : stderr;
        rt_terminal_write(stream, text, size);
        fputc('\n', stream);
    }
    const RtRun *run = session->take.run;
    bool hidden = kind == RT_OUTPUT_WARNING && run && !rt_viewer(&run->api)->show_warnings;
    if (!hidden) {
        rt_interface_output(session->stage.interface, kind, text, size);
    }
}

static bool keeps_tape(const RtSession *session) {
    const RtRunOptions *options = &session->options;
    bool developing = options->watch || options->debugging || (options->input && !options->headless);
    return options->record || session->readings || (developing && !options->for_player);
}

bool rt_session_begin_take(RtSession *session, const RtBeginning *beginning) {
    RtTake *take = &session->take;
    RtRunSettings settings = beginning->settings;
    RtTabs tabs = rt_tabs_copy(&beginning->tabs);
    take->tape = keeps_tape(session) ? rt_tape_create(beginning) : NULL;
    settings.api.journal = take->tape ? &take->tape->journal : NULL;
    settings.api.silent = session->silent;
    if (take->tape && !take->future) {
        take->tape->journal.listener = rt_recording_write_reading;
        take->tape->journal.listener_context = &session->recording;
    }
    rt_sandbox_restore_folder(rt_project_sandbox(session->project), beginning->working_folder);
    RtRun *run = take->run = rt_run_create(&settings, &tabs);
    rt_parameters_restore(&run->api, rt_parameters_copy_kept(beginning->parameters));
    if (!run->opened) {
        return false;
    }
    RtViewer *viewer = rt_viewer(&run->api);
    viewer->for_player = session->options.for_player;
    viewer->fullscreen = beginning->fullscreen;
    viewer->focused = beginning->focused;
    rt_note_library_tables(run->api.L, &take->library_tables);
    rt_session_enter(session, take->future ? &take->future->journal : session->readings);
    bool loaded = rt_run_load(run);
    rt_session_leave(session);
    return loaded;
}

static bool destroy_run(RtSession *session, RtTake *take) {
    bool clean = rt_run_destroy(take->run);
    take->run = NULL;
    rt_map_free(&take->library_tables, NULL);
    rt_session_leave(session);
    return clean;
}

bool rt_session_close_run(RtSession *session) {
    // What a run that is in the past would save is older than what is stored.
    const RtTape *future = session->take.future;
    rt_session_enter(session, future ? &future->journal : session->readings);
    return destroy_run(session, &session->take);
}

void rt_session_discard_run(RtSession *session, RtTake *take) {
    // Its finalizers get a journal of their own, which lets them change nothing.
    const RtJournal nothing = {0};
    RtJournal journal = {.source = &nothing};
    bool silent = session->silent;
    session->silent = take->run->api.silent = true;
    take->run->set_up = false;
    take->run->api.journal = &journal;
    rt_sandbox_set_journal(rt_project_sandbox(session->project), &journal);
    destroy_run(session, take);
    rt_journal_free(&journal);
    session->silent = silent;
}

// Fills in what the next run takes over from this one.
static void end_run(RtSession *session, RtBeginning *next, bool by_edit) {
    RtRun *run = session->take.run;
    long frame = run->api.frame;
    next->parameters = rt_parameters_keep(&run->api);
    rt_session_recover(session);
    const RtViewer *viewer = rt_viewer(&run->api);
    bool paused = viewer->paused;
    next->fullscreen = viewer->fullscreen;
    next->focused = viewer->focused;
    session->settings.api.display = (RtDisplay){viewer->room_width, viewer->room_height, run->api.display.scale};
    rt_session_close_run(session);
    rt_rewind_take_tapes(session, frame, paused, by_edit);
    session->take = (RtTake){0};
    session->init_edited = false;
    rt_events_free(&session->waiting);
    rt_session_output(session, RT_OUTPUT_CLEAR, "", 0);
}

static void prepare_replay(RtSession *session, RtTabs *tabs) {
    if (++session->replayed_runs == 1) {
        rt_recording_match_edits(&session->recording, tabs);
    }
    rt_recording_undo_edits(&session->recording, tabs);
    if (session->readings) {
        rt_journal_free(session->readings);
        rt_recording_fill_journal(&session->recording, session->replayed_runs, session->readings);
    }
}

static void start_run(RtSession *session, RtTabs *tabs, bool by_edit) {
    RtBeginning beginning = {.focused = true};
    // A recording cannot hold a restart on other code, or from another time, so it starts again too.
    bool records_afresh = by_edit || session->take.future;
    if (session->take.run) {
        end_run(session, &beginning, by_edit);
    }
    if (by_edit && session->replaying) {
        session->recording.played = 0;
        session->tick = session->replayed_runs = 0;
        session->replay_is_over = false;
        rt_events_free(&session->arrived);
    }
    if (session->replaying) {
        prepare_replay(session, tabs);
    }
    session->recording.run++;
    beginning.settings = session->settings;
    beginning.tabs = *tabs;
    beginning.working_folder = rt_strdup(rt_sandbox_working_folder(rt_project_sandbox(session->project)));
    bool loaded = rt_session_begin_take(session, &beginning);
    if (records_afresh) {
        rt_session_rerecord(session);
        session->recording.frame = 1; // setup is played in this same tick
    }
    if (!loaded) {
        rt_session_fail(session);
    }
    rt_parameters_free_kept(beginning.parameters);
    free(beginning.working_folder);
}

void rt_session_start_run(RtSession *session, RtTabs *tabs) {
    start_run(session, tabs, false);
}

bool rt_session_read_tabs(RtSession *session, RtTabs *tabs, RtError *error) {
    RtStrings warnings = {0};
    bool read = rt_project_read_tabs(session->project, tabs, &warnings, error);
    rt_array_each (warning, &warnings) {
        rt_log("%s", *warning);
    }
    rt_strings_free(&warnings);
    return read;
}

void rt_session_restart(RtSession *session, const char *reason) {
    RtTabs tabs = {0};
    RtError error;
    if (rt_session_read_tabs(session, &tabs, &error)) {
        if (reason) {
            rt_session_notice(session, "restarted because %s", reason);
        }
        rt_interface_show_banner(session->stage.interface, NULL);
        rt_strings_free(&session->changed);
        session->reload_due = false;
        start_run(session, &tabs, reason != NULL);
        if (reason && session->rewind.interrupted_tape && !session->rewind.asked && !session->take.stopped) {
            char *offer =
                rt_format("restarted because %s; F7 plays up to frame %ld", reason, session->rewind.interrupted_frame);
            rt_interface_notice(session->stage.interface, offer);
            free(offer);
        }
    } else {
        rt_session_notice(session, "cannot restart: %s", error.message);
    }
    rt_tabs_free(&tabs);
}
