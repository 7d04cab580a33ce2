// A stick at rest is never quite centred, so a small tilt counts as none.
#pragma once
#include "base/numbers.h"

#define RT_WIDEST_DEAD_ZONE 0.5

// The share of a tilt that counts: none up to `zone`, and all from twice that, with no jump between.
static inline double rt_dead_zone_share(double tilt, double zone) {
    return tilt >= 2 * zone ? 1 : rt_clamp(2 * (tilt - zone) / tilt, 0, 1);
}
