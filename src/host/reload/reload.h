// Changes a running program's code and keeps its state. What to change is decided in scripts/reload.
#pragma once
#include "host/run.h"

// Call it in protected mode, before the program can change any global.
void rt_reload_open(lua_State *L);

// Pushes the `require` of those scripts, or nil if the run cannot reload.
void rt_reload_push_require(lua_State *L);

// Replaces the compiled chunk of `source`, on top of the stack, with one whose file-level locals can be found again.
void rt_reload_track(lua_State *L, const RtTab *source, bool is_tab);

typedef enum RtReloadOutcome {
    RT_RELOAD_APPLIED,
    RT_RELOAD_REFUSED,       // the old code runs on
    RT_RELOAD_NEEDS_RESTART, // the run may be half changed
} RtReloadOutcome;

typedef struct RtReload {
    // The program as it should be: its tabs, and then the other files that it has loaded. When it is applied, these
    // are exchanged with the run's.
    RtTabs sources;
    size_t tab_count;
    bool order_chosen; // the user has set the order of the tabs, so a change of order is an edit

    RtReloadOutcome outcome;
    RtProblem why; // unless applied; for a restart, its message completes "restarted because ..."
    bool init_edited;
    bool cut_short;   // a file has lost top-level calls with its end, as if it were half written
    char caveat[256]; // empty, or completes "reloaded, but ..."
} RtReload;

void rt_reload(RtRun *run, RtReload *reload);
