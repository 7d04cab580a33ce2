#include "vm/hook.h"

#include "platform/watchdog.h"
#include "vm/interruptible.h"
#include "vm/trace.h"
#include "vm/trace_points.h"

#include <ldebug.h>
#include <lstate.h>
#include <lstring.h>
#include <stdatomic.h>
#include <stddef.h>

#define POLL_INTERVAL 20000 // jumps and calls

static struct {
    _Atomic(lua_State *) running; // the coroutine; NULL outside the program
    RtInterruptHandler handler;
    const char *stopping; // the handler's message
    bool in_handler;
    const RtResumer *resumers;
    int tracing; // the bits that the running coroutine's mask should have
    RtSampleHandler sample_handler;
    _Atomic(CallInfo *) sampled; // the frame that was running when a sample was asked for
} hook;

atomic_bool rt_hook_interrupted;

void rt_hook_interrupt(void) {
    lua_State *L = hook.running;
    if (!L) {
        return;
    }
    rt_hook_interrupted = true;
    L->hookmask |= RT_MASK_INTERRUPT;
    for (CallInfo *frame = L->ci; frame; frame = frame->previous) { // as lua_sethook does, for any may run next
        if (isLua(frame)) {
            frame->u.l.trap = 1;
        }
    }
}

static void run_in(lua_State *L) {
    hook.running = L;
    L->hookmask = (L->hookmask & ~RT_MASK_OURS) | hook.tracing;
    if (rt_hook_interrupted) {
        rt_hook_interrupt();
    }
}

bool rt_hook_must_stop(lua_State *L) {
    if (L != hook.running || hook.in_handler) {
        return false;
    }
    if (rt_hook_interrupted && !hook.stopping) {
        hook.in_handler = true;
        hook.stopping = hook.handler(L);
        hook.in_handler = false;
    }
    rt_hook_interrupted = hook.stopping != NULL;
    return hook.stopping != NULL;
}

void rt_hook_answer(lua_State *L) {
    L->hookmask &= ~RT_MASK_INTERRUPT;
    if (rt_hook_must_stop(L)) {
        rt_hook_interrupt();
        TString *message = luaS_new(L, hook.stopping);
        setsvalue2s(L, L->top.p, message);
        L->top.p++; // into the spare slots that Lua keeps for raising errors
        luaG_errormsg(L);
    }
}

void rt_hook_set_for_program(lua_State *L, lua_Hook function, int mask, int count) {
    int ours = L->hookmask & RT_MASK_OURS;
    lua_sethook(L, function, mask & ~RT_MASK_OURS, count);
    L->hookmask |= ours;
}

void rt_hook_enter(lua_State *L, RtInterruptHandler handler) {
    hook.handler = handler;
    run_in(L);
}

void rt_hook_leave(void) {
    lua_State *L = hook.running;
    hook.running = NULL;
    hook.stopping = NULL;
    rt_hook_interrupted = false;
    rt_trace_thread_ended(L);
}

void rt_hook_state_closed(const lua_State *L) {
    if (L == hook.running) {
        rt_hook_leave();
    }
}

void rt_hook_forgive(void) {
    hook.stopping = NULL;
}

bool rt_hook_is_stopping(void) {
    return hook.stopping != NULL;
}

RtResumer rt_hook_threads(void) {
    return (RtResumer){hook.running, hook.resumers};
}

void rt_hook_set_tracing(int mask) {
    hook.tracing = mask;
    lua_State *L = hook.running;
    if (L) {
        run_in(L);
        if (isLua(L->ci)) { // each frame below looks for itself when it is returned to
            L->ci->u.l.trap = 1;
        }
    }
}

void rt_hook_ask_for_sample(RtSampleHandler handler) {
    lua_State *L = hook.running;
    if (L) {
        hook.sample_handler = handler;
        hook.sampled = L->ci;
        L->hookmask |= RT_MASK_SAMPLE;
        if (isLua(L->ci)) {
            L->ci->u.l.trap = 1;
        }
    }
}

void rt_hook_take_sample(lua_State *L) {
    L->hookmask &= ~RT_MASK_SAMPLE;
    if (L == hook.running && hook.sample_handler) {
        hook.sample_handler(hook.sampled == L->ci->previous ? 1 : 0);
    }
}

// Coroutines of another state, such as the sidebar's, are never interrupted or traced.
static bool switch_to(lua_State *coroutine, RtResumer *from) {
    if (hook.running != from->thread) {
        return false;
    }
    if (from->thread->hookmask & RT_MASK_SAMPLE) {
        rt_hook_take_sample(from->thread);
    }
    from->resumer = hook.resumers;
    hook.resumers = from;
    run_in(coroutine);
    return true;
}

static void switch_back(const RtResumer *from) {
    if (hook.running->hookmask & RT_MASK_SAMPLE) {
        rt_hook_take_sample(hook.running);
    }
    hook.resumers = from->resumer;
    run_in(from->thread);
}

int rt_hook_resume(lua_State *L, lua_State *from, int arguments, int *results) {
    RtResumer resumer = {from};
    bool switched = switch_to(L, &resumer);
    int status_before = lua_status(L);
    int status = lua_resume(L, from, arguments, results);
    if (!switched) {
        return status;
    }
    if (lua_status(L) != LUA_YIELD) {
        rt_trace_thread_ended(L);
    }
    switch_back(&resumer);
    // A refusal to resume is an error too, but leaves the coroutine as it was.
    if (status == LUA_ERRRUN && lua_status(L) != status_before) {
        rt_trace_thread_failed(L);
    }
    return status;
}

int rt_hook_close_thread(lua_State *L, lua_State *from) {
    RtResumer resumer = {from};
    bool switched = switch_to(L, &resumer);
    int status = lua_closethread(L, from);
    if (switched) {
        rt_trace_thread_ended(L);
        switch_back(&resumer);
    }
    return status;
}

#ifdef RT_POLLED_WATCHDOG
int rt_hook_countdown;

void rt_hook_poll(void) {
    rt_hook_countdown = POLL_INTERVAL;
    rt_watchdog_poll();
}
#endif
