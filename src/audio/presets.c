// A seed picks its sound only because the random numbers are drawn in exactly this order.
#include "audio/presets.h"

#include "audio/random.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

static bool heads(RtRandom *random) {
    return rt_random_next(random) % 2 == 1;
}

static bool one_in(RtRandom *random, uint32_t count) {
    return rt_random_next(random) % count == 0;
}

// A roll between `from` and `to`, raised to a power, which favours values near 0.
static float skewed(RtRandom *random, double from, double to, int power) {
    float roll = rt_random_between(random, from, to);
    float result = roll;
    while (--power > 0) {
        result *= roll;
    }
    return result;
}

static void maybe_vibrato(RtPatch *patch, RtRandom *random) {
    if (heads(random)) {
        patch->vibrato_depth = rt_random_between(random, 0, 0.7);
        patch->vibrato_speed = rt_random_between(random, 0, 0.6);
    }
}

static void maybe_high_pass(RtPatch *patch, RtRandom *random) {
    if (heads(random)) {
        patch->high_pass = rt_random_between(random, 0, 0.3);
    }
}

static void pickup(RtPatch *patch, RtRandom *random) {
    patch->frequency = rt_random_between(random, 0.4, 0.9);
    patch->sustain = rt_random_between(random, 0, 0.1);
    patch->decay = rt_random_between(random, 0.1, 0.5);
    patch->punch = rt_random_between(random, 0.3, 0.6);
    if (heads(random)) {
        patch->change_speed = rt_random_between(random, 0.5, 0.7);
        patch->change_amount = rt_random_between(random, 0.2, 0.6);
    }
}

static void shoot(RtPatch *patch, RtRandom *random) {
    patch->wave = (int32_t)(rt_random_next(random) % 3);
    if (patch->wave == RT_WAVE_SINE && heads(random)) {
        patch->wave = (int32_t)(rt_random_next(random) % 2);
    }
    patch->frequency = rt_random_between(random, 0.5, 1);
    patch->lowest_frequency = fmaxf(0.2F, patch->frequency - rt_random_between(random, 0.2, 0.8));
    patch->slide = rt_random_between(random, -0.15, -0.35);
    if (one_in(random, 3)) {
        patch->frequency = rt_random_between(random, 0.3, 0.9);
        patch->lowest_frequency = rt_random_between(random, 0, 0.1);
        patch->slide = rt_random_between(random, -0.35, -0.65);
    }
    if (heads(random)) {
        patch->duty = rt_random_between(random, 0, 0.5);
        patch->duty_sweep = rt_random_between(random, 0, 0.2);
    } else {
        patch->duty = rt_random_between(random, 0.4, 0.9);
        patch->duty_sweep = rt_random_between(random, 0, -0.7);
    }
    patch->sustain = rt_random_between(random, 0.1, 0.3);
    patch->decay = rt_random_between(random, 0, 0.4);
    if (heads(random)) {
        patch->punch = rt_random_between(random, 0, 0.3);
    }
    if (one_in(random, 3)) {
        patch->phaser_offset = rt_random_between(random, 0, 0.2);
        patch->phaser_sweep = rt_random_between(random, 0, -0.2);
    }
    maybe_high_pass(patch, random);
}

static void explode(RtPatch *patch, RtRandom *random) {
    patch->wave = RT_WAVE_NOISE;
    if (heads(random)) {
        patch->frequency = skewed(random, 0.1, 0.5, 2);
        patch->slide = rt_random_between(random, -0.1, 0.3);
    } else {
        patch->frequency = skewed(random, 0.2, 0.9, 2);
        patch->slide = rt_random_between(random, -0.2, -0.4);
    }
    if (one_in(random, 5)) {
        patch->slide = 0;
    }
    if (one_in(random, 3)) {
        patch->repeat_speed = rt_random_between(random, 0.3, 0.8);
    }
    patch->sustain = rt_random_between(random, 0.1, 0.4);
    patch->decay = rt_random_between(random, 0, 0.5);
    if (one_in(random, 2)) {
        patch->phaser_offset = rt_random_between(random, -0.3, 0.6);
        patch->phaser_sweep = rt_random_between(random, 0, -0.3);
    }
    patch->punch = rt_random_between(random, 0.2, 0.8);
    maybe_vibrato(patch, random);
    if (one_in(random, 3)) {
        patch->change_speed = rt_random_between(random, 0.6, 0.9);
        patch->change_amount = rt_random_between(random, 0.8, -0.8);
    }
}

static void powerup(RtPatch *patch, RtRandom *random) {
    if (heads(random)) {
        patch->wave = RT_WAVE_SAWTOOTH;
    } else {
        patch->duty = rt_random_between(random, 0, 0.6);
    }
    bool repeats = heads(random);
    patch->frequency = rt_random_between(random, 0.2, 0.5);
    if (repeats) {
        patch->slide = rt_random_between(random, 0.1, 0.5);
        patch->repeat_speed = rt_random_between(random, 0.4, 0.8);
    } else {
        patch->slide = rt_random_between(random, 0.05, 0.25);
        maybe_vibrato(patch, random);
    }
    patch->sustain = rt_random_between(random, 0, 0.4);
    patch->decay = rt_random_between(random, 0.1, 0.5);
}

static void hit(RtPatch *patch, RtRandom *random) {
    static const RtWave waves[] = {RT_WAVE_SQUARE, RT_WAVE_SAWTOOTH, RT_WAVE_NOISE};
    patch->wave = waves[rt_random_next(random) % 3];
    if (patch->wave == RT_WAVE_SQUARE) {
        patch->duty = rt_random_between(random, 0, 0.6);
    }
    patch->frequency = rt_random_between(random, 0.2, 0.8);
    patch->slide = rt_random_between(random, -0.3, -0.7);
    patch->sustain = rt_random_between(random, 0, 0.1);
    patch->decay = rt_random_between(random, 0.1, 0.3);
    maybe_high_pass(patch, random);
}

static void jump(RtPatch *patch, RtRandom *random) {
    patch->duty = rt_random_between(random, 0, 0.6);
    patch->frequency = rt_random_between(random, 0.3, 0.6);
    patch->slide = rt_random_between(random, 0.1, 0.3);
    patch->sustain = rt_random_between(random, 0.1, 0.4);
    patch->decay = rt_random_between(random, 0.1, 0.3);
    maybe_high_pass(patch, random);
    if (heads(random)) {
        patch->low_pass = rt_random_between(random, 1, 0.4);
    }
}

static void blit(RtPatch *patch, RtRandom *random) {
    patch->wave = (int32_t)(rt_random_next(random) % 2);
    if (patch->wave == RT_WAVE_SQUARE) {
        patch->duty = rt_random_between(random, 0, 0.6);
    }
    patch->frequency = rt_random_between(random, 0.2, 0.6);
    patch->sustain = rt_random_between(random, 0.1, 0.2);
    patch->decay = rt_random_between(random, 0, 0.2);
    patch->high_pass = 0.1F;
}

static void any_tone(RtPatch *patch, RtRandom *random) {
    patch->frequency = skewed(random, -1, 1, 2);
    if (heads(random)) {
        patch->frequency = skewed(random, -1, 1, 3) + 0.5F;
    }
    patch->slide = skewed(random, -1, 1, 5);
    if ((patch->frequency > 0.7F && patch->slide > 0.2F) || (patch->frequency < 0.2F && patch->slide < -0.05F)) {
        patch->slide = -patch->slide;
    }
    patch->delta_slide = skewed(random, -1, 1, 3);
    patch->duty = rt_random_between(random, -1, 1);
    patch->duty_sweep = skewed(random, -1, 1, 3);
    patch->vibrato_depth = skewed(random, -1, 1, 3);
    patch->vibrato_speed = rt_random_between(random, -1, 1);
    patch->vibrato_delay = rt_random_between(random, -1, 1);
}

static void any_envelope(RtPatch *patch, RtRandom *random) {
    patch->attack = skewed(random, -1, 1, 3);
    patch->sustain = skewed(random, -1, 1, 2);
    patch->decay = rt_random_between(random, -1, 1);
    patch->punch = skewed(random, 0, 0.8, 2);
    if (patch->attack + patch->sustain + patch->decay < 0.2F) {
        patch->sustain += rt_random_between(random, 0.2, 0.5);
        patch->decay += rt_random_between(random, 0.2, 0.5);
    }
}

static void any_filters(RtPatch *patch, RtRandom *random) {
    patch->resonance = rt_random_between(random, -1, 1);
    patch->low_pass = 1 - skewed(random, 0, 1, 3);
    patch->low_pass_sweep = skewed(random, -1, 1, 3);
    if (patch->low_pass < 0.1F && patch->low_pass_sweep < -0.05F) {
        patch->low_pass_sweep = -patch->low_pass_sweep;
    }
    patch->high_pass = skewed(random, 0, 1, 5);
    patch->high_pass_sweep = skewed(random, -1, 1, 5);
    patch->phaser_offset = skewed(random, -1, 1, 3);
    patch->phaser_sweep = skewed(random, -1, 1, 3);
}

static void anything(RtPatch *patch, RtRandom *random) {
    any_tone(patch, random);
    any_envelope(patch, random);
    any_filters(patch, random);
    patch->repeat_speed = rt_random_between(random, -1, 1);
    patch->change_speed = rt_random_between(random, -1, 1);
    patch->change_amount = rt_random_between(random, -1, 1);
}

typedef void Recipe(RtPatch *patch, RtRandom *random);

static Recipe *find_recipe(const char *name) {
    static const struct {
        const char *name;
        Recipe *recipe;
    } presets[] = {
        {"blit", blit},     {"explode", explode}, {"hit", hit},         {"jump", jump},
        {"pickup", pickup}, {"powerup", powerup}, {"random", anything}, {"shoot", shoot},
    };
    for (size_t i = 0; i < RT_COUNT(presets); i++) {
        if (strcmp(presets[i].name, name) == 0) {
            return presets[i].recipe;
        }
    }
    return NULL;
}

bool rt_is_preset(const char *name) {
    return find_recipe(name) != NULL;
}

RtPatch rt_preset_patch(const char *name, uint32_t seed, const RtPatch *previous) {
    RtPatch patch = RT_DEFAULT_PATCH;
    Recipe *recipe = find_recipe(name);
    if (recipe == anything) {
        patch.wave = previous->wave;
        patch.volume = previous->volume;
    }
    if (recipe) {
        recipe(&patch, &(RtRandom){seed});
    }
    return patch;
}
