// `reticle run`: a project on a stage, through all its frames, reloads and restarts.
#pragma once
#include "host/options.h"

RtExitStatus rt_session_run(const RtRunOptions *options);
