// Each sample is the mean of eight steps through an oscillator, two filters and a phaser, times an envelope.
#include "audio/synth.h"

#include "audio/random.h"
#include "base/numbers.h"

#include <stdlib.h>

enum {
    STEPS = 8,
    NOISE_LEVELS = 32,
    PHASER_STEPS = 1024
};

// What starts again at each repeat.
typedef struct Tone {
    int age;       // samples
    double period; // steps
    double slide;  // the factor on the period, each sample
    double duty;
} Tone;

typedef struct Oscillator {
    int phase, period; // steps
    double vibrato_angle;
    float noise[NOISE_LEVELS];
    RtRandom random;
} Oscillator;

typedef struct Filters {
    double low_cutoff, low_damping, low_level, low_speed;
    double high_cutoff, high_level;
} Filters;

typedef struct Phaser {
    double offset; // steps, with a sign
    int next;
    double past[PHASER_STEPS];
} Phaser;

static double square(double x) {
    return x * x;
}

static double cube(double x) {
    return x * x * x;
}

static double period_of(double frequency) {
    return 100 / (square(frequency) + 0.001);
}

// The samples until a repeat or a change of pitch.
static int interval_of(double speed) {
    return rt_to_int(20000 * square(1 - speed) + 32);
}

// One less than the samples in a stage of the envelope. Single precision decides which way a round number falls.
static int span_of(float stage) {
    return rt_to_int(stage * stage * 100000.0F);
}

static Tone start_tone(const RtPatch *patch) {
    return (Tone){
        .period = period_of(patch->frequency),
        .slide = 1 - 0.01 * cube(patch->slide),
        .duty = 0.5 - 0.5 * patch->duty,
    };
}

// Moves on by one sample. Returns false when the pitch falls through its floor, which ends the sound.
static bool advance_tone(Tone *tone, const RtPatch *patch, int sample) {
    if (patch->repeat_speed != 0 && (sample + 1) % interval_of(patch->repeat_speed) == 0) {
        *tone = start_tone(patch);
    }
    if (++tone->age == interval_of(patch->change_speed) && patch->change_speed != 1) {
        tone->period *= 1 + (patch->change_amount < 0 ? 10 : -0.9) * square(patch->change_amount);
    }
    tone->duty = rt_clamp(tone->duty - 0.00005 * patch->duty_sweep, 0, 0.5);
    tone->slide -= 0.000001 * cube(patch->delta_slide);
    tone->period *= tone->slide;

    double longest = period_of(patch->lowest_frequency);
    if (tone->period > longest) {
        tone->period = longest;
        return patch->lowest_frequency <= 0;
    }
    return true;
}

static int count_samples(const RtPatch *patch) {
    double enveloped = 3.0 + span_of(patch->attack) + span_of(patch->sustain) + span_of(patch->decay);
    int count = (int)fmin(enveloped, RT_SYNTH_LONGEST_SECONDS * RT_SYNTH_RATE);
    Tone tone = start_tone(patch);
    for (int sample = 0; patch->lowest_frequency > 0 && sample < count; sample++) {
        if (!advance_tone(&tone, patch, sample)) {
            return sample + 1;
        }
    }
    return count;
}

static double envelope_at(const RtPatch *patch, int sample) {
    const struct {
        int span;
        double from, to;
    } stages[] = {
        {span_of(patch->attack), 0, 1},
        {span_of(patch->sustain), 1 + 2.0 * patch->punch, 1},
        {span_of(patch->decay), 1, 0},
    };
    for (size_t i = 0; i < RT_COUNT(stages); i++) {
        if (sample <= stages[i].span) {
            return stages[i].from + (stages[i].to - stages[i].from) * sample / rt_max(stages[i].span, 1);
        }
        sample -= stages[i].span + 1;
    }
    return 0;
}

static void refill_noise(Oscillator *oscillator) {
    for (int i = 0; i < NOISE_LEVELS; i++) {
        oscillator->noise[i] = rt_random_between(&oscillator->random, -1, 1);
    }
}

static void tune_oscillator(Oscillator *oscillator, const RtPatch *patch, double period) {
    if (patch->vibrato_depth > 0) {
        oscillator->vibrato_angle += 0.01 * square(patch->vibrato_speed);
        period *= 1 + 0.5 * patch->vibrato_depth * sin(oscillator->vibrato_angle);
    }
    oscillator->period = rt_max(rt_to_int(period), STEPS);
}

static double step_oscillator(Oscillator *oscillator, RtWave wave, double duty) {
    if (++oscillator->phase >= oscillator->period) {
        oscillator->phase %= oscillator->period;
        if (wave == RT_WAVE_NOISE) {
            refill_noise(oscillator);
        }
    }
    double part = (double)oscillator->phase / oscillator->period;
    switch (wave) {
    case RT_WAVE_SAWTOOTH:
        return 1 - 2 * part;
    case RT_WAVE_SINE:
        return sinf((float)(2 * RT_PI * part));
    case RT_WAVE_NOISE:
        return oscillator->noise[(int)(part * NOISE_LEVELS)];
    default:
        return part < duty ? 0.5 : -0.5;
    }
}

static Filters start_filters(const RtPatch *patch) {
    double cutoff = 0.1 * cube(patch->low_pass);
    return (Filters){
        .low_cutoff = cutoff,
        .low_damping = fmin(0.8, 5 * (0.01 + cutoff) / (1 + 20 * square(patch->resonance))),
        .high_cutoff = 0.1 * square(patch->high_pass),
    };
}

// The low-pass filter is a damped spring that the input pulls; the high-pass keeps a leaking sum of its movement.
static double step_filters(Filters *filters, const RtPatch *patch, double input) {
    double before = filters->low_level;
    if (patch->low_pass == 1) {
        filters->low_level = input;
    } else {
        filters->low_cutoff = rt_clamp(filters->low_cutoff * (1 + 0.0001 * patch->low_pass_sweep), 0, 0.1);
        filters->low_speed = (filters->low_speed + (input - before) * filters->low_cutoff) * (1 - filters->low_damping);
        filters->low_level += filters->low_speed;
    }
    filters->high_level = (filters->high_level + (filters->low_level - before)) * (1 - filters->high_cutoff);
    return filters->high_level;
}

static double step_phaser(Phaser *phaser, int delay, double input) {
    phaser->past[phaser->next] = input;
    double echo = phaser->past[(phaser->next + PHASER_STEPS - delay) % PHASER_STEPS];
    phaser->next = (phaser->next + 1) % PHASER_STEPS;
    return input + echo;
}

static void render(const RtPatch *patch, int16_t *samples, int count) {
    Tone tone = start_tone(patch);
    Oscillator oscillator = {0};
    Filters filters = start_filters(patch);
    Phaser phaser = {.offset = copysign(1020 * square(patch->phaser_offset), patch->phaser_offset)};
    refill_noise(&oscillator);

    for (int sample = 0; sample < count; sample++) {
        advance_tone(&tone, patch, sample);
        tune_oscillator(&oscillator, patch, tone.period);
        filters.high_cutoff = rt_clamp(filters.high_cutoff * (1 + 0.0003 * patch->high_pass_sweep), 0.00001, 0.1);
        phaser.offset += copysign(square(patch->phaser_sweep), patch->phaser_sweep);
        int delay = (int)rt_clamp(fabs(phaser.offset), 0, PHASER_STEPS - 1);

        double sum = 0;
        for (int step = 0; step < STEPS; step++) {
            double level = step_oscillator(&oscillator, patch->wave, tone.duty);
            sum += step_phaser(&phaser, delay, step_filters(&filters, patch, level));
        }
        samples[sample] = rt_to_sample(sum / STEPS * envelope_at(patch, sample) * 0.1 * patch->volume);
    }
}

RtClip *rt_synthesise(const RtPatch *patch, RtBudget *budget, RtError *error) {
    int count = count_samples(patch);
    RtClip *clip = rt_clip_new(1, RT_SYNTH_RATE, count, budget, error);
    if (clip) {
        render(patch, clip->samples, count);
    }
    return clip;
}
