// Work that may wait for a long time, such as the look-up of a name, on a thread of its own so that it can be given up.
#pragma once
#include <stdbool.h>

typedef struct RtTask RtTask;

// Tasks run one at a time. Where there are no threads, `work` has run when this returns.
RtTask *rt_task_start(void (*work)(void *context), void (*discard)(void *context), void *context);
// Waits for at most `seconds`. The context is the caller's to read once this has returned true.
bool rt_task_wait(RtTask *task, double seconds);
// Calls `discard`: now if the work is done, and otherwise on the task's thread when it is.
void rt_task_release(RtTask *task);
