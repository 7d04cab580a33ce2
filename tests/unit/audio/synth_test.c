#include "audio/patch_text.h"
#include "audio/presets.h"
#include "audio/stand_in.h"
#include "audio/synth.h"
#include "check.h"

#include <stdlib.h>

// A steady 885.5 Hz, which is 3528 (0.5^2 + 0.001), for 25,001 samples.
#define STEADY ((RtPatch){.wave = RT_WAVE_SINE, .volume = 1, .sustain = 0.5F, .frequency = 0.5F, .low_pass = 1})

typedef struct Measured {
    int64_t length;
    double height, hertz; // over a tenth of a second
} Measured;

static Measured measure(RtPatch patch, int from) {
    RtClip *clip = rt_synthesise(&patch, NULL, NULL);
    Measured measured = {.length = clip->frames};
    for (int i = from + 1; i <= from + RT_SYNTH_RATE / 10 && i < clip->frames; i++) {
        measured.height = fmax(measured.height, abs(clip->samples[i]) / 32768.0);
        measured.hertz += clip->samples[i - 1] < 0 && clip->samples[i] >= 0 ? 10 : 0;
    }
    rt_clip_release(clip);
    return measured;
}

static RtPatch decode(const char *text) {
    return rt_patch_decode(text, strlen(text));
}

TEST(the_default_sound_lasts_as_long_as_its_envelope) {
    assert_int_equal(measure(RT_DEFAULT_PATCH, 0).length, 1 + 9001 + 16001);
}

TEST(each_wave_has_the_pitch_and_height_of_its_knobs) {
    const double heights[] = {0.1, 0.2, 0.2}; // 0.1 of the wave's own, doubled by a phaser with no delay
    for (RtWave wave = RT_WAVE_SQUARE; wave <= RT_WAVE_SINE; wave++) {
        RtPatch patch = STEADY;
        patch.wave = wave;
        assert_near(measure(patch, 100).hertz, 885.5, 10);
        assert_near(measure(patch, 100).height, heights[wave], 0.005);
    }
}

TEST(the_envelope_rises_punches_and_falls) {
    RtPatch patch = STEADY;
    patch.attack = patch.decay = 0.5F;
    patch.punch = 0.5F;
    assert_near(measure(patch, 12500 - 4410).height, 0.1, 0.003);
    assert_near(measure(patch, 25001).height, 0.4, 0.003);
    assert_near(measure(patch, 62500).height, 0.1, 0.003);
}

TEST(a_change_steps_the_pitch_and_a_repeat_undoes_it) {
    RtPatch patch = STEADY;
    patch.change_speed = 0.5F;   // after 5,032 samples
    patch.change_amount = -0.5F; // the period grows 3.5 times
    patch.repeat_speed = 0.25F;  // every 11,282 samples
    assert_near(measure(patch, 100).hertz, 885.5, 10);
    assert_near(measure(patch, 5100).hertz, 885.5 / 3.5, 10);
    assert_near(measure(patch, 11300).hertz, 885.5, 10);
}

TEST(a_slide_through_the_lowest_frequency_ends_the_sound) {
    RtPatch patch = STEADY;
    patch.slide = -0.5F; // the period grows by 0.125% a sample
    patch.lowest_frequency = 0.25F;
    assert_int_equal(measure(patch, 0).length, (int)ceil(log(0.251 / 0.0635) / log(1.00125)));
}

TEST(the_filters_pass_their_own_side) {
    RtPatch high = STEADY;
    RtPatch low = STEADY;
    low.frequency = 0.1F;
    high.low_pass = low.low_pass = 0.15F;
    assert_true(measure(high, 5000).height < measure(low, 5000).height / 2);
    high.low_pass = low.low_pass = 1;
    high.high_pass = low.high_pass = 0.3F;
    assert_true(measure(low, 5000).height < measure(high, 5000).height / 2);
}

TEST(a_phaser_half_a_period_behind_cancels_a_sine) {
    RtPatch patch = STEADY;
    patch.phaser_offset = sqrtf(199.5F / 1020); // the period is 398 steps
    assert_near(measure(patch, 1000).height, 0, 0.002);
}

TEST(a_seed_gives_the_sound_that_codea_gives) {
    RtPatch patch = rt_preset_patch("jump", 1234, &RT_DEFAULT_PATCH);
    assert_near(patch.duty, 0.005795, 1e-6);
    assert_near(patch.frequency, 0.395289, 1e-6);
    assert_near(patch.slide, 0.183394, 1e-6);
    assert_near(patch.sustain, 0.392279, 1e-6);
    assert_near(patch.decay, 0.186954, 1e-6);
    assert_near(patch.high_pass, 0, 0);
    assert_near(patch.low_pass, 1, 0);
    assert_int_equal(measure(patch, 0).length, 18886);
}

TEST(only_the_random_preset_inherits_a_wave_and_volume) {
    assert_int_equal(rt_preset_patch("random", 7, &STEADY).wave, RT_WAVE_SINE);
    assert_near(rt_preset_patch("random", 7, &STEADY).volume, 1, 0);
    assert_near(rt_preset_patch("jump", 7, &STEADY).volume, 0.5, 0);
}

TEST(every_preset_is_audible) {
    const char *names[] = {"blit", "explode", "hit", "jump", "pickup", "powerup", "shoot"};
    for (size_t i = 0; i < RT_COUNT(names); i++) {
        for (uint32_t seed = 0; seed < 5; seed++) {
            assert_true(measure(rt_preset_patch(names[i], seed * 9973, &RT_DEFAULT_PATCH), 0).height > 0.01);
        }
    }
}

TEST(the_short_form_decodes) {
    RtPatch patch = decode("ZgJAQABAQEBAQEBAAAAAAAAA\ngD4AAAA/QABAf0BAQEBAQEBA");
    RtPatch expected = {.wave = RT_WAVE_SINE,
                        .volume = 0.5F,
                        .frequency = 0.5F,
                        .sustain = 0.25F,
                        .decay = 0.5F,
                        .low_pass = 0.984375F};
    assert_memory_equal(&patch, &expected, sizeof patch);
    assert_int_equal(measure(patch, 0).length, 31253);
}

TEST(the_long_form_keeps_every_knob_exactly) {
    for (uint32_t seed = 1; seed < 50; seed++) {
        RtPatch patch = rt_preset_patch(seed % 2 ? "random" : "shoot", seed * 7919, &STEADY);
        char text[RT_PATCH_TEXT_SIZE];
        rt_patch_encode(&patch, text);
        assert_memory_equal(text, "Zw", 2);
        assert_int_equal(strchr(text, '\n') - text, 72);
        assert_string_equal(text + 137, "\n");
        RtPatch decoded = decode(text);
        assert_memory_equal(&decoded, &patch, sizeof patch);
    }
}

TEST(unknown_or_cut_text_keeps_the_defaults) {
    RtPatch unknown = decode("QUJDREVGR0hJSktM");
    assert_memory_equal(&unknown, &RT_DEFAULT_PATCH, sizeof unknown);
    assert_near(decode("ZgJAQABA").frequency, 0.5, 0);
    assert_near(decode("ZgJAQABA").decay, 0.4, 1e-6);
}

TEST(a_stand_in_suits_its_name_however_that_is_spelled) {
    RtPatch spaced = rt_stand_in_effect("Explode Big");
    RtPatch mangled = rt_stand_in_effect("Explode_Big");
    assert_int_equal(spaced.wave, RT_WAVE_NOISE);
    assert_memory_equal(&spaced, &mangled, sizeof spaced);
    assert_true(rt_stand_in_effect("Pop 1").frequency != rt_stand_in_effect("Pop 2").frequency);
    assert_true(rt_stand_in_effect("Bell 2").wave == RT_WAVE_SINE && rt_stand_in_effect("Bell 2").decay > 0.5F);
    assert_true(rt_stand_in_effect("bigWhoosh3").wave == RT_WAVE_NOISE && rt_stand_in_effect("Whoosh").attack > 0);
    assert_true(rt_stand_in_effect("Pac Death 1").slide < 0 && rt_stand_in_effect("Jump").slide > 0);
}

TEST(every_kind_of_stand_in_is_short_and_can_be_heard) {
    static const char *const names[] = {"Bottle Break", "Pac Death",   "Crowd Cheer", "Whoosh", "Knock",
                                        "Bell",         "Radar",       "Pop",         "Drink",  "Reload",
                                        "Wrong",        "Horror Howl", "Unheard Of"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Measured measured = measure(rt_stand_in_effect(names[i]), 0);
        if (measured.height < 0.01 || measured.length > (int64_t)2 * RT_SYNTH_RATE) {
            fail_msg("%s: a height of %g, and %d samples", names[i], measured.height, (int)measured.length);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_sound_lasts_as_long_as_its_envelope),
        cmocka_unit_test(each_wave_has_the_pitch_and_height_of_its_knobs),
        cmocka_unit_test(the_envelope_rises_punches_and_falls),
        cmocka_unit_test(a_change_steps_the_pitch_and_a_repeat_undoes_it),
        cmocka_unit_test(a_slide_through_the_lowest_frequency_ends_the_sound),
        cmocka_unit_test(the_filters_pass_their_own_side),
        cmocka_unit_test(a_phaser_half_a_period_behind_cancels_a_sine),
        cmocka_unit_test(a_seed_gives_the_sound_that_codea_gives),
        cmocka_unit_test(only_the_random_preset_inherits_a_wave_and_volume),
        cmocka_unit_test(every_preset_is_audible),
        cmocka_unit_test(the_short_form_decodes),
        cmocka_unit_test(the_long_form_keeps_every_knob_exactly),
        cmocka_unit_test(unknown_or_cut_text_keeps_the_defaults),
        cmocka_unit_test(a_stand_in_suits_its_name_however_that_is_spelled),
        cmocka_unit_test(every_kind_of_stand_in_is_short_and_can_be_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
