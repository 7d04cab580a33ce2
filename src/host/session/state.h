// What the files of a session share: session.c opens and closes it, runs.c begins and ends its runs, loop.c plays its
// frames, live.c follows the files that change, and rewind.c goes back in time. All that they do to a run goes through
// actions.c, which puts it on the tape.
#pragma once
#include "host/capture/gif.h"
#include "host/reload/reload.h"
#include "host/replay/recording.h"
#include "host/replay/tape.h"
#include "host/session/session.h"
#include "host/stage/stage.h"
#include "platform/pacing.h"
#include "platform/terminal.h"
#include "platform/watch.h"

#define RT_STALL_TIME 5    // seconds before a callback is reported
#define RT_PATIENCE_TIME 1 // seconds that a callback may take before a save or Esc interrupts it

// A run, and what goes with it. A rewind makes a new one, and keeps the old until it has arrived.
typedef struct RtTake {
    RtRun *run;
    RtTape *tape; // all that has been done to the run; NULL if none is kept
    RtMap library_tables;
    bool paused;  // as the program's families were last told
    bool stopped; // by an error, until it is mended

    // While the run is in the past: the tape that it is being played from, and the place of its next action.
    RtTape *future;
    size_t position;
    bool amended;  // its code or parameters are no longer those of that tape, so it may come out differently
    bool diverged; // it did so without cause, and the user has been told
} RtTake;

// A way to a frame, made by running all those before it again.
typedef struct RtSeek {
    long frame;
    bool catches_up; // on the newest code, with the tape from before the restart
    bool plays_on;   // once it is there
    bool thorough;   // checks the state after every frame
} RtSeek;

typedef struct RtRewind {
    bool asked, seeking;
    RtSeek request, seek;
    RtTake former; // while seeking: what is on show, and what Esc goes back to
    char *former_folder;
    bool *frames_to_draw;

    long loop_first, loop_last; // 0 without a loop
    RtEvents tuned;             // the parameters that were changed in the past
    RtStrings edited;           // likewise the files

    RtTape *interrupted_tape; // the play that an edit restarted, or NULL
    long interrupted_frame;
    bool interrupted_paused;
} RtRewind;

struct RtSession {
    RtRunOptions options;
    RtProject *project;
    RtStage stage;
    RtRunSettings settings;
    RtTake take;
    RtRewind rewind;
    RtRecording recording;
    RtTerminal terminal;
    RtGif *gif; // NULL without --gif

    long tick;         // counts frames from 1, through pauses and restarts
    RtEvents arrived;  // input that has not been acted on yet
    RtEvents waiting;  // input that is held until setup has finished
    double delta_time; // of the next frame
    double last_tick_time;
    RtPacer pacer;
    RtCadence cadence;
    bool stepping;
    bool ending;
    RtExitStatus status;

    bool silent;      // the program's output is not shown
    uint64_t printed; // a hash of that of the present frame
    bool interrupted; // the present action was stopped from outside

    bool replaying;       // a recording, so the user's touches are ignored
    bool held;            // the user has paused that
    bool stepping_replay; // by one frame
    bool replay_is_over;  // but for an error that stays on the screen
    bool replayed_edits;
    int replayed_runs;
    RtJournal *readings; // of the run that is being replayed; NULL if the recording has none
    RtTabs edited_tabs;  // while an edit of the recording is being put together

    RtWatch *watch;    // NULL when not watching
    RtStrings changed; // paths that are yet to be reloaded
    RtStrings others;  // changed files that are no part of the program
    bool reload_due;
    bool told_of_stall;
    bool init_edited; // by the last reload
};

// session.c

// Reports the run's problem, and stops the program: for good, unless files are being watched.
void rt_session_fail(RtSession *session);
// Takes the error away, so that frames go on.
void rt_session_recover(RtSession *session);
// Says something in the terminal and in the window.
void rt_session_notice(RtSession *session, const char *format, ...) RT_PRINTF(2);
// Writes the recording afresh, if there is one, as the present run alone.
void rt_session_rerecord(RtSession *session);
// Writes the tape to a new file in the working folder.
void rt_session_save_tape(RtSession *session);

// runs.c

// The `output` of an RtApi. The context is the session.
void rt_session_output(void *context, RtOutputKind kind, const char *text, size_t size);
bool rt_session_read_tabs(RtSession *session, RtTabs *tabs, RtError *error);
// Replaces the run with a new one, and loads `tabs`.
void rt_session_start_run(RtSession *session, RtTabs *tabs);
// Starts a new run of the tabs that are on disk now, and keeps the parameters' values. `reason` completes "restarted
// because ..." for an edit; otherwise it is NULL.
void rt_session_restart(RtSession *session, const char *reason);
// Makes the run and tape of the session's take, which has neither, and loads it. Returns false if that fails.
bool rt_session_begin_take(RtSession *session, const RtBeginning *beginning);
// Calls the program's willClose, and frees the run but not the tapes. Returns false if the former fails.
bool rt_session_close_run(RtSession *session);
// Frees a run without the program's knowing, but not the tapes.
void rt_session_discard_run(RtSession *session, RtTake *take);

// actions.c

// Each does something new to the run, and returns false if it has stopped with an error.
bool rt_session_act(RtSession *session, RtAction action);
bool rt_session_refresh(RtSession *session, const RtStrings *paths, bool *shaders_compiled);
bool rt_session_tell(RtSession *session, const RtStrings *paths);
void rt_session_change_code(RtSession *session, RtReload *reload);
// Does what the take's future did, and fills in how it went this time. Without `checked`, the state is not hashed.
void rt_session_repeat(RtSession *session, RtAction *action, bool checked);
// Bracket any other Lua code of the run. `source` answers its readings, and may be NULL.
void rt_session_enter(RtSession *session, const RtJournal *source);
void rt_session_leave(RtSession *session);

// loop.c

// The guard's RtOverdue.
const char *rt_session_overdue(void *context, lua_State *L, double seconds);

// live.c

void rt_session_start_watching(RtSession *session);
// Notes the files that the user has changed. Returns true if code has just been saved.
bool rt_session_poll_files(RtSession *session);
// Takes a file to have changed, if it is part of the program.
void rt_session_reload_later(RtSession *session, const char *path);
// With `quietly`, one that goes well gets no notice.
void rt_session_reload(RtSession *session, bool quietly);
// Takes an EDIT event of the recording that is being replayed.
void rt_session_replay_edit(RtSession *session, const RtEvent *event);
// As the program would name it: from the project's folder, where it lies there.
const char *rt_short_name(const RtProject *project, const char *path);

// rewind.c

// The last frame that there is to go to; 0 without a tape.
long rt_session_latest_frame(const RtSession *session);
// Acts on a REWIND, LOOP or CATCH_UP event.
void rt_rewind_control(RtSession *session, const RtEvent *event);
// Starts the seek that was asked for, if any, and goes on for a moment.
void rt_rewind_seek(RtSession *session);
void rt_rewind_cancel(RtSession *session);
// Plays the frame that came next, or goes round the loop, or leaves the past, as the user wants.
void rt_rewind_play(RtSession *session);
// Notes something new that was done to a run in the past.
void rt_rewind_note_amendment(RtSession *session, const RtAction *action);
// Takes the tapes of a run that is being restarted. After an edit, one is kept for catching up.
void rt_rewind_take_tapes(RtSession *session, long frame, bool paused, bool by_edit);
void rt_rewind_free(RtSession *session);
