// Where runs are shown: the window, its renderer and the engine's interface around the view. It outlives restarts.
#pragma once
#include "host/options.h"
#include "host/run.h"
#include "host/stage/controls.h"
#include "host/stage/interface.h"
#include "host/stage/previews.h"

typedef struct RtStage {
    struct RtWindow *window;
    struct RtGfx *gfx;
    RtInterface *interface; // NULL when headless
    RtControls controls;
    RtInterfaceStatus status;
    RtPreviews previews;
    bool held;                       // shown as paused, though the program does not know
    int mode;                        // the display mode that the interface was last told of
    int sidebar_width;               // what the window has room for
    int wanted_width, wanted_height; // of the window, to hold the view and the sidebar
    bool fullscreen;                 // as the window was last told, or last said
    bool pointer_freed;              // by Esc, until the next click
    size_t draw_calls_before;
} RtStage;

bool rt_stage_open(RtStage *stage, const RtRunOptions *options, const char *title, RtError *error);
void rt_stage_close(RtStage *stage);

// The settings that follow from the options and the stage. The caller adds the project and the output.
RtRunSettings rt_stage_settings(const RtStage *stage, const RtRunOptions *options);

// Appends what the user has done to the run and its program. A SIZE is the view's.
void rt_stage_poll(RtStage *stage, RtRun *run, RtEvents *events);

// Bracket a frame's scripts, for the statistics.
void rt_stage_begin_frame(RtStage *stage);
void rt_stage_end_frame(RtStage *stage, double script_time, double frame_time);

// Shows the run's picture and the interface. It runs none of the program's Lua.
void rt_stage_present(RtStage *stage, RtRun *run);
