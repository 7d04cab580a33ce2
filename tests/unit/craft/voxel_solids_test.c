#include "check.h"
#include "craft/voxels/solids.h"
#include "craft/voxels/voxels.h"

static const RtCell stone = {1};

static RtVoxels *new_volume(ivec3s size, RtBudget *budget) {
    RtBlockTypes *types = rt_block_types_create(budget, NULL);
    RtVoxels *voxels = rt_voxels_create(types, false, NULL);
    rt_craft_release(types);
    assert_true(rt_grid_init_volume(&voxels->grid, size, budget, NULL));
    return voxels;
}

typedef struct Tally {
    int boxes, sides;
    RtBox3 last;
} Tally;

static void tally(void *context, RtBox3 box, unsigned open) {
    Tally *total = context;
    *total = (Tally){total->boxes + 1, total->sides + __builtin_popcount(open), box};
}

static Tally tally_in(const RtVoxels *voxels, RtBox3 region) {
    Tally total = {0};
    rt_voxels_each_box(&voxels->component, region, tally, &total);
    return total;
}

static const RtBox3 everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

TEST(a_cube_across_chunks_has_only_its_skin_and_gives_back_its_memory) {
    RtBudget budget = {.limit = 1 << 30};
    RtVoxels *voxels = new_volume((ivec3s){{64, 64, 64}}, &budget);
    for (int i = 0; i < 27; i++) {
        assert_true(rt_grid_write(&voxels->grid, (ivec3s){{31 + i % 3, 30 + i / 3 % 3, 31 + i / 9}}, stone, NULL));
    }
    rt_voxels_refresh(voxels);
    assert_in_range(budget.used, 1, 4096);
    assert_int_equal(tally_in(voxels, everywhere).boxes, 26);
    assert_int_equal(tally_in(voxels, everywhere).sides, 54);
    assert_int_equal(tally_in(voxels, (RtBox3){{34, 0, 0}, {50, 30.5, 50}}).boxes, 3);
    assert_int_equal(tally_in(voxels, (RtBox3){{NAN, 0, 0}, {50, 50, 50}}).boxes, 0);
    rt_craft_release(voxels);
    assert_int_equal(budget.used, 0);
}

TEST(a_block_with_a_model_is_as_large_as_its_boxes) {
    RtVoxels *voxels = new_volume((ivec3s){{2, 2, 2}}, NULL);
    assert_true(rt_block_types_define(voxels->types, 1, &(RtBlockType){RT_BLOCK_TRANSPARENT, .has_model = true}, NULL));
    assert_true(rt_grid_write(&voxels->grid, (ivec3s){{0, 0, 1}}, stone, NULL));
    RtBlockBox slab = {.cell = 1, .max = {255, 51, 255}};
    assert_true(rt_voxels_mesh(voxels, rt_grid_chunk(&voxels->grid, (ivec3s){0}), &slab, 1, NULL));
    assert_near(tally_in(voxels, everywhere).last.max.y, 0.2, 1e-12);
    double fraction;
    RtVec3 normal;
    assert_true(rt_voxels_cast(&voxels->component, (RtVec3){0.5, 10, 1.5}, (RtVec3){0.5, 0, 1.5}, &fraction, &normal));
    assert_near(fraction, 0.98, 1e-12);
    assert_near(normal.y, 1, 0);
    assert_false(rt_voxels_cast(&voxels->component, (RtVec3){-1, 0.5, 1.5}, (RtVec3){9, 0.5, 1.5}, &fraction, &normal));
    rt_craft_release(voxels);
}

static bool is_filled(const RtVoxels *voxels, RtVec3 from, RtVec3 to, double fraction) {
    RtVec3 at = rt_vec3_add_scaled(from, rt_vec3_sub(to, from), fraction);
    return rt_grid_read(&voxels->grid, (ivec3s){{(int)floor(at.x), (int)floor(at.y), (int)floor(at.z)}}).id;
}

static RtVec3 random_point(uint64_t *seed, double low, double high) {
    double x = random_between(seed, low, high), y = random_between(seed, low, high);
    return (RtVec3){x, y, random_between(seed, low, high)};
}

TEST(a_cast_stops_where_small_steps_first_meet_a_block) {
    uint64_t seed = 5;
    RtVoxels *voxels = new_volume((ivec3s){{40, 40, 40}}, NULL);
    for (int i = 0; i < 2000; i++) {
        RtVec3 at = random_point(&seed, 0, 40);
        assert_true(rt_grid_write(&voxels->grid, (ivec3s){{(int)at.x, (int)at.y, (int)at.z}}, stone, NULL));
    }
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        RtVec3 from = random_point(&seed, -10, 50), to = random_point(&seed, -10, 50), normal;
        double fraction = 1;
        if (is_filled(voxels, from, to, 0)) {
            continue;
        }
        if (rt_voxels_cast(&voxels->component, from, to, &fraction, &normal)) {
            hits++;
            assert_true(is_filled(voxels, from, to, fraction + 1e-9));
            assert_true(rt_vec3_dot(normal, rt_vec3_sub(to, from)) < 0);
        }
        for (int step = 0; step < 1000; step++) {
            assert_false(is_filled(voxels, from, to, fraction * step / 1000));
        }
    }
    assert_in_range(hits, 100, 280);
    rt_craft_release(voxels);
}

TEST(a_write_past_the_budget_fails_and_loses_nothing) {
    RtBudget budget = {.limit = 400000};
    RtVoxels *voxels = new_volume((ivec3s){{64, 32, 32}}, &budget);
    assert_true(rt_grid_write(&voxels->grid, (ivec3s){{1, 2, 3}}, stone, NULL));
    assert_true(rt_grid_write(&voxels->grid, (ivec3s){{40, 2, 3}}, stone, NULL));
    budget.limit = 100000;
    RtError error;
    assert_false(rt_grid_write(&voxels->grid, (ivec3s){{2, 2, 3}}, stone, &error));
    assert_contains(error.message, "memory");
    assert_int_equal(tally_in(voxels, everywhere).boxes, 2);
    rt_craft_release(voxels);
    assert_int_equal(budget.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_across_chunks_has_only_its_skin_and_gives_back_its_memory),
        cmocka_unit_test(a_block_with_a_model_is_as_large_as_its_boxes),
        cmocka_unit_test(a_cast_stops_where_small_steps_first_meet_a_block),
        cmocka_unit_test(a_write_past_the_budget_fails_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
