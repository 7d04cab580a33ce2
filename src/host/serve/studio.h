// `reticle studio`: the studio's static site, on loopback.
#pragma once
#include "host/options.h"

// Serves it until a signal asks it to stop, and shows it in the user's browser. `port` is 0 for the usual one.
RtExitStatus rt_serve_studio(int port);
