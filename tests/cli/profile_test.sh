#!/usr/bin/env bash
# --profile, and the variables that the console sees.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

write_busy_program() {
    write game/Main.lua <<'LUA'
Ship = class()
function Ship:think()
    local sum = 0
    for i = 1, 300000 do sum = sum + i % 7 end
    return sum
end
local function shuffle()
    return (string.rep("ab", 20000):gsub("a", "c"))
end
local worker = coroutine.wrap(function()
    while true do
        shuffle()
        coroutine.yield()
    end
end)
function draw()
    Ship():think()
    worker()
    print({})
end
LUA
}

test_a_profile_has_functions_by_line_and_engine_calls_by_name() {
    write_busy_program
    reticle 0 run game --headless --size 16x16 --frames 80 --profile 'a "b".json'
    expect_has err "Ship:think  game/Main.lua:2"
    python3 - 'a "b".json' <<'PYTHON' || fail "the profile is wrong"
import json, sys
file = json.load(open(sys.argv[1]))
frames, (profile,) = file["shared"]["frames"], file["profiles"]
stacks = [[frames[i]["name"] for i in stack] for stack in profile["samples"]]
assert file["$schema"] == "https://www.speedscope.app/file-format-schema.json" and profile["type"] == "sampled"
assert len(stacks) == len(profile["weights"]) and abs(sum(profile["weights"]) - profile["endValue"]) < 1
assert {"name": "shuffle", "file": "game/Main.lua", "line": 7} in frames and {"name": "gsub"} in frames
assert ["draw", "Ship:think"] in stacks and ["draw", "worker", "(anonymous)", "shuffle", "gsub"] in stacks, stacks
PYTHON
    mv out profiled
    reticle 0 run game --headless --size 16x16 --frames 80
    cmp out profiled || fail "profiling moved the program's objects"
}

test_a_profile_replaces_only_a_profile() {
    write_busy_program
    reticle 0 run game --headless --size 16x16 --frames 1 --profile p.json
    reticle 0 run game --headless --size 16x16 --frames 2 --profile p.json
    cp p.json before
    reticle 2 run missing --headless --profile p.json
    cmp p.json before || fail "a run that never began replaced the profile"
    echo '{"level": 3}' >level.json
    reticle 2 run game --headless --frames 1 --profile level.json
    expect_has err "not an earlier profile"
    expect_has level.json level
}

write_program_with_locals() {
    write game/Main.lua <<'LUA'
local lives, unused, text = 3, "spare", "mine"
function draw()
    local speed = lives * 2
    if broken then error("no fuel") end
    if stopping then
        stopping = false
        reticle.breakpoint()
        print("speed is " .. speed)
    end
end
LUA
}

test_the_console_sees_file_level_locals_and_those_of_an_error() {
    write_program_with_locals
    start run game --headless --watch --size 16x16
    say 'lives = lives + 4; print(unused, text, speed, _G.lives)'
    wait_for out $'spare\tmine\tnil\tnil'
    say 'broken = true'
    wait_for err "no fuel"
    say 'nothing.here = 1'
    say '"speed " .. speed'
    wait_for out "speed 14"
    kill "$PID"
    finish 0
}

test_the_console_sees_file_level_locals_without_reload() {
    write_program_with_locals
    start run game --headless --size 16x16
    say 'print("lives " .. lives) viewer.close()'
    finish 0
    expect_has out "lives 3"
}

test_a_breakpoint_waits_while_the_console_changes_a_local() {
    write_program_with_locals
    start run game --headless --watch --size 16x16
    say 'stopping = true'
    wait_for err "Main.lua:7: stopped at a breakpoint"
    say 'speed = speed + lives'
    say 'error("mine")'
    wait_for err "mine"
    expect_lacks out "speed is"
    say cont
    wait_for out "speed is 9"
    kill "$PID"
    finish 0
}

test_a_breakpoint_does_not_hold_up_a_run_that_nobody_attends() {
    write_program_with_locals
    printf '2 console stopping = true\n4 console "kept " .. speed\n' >input
    reticle 0 run game --headless --size 16x16 --frames 6 --input input
    expect_has out "kept 6"
    echo 'stopping = true' >>game/Main.lua
    reticle 0 run game --headless --size 16x16 --frames 3
    expect_has err "speed = 6"
    reticle 0 run game --headless --size 16x16 --frames 3 --player
    expect_lacks err "breakpoint"
}

run_tests
