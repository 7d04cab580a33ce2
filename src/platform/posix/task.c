#include "platform/task.h"

#include "base/memory.h"
#include "platform/clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct RtTask {
    void (*work)(void *context), (*discard)(void *context);
    void *context;
    bool done, released; // under `lock`
};

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER, lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t finished = PTHREAD_COND_INITIALIZER;

// Sets one of the task's two flags. Whoever sets the second ends it.
static void set_flag(RtTask *task, bool *flag) {
    pthread_mutex_lock(&lock);
    *flag = true;
    bool ended = task->done && task->released;
    pthread_cond_broadcast(&finished);
    pthread_mutex_unlock(&lock);
    if (ended) {
        task->discard(task->context);
        free(task);
    }
}

static void *run(void *argument) {
    RtTask *task = argument;
    pthread_mutex_lock(&turn);
    task->work(task->context);
    pthread_mutex_unlock(&turn);
    set_flag(task, &task->done);
    return NULL;
}

RtTask *rt_task_start(void (*work)(void *context), void (*discard)(void *context), void *context) {
    RtTask *task = rt_new(RtTask);
    *task = (RtTask){work, discard, context};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, task) == 0) {
        pthread_detach(thread);
    } else {
        run(task);
    }
    return task;
}

bool rt_task_wait(RtTask *task, double seconds) {
    double until = rt_clock_calendar() + seconds;
    struct timespec time = {.tv_sec = (time_t)until};
    time.tv_nsec = (long)((until - (double)time.tv_sec) * 1e9);
    pthread_mutex_lock(&lock);
    if (!task->done) {
        pthread_cond_timedwait(&finished, &lock, &time);
    }
    bool done = task->done;
    pthread_mutex_unlock(&lock);
    return done;
}

void rt_task_release(RtTask *task) {
    set_flag(task, &task->released);
}
