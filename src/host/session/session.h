// `reticle run`: a project on a stage, through all its frames, reloads and restarts.
#pragma once
#include "host/options.h"
#include "platform/event.h"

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

// NULL if there is none. A restart or a rewind replaces it.
struct RtRun *rt_session_current_run(RtSession *session);
const RtRunOptions *rt_session_options(const RtSession *session);
// Queues an event, such as STEP or RESUME, for the next step.
void rt_session_send(RtSession *session, RtEvent event);
// For a program that is stopped in the middle of a callback: keeps the window alive, and runs no Lua. Moves CONSOLE,
// RESUME and STEP to `requests`; other input waits for the next frame. Returns false once the run should end or
// restart.
bool rt_session_idle(RtSession *session, RtEvents *requests);

// The frame that is being played, or was last. Setup is 1.
long rt_session_frame(const RtSession *session);
// Asks for the program to be paused at the end of `frame`, or with 0 before setup. It begins with the next step. Then a
// STEP plays the frame that followed, with its input, and a RESUME drops those frames.
bool rt_session_rewind(RtSession *session, long frame, RtError *error);
// True from then until it is there.
bool rt_session_is_rewinding(const RtSession *session);
// While it is silent, nothing that the program does is printed or sounded.
void rt_session_set_silent(RtSession *session, bool silent);
