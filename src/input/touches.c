#include "input/touches.h"

#include <math.h>
#include <string.h>

#define TAP_SLOP 10          // points that a finger may move and still be a tap
#define DOUBLE_TAP_SLOP 40   // points between two taps
#define DOUBLE_TAP_TIME 0.35 // seconds

static RtTouch new_finger(const RtTouch *last_lifted, const RtEvent *event, double time) {
    bool again = time - last_lifted->timestamp < DOUBLE_TAP_TIME &&
                 hypot(event->x - last_lifted->x, event->y - last_lifted->y) < DOUBLE_TAP_SLOP;
    return (RtTouch){.id = (int64_t)event->id,
                     .tap_count = again ? last_lifted->tap_count + 1 : 1,
                     .x = event->x,
                     .y = event->y,
                     .start_x = event->x,
                     .start_y = event->y};
}

static void move_finger(RtTouch *finger, const RtEvent *event, double time) {
    finger->phase = event->phase;
    finger->timestamp = time;
    finger->previous_x = finger->x;
    finger->previous_y = finger->y;
    finger->x = event->x;
    finger->y = event->y;
    if (hypot(finger->x - finger->start_x, finger->y - finger->start_y) > TAP_SLOP) {
        finger->tap_count = 0;
    }
}

int rt_touches_follow(RtTouches *touches, const RtEvent *event, double time, RtTouch *touch) {
    int place = 0;
    while (place < touches->count && touches->down[place].id != (int64_t)event->id) {
        place++;
    }
    if (place == RT_MOST_TOUCHES) {
        return -1;
    }
    RtTouch *finger = &touches->down[place];
    if (place == touches->count || event->phase == RT_BEGAN) {
        touches->count += place == touches->count;
        *finger = new_finger(&touches->last_lifted, event, time);
    }
    move_finger(finger, event, time);
    *touch = *finger;
    if (event->phase >= RT_ENDED) {
        touches->last_lifted = *finger;
        memmove(finger, finger + 1, (size_t)(--touches->count - place) * sizeof *finger);
    }
    return place;
}

bool rt_touches_pinch(const RtTouches *touches, const RtTouch *moved, RtPinch *pinch) {
    const RtTouch *other = &touches->down[touches->down[0].id == moved->id];
    double before = hypot(moved->previous_x - other->x, moved->previous_y - other->y);
    if (moved->phase != RT_MOVING || touches->count != 2 || before <= 0) {
        return false;
    }
    *pinch = (RtPinch){.factor = hypot(moved->x - other->x, moved->y - other->y) / before,
                       .x = (moved->x + other->x) / 2,
                       .y = (moved->y + other->y) / 2};
    return true;
}
