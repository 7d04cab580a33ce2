// One run of a program: a Lua state, from loading its tabs until it is closed or restarted.
#pragma once
#include "api/api.h"
#include "host/problem.h"
#include "platform/event.h"
#include "vm/heap.h"

#define RT_FIXED_DELTA_TIME (1.0 / 60)
// 12:34:56 UTC on 1 January 2020. At a round time a clock's hands overlap, and a program that waits for the second to
// differ from 0 misses its first frame.
#define RT_FIXED_START_TIME 1577882096.0

typedef struct RtRunSettings {
    RtApi api;           // the fields that the host sets, but for the Lua state, the budget and `load_file`
    size_t memory_limit; // bytes
    lua_Integer seed;
    bool simulated_time;
    double start_time;         // if simulated: seconds since 1970
    struct RtSession *session; // NULL in a test
    bool reloadable;           // load the program so that rt_reload can change it
} RtRunSettings;

typedef struct RtRun {
    RtApi api; // first, so that a Lua state leads to its run
    RtRunSettings settings;
    RtBudget budget;
    RtHeap *heap;
    RtTabs sources; // the tabs that are loaded, and then the files that the program loaded itself
    size_t tab_count;
    bool opened;         // the API is there, so Lua code can run
    bool set_up;         // the tabs have loaded, and setup has returned
    RtProblem problem;   // why the last call that returned false did
    double restart_time; // when a file that still looks half written counts as edited; 0 if none does
    int kept_locals;     // a reference to those that the console sees; 0 for none
    bool in_console;     // so an error does not stop the program
} RtRun;

static inline RtRun *rt_run_of(lua_State *L) {
    return (RtRun *)rt_api(L);
}

// Opens the API, and takes ownership of `tabs`. If that fails, the run is not `opened`, and can only be destroyed.
RtRun *rt_run_create(const RtRunSettings *settings, RtTabs *tabs);
// Calls the program's willClose first. If that fails, says why on standard error and returns false.
bool rt_run_destroy(RtRun *run);

// Runs the tabs.
bool rt_run_load(RtRun *run);
// Plays a frame. The first is setup.
bool rt_run_frame(RtRun *run, double delta_time);
// Gives the program an event of any kind that concerns it.
bool rt_run_deliver(RtRun *run, const RtEvent *event);
bool rt_run_set_paused(RtRun *run, bool paused);

// Calls `action` in protected mode, under the guard.
typedef void (*RtRunAction)(RtRun *run, const void *context);
bool rt_run_protect(RtRun *run, RtRunAction action, const void *context);

// Sets `api.predates_2020` from the tabs. Call it whenever they change.
void rt_run_date_program(RtRun *run);
