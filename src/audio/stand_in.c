#include "audio/stand_in.h"

#include "audio/presets.h"
#include "audio/random.h"
#include "base/map.h"
#include "base/numbers.h"
#include "base/str.h"

#include <ctype.h>
#include <string.h>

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

static bool mentions(const char *name, const char *word) {
    for (; *name; name++) {
        if (rt_equal_ignoring_case(name, word, strlen(word))) {
            return true;
        }
    }
    return false;
}

static const char *preset_for(const char *name) {
    static const struct {
        const char *preset;
        const char *words[8];
    } kinds[] = {
        {"shoot", {"shoot", "shot", "pistol", "blaster", "zap", "laser"}},
        {"explode", {"explo", "blast", "break", "crash", "death", "crowd"}},
        {"hit", {"hit", "hurt", "punch", "kick", "slap", "knock", "land"}},
        {"jump", {"jump", "oosh", "swing", "throw"}},
        {"pickup", {"pick", "coin", "bell", "eat", "drink"}},
        {"powerup", {"level", "power", "cheer", "cast"}},
    };
    for (size_t i = 0; i < RT_COUNT(kinds); i++) {
        for (const char *const *word = kinds[i].words; *word; word++) {
            if (mentions(name, *word)) {
                return kinds[i].preset;
            }
        }
    }
    return "blit";
}

RtPatch rt_stand_in_effect(const char *name) {
    return rt_preset_patch(preset_for(name), seed_of(name), &RT_DEFAULT_PATCH);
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
