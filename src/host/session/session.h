// `reticle run`: a project on a stage, through all its frames, reloads and restarts.
#pragma once
#include "host/options.h"

typedef struct RtSession RtSession;

// Opens the project and the window, and loads the program. A failure is reported, and ends the session at its first
// step. The strings of `options` must outlive the session.
RtSession *rt_session_open(const RtRunOptions *options);
// Plays one frame, and never sleeps. Returns the seconds until the next is due, or RT_LOOP_END.
double rt_session_step(RtSession *session);
// Calls the program's willClose, writes the screenshot, the GIF and the recording, and frees the session.
RtExitStatus rt_session_close(RtSession *session);

// Those three, on the platform's loop.
RtExitStatus rt_session_run(const RtRunOptions *options);
