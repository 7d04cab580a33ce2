#include "vm/hook.h"

#include "platform/watchdog.h"

#include <lstate.h>
#include <stdatomic.h>
#include <stddef.h>

#define POLL_INTERVAL 20000 // jumps and calls

typedef struct Hook {
    lua_State *thread;
    lua_Hook function;
    int mask, count;
} Hook;

static struct {
    _Atomic(lua_State *) running; // the coroutine; NULL outside the program
    RtInterruptHandler handler;
    const char *stopping; // the handler's message
    Hook displaced;       // the program's own, while ours is set
} hook;

static void on_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    if (hook.running && !hook.stopping) {
        hook.stopping = hook.handler(L);
    }
    if (hook.stopping) {
        lua_pushstring(L, hook.stopping);
        lua_error(L);
    }
    Hook own = hook.displaced.thread == L ? hook.displaced : (Hook){0};
    lua_sethook(L, own.function, own.mask, own.count);
}

void rt_hook_interrupt(void) {
    lua_State *L = hook.running;
    if (L && lua_gethook(L) != on_hook) {
        hook.displaced = (Hook){L, lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
        lua_sethook(L, on_hook, LUA_MASKCOUNT, 1);
    }
}

void rt_hook_set_for_program(lua_State *L, lua_Hook function, int mask, int count) {
    if (lua_gethook(L) == on_hook) {
        hook.displaced = (Hook){L, function, mask, count};
    } else {
        lua_sethook(L, function, mask, count);
    }
}

void rt_hook_enter(lua_State *L, RtInterruptHandler handler) {
    hook.handler = handler;
    hook.running = L;
}

void rt_hook_leave(void) {
    hook.running = NULL;
    hook.stopping = NULL;
}

// Returns the coroutine that was running. Those of another state, such as the sidebar's, are never interrupted.
static lua_State *switch_to(lua_State *coroutine, const lua_State *from) {
    lua_State *previous = hook.running;
    if (previous == from) {
        hook.running = coroutine;
    }
    return previous;
}

static void switch_back(lua_State *previous) {
    hook.running = previous;
    if (hook.stopping) {
        rt_hook_interrupt();
    }
}

int rt_hook_resume(lua_State *L, lua_State *from, int arguments, int *results) {
    lua_State *previous = switch_to(L, from);
    int status = lua_resume(L, from, arguments, results);
    switch_back(previous);
    return status;
}

int rt_hook_close_thread(lua_State *L, lua_State *from) {
    lua_State *previous = switch_to(L, from);
    int status = lua_closethread(L, from);
    switch_back(previous);
    return status;
}

#ifdef RT_POLLED_WATCHDOG
int rt_hook_countdown;

void rt_hook_poll(lua_State *L) {
    rt_hook_countdown = POLL_INTERVAL;
    rt_watchdog_poll();
    bool hook_cannot_run = !L->allowhook || !isLua(L->ci);
    if (L != hook.running || lua_gethook(L) != on_hook || !hook_cannot_run) {
        return;
    }
    hook.stopping = hook.stopping ? hook.stopping : hook.handler(NULL);
    if (hook.stopping) {
        L->top.p = isLua(L->ci) ? L->ci->top.p : L->top.p;
        lua_pushstring(L, hook.stopping);
        lua_error(L);
    }
}
#endif
