// libnoise's modules, behind C. Nothing here checks its input: craft/noise/noise.h does.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef enum RtNoiseKind {
    RT_NOISE_PERLIN,
    RT_NOISE_BILLOW,
    RT_NOISE_RIDGED,
    RT_NOISE_CONSTANT,
    RT_NOISE_GRADIENT, // 1 - y, from 0 to 1
    RT_NOISE_TURBULENCE,
    RT_NOISE_ABS,
    RT_NOISE_INVERT,
    RT_NOISE_CACHE,
    RT_NOISE_COLUMN_CACHE, // keeps its value until x or z changes
    RT_NOISE_SCALE_OFFSET,
    RT_NOISE_SCALE_POINT,
    RT_NOISE_ADD,
    RT_NOISE_MULTIPLY,
    RT_NOISE_MIN,
    RT_NOISE_MAX,
    RT_NOISE_MERGE, // source 0 unless that is zero, and otherwise source 1
    RT_NOISE_SELECT,
    RT_NOISE_DISPLACE,
    RT_NOISE_KINDS,
} RtNoiseKind;

#define RT_MOST_OCTAVES 30

// Each kind reads those that it has.
typedef struct RtNoiseSettings {
    double frequency, persistence, lacunarity, power;
    int octaves; // from 1 to RT_MOST_OCTAVES; a turbulence's roughness
    int seed;
    double scale, offset; // a constant's value is the offset
    double point_scale[3];
    double low, high, falloff; // low <= high
} RtNoiseSettings;

typedef struct RtNoiseModule RtNoiseModule;

RtNoiseModule *rt_noise_module_create(RtNoiseKind kind);
void rt_noise_module_destroy(RtNoiseModule *module);
void rt_noise_module_configure(RtNoiseModule *module, RtNoiseKind kind, const RtNoiseSettings *settings);
int rt_noise_module_source_count(const RtNoiseModule *module);
// It keeps a plain pointer. A cache forgets its value.
void rt_noise_module_set_source(RtNoiseModule *module, int index, const RtNoiseModule *source);
double rt_noise_module_value(const RtNoiseModule *module, double x, double y, double z);

#ifdef __cplusplus
}
#endif
