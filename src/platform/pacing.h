// Frame pacing: how often to show a frame, how much game time it stands for, and how long to wait for the next.
// It is only arithmetic, on times in seconds that the caller measures.
#pragma once

typedef struct RtCadence {
    int refreshes; // of the display for each frame, which is the swap interval; 0 when the clock sets the pace
    double period; // of a frame
} RtCadence;

// Holds every picture for the same number of refreshes, if that comes within a quarter of `framerate` or is all that
// the display can do. Both rates are in hertz; `refresh_rate` is 0 without vsync.
RtCadence rt_cadence(double framerate, double refresh_rate);

// Zeroed to begin with.
typedef struct RtPacer {
    double lateness; // of recent frames, as a share of the period
    double owed;     // real time that the game has yet to be given
    double due;      // when the next frame should start
} RtPacer;

// The game time for a frame that started `interval` after the last. While frames keep to the cadence this is a whole
// number of periods, whatever the jitter, so a fixed-step simulation advances evenly. Otherwise it is `interval`.
double rt_pacer_delta(RtPacer *pacer, RtCadence cadence, double interval);

// How long to wait, once a frame has been shown. It is 0 while vsync does the waiting.
double rt_pacer_wait(RtPacer *pacer, RtCadence cadence, double now);
