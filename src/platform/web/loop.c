// The browser calls these once a frame, through web/engine/frames.js.
#include "platform/loop.h"

#include <emscripten.h>
#include <emscripten/html5.h>

static RtLoop running;

double rt_loop_step(void);
int rt_loop_finish(void);

EMSCRIPTEN_KEEPALIVE double rt_loop_step(void) {
    return running.step(running.context);
}

EMSCRIPTEN_KEEPALIVE int rt_loop_finish(void) {
    return running.finish(running.context);
}

int rt_loop_run(RtLoop loop) {
    running = loop;
    EM_ASM(Module.hasLoop = true);
    emscripten_unwind_to_js_event_loop();
    return 0;
}
