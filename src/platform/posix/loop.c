#include "platform/loop.h"

#include "platform/clock.h"

int rt_loop_run(RtLoop loop) {
    for (double wait; (wait = loop.step(loop.context)) != RT_LOOP_END;) {
        rt_clock_sleep(wait);
    }
    return loop.finish(loop.context);
}
