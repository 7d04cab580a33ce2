// Makes a mouse and keyboard stand in for an iPad's fingers and tilt, and handles the viewer's own keys.
#pragma once
#include "api/api.h"
#include "platform/event.h"

// Zeroed to begin with.
typedef struct RtControls {
    unsigned modifiers;   // a bit for each that is held
    int fingers;          // that the left button has put down
    double x, y;          // of the first
    double tilt, lean;    // degrees: about the axis out of the screen, and back from upright
    bool offers_catch_up; // otherwise F7 is the program's
} RtControls;

// Appends what an event from the window means for the program or its run.
void rt_controls_translate(RtControls *controls, RtApi *program, const RtEvent *event, RtEvents *events);
