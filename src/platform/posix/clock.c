#include "platform/clock.h"

#include <errno.h>
#include <math.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double rt_clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double rt_clock_calendar(void) {
    return read_clock(CLOCK_REALTIME);
}

double rt_clock_processor(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void rt_clock_sleep(double seconds) {
    if (seconds > 0) {
        struct timespec left = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
        while (nanosleep(&left, &left) != 0 && errno == EINTR) {
        }
    }
}
