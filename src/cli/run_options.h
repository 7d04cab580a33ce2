// The options that `run` and `test` take.
#pragma once
#include "cli/arguments.h"
#include "host/options.h"

#define RT_TAKEN_BY_ANY_RUN                                                                                            \
    (RT_TAKES(SIZE) | RT_TAKES(SCALE) | RT_TAKES(HEADLESS) | RT_TAKES(SEED) | RT_TAKES_FOLDERS | RT_TAKES(ALLOW_NET) | \
     RT_TAKES(TIMEOUT) | RT_TAKES(MEMORY) | RT_TAKES(DISK))
#define RT_TAKEN_BY_RUN                                                                                                \
    (RT_TAKEN_BY_ANY_RUN | RT_TAKES(UNPACED) | RT_TAKES(FRAMES) | RT_TAKES(SCREENSHOT) | RT_TAKES(GIF) |               \
     RT_TAKES(INPUT) | RT_TAKES(RECORD) | RT_TAKES(WATCH) | RT_TAKES(NO_WATCH) | RT_TAKES(CATCH_UP) |                  \
     RT_TAKES(PLAYER) | RT_TAKES(DEVELOP) | RT_TAKES(PROFILE))
#define RT_TAKEN_BY_TEST (RT_TAKEN_BY_ANY_RUN | RT_TAKES(ONLY))

// Checks the options' values, and passes them to `play`. Returns an exit status.
int rt_with_run_options(const RtArguments *arguments, RtExitStatus (*play)(const RtRunOptions *options));

// Leaves the two alone if there is no --size.
bool rt_read_size(const RtArguments *arguments, int *view_width, int *view_height, RtError *error);
