#include "host/debug/stops.h"

#include "api/runtime/runtime.h"
#include "host/console.h"
#include "host/guard.h"
#include "host/session/session.h"
#include "platform/clock.h"
#include "platform/sampler.h"
#include "platform/watchdog.h"
#include "vm/hook.h"

#include <math.h>

#define IDLE_TIME (1.0 / 60)
#define RESUME_LINE "cont" // as in Lua's own debug.debug

static void (*debugger)(const RtProblem *problem);

void rt_stop_set_debugger(void (*stop)(const RtProblem *problem)) {
    debugger = stop;
}

void rt_stop_at_error(lua_State *L) {
    RtRun *run = rt_run_of(L);
    if (run->in_console) {
        return;
    }
    if (debugger && !rt_hook_is_stopping()) {
        debugger(&run->problem);
    }
    rt_console_keep_locals(L);
}

RtStopOutcome rt_stop_idle(RtRun *run) {
    lua_State *L = rt_hook_threads().thread;
    RtEvents requests = {0};
    rt_sampler_set_active(false);
    RtStopOutcome outcome = rt_session_idle(run->settings.session, &requests) ? RT_STOP_STAYS : RT_STOP_ENDS;
    rt_array_each (request, &requests) {
        if (request->kind == RT_EVENT_CONSOLE && strcmp(request->text, RESUME_LINE) != 0) {
            RtStackFrame frame = L ? rt_scope_innermost(L) : (RtStackFrame){0};
            rt_console_run_in(run, &frame, request->text);
        } else if (outcome == RT_STOP_STAYS) {
            outcome = request->kind == RT_EVENT_STEP ? RT_STOP_STEPS : RT_STOP_RESUMES;
        }
    }
    rt_events_free(&requests);
    rt_guard_excuse();
    return outcome;
}

static void report(lua_State *L, const char *message, const char *way_on) {
    RtRun *run = rt_run_of(L);
    RtProblem place = {0};
    rt_problem_capture(&place, &run->sources, message, L);
    RtBuffer text = {0};
    rt_buffer_printf(&text, "%s:%d: %s%s", place.file ? place.file : "?", place.line, message, way_on);
    rt_array_each (local, &place.locals) {
        rt_buffer_printf(&text, "\n    %s", *local);
    }
    run->api.output(run->api.output_context, RT_OUTPUT_WARNING, text.items, text.count);
    rt_array_free(&text);
    rt_problem_clear(&place);
}

static void wait_for_user(lua_State *L) {
    RtRun *run = rt_run_of(L);
    report(L, "stopped at a breakpoint", "; F5 or '" RESUME_LINE "' goes on");
    RtStopOutcome outcome;
    while ((outcome = rt_stop_idle(run)) == RT_STOP_STAYS) {
        rt_clock_sleep(IDLE_TIME);
    }
    rt_sampler_set_active(true);
    rt_viewer(&run->api)->paused |= outcome == RT_STOP_STEPS;
}

// reticle.breakpoint(). Unless it has to keep the locals it makes nothing in Lua, so the run still replays.
static int l_breakpoint(lua_State *L) {
    RtRun *run = rt_run_of(L);
    RtSession *session = run->settings.session;
    if (!session || rt_session_options(session)->for_player || run->in_console || rt_guard_is_aside() ||
        run->api.closing) {
        return 0;
    }
    const RtRunOptions *options = rt_session_options(session);
    bool can_wait = isinf(rt_watchdog_longest_call());
    if (debugger) {
        debugger(NULL);
    } else if (!can_wait || (options->headless && options->input)) { // what is typed arrives between frames
        rt_console_keep_locals(L);
        if (!run->api.silent) {
            report(L, "paused after a breakpoint", "");
            rt_viewer(&run->api)->paused = true;
        }
    } else if (options->headless && !options->watch) {
        report(L, "passed a breakpoint", "; --watch stops there");
    } else if (!run->api.silent) {
        wait_for_user(L);
    }
    return 0;
}

void rt_stop_open(lua_State *L) {
    rt_api_push_reticle(L);
    lua_pushcfunction(L, l_breakpoint);
    lua_setfield(L, -2, "breakpoint");
    lua_pop(L, 1);
}
