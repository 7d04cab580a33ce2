// Input as plain values. The window, the sidebar and input files all speak in these, so anything can be recorded.
#pragma once
#include "base/array.h"

// Positions are points from the view's bottom left.
typedef enum RtEventKind {
    RT_EVENT_TOUCH,      // phase, x, y, id
    RT_EVENT_KEY,        // phase (BEGAN down, MOVING repeat, ENDED up), name: SDL's scancode name in lower case;
                         // from a window also text: the ASCII character that the layout gives the key, or else its name
    RT_EVENT_TEXT,       // text
    RT_EVENT_MOUSE,      // phase (MOVING, or ENDED as it leaves the view), x, y, dx, dy
    RT_EVENT_BUTTON,     // phase (BEGAN or ENDED), name: "left", "right" or "middle"; from a window also x, y
    RT_EVENT_SCROLL,     // dx, dy: how far the content should move; from a window also x, y
    RT_EVENT_PINCH,      // value: a factor
    RT_EVENT_GAMEPAD,    // id (from 1), name: a stick, trigger or button, or "connected"; value
    RT_EVENT_GRAVITY,    // x, y, z in g
    RT_EVENT_SIZE,       // x, y: the new width and height
    RT_EVENT_PARAMETER,  // name, text: its new value, empty for an action
    RT_EVENT_CONSOLE,    // text: a line of Lua
    RT_EVENT_FOCUS_LOST, // lets go of everything that is held
    RT_EVENT_FOCUS,      // phase: BEGAN as the window gains the focus, ENDED as it loses it
    RT_EVENT_FULLSCREEN, // phase: BEGAN or ENDED, by the user's wish
    RT_EVENT_PAUSE,
    RT_EVENT_RESUME,
    RT_EVENT_STEP,
    RT_EVENT_RESTART,
    RT_EVENT_END,
    RT_EVENT_DELTA_TIME, // value: seconds
    RT_EVENT_SEED,       // value
    RT_EVENT_TIME,       // value: when the run began, in seconds since 1970
    RT_EVENT_RECORDING,  // value: the version of the format
    RT_EVENT_READING,    // of the journal. id: the run, from 1; x, y: moment and ordinal; name: topic; text: value
    RT_EVENT_EDIT,       // name: a tab; text: its source before (phase BEGAN) or after (MOVING). ENDED applies them
    RT_EVENT_REWIND,     // value: a frame (phase BEGAN), or how many to go back (MOVING)
    RT_EVENT_LOOP,       // phase (BEGAN or ENDED); x, y: the first frame and the last
    RT_EVENT_CATCH_UP,
    RT_EVENT_SAVE_TAPE,
} RtEventKind;

// The numbers are Codea's.
typedef enum RtPhase {
    RT_BEGAN,
    RT_MOVING,
    RT_ENDED,
    RT_CANCELLED,
} RtPhase;

// On a device, touch ids are as large as addresses; programs that key tables by them never get an array.
#define RT_FIRST_TOUCH_ID 268435456
#define RT_MOST_GAMEPADS 8

typedef struct RtEvent {
    RtEventKind kind;
    RtPhase phase;
    long frame; // in an input file
    double x, y, z, dx, dy, id, value;
    const char *name, *text; // NULL where the kind has none
} RtEvent;

// A queue that owns its events' strings.
typedef RT_ARRAY(RtEvent) RtEvents;

// Appends a copy.
void rt_events_push(RtEvents *events, RtEvent event);
void rt_events_free(RtEvents *events);
