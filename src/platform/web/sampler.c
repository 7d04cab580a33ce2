// A page has no signals, so nothing is ever sampled.
#include "platform/sampler.h"

void rt_sampler_start(double interval, void (*interrupt)(void)) {
    (void)interval;
    (void)interrupt;
}

void rt_sampler_stop(void) {}

void rt_sampler_set_active(bool active) {
    (void)active;
}

double rt_sampler_take_time(void) {
    return 0;
}
