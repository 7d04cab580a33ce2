// What the files of a session share: session.c opens and closes it, loop.c plays its frames, and live.c follows
// the files that change.
#pragma once
#include "host/capture/gif.h"
#include "host/replay/tape.h"
#include "host/session/session.h"
#include "host/stage/stage.h"
#include "platform/pacing.h"
#include "platform/terminal.h"
#include "platform/watch.h"

#define RT_STALL_TIME 5    // seconds before a callback is reported
#define RT_PATIENCE_TIME 1 // seconds that a callback may take before a save or Esc interrupts it

struct RtSession {
    RtRunOptions options;
    RtProject *project;
    RtStage stage;
    RtRunSettings settings;
    RtRun *run;
    RtTape tape;
    RtTerminal terminal;
    RtGif *gif; // NULL without --gif

    long tick;         // counts frames from 1, through pauses and restarts
    RtEvents arrived;  // input that has not been acted on yet
    RtEvents waiting;  // input that is held until setup has finished
    double delta_time; // of the next frame
    double last_tick_time;
    RtPacer pacer;
    RtCadence cadence;
    bool replaying; // a recording, so the user's touches are ignored
    bool paused;    // as the program's families were last told
    bool stepping;
    bool stopped; // by an error, until it is mended
    bool ending;
    RtExitStatus status;

    RtWatch *watch;    // NULL when not watching
    RtStrings changed; // paths that are yet to be reloaded
    RtStrings others;  // changed files that are no part of the program
    bool reload_due;
    bool told_of_stall;
    bool init_edited; // by the last reload
};

// Starts a new run of the tabs that are on disk now, and keeps the parameters' values. `reason` completes "restarted
// because ..."; it may be NULL.
void rt_session_restart(RtSession *session, const char *reason);

// Reports the run's problem, and stops the program: for good, unless files are being watched.
void rt_session_fail(RtSession *session);
// Takes the error away, so that frames go on.
void rt_session_recover(RtSession *session);
// Says something in the terminal and in the window.
void rt_session_notice(RtSession *session, const char *format, ...) RT_PRINTF(2);

// The guard's RtOverdue.
const char *rt_session_overdue(void *context, lua_State *L, double seconds);

void rt_session_start_watching(RtSession *session);
// Notes the files that the user has changed. Returns true if code has just been saved.
bool rt_session_poll_files(RtSession *session);
void rt_session_reload(RtSession *session);
