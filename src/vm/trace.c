#include "vm/trace.h"

#include "vm/hook.h"
#include "vm/interruptible.h"
#include "vm/trace_points.h"

#include <ldebug.h>
#include <ldo.h>
#include <lgc.h>
#include <limits.h>
#include <lopcodes.h>

static struct {
    const RtTracer *tracer;
    bool any_breakpoints;
    bool busy; // in the tracer, or in a call aside
    RtStepKind step;
    const lua_State *step_thread;
    int step_depth;        // of the frame that is being stepped
    const CallInfo *known; // a frame of that coroutine, and its depth, to save counting at each instruction
    int known_depth;
} trace;

static void update_mask(void) {
    int mask = (trace.any_breakpoints ? RT_MASK_BREAKPOINTS : 0) | (trace.step != RT_STEP_NONE ? RT_MASK_STEP : 0);
    rt_hook_set_tracing(trace.busy ? 0 : mask);
}

// Returns what it was.
static bool set_busy(bool busy) {
    bool was = trace.busy;
    trace.busy = busy;
    update_mask();
    return was;
}

void rt_trace_set_tracer(const RtTracer *tracer) {
    trace.tracer = tracer;
}

void rt_trace_set_breakpoints(lua_State *L, bool any) {
    for (GCObject *object = L ? G(L)->allgc : NULL; object; object = object->next) {
        if (object->tt == LUA_VPROTO) {
            gco2p(object)->tracing = RT_TRACING_UNKNOWN;
        }
    }
    trace.any_breakpoints = any;
    update_mask();
}

static const char *chunk_of(const Proto *function) {
    return function->source ? getstr(function->source) : "?";
}

static RtTracing classify(const Proto *function) {
    if (!function->lineinfo || !trace.tracer->is_program(chunk_of(function))) {
        return RT_TRACING_NEVER;
    }
    for (int i = 0; trace.any_breakpoints && i < function->sizecode; i++) {
        if ((i == 0 || function->lineinfo[i] != 0) &&
            trace.tracer->has_breakpoint(chunk_of(function), luaG_getfuncline(function, i))) {
            return RT_TRACING_BREAKPOINT;
        }
    }
    return RT_TRACING_STEPS;
}

static RtTracing tracing_of(const CallInfo *frame) {
    if (!isLua(frame)) {
        return RT_TRACING_NEVER;
    }
    Proto *function = ci_func(frame)->p;
    if (function->tracing == RT_TRACING_UNKNOWN) {
        function->tracing = (lu_byte)classify(function);
    }
    return (RtTracing)function->tracing;
}

// Counts no further than one past `limit`.
static int depth_of(const CallInfo *frame, int limit) {
    int depth = 0;
    for (; frame && depth <= limit; frame = frame->previous) {
        depth++;
    }
    return depth;
}

int rt_trace_depth(void) {
    int depth = 0;
    RtResumer running = rt_hook_threads();
    for (const RtResumer *at = &running; at && at->thread; at = at->resumer) {
        depth += depth_of(at->thread->ci, INT_MAX - 1);
    }
    return depth;
}

void rt_trace_step(RtStepKind step) {
    lua_State *L = rt_hook_threads().thread;
    const CallInfo *frame = L && step > RT_STEP_IN ? L->ci : NULL;
    while (frame && tracing_of(frame) == RT_TRACING_NEVER) {
        frame = frame->previous;
    }
    trace.step = frame || step == RT_STEP_NONE ? step : RT_STEP_IN;
    trace.step_thread = L;
    trace.step_depth = depth_of(frame, INT_MAX - 1);
    trace.known = NULL;
    update_mask();
}

void rt_trace_thread_ended(const lua_State *L) {
    if (trace.step > RT_STEP_IN && trace.step_thread == L && !trace.busy) {
        trace.step = RT_STEP_IN;
    }
}

void rt_trace_thread_failed(lua_State *L) {
    if (trace.tracer && !trace.busy) {
        set_busy(true);
        trace.tracer->failed(L);
        set_busy(false);
    }
}

typedef enum StepEnd {
    NOT_IN_THIS_FRAME,
    AT_A_NEW_LINE,
    AT_ONCE,
} StepEnd;

static StepEnd step_end(const lua_State *L) {
    if (trace.step == RT_STEP_IN) {
        return AT_A_NEW_LINE;
    }
    if (trace.step == RT_STEP_NONE || L != trace.step_thread) {
        return NOT_IN_THIS_FRAME;
    }
    if (trace.known != L->ci) {
        trace.known = L->ci;
        trace.known_depth = depth_of(L->ci, trace.step_depth);
    }
    if (trace.known_depth < trace.step_depth) {
        return AT_ONCE;
    }
    return trace.known_depth == trace.step_depth && trace.step == RT_STEP_OVER ? AT_A_NEW_LINE : NOT_IN_THIS_FRAME;
}

// As for Lua's line hook, a jump back starts a line even if it is the same one.
static bool starts_line(const Proto *function, int previous, int next) {
    if (previous < function->is_vararg || next <= previous) {
        return true;
    }
    if (next == previous + 1 && function->lineinfo[next] != ABSLINEINFO) {
        return function->lineinfo[next] != 0;
    }
    return luaG_getfuncline(function, previous) != luaG_getfuncline(function, next);
}

static void arrive(lua_State *L, const Proto *function, int line, bool at_breakpoint, bool stepped) {
    if (stepped) {
        trace.step = RT_STEP_NONE;
    }
    if (!isIT(L->ci->u.l.savedpc[-1])) {
        L->top.p = L->ci->top.p;
    }
    set_busy(true);
    trace.tracer->arrived(chunk_of(function), line, at_breakpoint, stepped);
    set_busy(false);
}

// The handler sees the line that is about to run, and the tracer still sees where the frame came from.
static void interrupt_before(lua_State *L, const uint32_t *next) {
    CallInfo *frame = L->ci;
    const Instruction *before = frame->u.l.savedpc;
    frame->u.l.savedpc = next + 1;
    if (!isIT(*next)) {
        L->top.p = frame->top.p;
    }
    rt_hook_answer(L);
    frame->u.l.savedpc = before;
}

int rt_trace_instruction(lua_State *L, const uint32_t *next) {
    CallInfo *frame = L->ci;
    if (L->hookmask & RT_MASK_INTERRUPT) {
        interrupt_before(L, next);
    }
    if (L->hookmask & RT_MASK_SAMPLE) {
        rt_hook_take_sample(L);
    }
    bool wanted = L->hookmask & (RT_MASK_BREAKPOINTS | RT_MASK_STEP);
    RtTracing tracing = wanted && L->allowhook ? tracing_of(frame) : RT_TRACING_NEVER;
    StepEnd end = tracing == RT_TRACING_NEVER ? NOT_IN_THIS_FRAME : step_end(L);
    if (tracing != RT_TRACING_BREAKPOINT && end == NOT_IN_THIS_FRAME) {
        return false;
    }
    const Proto *function = ci_func(frame)->p;
    int index = (int)(next - function->code);
    bool new_line = starts_line(function, pcRel(frame->u.l.savedpc, function), index);
    frame->u.l.savedpc = next + 1;
    if (new_line || end == AT_ONCE) {
        int line = luaG_getfuncline(function, index);
        bool at_breakpoint =
            new_line && tracing == RT_TRACING_BREAKPOINT && trace.tracer->has_breakpoint(chunk_of(function), line);
        if (at_breakpoint || end != NOT_IN_THIS_FRAME) {
            arrive(L, function, line, at_breakpoint, end != NOT_IN_THIS_FRAME);
        }
    }
    return true;
}

// The frame is made ready as luaD_hook does it.
bool rt_trace_call_aside(lua_State *L, lua_CFunction function, void *context) {
    CallInfo *frame = L->ci;
    ptrdiff_t top = savestack(L, L->top.p);
    ptrdiff_t frame_top = savestack(L, frame->top.p);
    if (isLua(frame) && L->top.p < frame->top.p) {
        L->top.p = frame->top.p;
    }
    global_State *state = G(L);
    lu_byte stopped = state->gcstp;
    lu_byte emergencies_stopped = state->gcstopem;
    state->gcstp |= GCSTPGC;
    state->gcstopem = true;
    bool was_busy = set_busy(true);

    bool called = lua_checkstack(L, 2);
    if (called) {
        lua_pushcfunction(L, function);
        lua_pushlightuserdata(L, context);
        called = lua_pcall(L, 1, 0, 0) == LUA_OK;
    }

    set_busy(was_busy);
    state->gcstp = stopped;
    state->gcstopem = emergencies_stopped;
    frame->top.p = restorestack(L, frame_top);
    L->top.p = restorestack(L, top);
    return called;
}
