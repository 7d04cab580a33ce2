// `reticle test`: runs each test of a project's tests/*.lua in a fresh run, and reports on standard output.
#pragma once
#include "host/options.h"

RtExitStatus rt_tester_run(const RtRunOptions *options);
