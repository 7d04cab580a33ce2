// Stopping in the middle of a callback: at `reticle.breakpoint()`, and for the debugger at an error.
#pragma once
#include "host/run.h"

// Adds reticle.breakpoint.
void rt_stop_open(lua_State *L);

// With a debugger, it does the stopping. `problem` is NULL at reticle.breakpoint().
void rt_stop_set_debugger(void (*stop)(const RtProblem *problem));
// Call it from the message handler, once the run has its problem.
void rt_stop_at_error(lua_State *L);

typedef enum RtStopOutcome {
    RT_STOP_STAYS,
    RT_STOP_RESUMES,
    RT_STOP_STEPS,
    RT_STOP_ENDS, // the run is to end or restart
} RtStopOutcome;

// Keeps the window alive for a moment, and runs the console's lines in the innermost frame.
RtStopOutcome rt_stop_idle(RtRun *run);
