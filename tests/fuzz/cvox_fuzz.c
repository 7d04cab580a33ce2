// The binary layers of .cvox. The input is tried as a compressed file, and as a size of three bytes followed by runs.
// Runs that are read must be written in a form that gives the same cells, and no memory may stay charged.
#include "craft/voxels/cvox.h"
#include "fuzz.h"

#define LIMIT (1 << 20)

static void check_compression(const uint8_t *data, size_t size) {
    RtBuffer text = {0}, packed = {0}, again = {0};
    if (rt_cvox_inflate(data, size, LIMIT, &text, NULL)) {
        rt_cvox_deflate(text.items, text.count, &packed);
        REQUIRE(rt_cvox_inflate(packed.items, packed.count, LIMIT, &again, NULL));
        REQUIRE(again.count == text.count && memcmp(again.items, text.items, text.count) == 0);
    }
    rt_array_free(&text);
    rt_array_free(&packed);
    rt_array_free(&again);
}

static void check_runs(ivec3s size, const uint8_t *data, size_t bytes) {
    RtBudget budget = {.limit = 64 << 20};
    RtVoxelGrid grid = {0}, copy = {0};
    RtBuffer runs = {0};
    if (rt_grid_init_volume(&grid, size, &budget, NULL) &&
        rt_cvox_read_runs(&grid, (ivec3s){0}, size, data, bytes, NULL)) {
        rt_grid_pack(&grid);
        REQUIRE(rt_cvox_write_runs(&grid, (ivec3s){0}, size, SIZE_MAX, &runs, NULL));
        REQUIRE(rt_grid_init_volume(&copy, size, &budget, NULL));
        REQUIRE(rt_cvox_read_runs(&copy, (ivec3s){0}, size, runs.items, runs.count, NULL));
        for (int i = 0; i < size.x * size.y * size.z; i++) {
            ivec3s at = {{i % size.x, i / size.x % size.y, i / size.x / size.y}};
            REQUIRE(rt_cells_equal(rt_grid_read(&grid, at), rt_grid_read(&copy, at)));
        }
    }
    rt_array_free(&runs);
    rt_grid_free(&grid);
    rt_grid_free(&copy);
    REQUIRE(budget.used == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_compression(data, size);
    if (size >= 3) {
        check_runs((ivec3s){{data[0] % 70, data[1] % 70, data[2] % 70}}, data + 3, size - 3);
    }
    return 0;
}
