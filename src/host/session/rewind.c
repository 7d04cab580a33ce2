// Going back in time. A seek begins a new run as the old one began, and repeats the old tape's actions on it, silently
// and a slice at a time. The run then rests in the past, with the rest of that tape as its future.
#include "api/graphics/screen.h"
#include "api/runtime/runtime.h"
#include "base/numbers.h"
#include "gfx/screen.h"
#include "host/session/state.h"
#include "platform/clock.h"

#define SLICE 0.1       // seconds of seeking between two looks at the window
#define CHECK_PERIOD 32 // frames between two hashes of the state, until one differs

static RtViewer *viewer_of(const RtSession *session) {
    return rt_viewer(&session->take.run->api);
}

// The take that the user sees.
static const RtTake *shown_take(const RtSession *session) {
    return session->rewind.seeking ? &session->rewind.former : &session->take;
}

static RtTape *whole_tape(const RtTake *take) {
    return take->future ? take->future : take->tape;
}

long rt_session_frame(const RtSession *session) {
    return session->take.run ? session->take.run->api.frame : 0;
}

long rt_session_latest_frame(const RtSession *session) {
    const RtTape *tape = whole_tape(shown_take(session));
    return tape ? rt_max(tape->frames, 1) : 0;
}

bool rt_session_is_rewinding(const RtSession *session) {
    return session->rewind.asked || session->rewind.seeking;
}

static void ask(RtSession *session, RtSeek seek) {
    session->rewind.asked = true;
    session->rewind.request = seek;
}

static bool check_frame(const RtSession *session, long frame, RtError *error) {
    const RtTape *tape = session->options.for_player ? NULL : whole_tape(shown_take(session));
    if (!tape) {
        return rt_fail(error, "this run keeps no tape; only one with --watch does, as in a window");
    }
    if (frame > tape->frames && tape->full) {
        return rt_fail(error, "the tape reached its limit of %d MB at frame %ld", (int)RT_TAPE_LIMIT, tape->frames);
    }
    if (frame < 0 || frame > tape->frames) {
        return rt_fail(error, "there was no frame %ld; the frames so far are 1 to %ld", frame, tape->frames);
    }
    return frame <= tape->last_repeatable || rt_fail(error,
                                                     "a callback was interrupted after frame %ld, and that cannot be "
                                                     "played again; choose that frame or an earlier one",
                                                     tape->last_repeatable);
}

bool rt_session_rewind(RtSession *session, long frame, RtError *error) {
    if (!check_frame(session, frame, error)) {
        return false;
    }
    ask(session, (RtSeek){frame});
    return true;
}

// Only loudspeakers care. The program is not told, so it keeps the keys and fingers that were down then.
static void hold_sound(RtRun *run, bool held) {
    RT_API_RUN(&run->api, set_paused, &run->api, held)
}

void rt_session_set_silent(RtSession *session, bool silent) {
    session->silent = session->take.run->api.silent = silent;
}

static void forget_amendments(RtRewind *rewind) {
    if (rewind->loop_last == 0) { // a loop outlasts a restart
        rt_events_free(&rewind->tuned);
    }
    rt_strings_free(&rewind->edited);
}

static void add_path(RtStrings *paths, const char *path) {
    rt_array_each (known, paths) {
        if (strcmp(*known, path) == 0) {
            return;
        }
    }
    *rt_array_push(paths) = rt_strdup(path);
}

static RtEvent *find_tuned(const RtRewind *rewind, const RtEvent *event) {
    rt_array_each (tuned, &rewind->tuned) {
        if (event->kind == RT_EVENT_PARAMETER && strcmp(tuned->name, event->name) == 0) {
            return tuned;
        }
    }
    return NULL;
}

void rt_rewind_note_amendment(RtSession *session, const RtAction *action) {
    RtRewind *rewind = &session->rewind;
    if (!session->take.future || (action->kind == RT_ACTION_EVENT && action->event.kind == RT_EVENT_CONSOLE)) {
        return;
    }
    session->take.amended = true;
    if (action->kind == RT_ACTION_REFRESH) {
        rt_array_each (path, &action->edit->paths) {
            add_path(&rewind->edited, *path);
        }
    } else if (action->event.kind == RT_EVENT_PARAMETER && action->event.text && *action->event.text) {
        RtEvents others = {0};
        rt_array_each (tuned, &rewind->tuned) {
            if (strcmp(tuned->name, action->event.name) != 0) {
                rt_events_push(&others, *tuned);
            }
        }
        rt_events_push(&others, action->event);
        rt_events_free(&rewind->tuned);
        rewind->tuned = others;
    }
}

// The run goes on from where it is, and what came after is dropped.
static void leave_past(RtSession *session) {
    RtTake *take = &session->take;
    if (take->future != session->rewind.interrupted_tape) {
        take->tape->has_play = take->future->has_play;
        rt_tape_destroy(take->future);
    }
    take->future = NULL;
    take->amended = false;
    take->tape->journal.source = NULL;
    take->tape->journal.listener = rt_recording_write_reading;
    take->tape->journal.listener_context = &session->recording;
    forget_amendments(&session->rewind);
    rt_previews_drop_after(&session->stage.previews, take->tape->frames);
    rt_session_rerecord(session);
    hold_sound(take->run, take->paused);
    if (session->replaying) {
        session->held = viewer_of(session)->paused;
        session->stepping_replay = session->stepping;
        session->stepping = false;
        viewer_of(session)->paused = take->paused || take->stopped;
    } else if (!take->stopped) {
        // As events, so that a recording has them. What was held down then is not held now.
        RtEventKind kind = session->stepping            ? RT_EVENT_STEP
                           : viewer_of(session)->paused ? RT_EVENT_PAUSE
                                                        : RT_EVENT_RESUME;
        RtEvents later = session->arrived;
        session->arrived = (RtEvents){0};
        rt_events_push(&session->arrived, (RtEvent){kind});
        rt_events_push(&session->arrived, (RtEvent){RT_EVENT_FOCUS_LOST});
        rt_array_each (event, &later) {
            rt_events_push(&session->arrived, *event);
        }
        rt_events_free(&later);
    }
}

static void tell_of_divergence(RtSession *session, long frame) {
    char *text = rt_format("frame %ld did not come out as it did before, so the run may differ from there on", frame);
    session->take.diverged = true;
    rt_session_notice(session, "%s", text);
    rt_interface_output(session->stage.interface, RT_OUTPUT_WARNING, text, strlen(text));
    free(text);
}

typedef struct Progress {
    bool differed, failed;
} Progress;

// Repeats the actions up to the end of the next frame. An error that the tape has too is passed over, unless it is in
// a frame that is `last`.
static Progress repeat_frame(RtSession *session, bool checked, bool last) {
    RtTake *take = &session->take;
    bool differs = false;
    for (RtAction then; rt_tape_read(take->future, &take->position, &then);) {
        bool is_replaced = then.edit || (!session->rewind.seeking && find_tuned(&session->rewind, &then.event));
        if (take->amended && is_replaced) {
            continue;
        }
        RtAction now = then;
        rt_session_repeat(session, &now, checked || take->amended);
        differs |= now.failed != then.failed || now.fingerprint.output != then.fingerprint.output ||
                   now.fingerprint.state != then.fingerprint.state;
        bool is_frame = then.kind == RT_ACTION_FRAME;
        if (session->interrupted || (now.failed && (!then.failed || take->amended || (last && is_frame)))) {
            return (Progress){differs, true};
        }
        if (is_frame) {
            session->delta_time = then.delta_time;
            break;
        }
    }
    return (Progress){differs, false};
}

static void end_seek(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    rewind->seeking = session->silent = false;
    free(rewind->frames_to_draw);
    free(rewind->former_folder);
    rewind->frames_to_draw = NULL;
    rewind->former_folder = NULL;
    session->last_tick_time = 0;
}

static void abandon_seek(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    rt_session_discard_run(session, &session->take);
    rt_tape_destroy(session->take.tape);
    session->take = rewind->former;
    rt_sandbox_restore_folder(rt_project_sandbox(session->project), rewind->former_folder);
    end_seek(session);
}

void rt_rewind_cancel(RtSession *session) {
    session->rewind.asked = false;
    if (session->rewind.seeking) {
        abandon_seek(session);
        viewer_of(session)->paused |= !session->replaying || session->take.future;
        session->held = session->replaying;
        rt_interface_notice(session->stage.interface, "the rewind was cancelled");
    }
}

// Applies what has been edited since this frame, and in a loop the parameters that have been tuned.
static void apply_amendments(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    RtTake *take = &session->take;
    RtAction action;
    for (size_t position = take->position; rt_tape_read(take->future, &position, &action);) {
        for (size_t i = 0; action.kind == RT_ACTION_REFRESH && i < action.edit->paths.count; i++) {
            add_path(&rewind->edited, action.edit->paths.items[i]);
        }
    }
    RtEvents tuned = rewind->tuned;
    rewind->tuned = (RtEvents){0};
    rt_array_each (event, &tuned) {
        if (rewind->loop_last > 0 && !take->stopped &&
            !rt_session_act(session, (RtAction){RT_ACTION_EVENT, .event = *event})) {
            rt_session_fail(session);
        }
    }
    rt_events_free(&tuned);
    if (session->watch && !session->replayed_edits) {
        rt_array_each (path, &rewind->edited) {
            rt_session_reload_later(session, *path);
        }
        rt_session_reload(session, true);
    }
}

static void arrive(RtSession *session, bool failed) {
    RtRewind *rewind = &session->rewind;
    RtTake *take = &session->take;
    RtTake *former = &rewind->former;
    RtSeek seek = rewind->seek;
    RtViewer shown = *rt_viewer(&former->run->api);
    rt_session_discard_run(session, former);
    RtTape *const spent[] = {former->tape, former->future};
    for (size_t i = 0; i < RT_COUNT(spent); i++) {
        rt_tape_destroy(spent[i] == take->future ? NULL : spent[i]);
    }
    end_seek(session);
    rt_events_free(&session->waiting);
    rt_interface_show_error(session->stage.interface, NULL);
    session->init_edited = session->held = false;
    if (!take->run->opened) {
        rt_session_fail(session);
        return;
    }
    rt_session_set_silent(session, false);
    rt_canvas_hide_screen(rt_screen_canvas(&take->run->api), false);
    viewer_of(session)->fullscreen = shown.fullscreen;
    viewer_of(session)->display_stats = shown.display_stats;
    viewer_of(session)->paused = !seek.plays_on;
    hold_sound(take->run, !seek.plays_on);
    if (failed) {
        rt_session_fail(session);
    }
    if (!seek.catches_up) {
        apply_amendments(session);
        return;
    }
    leave_past(session);
    if (!failed) {
        take->tape->has_play = true;
        rt_tape_destroy(rewind->interrupted_tape);
        rewind->interrupted_tape = NULL;
        rt_session_notice(session, "caught up to frame %ld", take->tape->frames);
    }
    if (!failed && rewind->loop_last > 0) {
        ask(session, (RtSeek){rewind->loop_first, .plays_on = true});
    } else {
        rewind->loop_first = rewind->loop_last = 0;
    }
}

// Returns false if the program does not load.
static bool begin_seek(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    RtTape *source = rewind->request.catches_up ? rewind->interrupted_tape : whole_tape(&session->take);
    RtBeginning beginning = source->beginning;
    rewind->seek = rewind->request;
    rewind->asked = false;
    rewind->seeking = session->silent = true;
    rewind->former = session->take;
    rewind->former_folder = rt_strdup(rt_sandbox_working_folder(rt_project_sandbox(session->project)));
    hold_sound(session->take.run, true);
    if (rewind->seek.catches_up) {
        // The run that the edit began has the newest tabs, and may have had more edits.
        beginning.tabs = session->take.run->sources;
        beginning.tabs.count = session->take.run->tab_count;
    } else {
        rewind->frames_to_draw = rt_tape_frames_to_draw(source, rewind->seek.frame);
    }
    session->take = (RtTake){.future = source, .amended = rewind->seek.catches_up};
    return rt_session_begin_take(session, &beginning);
}

// Returns false once the seek cannot go on as it is.
static bool seek_one_frame(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    RtTake *take = &session->take;
    long frame = take->tape->frames + 1;
    bool last = frame == rewind->seek.frame;
    rt_canvas_hide_screen(rt_screen_canvas(&take->run->api), rewind->frames_to_draw && !rewind->frames_to_draw[frame]);
    Progress progress = repeat_frame(session, last || rewind->seek.thorough || frame % CHECK_PERIOD == 0, last);
    bool unexpected = progress.differed && !take->amended && !take->diverged;
    if (session->interrupted) {
        rt_rewind_cancel(session);
        return false;
    }
    if (unexpected && !rewind->seek.thorough) {
        ask(session, rewind->seek); // again, to find the first frame that differs
        rewind->request.thorough = true;
        return false;
    }
    if (unexpected) {
        tell_of_divergence(session, frame);
        free(rewind->frames_to_draw); // which no longer holds
        rewind->frames_to_draw = NULL;
    }
    if (progress.failed) {
        arrive(session, true);
        return false;
    }
    return true;
}

void rt_rewind_seek(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    if (rewind->asked && rewind->seeking) {
        abandon_seek(session);
    }
    if (rewind->asked && !begin_seek(session)) {
        arrive(session, true);
        return;
    }
    double deadline = rt_clock_now() + SLICE;
    while (session->take.tape->frames < rewind->seek.frame && !session->take.tape->full) {
        if (!seek_one_frame(session) || rt_clock_now() > deadline) {
            return;
        }
    }
    arrive(session, false);
}

static void play_old_frame(RtSession *session) {
    RtTake *take = &session->take;
    bool paused = viewer_of(session)->paused;
    long frame = take->tape->frames + 1;
    Progress progress = repeat_frame(session, true, true);
    viewer_of(session)->paused = paused;
    if (progress.differed && !take->amended && !take->diverged && !session->interrupted) {
        tell_of_divergence(session, frame);
    }
    if (progress.failed) {
        rt_session_fail(session);
    }
}

void rt_rewind_play(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    RtTake *take = &session->take;
    bool playing = !viewer_of(session)->paused;
    bool looping = rewind->loop_last > 0;
    bool has_future = take->tape->frames < take->future->frames && take->tape->frames < take->future->last_repeatable;
    hold_sound(take->run, !playing);
    if (take->stopped || !(playing || session->stepping)) {
        return;
    }
    if (playing && looping && (take->tape->frames >= rewind->loop_last || take->tape->frames < rewind->loop_first)) {
        ask(session, (RtSeek){rewind->loop_first, .plays_on = true});
    } else if (has_future && (session->stepping || looping || session->replaying)) {
        session->stepping = false;
        play_old_frame(session);
    } else {
        // A replay's file goes on from the end of the tape, so the input that has no frame yet is due too.
        if (session->replaying && take->tape->frames == take->future->frames) {
            play_old_frame(session);
        }
        rewind->loop_first = rewind->loop_last = 0;
        leave_past(session);
    }
}

static void set_loop(RtSession *session, const RtEvent *event) {
    RtRewind *rewind = &session->rewind;
    long first = (long)fmin(event->x, event->y);
    long last = (long)fmax(event->x, event->y);
    RtError error;
    if (event->phase == RT_ENDED) {
        rewind->loop_first = rewind->loop_last = 0;
        rewind->seek.plays_on = rewind->request.plays_on = false;
        viewer_of(session)->paused |= session->take.future != NULL;
    } else if (first == last) {
        rt_session_notice(session, "cannot loop: it needs two different frames, got %ld twice", first);
    } else if (check_frame(session, last, &error)) {
        rewind->loop_first = first;
        rewind->loop_last = last;
        ask(session, (RtSeek){first, .plays_on = true});
    } else {
        rt_session_notice(session, "cannot loop: %s", error.message);
    }
}

static void catch_up(RtSession *session) {
    RtRewind *rewind = &session->rewind;
    if (rewind->interrupted_tape) {
        ask(session, (RtSeek){rewind->interrupted_frame, .catches_up = true, .plays_on = !rewind->interrupted_paused});
    } else {
        rt_session_notice(session, "there is nothing to catch up with; F7 follows an edit that restarts");
    }
}

void rt_rewind_control(RtSession *session, const RtEvent *event) {
    RtRewind *rewind = &session->rewind;
    RtError error;
    if (event->kind == RT_EVENT_LOOP) {
        set_loop(session, event);
    } else if (event->kind == RT_EVENT_CATCH_UP) {
        catch_up(session);
    } else {
        long from = rewind->asked     ? rewind->request.frame
                    : rewind->seeking ? rewind->seek.frame
                                      : rt_session_frame(session);
        long frame = event->phase == RT_MOVING ? rt_max(from - (long)event->value, 1) : (long)event->value;
        if (!rt_session_rewind(session, frame, &error)) {
            rt_session_notice(session, "cannot rewind: %s", error.message);
        }
    }
}

void rt_rewind_take_tapes(RtSession *session, long frame, bool paused, bool by_edit) {
    RtRewind *rewind = &session->rewind;
    RtTape *whole = whole_tape(&session->take);
    bool wanted = by_edit && !session->replaying;
    // Two edits in a row must not lose the play that the first interrupted.
    bool replaces = wanted && whole && whole->frames > 1 && (!rewind->interrupted_tape || whole->has_play);
    if (replaces || !wanted) {
        rt_tape_destroy(rewind->interrupted_tape);
        rewind->interrupted_tape = replaces ? whole : NULL;
        rewind->interrupted_paused = paused;
        rewind->interrupted_frame = replaces ? rt_min(rt_max(frame, rewind->loop_last), whole->frames) : 0;
    }
    RtTape *const tapes[] = {session->take.tape, session->take.future};
    for (size_t i = 0; i < RT_COUNT(tapes); i++) {
        rt_tape_destroy(tapes[i] == rewind->interrupted_tape ? NULL : tapes[i]);
    }
    rewind->asked = false;
    rt_previews_drop_after(&session->stage.previews, 0);
    if (rewind->interrupted_tape && (session->options.catch_up || rewind->loop_last > 0)) {
        catch_up(session);
    } else {
        rewind->loop_first = rewind->loop_last = 0;
    }
    forget_amendments(rewind);
}

void rt_rewind_free(RtSession *session) {
    rt_rewind_take_tapes(session, 0, false, false);
    session->take = (RtTake){0};
}
