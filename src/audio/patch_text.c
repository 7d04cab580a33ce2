#include "audio/patch_text.h"

#include "base/base64.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdio.h>

#include <string.h>

enum {
    SHORT_VERSION = 102,
    LONG_VERSION = 103,
    WAVE_AT = 1,
    LONG_SIZE = 102,
    LINE_LENGTH = 72
};

// How the short form stores a knob. The long form always has a float.
typedef enum Packing {
    FRACTION, // a signed byte: 128 would be 1
    CENTRED,  // a signed byte: 64 is 0, and 0 is -1
    FLOAT,
} Packing;

static const struct {
    size_t member;
    size_t long_at, short_at;
    Packing packing;
} knobs[] = {
    {offsetof(RtPatch, volume), 5, 2, FRACTION},
    {offsetof(RtPatch, frequency), 9, 3, FRACTION},
    {offsetof(RtPatch, lowest_frequency), 13, 4, FRACTION},
    {offsetof(RtPatch, slide), 17, 5, CENTRED},
    {offsetof(RtPatch, delta_slide), 21, 6, CENTRED},
    {offsetof(RtPatch, duty), 25, 7, CENTRED},
    {offsetof(RtPatch, duty_sweep), 29, 8, CENTRED},
    {offsetof(RtPatch, vibrato_depth), 33, 9, CENTRED},
    {offsetof(RtPatch, vibrato_speed), 37, 10, CENTRED},
    {offsetof(RtPatch, vibrato_delay), 41, 11, CENTRED},
    {offsetof(RtPatch, attack), 45, 12, FLOAT},
    {offsetof(RtPatch, sustain), 49, 16, FLOAT},
    {offsetof(RtPatch, decay), 53, 20, FLOAT},
    {offsetof(RtPatch, punch), 57, 24, CENTRED},
    {offsetof(RtPatch, resonance), 62, 26, CENTRED},
    {offsetof(RtPatch, low_pass), 66, 27, CENTRED},
    {offsetof(RtPatch, low_pass_sweep), 70, 28, CENTRED},
    {offsetof(RtPatch, high_pass), 74, 29, CENTRED},
    {offsetof(RtPatch, high_pass_sweep), 78, 30, CENTRED},
    {offsetof(RtPatch, phaser_offset), 82, 31, CENTRED},
    {offsetof(RtPatch, phaser_sweep), 86, 32, CENTRED},
    {offsetof(RtPatch, repeat_speed), 90, 33, CENTRED},
    {offsetof(RtPatch, change_speed), 94, 34, CENTRED},
    {offsetof(RtPatch, change_amount), 98, 35, CENTRED},
};

void rt_patch_encode(const RtPatch *patch, char text[RT_PATCH_TEXT_SIZE]) {
    uint8_t bytes[LONG_SIZE] = {LONG_VERSION, (uint8_t)patch->wave};
    for (size_t i = 0; i < RT_COUNT(knobs); i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)patch + knobs[i].member, sizeof bits);
        for (int byte = 0; byte < 4; byte++) {
            bytes[knobs[i].long_at + byte] = (uint8_t)(bits >> 8 * byte);
        }
    }

    RtBuffer digits = {0};
    rt_base64_encode(&digits, bytes, sizeof bytes);
    snprintf(text, RT_PATCH_TEXT_SIZE, "%.*s\n%.*s\n", LINE_LENGTH, digits.items, LONG_SIZE / 3 * 4 - LINE_LENGTH,
             digits.items + LINE_LENGTH);
    rt_array_free(&digits);
}

static float unpack(const uint8_t *bytes, Packing packing) {
    if (packing != FLOAT) {
        float byte = (int8_t)bytes[0];
        return packing == FRACTION ? byte / 128 : byte / 64 - 1;
    }
    uint32_t bits = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

RtPatch rt_patch_decode(const char *text, size_t size) {
    RtPatch patch = RT_DEFAULT_PATCH;
    uint8_t bytes[LONG_SIZE] = {0};
    size_t count = rt_base64_decode(text, size, bytes, sizeof bytes);
    if (bytes[0] != SHORT_VERSION && bytes[0] != LONG_VERSION) {
        return patch;
    }

    patch.wave = bytes[WAVE_AT] <= RT_WAVE_NOISE ? bytes[WAVE_AT] : RT_WAVE_SQUARE;
    for (size_t i = 0; i < RT_COUNT(knobs); i++) {
        size_t at = bytes[0] == SHORT_VERSION ? knobs[i].short_at : knobs[i].long_at;
        Packing packing = bytes[0] == SHORT_VERSION ? knobs[i].packing : FLOAT;
        float value = at + (packing == FLOAT ? 4 : 1) <= count ? unpack(bytes + at, packing) : NAN;
        if (isfinite(value)) {
            value = (float)rt_clamp(value, -10, 10);
            memcpy((char *)&patch + knobs[i].member, &value, sizeof value);
        }
    }
    return patch;
}
