#include "craft/noise/noise.h"

#include "base/array.h"

#define MODULE_BYTES 384 // the largest of libnoise's

const char *const rt_noise_names[RT_NOISE_KINDS] = {
    [RT_NOISE_PERLIN] = "perlin",
    [RT_NOISE_BILLOW] = "billow",
    [RT_NOISE_RIDGED] = "rigidMulti",
    [RT_NOISE_CONSTANT] = "const",
    [RT_NOISE_GRADIENT] = "gradient",
    [RT_NOISE_TURBULENCE] = "turbulence",
    [RT_NOISE_ABS] = "abs",
    [RT_NOISE_INVERT] = "invert",
    [RT_NOISE_CACHE] = "cache",
    [RT_NOISE_COLUMN_CACHE] = "chunkCache2D",
    [RT_NOISE_SCALE_OFFSET] = "scaleOffset",
    [RT_NOISE_SCALE_POINT] = "scale",
    [RT_NOISE_ADD] = "add",
    [RT_NOISE_MULTIPLY] = "multiply",
    [RT_NOISE_MIN] = "min",
    [RT_NOISE_MAX] = "max",
    [RT_NOISE_MERGE] = "merge",
    [RT_NOISE_SELECT] = "select",
    [RT_NOISE_DISPLACE] = "displace",
};

typedef RT_ARRAY(RtNoise *) NoiseList;

static void take_sources(RtNoise *noise, NoiseList *taken) {
    for (int i = 0; i < noise->source_count; i++) {
        if (noise->sources[i]) {
            *rt_array_push(taken) = noise->sources[i];
            noise->sources[i] = NULL;
        }
    }
}

// A chain that is built from its top can be of any length, so this does not recurse.
static void clear_noise(void *object) {
    RtNoise *noise = object;
    rt_noise_module_destroy(noise->module);
    NoiseList taken = {0};
    take_sources(noise, &taken);
    while (taken.count > 0) {
        RtNoise *source = taken.items[--taken.count];
        if (source->object.resource.references == 1) {
            take_sources(source, &taken);
        }
        rt_craft_release(source);
    }
    rt_array_free(&taken);
}

RtNoise *rt_noise_create(RtNoiseKind kind, RtBudget *budget, RtError *error) {
    RtNoise *noise = rt_craft_create(sizeof *noise + MODULE_BYTES, clear_noise, budget, error);
    if (noise) {
        noise->kind = kind;
        noise->settings = (RtNoiseSettings){.frequency = 1,
                                            .persistence = 0.5,
                                            .lacunarity = 2,
                                            .power = 1,
                                            .octaves = kind == RT_NOISE_TURBULENCE ? 3 : 6,
                                            .scale = 1,
                                            .point_scale = {1, 1, 1},
                                            .low = -1,
                                            .high = 1};
        noise->module = rt_noise_module_create(kind);
        noise->source_count = rt_noise_module_source_count(noise->module);
    }
    return noise;
}

typedef struct Walk {
    const RtNoise *forbidden; // or NULL, and then no source may be missing
    int visited;
    RtError *error;
} Walk;

static bool visit(RtNoise *noise, int depth, Walk *walk) {
    if (noise == walk->forbidden) {
        return rt_fail(walk->error, "this would make a cycle: a module cannot be a source of itself");
    }
    if (depth > RT_DEEPEST_NOISE || ++walk->visited > RT_LARGEST_NOISE) {
        return rt_fail(walk->error, "too many modules: one value may need %d of them, nested %d deep", RT_LARGEST_NOISE,
                       RT_DEEPEST_NOISE);
    }
    for (int i = 0; i < noise->source_count; i++) {
        if (noise->sources[i]) {
            rt_noise_module_set_source(noise->module, i, noise->sources[i]->module);
            if (!visit(noise->sources[i], depth + 1, walk)) {
                return false;
            }
        } else if (!walk->forbidden) {
            return rt_fail(walk->error, "craft.noise.%s has no source %d; give it one with setSource(%d, module)",
                           rt_noise_names[noise->kind], i, i);
        }
    }
    return true;
}

bool rt_noise_set_source(RtNoise *noise, int index, RtNoise *source, RtError *error) {
    if (index < 0 || index >= noise->source_count) {
        return rt_fail(error, "there is no source %d: craft.noise.%s has %d, counted from 0", index,
                       rt_noise_names[noise->kind], noise->source_count);
    }
    if (!visit(source, 1, &(Walk){noise, 0, error})) {
        return false;
    }
    RT_CRAFT_SET(noise->sources[index], source);
    return true;
}

bool rt_noise_prepare(RtNoise *noise, RtError *error) {
    return visit(noise, 1, &(Walk){NULL, 0, error});
}
