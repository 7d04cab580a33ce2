#include "audio/stand_in.h"

#include "audio/presets.h"
#include "audio/random.h"
#include "base/map.h"
#include "base/numbers.h"
#include "base/recipes.h"
#include "base/str.h"

#include <ctype.h>
#include <string.h>

#define SOUNDS "data/stand_ins/sounds.txt"

enum {
    MUSIC_RATE = 11025,
    NOTE_FRAMES = MUSIC_RATE / 2,
    NOTES = 32
};

// Counts only letters and digits, so that "Pop 1" and the key Pop_1 agree.
static uint32_t seed_of(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        if (isalnum((unsigned char)*name)) {
            hash = rt_hash(name, 1, hash);
        }
    }
    return (uint32_t)(hash % RT_RANDOM_MODULUS);
}

static void set_knob(RtPatch *patch, const RtStep *step) {
    static const struct {
        const char *name;
        size_t offset;
    } knobs[] = {
        {"volume", offsetof(RtPatch, volume)},
        {"attack", offsetof(RtPatch, attack)},
        {"sustain", offsetof(RtPatch, sustain)},
        {"punch", offsetof(RtPatch, punch)},
        {"decay", offsetof(RtPatch, decay)},
        {"frequency", offsetof(RtPatch, frequency)},
        {"slide", offsetof(RtPatch, slide)},
        {"vibrato_depth", offsetof(RtPatch, vibrato_depth)},
        {"vibrato_speed", offsetof(RtPatch, vibrato_speed)},
        {"change_amount", offsetof(RtPatch, change_amount)},
        {"change_speed", offsetof(RtPatch, change_speed)},
        {"repeat_speed", offsetof(RtPatch, repeat_speed)},
        {"low_pass", offsetof(RtPatch, low_pass)},
        {"high_pass", offsetof(RtPatch, high_pass)},
    };
    static const char *const waves[] = {[RT_WAVE_SQUARE] = "square",
                                        [RT_WAVE_SAWTOOTH] = "sawtooth",
                                        [RT_WAVE_SINE] = "sine",
                                        [RT_WAVE_NOISE] = "noise"};
    for (size_t i = 0; i < RT_COUNT(knobs); i++) {
        if (strcmp(knobs[i].name, step->verb) == 0) {
            memcpy((char *)patch + knobs[i].offset, step->numbers, sizeof(float));
        }
    }
    for (size_t i = 0; i < RT_COUNT(waves); i++) {
        patch->wave = strcmp(waves[i], step->verb) == 0 ? (int32_t)i : patch->wave;
    }
}

RtPatch rt_stand_in_effect(const char *name) {
    RtWords words = rt_words_of("", name);
    RtRecipe recipe = rt_recipe_find(SOUNDS, &words);
    recipe = recipe ? recipe : rt_recipe_named(SOUNDS, "_plain");
    RtPatch patch = RT_DEFAULT_PATCH;
    for (RtStep step; rt_recipe_next(&recipe, &step);) {
        if (rt_is_preset(step.verb)) {
            patch = rt_preset_patch(step.verb, seed_of(name), &RT_DEFAULT_PATCH);
        } else {
            set_knob(&patch, &step);
        }
    }
    patch.frequency *= 0.94F + (float)(seed_of(name) % 1000) * 0.00012F; // so that "Pop 1" and "Pop 2" differ
    return patch;
}

// A soft chime that has died away by its end.
static void write_note(int16_t *samples, double hertz) {
    for (int i = 0; i < NOTE_FRAMES; i++) {
        double left = 1 - (double)i / NOTE_FRAMES;
        double loudness = 0.05 * fmin(1, i / 100.0) * left * left;
        samples[i] = rt_to_sample(loudness * sinf((float)(2 * RT_PI * hertz * i / MUSIC_RATE)));
    }
}

RtClip *rt_stand_in_music(const char *name, RtBudget *budget, RtError *error) {
    // No two notes of a pentatonic scale clash, so a random walk along it is a tune.
    static const double scale[] = {196.00, 220.00, 261.63, 293.66, 329.63, 392.00, 440.00, 523.25};
    RtClip *clip = rt_clip_new(1, MUSIC_RATE, (int64_t)NOTES * NOTE_FRAMES, budget, error);
    RtRandom random = {seed_of(name)};
    int degree = 2;
    for (int note = 0; clip && note < NOTES; note++) {
        write_note(clip->samples + note * NOTE_FRAMES, scale[degree]);
        degree = rt_max(0, rt_min(degree + (int)(rt_random_next(&random) % 5) - 2, (int)RT_COUNT(scale) - 1));
    }
    return clip;
}
