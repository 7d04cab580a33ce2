#include "aim/lock/sight.h"
#include "base/numbers.h"
#include "check.h"

static RtVec2 random_point(uint64_t *seed, double low, double high) {
    double x = random_between(seed, low, high);
    return (RtVec2){x, random_between(seed, low, high)};
}

TEST(the_quick_test_of_a_cone_drops_most_boxes_outside_it_and_none_inside) {
    uint64_t seed = 3;
    int outside = 0;
    int dropped = 0;
    for (int i = 0; i < 50000; i++) {
        RtView view = rt_view_flat(900, 500);
        if (i % 4 != 0) {
            rt_view_look_at(&view, random_between(&seed, 1, 170), (RtVec3){3, 4, 5}, (RtVec3){-7, 1, 2}, 900, 500);
        }
        RtSight sight = rt_sight_make(&view, random_point(&seed, -100, 1000));
        RtVec2 corner = random_point(&seed, -1000, 2000);
        RtBox2 box = {corner, rt_vec2_add(corner, random_point(&seed, 0, i % 2 ? 20 : 400))};
        double angle = rt_sight_nearest_in_box(&sight, box).angle;
        if (angle > 0 && angle < 89) {
            assert_false(rt_sight_clearly_misses(&sight, box, tan(rt_radians(angle))));
            outside++;
            dropped += rt_sight_clearly_misses(&sight, box, tan(rt_radians(angle / 2)));
        }
    }
    assert_true(dropped > outside * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quick_test_of_a_cone_drops_most_boxes_outside_it_and_none_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
