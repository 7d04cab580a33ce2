// Noise modules, and the graphs that they make. A graph never has a cycle.
#pragma once
#include "craft/noise/modules.h"
#include "craft/object.h"

#define RT_MOST_NOISE_SOURCES 4
#define RT_DEEPEST_NOISE 200
#define RT_LARGEST_NOISE 10000 // modules that one value needs, counting a shared one each time

typedef struct RtNoise {
    RtCraftObject object;
    RtNoiseKind kind;
    RtNoiseSettings settings; // call rt_noise_configure after changing them
    int source_count;
    struct RtNoise *sources[RT_MOST_NOISE_SOURCES]; // it holds a reference to each
    RtNoiseModule *module;
} RtNoise;

// As programs spell them.
extern const char *const rt_noise_names[RT_NOISE_KINDS];

// With libnoise's defaults, and no source. Returns NULL past the budget.
RtNoise *rt_noise_create(RtNoiseKind kind, RtBudget *budget, RtError *error);

static inline void rt_noise_configure(RtNoise *noise) {
    rt_noise_module_configure(noise->module, noise->kind, &noise->settings);
}

// `index` counts from 0. Fails for a bad one, a cycle, or a source that is past the limits.
bool rt_noise_set_source(RtNoise *noise, int index, RtNoise *source, RtError *error);

// Empties the graph's caches. Fails if it lacks a source, or is past the limits.
bool rt_noise_prepare(RtNoise *noise, RtError *error);

// The graph must have been prepared since it last changed.
static inline double rt_noise_value(const RtNoise *noise, double x, double y, double z) {
    return rt_noise_module_value(noise->module, x, y, z);
}
