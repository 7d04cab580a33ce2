#include "craft/noise/modules.h"

#include <cmath>
#include <libnoise/noise.h>

namespace {

using namespace noise::module;

static_assert(RT_MOST_OCTAVES == PERLIN_MAX_OCTAVE);

struct Gradient : Module {
    Gradient() : Module(0) {}

    int GetSourceModuleCount() const override {
        return 0;
    }

    double GetValue(double, double y, double) const override {
        return y > 0 ? (y < 1 ? 1 - y : 0) : 1;
    }
};

struct Merge : Add {
    double GetValue(double x, double y, double z) const override {
        double first = m_pSourceModule[0]->GetValue(x, y, z);
        return first != 0 ? first : m_pSourceModule[1]->GetValue(x, y, z);
    }
};

struct ColumnCache : Cache {
    double GetValue(double x, double y, double z) const override {
        return m_isCached && x == m_xCache && z == m_zCache ? m_cachedValue : Cache::GetValue(x, y, z);
    }
};

Module *create(RtNoiseKind kind) {
    switch (kind) {
    case RT_NOISE_PERLIN:
        return new Perlin;
    case RT_NOISE_BILLOW:
        return new Billow;
    case RT_NOISE_RIDGED:
        return new RidgedMulti;
    case RT_NOISE_GRADIENT:
        return new Gradient;
    case RT_NOISE_TURBULENCE:
        return new Turbulence;
    case RT_NOISE_ABS:
        return new Abs;
    case RT_NOISE_INVERT:
        return new Invert;
    case RT_NOISE_CACHE:
        return new Cache;
    case RT_NOISE_COLUMN_CACHE:
        return new ColumnCache;
    case RT_NOISE_SCALE_OFFSET:
        return new ScaleBias;
    case RT_NOISE_SCALE_POINT:
        return new ScalePoint;
    case RT_NOISE_ADD:
        return new Add;
    case RT_NOISE_MULTIPLY:
        return new Multiply;
    case RT_NOISE_MIN:
        return new Min;
    case RT_NOISE_MAX:
        return new Max;
    case RT_NOISE_MERGE:
        return new Merge;
    case RT_NOISE_SELECT:
        return new Select;
    case RT_NOISE_DISPLACE:
        return new Displace;
    default:
        return new Const;
    }
}

template <typename Kind>
Kind *as(RtNoiseModule *module) {
    return static_cast<Kind *>(reinterpret_cast<Module *>(module));
}

const Module *base_of(const RtNoiseModule *module) {
    return reinterpret_cast<const Module *>(module);
}

template <typename Fractal>
Fractal *set_octaves(Fractal *fractal, const RtNoiseSettings *settings) {
    fractal->SetFrequency(settings->frequency);
    fractal->SetLacunarity(settings->lacunarity);
    fractal->SetOctaveCount(settings->octaves);
    fractal->SetSeed(settings->seed);
    return fractal;
}

} // namespace

RtNoiseModule *rt_noise_module_create(RtNoiseKind kind) {
    return reinterpret_cast<RtNoiseModule *>(create(kind));
}

void rt_noise_module_destroy(RtNoiseModule *module) {
    delete base_of(module);
}

void rt_noise_module_configure(RtNoiseModule *module, RtNoiseKind kind, const RtNoiseSettings *settings) {
    switch (kind) {
    case RT_NOISE_PERLIN:
        set_octaves(as<Perlin>(module), settings)->SetPersistence(settings->persistence);
        break;
    case RT_NOISE_BILLOW:
        set_octaves(as<Billow>(module), settings)->SetPersistence(settings->persistence);
        break;
    case RT_NOISE_RIDGED:
        set_octaves(as<RidgedMulti>(module), settings);
        break;
    case RT_NOISE_CONSTANT:
        as<Const>(module)->SetConstValue(settings->offset);
        break;
    case RT_NOISE_TURBULENCE:
        as<Turbulence>(module)->SetFrequency(settings->frequency);
        as<Turbulence>(module)->SetPower(settings->power);
        as<Turbulence>(module)->SetRoughness(settings->octaves);
        as<Turbulence>(module)->SetSeed(settings->seed);
        break;
    case RT_NOISE_SCALE_OFFSET:
        as<ScaleBias>(module)->SetScale(settings->scale);
        as<ScaleBias>(module)->SetBias(settings->offset);
        break;
    case RT_NOISE_SCALE_POINT:
        as<ScalePoint>(module)->SetScale(settings->point_scale[0], settings->point_scale[1], settings->point_scale[2]);
        break;
    case RT_NOISE_SELECT:
        // libnoise asserts that the bounds differ.
        as<Select>(module)->SetBounds(settings->low,
                                      std::fmax(settings->high, std::nextafter(settings->low, INFINITY)));
        as<Select>(module)->SetEdgeFalloff(settings->falloff);
        break;
    default:
        break;
    }
}

int rt_noise_module_source_count(const RtNoiseModule *module) {
    return base_of(module)->GetSourceModuleCount();
}

void rt_noise_module_set_source(RtNoiseModule *module, int index, const RtNoiseModule *source) {
    as<Module>(module)->SetSourceModule(index, *base_of(source));
}

double rt_noise_module_value(const RtNoiseModule *module, double x, double y, double z) {
    return base_of(module)->GetValue(x, y, z);
}
