#include "platform/watchdog.h"

#include "base/error.h"
#include "platform/clock.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define TICK 0.1 // seconds
#define TICKS_OF_GRACE 100

static struct {
    pthread_t main_thread, thread;
    void (*interrupt)(void);
    double patience, timeout;
    bool stopping; // under `lock`
    _Atomic double deadline;
    atomic_int ticks_late; // since the run was asked to end
    atomic_bool fed, quit_asked;
} watchdog;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t wake = PTHREAD_COND_INITIALIZER;

static void on_interrupt(int signal) {
    (void)signal;
    watchdog.interrupt();
}

static void on_quit(int signal) {
    (void)signal;
    watchdog.quit_asked = true;
}

// A socket raises the same signal, and that is no reason to end.
static void on_broken_pipe(int signal) {
    int saved_errno = errno;
    struct pollfd streams[] = {{.fd = STDOUT_FILENO}, {.fd = STDERR_FILENO}};
    if (poll(streams, 2, 0) > 0 && (streams[0].revents | streams[1].revents) & (POLLERR | POLLHUP)) {
        on_quit(signal);
    }
    errno = saved_errno;
}

static void set_handler(int signal, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | flags};
    sigaction(signal, &action, NULL);
}

static bool is_ignored(int signal) {
    struct sigaction action;
    return sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Returns false once the watchdog is stopping.
static bool wait_a_tick(void) {
    double until = rt_clock_calendar() + TICK;
    struct timespec time = {.tv_sec = (time_t)until};
    time.tv_nsec = (long)((until - (double)time.tv_sec) * 1e9);
    pthread_mutex_lock(&lock);
    if (!watchdog.stopping) {
        pthread_cond_timedwait(&wake, &lock, &time);
    }
    bool going = !watchdog.stopping;
    pthread_mutex_unlock(&lock);
    return going;
}

static void *keep_watch(void *unused) {
    int ticks_away = 0;
    while (wait_a_tick()) {
        bool ending = rt_watchdog_timed_out() || watchdog.quit_asked;
        ticks_away = atomic_exchange(&watchdog.fed, false) ? 0 : ticks_away + 1;
        if (ending || (watchdog.patience > 0 && ticks_away * TICK >= watchdog.patience)) {
            pthread_kill(watchdog.main_thread, SIGUSR1);
        }
        // A graphics driver, or a write to a pipe that nobody reads, may never return.
        if (ending && ++watchdog.ticks_late > TICKS_OF_GRACE) {
            if (rt_watchdog_timed_out()) {
                rt_log("stopped by --timeout after %g s, in a call that cannot be interrupted", watchdog.timeout);
            }
            _Exit(1);
        }
    }
    return unused;
}

void rt_watchdog_start(double patience, double timeout, void (*interrupt)(void)) {
    watchdog.main_thread = pthread_self();
    watchdog.interrupt = interrupt;
    watchdog.patience = patience;
    watchdog.timeout = timeout;
    watchdog.deadline = rt_clock_now() + timeout;
    watchdog.stopping = false;
    watchdog.ticks_late = 0;
    watchdog.fed = true;
    set_handler(SIGUSR1, on_interrupt, 0);
    set_handler(SIGINT, on_quit, SA_RESETHAND);
    set_handler(SIGTERM, on_quit, 0);
    if (!is_ignored(SIGHUP)) { // as it is under nohup
        set_handler(SIGHUP, on_quit, 0);
    }
    set_handler(SIGQUIT, on_quit, SA_RESETHAND);
    rt_watchdog_watch_pipes();
    set_handler(SIGXFSZ, SIG_IGN, 0); // so that a write past a size limit fails like one to a full disk
    pthread_create(&watchdog.thread, NULL, keep_watch, NULL);
}

void rt_watchdog_stop(void) {
    pthread_mutex_lock(&lock);
    watchdog.stopping = true;
    pthread_cond_signal(&wake);
    pthread_mutex_unlock(&lock);
    pthread_join(watchdog.thread, NULL);
    set_handler(SIGUSR1, SIG_IGN, 0);
}

void rt_watchdog_feed(void) {
    watchdog.fed = true;
}

double rt_watchdog_longest_call(void) {
    return INFINITY;
}

void rt_watchdog_extend(double seconds) {
    watchdog.deadline = fmax(watchdog.deadline, rt_clock_now() + seconds);
    watchdog.ticks_late = -(int)(seconds / TICK);
}

void rt_watchdog_watch_pipes(void) {
    set_handler(SIGPIPE, on_broken_pipe, 0);
}

bool rt_watchdog_timed_out(void) {
    return watchdog.timeout > 0 && rt_clock_now() >= watchdog.deadline;
}

bool rt_watchdog_quit_asked(void) {
    return watchdog.quit_asked;
}
