// The profiler: it samples whichever program is running, for --profile and for the statistics that F2 shows. It uses
// neither a hook nor Lua's heap, so a profiled replay comes out the same. There is one in a process.
#pragma once
#include "base/error.h"

#include <stddef.h>

#define RT_PROFILE_SHOWN 5

typedef struct RtDearFunction {
    const char *name;
    double seconds; // in a frame, without what it calls
} RtDearFunction;

// Bracket a run with --profile. The second writes the file, and lists the dearest functions on standard error; with
// no `path`, as when nothing ran, it does neither.
void rt_profile_start(void);
bool rt_profile_finish(const char *path, const char *title, RtError *error);

// Call it in each frame, and with false when the run ends.
void rt_profile_count_frame(bool statistics_shown);
// The dearest functions of the last second or so, the dearest first. The list lasts until the next frame.
const RtDearFunction *rt_profile_dearest(size_t *count);
