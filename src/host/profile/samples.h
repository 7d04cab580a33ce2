// Sampled stacks, merged into a tree, so that a profile's size depends on the program and not on how long it ran.
#pragma once
#include "base/map.h"
#include "base/str.h"

typedef struct RtSampledFunction {
    char *name;
    char *file; // NULL for one of the engine's
    int line;
    size_t index;   // in `functions`
    double seconds; // with nothing that it called on the stack
    double recent;  // the same, lately
} RtSampledFunction;

typedef struct RtSampledStack {
    const struct RtSampledStack *caller; // NULL at the root
    RtSampledFunction *function;
    double seconds;
} RtSampledStack;

// Zeroed, it is empty.
typedef struct RtCallTree {
    RT_ARRAY(RtSampledFunction *) functions;
    RT_ARRAY(RtSampledStack *) stacks;
    RtMap functions_by_key, stacks_by_key;
    double seconds;
} RtCallTree;

// Adds the running program's stack, from this level of its running coroutine. It changes nothing in Lua.
void rt_samples_add(RtCallTree *samples, int level, double seconds);
void rt_samples_free(RtCallTree *samples);

// Appends the file that speedscope opens.
#define RT_SPEEDSCOPE_START "{\"exporter\":\"Reticle\","
void rt_samples_write_speedscope(const RtCallTree *samples, const char *title, RtBuffer *json);
