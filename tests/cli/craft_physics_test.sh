#!/usr/bin/env bash
# Craft's physics from outside: it repeats from run to run, and keeps to the memory limit.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# write_pile COUNT SPACING: setup drops that many boxes on a floor, and prints where they lie after two seconds.
write_pile() {
    write game/Main.lua <<LUA
function setup()
    local scene, all = craft.scene(), {}
    for i = 0, $1 do
        all[i] = scene:entity()
        all[i].position = i == 0 and vec3(0, -1, 0) or vec3(i % 5, 1 + i / 9, i % 7) * $2
        all[i]:add(craft.rigidbody, i == 0 and STATIC or DYNAMIC)
        all[i]:add(craft.shape.box, i == 0 and vec3(99, 2, 99) or vec3(1, 1, 1))
    end
    print("made")
    for _ = 1, 120 do scene:update(1 / 60) end
    for _, entity in ipairs(all) do print(("%a %a %a"):format(entity.position:unpack())) end
end
LUA
}

test_two_runs_agree_to_the_last_bit() {
    write_pile 100 0.7
    reticle 0 game --headless --frames 1 --size 8x8
    mv out first
    MALLOC_PERTURB_=85 MALLOC_MMAP_THRESHOLD_=512 reticle 0 game --headless --frames 1 --size 8x8
    expect_equal "$(wc -l <out)" 101
    cmp first out
}

test_bodies_count_toward_the_memory_limit() {
    write_pile 15000 3
    reticle 1 game --headless --frames 1 --size 8x8 --memory 48
    expect_has out made
    expect_has err 'scene.physics:'
    expect_has err '--memory'
}

run_tests
