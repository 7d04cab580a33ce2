// Refuses, before a run starts, an output that would cost the user a file.
#pragma once
#include "host/options.h"

bool rt_check_outputs(const RtRunOptions *options, RtError *error);
