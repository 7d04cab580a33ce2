// Translates SDL's events into ours.
#include "base/numbers.h"
#include "platform/window_state.h"

#define POINTS_PER_WHEEL_CLICK 40

static RtEvent at_pointer(const RtWindow *window, RtEventKind kind, int x, int y) {
    return (RtEvent){.kind = kind, .x = x / window->units_per_point, .y = window->height - y / window->units_per_point};
}

static void translate_motion(const RtWindow *window, const SDL_MouseMotionEvent *motion, RtEvents *events) {
    RtEvent event = at_pointer(window, RT_EVENT_MOUSE, motion->x, motion->y);
    event.phase = RT_MOVING;
    event.dx = motion->xrel / window->units_per_point;
    event.dy = -motion->yrel / window->units_per_point;

    // A mouse reports far more often than frames are drawn.
    const RtEvent *last = events->count ? &events->items[events->count - 1] : NULL;
    if (last && last->kind == RT_EVENT_MOUSE && last->phase == RT_MOVING) {
        event.dx += last->dx;
        event.dy += last->dy;
        events->count--;
    }
    rt_events_push(events, event);
}

static void translate_button(const RtWindow *window, const SDL_MouseButtonEvent *button, RtEvents *events) {
    static const char *const names[] = {
        [SDL_BUTTON_LEFT] = "left", [SDL_BUTTON_MIDDLE] = "middle", [SDL_BUTTON_RIGHT] = "right"};
    if (button->button < RT_COUNT(names) && names[button->button]) {
        RtEvent event = at_pointer(window, RT_EVENT_BUTTON, button->x, button->y);
        event.phase = button->state == SDL_PRESSED ? RT_BEGAN : RT_ENDED;
        event.name = names[button->button];
        rt_events_push(events, event);
    }
}

static void translate_wheel(const RtWindow *window, const SDL_MouseWheelEvent *wheel, RtEvents *events) {
    RtEvent event = at_pointer(window, RT_EVENT_SCROLL, wheel->mouseX, wheel->mouseY);
    event.dx = 0 - wheel->preciseX * POINTS_PER_WHEEL_CLICK;
    event.dy = 0 - wheel->preciseY * POINTS_PER_WHEEL_CLICK;
    rt_events_push(events, event);
}

static void translate_finger(const RtWindow *window, const SDL_TouchFingerEvent *finger, RtEvents *events) {
    if (SDL_GetTouchDeviceType(finger->touchId) != SDL_TOUCH_DEVICE_DIRECT) {
        return; // a trackpad, which is a mouse already
    }
    RtPhase phase = finger->type == SDL_FINGERDOWN ? RT_BEGAN : finger->type == SDL_FINGERUP ? RT_ENDED : RT_MOVING;
    rt_events_push(events, (RtEvent){.kind = RT_EVENT_TOUCH,
                                     .phase = phase,
                                     .x = (double)finger->x * window->width,
                                     .y = (1.0 - finger->y) * window->height,
                                     .id = 2.0 * RT_FIRST_TOUCH_ID + (double)(finger->fingerId & 0xffffff)});
}

// A key that types is named for its place, so that WASD keeps its shape on every layout. Any other is named for what
// the layout makes of it, as when Caps Lock is Ctrl.
static void translate_key(const SDL_KeyboardEvent *key, RtEvents *events) {
    SDL_Keycode code = key->keysym.sym;
    bool types = code >= ' ' && code != SDLK_DELETE && !(code & SDLK_SCANCODE_MASK);
    const char *meaning = types ? "" : SDL_GetKeyName(code);
    char name[64];
    SDL_strlcpy(name, rt_is_key_name(meaning) ? meaning : SDL_GetScancodeName(key->keysym.scancode), sizeof name);
    SDL_strlwr(name);
    if (name[0]) {
        RtPhase phase = key->state == SDL_RELEASED ? RT_ENDED : key->repeat ? RT_MOVING : RT_BEGAN;
        // A layout whose letters are not Latin has its shortcuts where a US keyboard does.
        char character[] = {(char)code, '\0'};
        const char *text = types && code < SDLK_DELETE ? character : name;
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_KEY, .phase = phase, .name = name, .text = text});
    }
}

static void translate_window(RtWindow *window, const SDL_WindowEvent *change, RtEvents *events) {
    if (change->event == SDL_WINDOWEVENT_SIZE_CHANGED || change->event == SDL_WINDOWEVENT_DISPLAY_CHANGED) {
        rt_window_measure(window);
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_SIZE, .x = window->width, .y = window->height});
    } else if (change->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_FOCUS_LOST});
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_FOCUS, .phase = RT_ENDED});
    } else if (change->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_FOCUS, .phase = RT_BEGAN});
    } else if (change->event == SDL_WINDOWEVENT_LEAVE) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_MOUSE, .phase = RT_ENDED});
    }
}

// The slot that holds `gamepad`, or with NULL a free one; -1 if there is none.
static int gamepad_slot(const RtWindow *window, const SDL_GameController *gamepad) {
    for (int slot = 0; slot < RT_MOST_GAMEPADS; slot++) {
        if (window->gamepads[slot] == gamepad) {
            return slot;
        }
    }
    return -1;
}

static void push_gamepad(RtEvents *events, int slot, const char *control, double value) {
    if (slot >= 0 && control) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_GAMEPAD, .id = slot + 1, .name = control, .value = value});
    }
}

static void translate_gamepad(RtWindow *window, const SDL_Event *event, RtEvents *events) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        int slot = gamepad_slot(window, NULL);
        if (slot >= 0 && (window->gamepads[slot] = SDL_GameControllerOpen(event->cdevice.which))) {
            push_gamepad(events, slot, "connected", 1);
        }
        return;
    }
    SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(event->cdevice.which);
    int slot = gamepad ? gamepad_slot(window, gamepad) : -1;
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        push_gamepad(events, slot, SDL_GameControllerGetStringForAxis(event->caxis.axis),
                     rt_clamp(event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX, -1, 1));
    } else if (event->type != SDL_CONTROLLERDEVICEREMOVED) {
        push_gamepad(events, slot, SDL_GameControllerGetStringForButton(event->cbutton.button), event->cbutton.state);
    } else if (slot >= 0) {
        push_gamepad(events, slot, "connected", 0);
        SDL_GameControllerClose(gamepad);
        window->gamepads[slot] = NULL;
    }
}

void rt_window_rumble(RtWindow *window, int gamepad, double strength, double seconds) {
    if (window->gamepads[gamepad] && !window->lost) {
        // To SDL, no duration means for ever.
        Uint16 speed = seconds > 0 ? (Uint16)(strength * UINT16_MAX) : 0;
        SDL_GameControllerRumble(window->gamepads[gamepad], speed, speed, (Uint32)ceil(seconds * 1000));
    }
}

static void translate(RtWindow *window, const SDL_Event *event, RtEvents *events) {
    switch (event->type) {
    case SDL_QUIT:
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_END});
        break;
    case SDL_WINDOWEVENT:
        translate_window(window, &event->window, events);
        break;
    case SDL_MOUSEMOTION:
        translate_motion(window, &event->motion, events);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        translate_button(window, &event->button, events);
        break;
    case SDL_MOUSEWHEEL:
        translate_wheel(window, &event->wheel, events);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        translate_finger(window, &event->tfinger, events);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        translate_key(&event->key, events);
        break;
    case SDL_TEXTINPUT:
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_TEXT, .text = event->text.text});
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        translate_gamepad(window, event, events);
        break;
    default:
        break;
    }
}

void rt_window_poll(RtWindow *window, RtEvents *events) {
    if (window->headless) {
        return;
    }
    // Looking for gamepads is slow, so it waits until the first picture is up.
    if (window->shown && !window->gamepads_started) {
        window->gamepads_started = true;
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    for (SDL_Event event; !window->lost && SDL_PollEvent(&event);) {
        translate(window, &event, events);
    }
    if (window->lost) {
        rt_events_push(events, (RtEvent){.kind = RT_EVENT_END});
    }
}
