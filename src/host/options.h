// What the command line asks of a run.
#pragma once
#include "project/project.h"

typedef enum RtExitStatus {
    RT_EXIT_NORMAL,
    RT_EXIT_FAILED,     // a script error, a limit or a failed test
    RT_EXIT_WRONG_CALL, // or a project that cannot open
} RtExitStatus;

typedef struct RtRunOptions {
    RtProjectOptions project;
    int width, height; // points
    double scale;      // 0 for the display's
    long frames;       // 0 for no end
    long long seed;
    bool size_given, seed_given;
    bool headless, unpaced, watch, allow_net;
    bool catch_up;                                 // after an edit that restarts
    bool debugging;                                // keeps a tape and can reload, even unwatched
    bool for_player;                               // without the developer's tools
    const char *screenshot, *gif, *input, *record; // paths, or NULL
    const char *profile;                           // likewise
    const char *only;                              // run the tests whose names hold this; NULL for all
    double timeout;                                // seconds; 0 for none
    size_t memory;                                 // bytes
} RtRunOptions;
