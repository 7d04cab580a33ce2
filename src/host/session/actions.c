// Everything that a session does to its run, whether for the first time or again. Each action goes on the tape.
#include "api/graphics/screen.h"
#include "api/meshes/reload.h"
#include "api/runtime/runtime.h"
#include "gfx/screen.h"
#include "host/replay/fingerprint.h"
#include "host/session/state.h"

// What an edit that is being made for the first time needs beside its action.
typedef struct Outcome {
    RtReload *reload;
    bool shaders_compiled;
} Outcome;

typedef struct Refresh {
    const RtStrings *paths;
    bool *shaders_compiled;
} Refresh;

// Lets the engine's families read the files again, and shows the errors of the shaders that have new source.
static void refresh_assets(RtRun *run, const void *context) {
    const Refresh *refresh = context;
    rt_array_each (path, refresh->paths) {
        RT_API_RUN(&run->api, file_changed, &run->api, *path)
    }
    *refresh->shaders_compiled = rt_shaders_compile_reloaded(&run->api);
}

static void tell_program(RtRun *run, const void *context) {
    const RtStrings *files = context;
    RtApi *api = &run->api;
    lua_newtable(api->L);
    for (size_t i = 0; i < files->count; i++) {
        lua_pushstring(api->L, rt_short_name(api->project, files->items[i]));
        lua_rawseti(api->L, -2, (lua_Integer)i + 1);
    }
    rt_api_reticle_callback(api->L, "reloaded", 1);
}

static bool reload_again(RtRun *run, const RtEdit *edit) {
    RtReload reload = {rt_tabs_copy(&edit->sources), edit->tab_count, edit->order_chosen};
    rt_reload(run, &reload);
    rt_problem_clear(&reload.why);
    rt_tabs_free(&reload.sources);
    return reload.outcome == RT_RELOAD_APPLIED;
}

static bool carry_out(RtTake *take, const RtAction *action, Outcome *outcome) {
    RtRun *run = take->run;
    switch (action->kind) {
    case RT_ACTION_FRAME:
        return rt_run_frame(run, action->delta_time);
    case RT_ACTION_EVENT:
        return rt_run_deliver(run, &action->event);
    case RT_ACTION_PAUSE:
    case RT_ACTION_RESUME:
        take->paused = action->kind == RT_ACTION_PAUSE;
        return rt_run_set_paused(run, take->paused);
    case RT_ACTION_RELOAD:
        if (!outcome->reload) {
            return reload_again(run, action->edit);
        }
        rt_reload(run, outcome->reload);
        return outcome->reload->outcome == RT_RELOAD_APPLIED;
    case RT_ACTION_REFRESH:
        return rt_run_protect(run, refresh_assets, &(Refresh){&action->edit->paths, &outcome->shaders_compiled});
    default:
        return rt_run_protect(run, tell_program, &action->edit->paths);
    }
}

void rt_session_enter(RtSession *session, const RtJournal *source) {
    RtTake *take = &session->take;
    session->interrupted = false;
    if (take->tape) {
        RtJournal *journal = &take->tape->journal;
        journal->source = source;
        journal->code_differs = take->amended;
        journal->moment = 2 * (uint32_t)take->run->api.frame + 1; // the even ones are the frames themselves
        take->run->api.latest_frame = session->options.for_player ? 0 : rt_session_latest_frame(session);
        rt_sandbox_set_journal(rt_project_sandbox(session->project), journal);
    }
}

void rt_session_leave(RtSession *session) {
    rt_sandbox_set_journal(rt_project_sandbox(session->project), NULL);
}

static void finish_frame(RtSession *session, RtAction *action, bool checked) {
    RtTake *take = &session->take;
    RtScreenUse use = rt_canvas_take_screen_use(rt_screen_canvas(&take->run->api));
    action->cleared_screen = use.cleared;
    action->read_screen = use.read;
    action->fingerprint.output = (uint32_t)session->printed;
    if (checked) {
        action->fingerprint.state = rt_hash_state(take->run->api.L, &take->library_tables);
    }
}

static void perform(RtSession *session, RtAction *action, const RtJournal *source, Outcome *outcome, bool checked) {
    RtTake *take = &session->take;
    RtTape *tape = take->tape;
    long frame = take->run->api.frame;
    rt_session_enter(session, source);
    if (tape && action->kind == RT_ACTION_FRAME) {
        tape->journal.moment++;
        session->printed = 0;
    }
    action->failed = !carry_out(take, action, outcome);
    rt_session_leave(session);
    if (!tape) {
        return;
    }
    if (action->kind == RT_ACTION_FRAME) {
        // A frame that fails early is not counted by the run, but each has its number on the tape.
        take->run->api.frame = frame + 1;
        finish_frame(session, action, checked);
    }
    if (session->interrupted && frame < tape->last_repeatable) {
        tape->last_repeatable = frame;
    }
    if (!rt_tape_append(tape, action)) {
        rt_session_notice(session,
                          "the tape has reached its limit of %d MB, so no frame after %ld can be rewound to or "
                          "recorded faithfully; Ctrl+R starts a new one",
                          (int)RT_TAPE_LIMIT, tape->frames);
    }
}

static bool is_play(const RtAction *action) {
    RtEventKind kind = action->event.kind;
    return action->kind == RT_ACTION_EVENT &&
           (kind == RT_EVENT_TOUCH || kind == RT_EVENT_TEXT || kind == RT_EVENT_GAMEPAD ||
            (kind == RT_EVENT_KEY && action->event.phase == RT_BEGAN));
}

static bool act(RtSession *session, RtAction action, Outcome *outcome) {
    RtTake *take = &session->take;
    action.paused = take->future ? take->paused : rt_viewer(&take->run->api)->paused;
    rt_rewind_note_amendment(session, &action);
    // Even in a replay, an edit or a line that the user has just typed sees things as they are now.
    bool is_typed = action.event.kind == RT_EVENT_CONSOLE && action.event.frame == 0;
    perform(session, &action, action.edit || is_typed ? NULL : session->readings, outcome, true);
    if (take->tape) {
        take->tape->has_play |= is_play(&action);
    }
    return !action.failed;
}

bool rt_session_act(RtSession *session, RtAction action) {
    return act(session, action, &(Outcome){0});
}

// With a copy of the paths, since more may change while a callback is slow.
static bool act_on_paths(RtSession *session, RtActionKind kind, const RtStrings *paths, Outcome *outcome) {
    RtEdit edit = {0};
    rt_array_each (path, paths) {
        *rt_array_push(&edit.paths) = rt_strdup(*path);
    }
    bool ok = act(session, (RtAction){kind, .edit = &edit}, outcome);
    rt_strings_free(&edit.paths);
    return ok;
}

bool rt_session_refresh(RtSession *session, const RtStrings *paths, bool *shaders_compiled) {
    Outcome outcome = {0};
    bool ok = act_on_paths(session, RT_ACTION_REFRESH, paths, &outcome);
    *shaders_compiled = outcome.shaders_compiled;
    return ok;
}

bool rt_session_tell(RtSession *session, const RtStrings *paths) {
    return act_on_paths(session, RT_ACTION_TELL, paths, &(Outcome){0});
}

void rt_session_change_code(RtSession *session, RtReload *reload) {
    RtEdit edit = {rt_tabs_copy(&reload->sources), reload->tab_count, reload->order_chosen};
    act(session, (RtAction){RT_ACTION_RELOAD, .edit = &edit}, &(Outcome){reload});
    if (reload->outcome == RT_RELOAD_APPLIED && !session->take.future) {
        rt_recording_write_edit(&session->recording, &reload->sources, &edit.sources, edit.tab_count);
    }
    rt_tabs_free(&edit.sources);
}

void rt_session_repeat(RtSession *session, RtAction *action, bool checked) {
    RtViewer *viewer = rt_viewer(&session->take.run->api);
    viewer->paused = action->paused;
    viewer->wanted_width = action->requested ? 0 : viewer->wanted_width;
    perform(session, action, &session->take.future->journal, &(Outcome){0}, checked);
    viewer->wants_close = viewer->wants_restart = false;
}
