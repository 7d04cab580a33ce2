#include "host/profile/samples.h"

#include "host/function_name.h"
#include "host/run.h"
#include "vm/hook.h"

#define DEEPEST 100 // frames of a sample, from the innermost

typedef struct Trail {
    RtSampledFunction *functions[DEEPEST]; // the innermost first
    int count;
} Trail;

static uint64_t hash_text(const char *text, uint64_t seed) {
    return rt_hash(text, strlen(text), seed);
}

static RtSampledFunction *add_function(RtCallTree *samples, uint64_t key, RtSampledFunction made) {
    RtSampledFunction *function = rt_new(RtSampledFunction);
    *function = made;
    function->index = samples->functions.count;
    *rt_array_push(&samples->functions) = function;
    rt_map_set(&samples->functions_by_key, key, function);
    return function;
}

static RtSampledFunction *engine_function(RtCallTree *samples, const char *name) {
    uint64_t key = hash_text(name, 0);
    RtSampledFunction *known = rt_map_get(&samples->functions_by_key, key);
    return known ? known : add_function(samples, key, (RtSampledFunction){.name = rt_strdup(name)});
}

// NULL if the frame is the engine's.
static RtSampledFunction *program_function(RtCallTree *samples, lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "S", frame);
    if (frame->source[0] != '@') {
        return NULL;
    }
    const int lines[] = {frame->linedefined, frame->lastlinedefined};
    uint64_t key = hash_text(frame->source, rt_hash(lines, sizeof lines, 1));
    RtSampledFunction *known = rt_map_get(&samples->functions_by_key, key);
    const RtTab *tab = known ? NULL : rt_find_chunk(&rt_run_of(L)->sources, frame->source);
    if (!tab) {
        return known;
    }
    lua_getinfo(L, "n", frame);
    int line = frame->linedefined > 0 ? frame->linedefined : 1;
    return add_function(samples, key, (RtSampledFunction){rt_function_name(tab, frame), rt_strdup(tab->label), line});
}

// Of the engine's frames, only those that the program called are kept, by the name that it used.
static void follow(RtCallTree *samples, lua_State *L, int level, Trail *trail) {
    lua_Debug frame;
    lua_Debug callee;
    bool callee_is_engine = false;
    for (; level < DEEPEST && trail->count + 2 <= DEEPEST && lua_getstack(L, level, &frame); level++) {
        RtSampledFunction *function = program_function(samples, L, &frame);
        if (function && callee_is_engine) {
            lua_getinfo(L, "n", &callee);
            trail->functions[trail->count++] = engine_function(samples, callee.name ? callee.name : "(engine)");
        }
        if (function) {
            trail->functions[trail->count++] = function;
        }
        callee = frame;
        callee_is_engine = !function;
    }
}

static RtSampledStack *extend(RtCallTree *samples, const RtSampledStack *caller, RtSampledFunction *function) {
    const void *pair[] = {caller, function};
    uint64_t key = rt_hash(pair, sizeof pair, 0);
    RtSampledStack *stack = rt_map_get(&samples->stacks_by_key, key);
    if (!stack) {
        stack = rt_new(RtSampledStack);
        *stack = (RtSampledStack){caller, function};
        *rt_array_push(&samples->stacks) = stack;
        rt_map_set(&samples->stacks_by_key, key, stack);
    }
    return stack;
}

void rt_samples_add(RtCallTree *samples, int level, double seconds) {
    Trail trail = {0};
    RtResumer running = rt_hook_threads();
    for (const RtResumer *at = &running; at; at = at->resumer, level = 0) {
        follow(samples, at->thread, level, &trail);
    }
    RtSampledFunction *root = trail.count > 0 ? trail.functions[--trail.count] : engine_function(samples, "(engine)");
    RtSampledStack *stack = extend(samples, NULL, root);
    while (trail.count > 0) {
        stack = extend(samples, stack, trail.functions[--trail.count]);
    }
    stack->seconds += seconds;
    stack->function->seconds += seconds;
    stack->function->recent += seconds;
    samples->seconds += seconds;
}

void rt_samples_free(RtCallTree *samples) {
    rt_array_each (function, &samples->functions) {
        free((*function)->name);
        free((*function)->file);
    }
    rt_map_free(&samples->functions_by_key, free);
    rt_map_free(&samples->stacks_by_key, free);
    rt_array_free(&samples->functions);
    rt_array_free(&samples->stacks);
    samples->seconds = 0;
}
