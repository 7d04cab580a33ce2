// With no thread to keep watch, Lua polls (vm/hook.c).
#include "platform/watchdog.h"

#include "platform/clock.h"

#include <emscripten.h>
#include <math.h>
#include <stddef.h>

#define TICK 0.1                 // seconds between interruptions
#define LONGEST_CALL 4.5         // seconds
#define LONGEST_PATIENT_CALL 120 // once the player has chosen to wait

static struct {
    void (*interrupt)(void); // NULL when stopped
    double patience, deadline;
    double due; // when to interrupt next
} watchdog;

void rt_watchdog_start(double patience, double timeout, void (*interrupt)(void)) {
    watchdog.interrupt = interrupt;
    watchdog.patience = patience > 0 ? patience : INFINITY;
    watchdog.deadline = timeout > 0 ? rt_clock_now() + timeout : INFINITY;
    rt_watchdog_feed();
}

void rt_watchdog_stop(void) {
    watchdog.interrupt = NULL;
}

void rt_watchdog_feed(void) {
    watchdog.due = fmin(rt_clock_now() + watchdog.patience, watchdog.deadline);
}

void rt_watchdog_poll(void) {
    double now = rt_clock_now();
    if (watchdog.interrupt && now >= watchdog.due) {
        watchdog.due = now + TICK;
        watchdog.interrupt();
    }
}

double rt_watchdog_longest_call(void) {
    return EM_ASM_INT(return Module.patient) ? LONGEST_PATIENT_CALL : LONGEST_CALL;
}

void rt_watchdog_extend(double seconds) {
    watchdog.deadline = fmax(watchdog.deadline, rt_clock_now() + seconds);
}

void rt_watchdog_watch_pipes(void) {}

bool rt_watchdog_timed_out(void) {
    return rt_clock_now() >= watchdog.deadline;
}

bool rt_watchdog_quit_asked(void) {
    return false;
}
