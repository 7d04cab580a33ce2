#include "input/gesture.h"

#define IDLE_TIME 0.15 // seconds

static RtPhase move_to(RtGesture *gesture, double x, double y, double time) {
    RtPhase phase = gesture->active ? RT_MOVING : RT_BEGAN;
    if (!gesture->active) {
        *gesture = (RtGesture){.active = true, .scale = 1};
    }
    gesture->x = x;
    gesture->y = y;
    gesture->last_time = time;
    return phase;
}

RtPhase rt_gesture_slide(RtGesture *gesture, double x, double y, double dx, double dy, double time) {
    RtPhase phase = move_to(gesture, x, y, time);
    gesture->moved_x += dx;
    gesture->moved_y += dy;
    return phase;
}

RtPhase rt_gesture_pinch(RtGesture *gesture, RtPinch pinch, double time, double delta_time) {
    RtPhase phase = move_to(gesture, pinch.x, pinch.y, time);
    gesture->velocity = delta_time > 0 ? gesture->scale * (pinch.factor - 1) / delta_time : 0;
    gesture->scale *= pinch.factor;
    gesture->touch_count = 2;
    return phase;
}

bool rt_gesture_is_idle(const RtGesture *gesture, double time) {
    return time - gesture->last_time > IDLE_TIME;
}
