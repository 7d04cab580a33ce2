// A hover, scroll or pinch in progress. Positions are in points, and times in seconds.
#pragma once
#include "input/touches.h"

// Zeroed to begin with.
typedef struct RtGesture {
    bool active;
    double x, y;
    double moved_x, moved_y; // since it began
    double scale, velocity;  // of a pinch
    double last_time;
    int touch_count;
} RtGesture;

// Each begins the gesture if need be, and returns the phase to report.
RtPhase rt_gesture_slide(RtGesture *gesture, double x, double y, double dx, double dy, double time);
RtPhase rt_gesture_pinch(RtGesture *gesture, RtPinch pinch, double time, double delta_time);

// True once it has been still for a moment. A wheel has no event for letting go.
bool rt_gesture_is_idle(const RtGesture *gesture, double time);
