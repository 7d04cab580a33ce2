// A thread that interrupts the main one at a steady rate, for the profiler. There is one at most, and none in a
// browser.
#pragma once
#include <stdbool.h>

// Every `interval` seconds or a little more, `interrupt` runs in a signal handler on the calling thread.
void rt_sampler_start(double interval, void (*interrupt)(void));
void rt_sampler_stop(void);

// The sampler interrupts, and counts time, only while this is on. So it never cuts a sleep between frames short.
void rt_sampler_set_active(bool active);
// The seconds that the interruptions since the last call stand for.
double rt_sampler_take_time(void);
