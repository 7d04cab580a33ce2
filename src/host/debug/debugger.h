// `reticle debug`: the Debug Adapter Protocol on standard input and output. The policy is in scripts/debug, which runs
// in a Lua state of its own, and looks at the program through vm/mirror.h. There is one debugger in a process.
#pragma once
#include "host/options.h"

// Reads the arguments of `reticle run`, and passes the options to rt_debugger_play. Returns an exit status.
typedef int (*RtLauncher)(int argc, char **argv);

// Serves one client until it disconnects or vanishes.
RtExitStatus rt_debugger_serve(RtLauncher launcher);
RtExitStatus rt_debugger_play(const RtRunOptions *options);
