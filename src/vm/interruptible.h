// What a loop in C calls so that vm/hook.c can interrupt it. Lua's libraries and LPeg are built with it.
#pragma once
#include <lua.h>
#include <stdatomic.h>

// Where the watchdog has no signal to interrupt with, every loop and call counts down to a poll of it.
#ifdef RT_POLLED_WATCHDOG
extern int rt_hook_countdown;
void rt_hook_poll(void);
#define luai_poll() (__builtin_expect(--rt_hook_countdown < 0, 0) ? rt_hook_poll() : (void)0)
#else
#define luai_poll() ((void)0)
#endif

extern atomic_bool rt_hook_interrupted;
// Runs the handler of an interruption, and raises its error if it gives one.
void rt_hook_answer(lua_State *L);
#define luai_interruptible(L)                                                                                          \
    (luai_poll(), __builtin_expect(atomic_load_explicit(&rt_hook_interrupted, memory_order_relaxed), 0)                \
                      ? rt_hook_answer(L)                                                                              \
                      : (void)0)
