#include "host/guard.h"

#include "platform/clock.h"
#include "platform/sampler.h"
#include "platform/watchdog.h"
#include "vm/hook.h"
#include "vm/trace.h"

#include <stdio.h>

#define TIME_TO_FINISH 1 // seconds that a callback has had before Ctrl+C stops it
#define TIME_ASIDE 3     // seconds that a call aside may take

static struct {
    int depth;
    double entered;
    RtOverdue overdue;
    void *context;
    char timeout_message[64];
    RtInterruptHandler observer;
    double aside_since; // 0 outside a call aside
} guard;

static const char *reason_to_stop(lua_State *L) {
    if (rt_watchdog_timed_out()) {
        return guard.timeout_message;
    }
    if (rt_guard_is_aside()) {
        double allowed = rt_watchdog_quit_asked() ? TIME_TO_FINISH : TIME_ASIDE;
        return rt_clock_now() - guard.aside_since > allowed ? "stopped, because it took too long" : NULL;
    }
    const char *reason = guard.observer ? guard.observer(L) : NULL;
    if (reason) {
        return reason;
    }
    double seconds = rt_clock_now() - guard.entered;
    if (rt_watchdog_quit_asked() && seconds > TIME_TO_FINISH) {
        return "interrupted";
    }
    if (guard.overdue && seconds > rt_watchdog_longest_call()) {
        return "stopped, because it kept the page waiting for too long. Is this loop endless?";
    }
    return guard.overdue ? guard.overdue(guard.context, L, seconds) : NULL;
}

void rt_guard_start(double timeout, double patience, RtOverdue overdue, void *context) {
    guard.overdue = overdue;
    guard.context = context;
    snprintf(guard.timeout_message, sizeof guard.timeout_message, "stopped by --timeout after %g s", timeout);
    rt_watchdog_start(patience, timeout, rt_hook_interrupt);
}

void rt_guard_stop(void) {
    rt_watchdog_stop();
}

void rt_guard_observe(const char *(*observer)(lua_State *L)) {
    guard.observer = observer;
}

void rt_guard_excuse(void) {
    guard.entered = rt_clock_now();
}

void rt_guard_enter(lua_State *L) {
    if (guard.depth++ == 0) {
        guard.entered = rt_clock_now();
        rt_hook_enter(L, reason_to_stop);
        rt_sampler_set_active(true);
    }
}

void rt_guard_leave(void) {
    if (--guard.depth == 0) {
        rt_sampler_set_active(false);
        rt_hook_leave();
    }
}

bool rt_guard_call_aside(lua_State *L, lua_CFunction function, void *context) {
    rt_guard_enter(L);
    guard.aside_since = rt_clock_now();
    bool called = rt_trace_call_aside(rt_hook_threads().thread, function, context);
    guard.aside_since = 0;
    rt_hook_forgive();
    rt_guard_leave();
    return called;
}

void rt_guard_close_api(RtApi *api) {
    rt_guard_enter(api->L);
    guard.aside_since = rt_clock_now();
    rt_api_close(api);
    guard.aside_since = 0;
    rt_guard_leave();
}

bool rt_guard_is_aside(void) {
    return guard.aside_since > 0;
}

const char *rt_guard_timeout_message(void) {
    return rt_watchdog_timed_out() ? guard.timeout_message : NULL;
}
