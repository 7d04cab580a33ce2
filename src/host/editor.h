// What an editor that runs the engine is told, so that it can mark a line and keep its buttons true. That is the
// studio; on a desktop, editors read the terminal.
#pragma once
#include "host/problem.h"

typedef struct RtEditorStatus {
    bool paused, sidebar_open, offers_catch_up;
} RtEditorStatus;

// NULL takes the mark away.
void rt_editor_mark(const RtProblem *problem);
void rt_editor_set_status(RtEditorStatus status);
