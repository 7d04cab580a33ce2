// `reticle serve`: a game in browsers, reloaded as its files are saved.
#pragma once
#include "host/options.h"
#include "host/page/page.h"
#include "project/export.h"

typedef struct RtServeOptions {
    RtProjectOptions project;
    RtExportOptions export;
    RtPageOptions page;
    int port; // 0 for the project's usual one, or any other if that is taken
    bool on_lan;
} RtServeOptions;

// Serves until a signal asks it to stop.
RtExitStatus rt_serve(const RtServeOptions *options);
