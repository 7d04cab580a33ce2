#!/usr/bin/env bash
# --timeout and --memory.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# Runs a.lua, which prints "looping" as it begins its loop, until --timeout $LIMIT ends it. Start-up counts against the
# limit, so a busy machine needs a longer one for the loop to be reached at all.
time_out_in_loop() {
    for LIMIT in 0.3 1.2 4.8 19.2; do
        reticle 1 a.lua --headless --size 8x8 --timeout "$LIMIT"
        if grep -q looping out; then return; fi
    done
    fail "the program never reached its loop"
}

test_timeout_stops_a_loop_wherever_it_hides() {
    while read -r code; do
        write a.lua <<<"function spin() print('looping') while true do end end $code"
        time_out_in_loop
        expect_has err "stopped by --timeout after $LIMIT s"
    done <<'CASES'
function draw() print("looping") end
spin()
function draw() while true do pcall(spin) end end
function draw() while true do coroutine.resume(coroutine.create(spin)) end end
function draw() local x <close> = setmetatable({}, { __close = spin }) error("unwind") end
function draw() print("looping") while true do debug.sethook() end end
function draw() close() end function willClose() spin() end
CASES
}

test_timeout_says_where_the_program_was() {
    write a.lua <<<$'function draw()\nprint("looping") while true do end\nend'
    time_out_in_loop
    expect_has err 'a.lua:2: stopped by --timeout'
}

test_timeout_stops_a_loop_that_no_hook_could_reach() {
    while read -r code; do
        write a.lua <<<"function spin() while true do end end function willClose() print('closed') end
            function draw() print('looping'); $code end"
        time_out_in_loop
        expect_has err "stopped by --timeout after $LIMIT s"
        expect_has out closed
    done <<'CASES'
("a"):rep(100):find(("a*"):rep(30) .. "b")
("a"):rep(2e7):find(("a"):rep(1e7) .. "b", 1, true)
table.move({}, 1, math.maxinteger - 1, 2)
require("re").match(("a"):rep(90), "S <- 'a' S 'b' / 'a' S 'c' / 'a' S")
require("re").match(("a"):rep(90), "S <- 'a' &S S / ''")
setmetatable({}, { __gc = spin }) collectgarbage()
debug.sethook(function() debug.sethook() spin() end, "", 1) spin()
xpcall(spin, spin)
xpcall(error, spin)
CASES
}

test_an_endless_finalizer_does_not_hold_up_the_end() {
    write a.lua <<<'kept = setmetatable({}, { __gc = function() print("finalizing") while true do end end })
        print(#(""):rep(math.maxinteger))'
    reticle 0 a.lua --headless --size 8x8 --frames 1
    expect_equal "$(tr '\n' ' ' <out)" '0 finalizing '
}

test_memory_limits_everything_that_a_program_can_pile_up() {
    while read -r code; do
        write a.lua <<<"pile = {} function draw() for i = 1, 1e9 do $code end end"
        reticle 1 a.lua --headless --size 8x8 --memory 16
        expect_has err --memory
    done <<'CASES'
pile[i] = {}
pile[i] = ("x"):rep(1000) .. i
pile[i] = image(512, 512)
pile[i] = mesh() pile[i]:resize(100000)
reticle.tag(1) rect(0, 0, 0, 0)
CASES
}

test_a_program_goes_on_after_it_catches_the_limit() {
    write a.lua <<'LUA'
function setup()
    print(pcall(function() local pile = {} for i = 1, 1e9 do pile[i] = { i } end end))
    for _ = 1, 200 do local garbage = image(256, 256) end
    print(#("x"):rep(4e6))
end
LUA
    reticle 0 a.lua --headless --size 8x8 --frames 1 --memory 16
    expect_equal "$(tr '\t\n' ' ,' <out)" 'false not enough memory,4000000,'
}

run_tests
