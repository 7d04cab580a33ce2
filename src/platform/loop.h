// The main loop. The platform owns it, since a browser calls a program once a frame and must never be kept waiting.
#pragma once

#define RT_LOOP_END (-1.0)

typedef struct RtLoop {
    // Plays one frame. Returns the seconds to wait before the next, or RT_LOOP_END.
    double (*step)(void *context);
    // Runs once, after the last step. Returns the process's exit status.
    int (*finish)(void *context);
    void *context; // must not be on the stack, which a browser unwinds
} RtLoop;

// Returns what `finish` did. In a browser it never returns.
int rt_loop_run(RtLoop loop);
