#include "platform/pacing.h"

#include <math.h>

#define RATE_TOLERANCE 1.26  // the largest ratio between the rate that was asked for and an even one: 75 for 60
#define CLOCK_TOLERANCE 0.01 // how far a display may be from its stated rate: 59.94 Hz is called 60
#define MOST_LATENESS 0.12   // beyond which frames are not keeping to the cadence
#define SMOOTHING (1.0 / 16) // the share of a new measurement
#define MOST_JITTER 0.75     // periods that a frame may be late without counting as missed

RtCadence rt_cadence(double framerate, double refresh_rate) {
    double refreshes = fmax(1, round(refresh_rate / framerate));
    double ratio = refresh_rate / refreshes / framerate;
    if (refresh_rate > 0 && ratio < RATE_TOLERANCE && (refreshes == 1 || ratio > 1 / RATE_TOLERANCE)) {
        return (RtCadence){(int)refreshes, refreshes / refresh_rate};
    }
    return (RtCadence){0, 1 / framerate};
}

double rt_pacer_delta(RtPacer *pacer, RtCadence cadence, double interval) {
    double period = cadence.period;
    pacer->lateness += (fmin(interval / period - 1, 1) - pacer->lateness) * SMOOTHING;
    if (fabs(pacer->lateness) > MOST_LATENESS) {
        pacer->owed = 0;
        return interval;
    }
    pacer->owed += interval;
    double delta = period * fmax(1, ceil(pacer->owed / period - MOST_JITTER));
    pacer->owed -= delta;
    pacer->owed -= copysign(fmin(fabs(pacer->owed), period * CLOCK_TOLERANCE), pacer->owed);
    return delta;
}

// Under vsync the schedule runs a little fast, so that it only holds back a window whose swaps do not wait, such as a
// hidden one. It may fall half a period behind, so that a late frame does not delay the next past its refresh.
double rt_pacer_wait(RtPacer *pacer, RtCadence cadence, double now) {
    double period = cadence.period * (cadence.refreshes ? 1 - CLOCK_TOLERANCE : 1);
    pacer->due = fmax(pacer->due + period, cadence.refreshes ? now - period / 2 : now);
    return fmax(pacer->due - now, 0);
}
