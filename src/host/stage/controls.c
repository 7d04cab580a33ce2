#include "host/stage/controls.h"

#include "api/bind.h"
#include "api/runtime/runtime.h"
#include "base/numbers.h"
#include "platform/window.h"

#define TILT_STEP 5            // degrees
#define PINCH_PER_POINT 0.0025 // of scrolling

static const char *const modifier_names[] = {"left ctrl", "right ctrl", "left gui",   "right gui",
                                             "left alt",  "right alt",  "left shift", "right shift"};
#define SHIFT 0xc0U
#define COMMAND 0x0fU // the bits of Ctrl, and of the Command key

static void push(RtEvents *events, RtEventKind kind) {
    rt_events_push(events, (RtEvent){.kind = kind});
}

// The second finger mirrors the first through the centre of the view.
static void move_fingers(RtControls *controls, const RtApi *program, RtPhase phase, RtEvents *events) {
    for (int finger = 0; finger < controls->fingers; finger++) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_TOUCH,
                                         .phase = phase,
                                         .x = finger ? program->display.width - controls->x : controls->x,
                                         .y = finger ? program->display.height - controls->y : controls->y,
                                         .id = RT_FIRST_TOUCH_ID + finger});
    }
    if (phase == RT_ENDED) {
        controls->fingers = 0;
    }
}

static void follow_mouse(RtControls *controls, const RtApi *program, RtEvent event, RtEvents *events) {
    bool locked = rt_viewer(program)->pointer_locked;
    if (event.kind == RT_EVENT_MOUSE && event.phase == RT_ENDED) {
        rt_events_push(events, event);
        return;
    }
    controls->x = event.x = locked ? program->display.width / 2.0 : event.x;
    controls->y = event.y = locked ? program->display.height / 2.0 : event.y;
    rt_events_push(events, event);

    if (event.kind == RT_EVENT_BUTTON && strcmp(event.name, "left") == 0) {
        if (event.phase == RT_BEGAN) {
            controls->fingers = controls->modifiers & ~SHIFT && !locked ? 2 : 1;
        }
        move_fingers(controls, program, event.phase, events);
    } else if (event.kind == RT_EVENT_MOUSE && !locked) {
        move_fingers(controls, program, RT_MOVING, events);
    }
}

static bool tilt(RtControls *controls, const char *key, RtEvents *events) {
    int sideways = (strcmp(key, "right") == 0) - (strcmp(key, "left") == 0);
    int back = (strcmp(key, "up") == 0) - (strcmp(key, "down") == 0);
    if (strcmp(key, "0") == 0) {
        controls->tilt = controls->lean = 0;
    } else if (!sideways && !back) {
        return false;
    }
    controls->tilt = rt_clamp(controls->tilt + sideways * TILT_STEP, -90, 90);
    controls->lean = rt_clamp(controls->lean + back * TILT_STEP, 0, 180);
    double level = cos(rt_radians(controls->tilt));
    rt_events_push(events, (RtEvent){.kind = RT_EVENT_GRAVITY,
                                     .x = sin(rt_radians(controls->tilt)),
                                     .y = -level * cos(rt_radians(controls->lean)),
                                     .z = 0 - level * sin(rt_radians(controls->lean))});
    return true;
}

static bool take_command(RtControls *controls, const RtApi *program, const RtEvent *key, RtEvents *events) {
    if (strcmp(key->text, "r") == 0 && !rt_viewer(program)->for_player) {
        if (key->phase == RT_BEGAN) {
            push(events, RT_EVENT_RESTART);
        }
    } else if (strcmp(key->text, "v") == 0) {
        const char *text = rt_window_paste(program->window);
        if (text) {
            rt_events_push(events, (RtEvent){.kind = RT_EVENT_TEXT, .text = text});
        }
    } else {
        return tilt(controls, key->name, events);
    }
    return true;
}

static bool take_function_key(const RtControls *controls, RtApi *program, const RtEvent *key, RtEvents *events) {
    enum {
        STEP,
        PAUSE,
        CATCH_UP,
        STATISTICS,
        FULLSCREEN
    };
    static const char *const keys[] = {
        [STEP] = "f6", [PAUSE] = "f5", [CATCH_UP] = "f7", [STATISTICS] = "f2", [FULLSCREEN] = "f11"};
    RtViewer *viewer = rt_viewer(program);
    int command = RT_FIND_NAME(key->name, keys);
    if ((viewer->for_player && command != FULLSCREEN) || (command == CATCH_UP && !controls->offers_catch_up)) {
        return false;
    }
    switch (key->phase == RT_BEGAN || command == STEP ? command : -1) {
    case STEP:
        rt_events_push(events, controls->modifiers & SHIFT ? (RtEvent){RT_EVENT_REWIND, RT_MOVING, .value = 1}
                                                           : (RtEvent){RT_EVENT_STEP});
        return true;
    case CATCH_UP:
        push(events, RT_EVENT_CATCH_UP);
        return true;
    case PAUSE:
        push(events, viewer->paused ? RT_EVENT_RESUME : RT_EVENT_PAUSE);
        return true;
    case STATISTICS:
        viewer->display_stats = !viewer->display_stats;
        return true;
    case FULLSCREEN:
        rt_events_push(events,
                       (RtEvent){.kind = RT_EVENT_FULLSCREEN, .phase = viewer->fullscreen ? RT_ENDED : RT_BEGAN});
        return true;
    default:
        return false;
    }
}

static void follow_key(RtControls *controls, RtApi *program, const RtEvent *key, RtEvents *events) {
    int modifier = RT_FIND_NAME(key->name, modifier_names);
    if (modifier >= 0) {
        unsigned bit = 1U << modifier;
        controls->modifiers = key->phase == RT_ENDED ? controls->modifiers & ~bit : controls->modifiers | bit;
    }
    if (key->phase != RT_ENDED) {
        bool commanded = controls->modifiers & COMMAND && take_command(controls, program, key, events);
        if (commanded || take_function_key(controls, program, key, events)) {
            return;
        }
    }
    rt_events_push(events, *key);
}

void rt_controls_translate(RtControls *controls, RtApi *program, const RtEvent *event, RtEvents *events) {
    if (event->kind == RT_EVENT_MOUSE || event->kind == RT_EVENT_BUTTON) {
        follow_mouse(controls, program, *event, events);
    } else if (event->kind == RT_EVENT_KEY) {
        follow_key(controls, program, event, events);
    } else if (event->kind == RT_EVENT_SCROLL && controls->modifiers & COMMAND) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_PINCH, .value = exp(-event->dy * PINCH_PER_POINT)});
    } else if (event->kind != RT_EVENT_TEXT || !(controls->modifiers & COMMAND)) { // which would pass for a paste
        if (event->kind == RT_EVENT_FOCUS_LOST) {
            controls->modifiers = 0;
            controls->fingers = 0;
        }
        rt_events_push(events, *event);
    }
}
