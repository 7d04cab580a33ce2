// A thread that notices when the main thread has been away from its loop for too long. Signal handlers belong to
// the process, so there is one watchdog at most.
#pragma once
#include <stdbool.h>

// `interrupt` runs in a signal handler on the calling thread, about ten times a second once that thread has been away
// for `patience`. Both times are in seconds, or 0 for no limit. If the timeout passes, or Ctrl+C is pressed, and the
// watchdog is not stopped within a few seconds, it ends the process.
void rt_watchdog_start(double patience, double timeout, void (*interrupt)(void));
void rt_watchdog_stop(void);

// Says that the main thread is back in its loop.
void rt_watchdog_feed(void);

// A browser has neither threads nor signals, so there Lua calls this every so often, and `interrupt` runs inside it.
void rt_watchdog_poll(void);
// The seconds after which a callback must be stopped unasked, since the user can do nothing meanwhile. Infinite on a
// desktop.
double rt_watchdog_longest_call(void);

// Puts the timeout, and the end of the process, at least `seconds` away, even if the timeout has passed.
void rt_watchdog_extend(double seconds);
// Takes SIGPIPE back from a library that has had it ignored.
void rt_watchdog_watch_pipes(void);

bool rt_watchdog_timed_out(void);
// True after SIGINT, SIGTERM, SIGQUIT or SIGHUP, or a write to a standard stream whose reader has gone.
bool rt_watchdog_quit_asked(void);
