#include "check.h"
#include "platform/pacing.h"

#define FRAMES 6000

typedef struct Display {
    double real_rate, stated_rate; // hertz
    int refreshes;                 // expected for each frame, at 60 frames a second
} Display;

static const Display displays[] = {{59.94, 60, 1}, {60, 60, 1},      {60.05, 60, 1}, {74.97, 75, 1}, {75, 75, 1},
                                   {120, 120, 2},  {119.88, 120, 2}, {144, 144, 2},  {240, 240, 4}};

TEST(the_cadence_is_the_nearest_even_one) {
    assert_near(rt_cadence(60, 144).period, 1.0 / 72, 1e-12);
    assert_near(rt_cadence(60, 165).period, 1.0 / 55, 1e-12);
    assert_int_equal(rt_cadence(30, 60).refreshes, 2);
    assert_near(rt_cadence(120, 60).period, 1.0 / 60, 1e-12);
}

TEST(the_clock_sets_the_pace_when_no_even_cadence_is_near) {
    assert_int_equal(rt_cadence(60, 90).refreshes, 0);
    assert_int_equal(rt_cadence(45, 60).refreshes, 0);
    assert_int_equal(rt_cadence(60, 0).refreshes, 0);
    assert_near(rt_cadence(60, 90).period, 1.0 / 60, 1e-12);
}

// A swap returns up to 3 ms after its refresh, and a frame's work takes from 1 to 6 ms.
TEST(under_vsync_every_frame_is_held_alike_and_has_the_same_delta) {
    uint64_t seed = 7;
    for (const Display *display = displays; display < displays + sizeof displays / sizeof *displays; display++) {
        RtCadence cadence = rt_cadence(60, display->stated_rate);
        assert_int_equal(cadence.refreshes, display->refreshes);
        RtPacer pacer = {0};
        double refresh = 1000;
        double start = refresh / display->real_rate;
        double interval = cadence.period;
        for (int frame = 0; frame < FRAMES; frame++) {
            assert_near(rt_pacer_delta(&pacer, cadence, interval), display->refreshes / display->stated_rate, 0);
            refresh += display->refreshes;
            assert_true(start + random_between(&seed, 0.001, 0.006) < refresh / display->real_rate);
            double now = refresh / display->real_rate + random_between(&seed, 0, 0.003);
            now += rt_pacer_wait(&pacer, cadence, now);
            interval = now - start;
            start = now;
        }
    }
}

TEST(a_missed_refresh_is_made_up_in_one_whole_period) {
    RtCadence cadence = rt_cadence(50, 50);
    RtPacer pacer = {0};
    assert_near(rt_pacer_delta(&pacer, cadence, 0.021), 0.02, 1e-12);
    assert_near(rt_pacer_delta(&pacer, cadence, 0.038), 0.04, 1e-12);
    assert_near(rt_pacer_delta(&pacer, cadence, 0.021), 0.02, 1e-12);
}

TEST(a_slow_program_keeps_to_real_time) {
    for (int milliseconds = 17; milliseconds < 200; milliseconds++) {
        RtPacer pacer = {0};
        double played = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            played += rt_pacer_delta(&pacer, rt_cadence(60, 60), milliseconds / 1000.0);
        }
        assert_near(played / FRAMES * 1000 / milliseconds, 1, 0.011);
    }
}

TEST(swaps_that_do_not_wait_are_held_to_the_rate) {
    for (int refresh_rate = 0; refresh_rate <= 50; refresh_rate += 50) {
        RtPacer pacer = {0};
        double now = 100;
        for (int frame = 0; frame < 500; frame++) {
            now += 0.002;
            now += rt_pacer_wait(&pacer, rt_cadence(50, refresh_rate), now);
        }
        assert_near(now, 110, 0.14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cadence_is_the_nearest_even_one),
        cmocka_unit_test(the_clock_sets_the_pace_when_no_even_cadence_is_near),
        cmocka_unit_test(under_vsync_every_frame_is_held_alike_and_has_the_same_delta),
        cmocka_unit_test(a_missed_refresh_is_made_up_in_one_whole_period),
        cmocka_unit_test(a_slow_program_keeps_to_real_time),
        cmocka_unit_test(swaps_that_do_not_wait_are_held_to_the_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
