// What lua.patch has Lua call, so that the watchdog, the debugger and the profiler can follow a program.
#pragma once
#include <lua.h>
#include <stdint.h>

// Bits of `hookmask` beyond Lua's own. They bring the interpreter to vm/trace.c, which unlike a hook needs no stack.
#define RT_MASK_BREAKPOINTS (1 << 4)
#define RT_MASK_STEP (1 << 5)
#define RT_MASK_SAMPLE (1 << 6)
#define RT_MASK_INTERRUPT (1 << 7)
#define RT_MASK_OURS (RT_MASK_BREAKPOINTS | RT_MASK_STEP | RT_MASK_SAMPLE | RT_MASK_INTERRUPT)

typedef enum RtTracing {
    RT_TRACING_UNKNOWN,
    RT_TRACING_BREAKPOINT, // the function holds one
    RT_TRACING_STEPS,      // it is the program's, and holds none
    RT_TRACING_NEVER,      // it is the engine's
} RtTracing;

// Returns whether to come back before the function's next instruction too.
int rt_trace_instruction(lua_State *L, const uint32_t *next);
void rt_hook_take_sample(lua_State *L);
#define luai_untraced(L, function) ((L)->hookmask == RT_MASK_BREAKPOINTS && (function)->tracing >= RT_TRACING_STEPS)
#define luai_instruction(L, next) ((L)->hookmask & RT_MASK_OURS ? rt_trace_instruction(L, next) : 0)
#define luai_return(L) ((L)->hookmask & RT_MASK_SAMPLE ? rt_hook_take_sample(L) : (void)0)
