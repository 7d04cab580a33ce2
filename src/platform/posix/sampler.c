#include "platform/sampler.h"

#include "platform/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static struct {
    pthread_t main_thread, thread;
    double interval;
    void (*interrupt)(void);
    atomic_bool active, stopping;
    atomic_llong microseconds;
} sampler;

static void on_signal(int signal) {
    (void)signal;
    sampler.interrupt();
}

static void *sample(void *unused) {
    for (double last = rt_clock_now(); !sampler.stopping;) {
        rt_clock_sleep(sampler.interval);
        double now = rt_clock_now();
        if (sampler.active) {
            sampler.microseconds += (long long)((now - last) * 1e6);
            pthread_kill(sampler.main_thread, SIGPROF);
        }
        last = now;
    }
    return unused;
}

void rt_sampler_start(double interval, void (*interrupt)(void)) {
    sampler.main_thread = pthread_self();
    sampler.interval = interval;
    sampler.interrupt = interrupt;
    sampler.stopping = false;
    sampler.microseconds = 0;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    pthread_create(&sampler.thread, NULL, sample, NULL);
}

void rt_sampler_stop(void) {
    sampler.stopping = true;
    pthread_join(sampler.thread, NULL);
}

void rt_sampler_set_active(bool active) {
    atomic_store_explicit(&sampler.active, active, memory_order_relaxed);
}

double rt_sampler_take_time(void) {
    return (double)atomic_exchange(&sampler.microseconds, 0) * 1e-6;
}
