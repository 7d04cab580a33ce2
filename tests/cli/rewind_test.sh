#!/usr/bin/env bash
# Rewinding, loops, catching up, and what recordings carry.
# shellcheck source=tests/cli/live.sh
source "$(dirname "$0")/live.sh"

# rewinding FRAMES [ARGS...]: plays game/ with standard input as its input file.
rewinding() {
    cat >input
    reticle 0 game --headless --watch --size 64x64 --input input --frames "$@"
}

lines() { tr '\t\n' ' ,' <out; }
stored() { find data-home game -type f -exec cksum {} + | sort; }

counter() {
    write game/Main.lua <<'LUA'
function setup() x = 0 end
function draw()
    x = x + (reticle.key("w") and 10 or 1)
end
LUA
}

test_steps_play_the_old_input_and_resuming_drops_it() {
    counter
    rewinding 40 <<'INPUT'
5 key down w
15 key up w
20 console reticle.rewind(6)
20 console reticle.frame, x, viewer.paused
22 step
23 console reticle.frame, x
24 rewind 18
25 console reticle.frame, x
26 rewind by 11
27 resume
31 pause
32 console reticle.frame, x
33 rewind 18
INPUT
    # Frames 2 to 4 add 1, and 5 to 14 add 10. The key is let go on resuming.
    expect_equal "$(lines)" "6 23 true,7 33,18 107,10 36,"
    expect_has err "cannot rewind: there was no frame 18; the frames so far are 1 to 10"
    expect_lacks err "did not come out"
}

test_bad_frames_get_clear_answers() {
    counter
    rewinding 20 <<'INPUT'
10 console reticle.rewind(0)
10 console reticle.rewind(99)
10 console reticle.rewind(2.5)
11 console coroutine.wrap(function() reticle.rewind(4) print("goes on") end)()
12 console reticle.frame, x
INPUT
    expect_has err "there was no frame 0; the frames so far are 1 to 9"
    expect_has err "there was no frame 99"
    expect_has err "no integer representation"
    expect_equal "$(lines)" "goes on,4 3,"
    echo '3 console reticle.rewind(1)' >input
    reticle 0 game --headless --input input --frames 4
    expect_has err "this run keeps no tape"
}

outside() {
    write game/Main.lua <<'LUA'
function setup()
    seen = { readLocalData("runs", 0), #listGlobalData(), tostring(readText("Documents:note")) }
    local picture, file = readImage("Documents:dot"), io.open("old.txt")
    seen[#seen + 1] = picture and picture.width or 0
    seen[#seen + 1] = file and #file:read("a") or 0
    log = io.open("log.txt", "a")
    print("setup")
    io.write("written\n")
end
function draw()
    if reticle.frame % 5 == 0 then
        local runs = readLocalData("runs", 0) + 1
        saveLocalData("runs", runs)
        saveGlobalData("key" .. runs, "secret")
        saveText("Documents:note", "note\0" .. runs)
        saveImage("Documents:dot", image(runs, 1))
        os.remove("old.txt")
        log:write(reticle.frame, " "):flush()
        seen[#seen + 1] = runs .. #readText("Documents:note")
    end
end
function report() print((table.concat(seen, " "):gsub("%z", "_"))) end
LUA
    echo "four" >game/old.txt
}

test_nothing_is_done_twice_and_all_is_read_as_it_was() {
    outside
    play
    await 'reticle.frame > 21' true
    tell 'viewer.paused = true'
    stored >before
    tell 'reticle.rewind(12)'
    ask 'table.concat(seen, " ")' "0 0 nil 0 5 16 26"
    stored | diff before - || fail "the rewind changed stored data"
    expect_equal "$(grep -c 'setup\|written' out)" 2
    tell 'log:write("again"):flush()'
    expect_has game/log.txt "5 10 15 20 "
    expect_has game/log.txt " again"
    expect_lacks err "did not come out"
    stop
}

test_a_recording_carries_what_was_read_and_no_more() {
    outside
    reticle 0 game --headless --size 64x64 --frames 6
    echo '12 console report()' >input
    reticle 0 game --headless --size 64x64 --frames 12 --input input --record recording
    expect_equal "$(lines)" "setup,written,1 1 note_1 1.0 0 26 36,"
    expect_lacks recording secret
    expect_lacks recording "$PWD"
    mv out recorded
    stored >before
    reticle 0 game --headless --input recording
    cmp out recorded || fail "the replay differs"
    stored | diff before - || fail "the replay changed stored data"
    mv game moved
    reticle 0 moved --headless --input recording --data elsewhere
    cmp out recorded || fail "the replay differs on another machine"
}

# The program serves its own request, so both ends are on the tape.
test_the_network_answers_as_it_did_and_is_not_used_again() {
    write game/Main.lua <<'LUA'
local socket = require("socket")
function setup()
    server = assert(socket.bind("127.0.0.1", 0))
    server:settimeout(0)
    local _, port = server:getsockname()
    http.request("http://127.0.0.1:" .. port .. "/path", function(data) reply = data .. " " .. reticle.frame end, error)
end
function draw()
    if socket.select({ server }, nil, 0)[server] then
        local client = server:accept()
        asked = client:receive()
        repeat until client:receive() == ""
        client:send("HTTP/1.0 200 OK\r\n\r\n" .. socket.gettime())
        client:close()
    end
end
LUA
    MORE=(--allow-net --record recording)
    play
    await 'reply ~= nil' true
    answer 'asked, reply'
    local first=$ANSWER
    tell 'reticle.rewind(reticle.frame)'
    ask 'asked, reply' "$first"
    ask 'server:accept()' "nil closed"
    stop
    expect_lacks err "did not come out"
    echo 'function willClose() print(asked .. " " .. reply) end' >>game/Main.lua
    reticle 0 game --headless --input recording
    expect_has out "$first"
}

test_the_real_clocks_read_as_they_did() {
    write game/Main.lua <<'LUA'
times = {}
function draw() times[reticle.frame] = ("%.17g %.17g %d"):format(os.clock(), require("socket").gettime(), os.time()) end
LUA
    play
    await 'reticle.frame > 8' true
    answer 'times[7]'
    local first=$ANSWER
    tell 'reticle.rewind(7)'
    ask 'times[7], times[8]' "$first nil"
    stop
}

test_the_newest_code_is_applied_in_the_past() {
    counter
    play
    await 'reticle.frame > 10' true
    edit Main.lua 's/or 1)/or 100)/'
    tell 'reticle.rewind(5)'
    ask x 4
    ask 'draw(), x' "nil 104"
    expect_equal "$(grep -c reloaded err)" 1
    stop
}

test_a_loop_plays_its_input_with_the_tuned_parameters() {
    write game/Main.lua <<'LUA'
function setup() x = 0 parameter.integer("Speed", 1, 9, 1) end
function draw()
    x = x + (reticle.key("w") and Speed or 0)
    if reticle.frame == 8 then print(x) end
end
LUA
    rewinding 28 <<'INPUT'
4 key down w
7 key up w
10 loop 3 8
16 parameter Speed 5
INPUT
    expect_equal "$(lines)" "3,3,15,15,"
}

test_catching_up_plays_the_tape_on_the_new_code() {
    counter
    printf '5 key down w\n15 key up w\n20 pause\n' >input
    MORE=(--input input --catch-up)
    play
    await viewer.paused true
    edit Main.lua 's/x = 0/x = 1000/' "restarted because"
    await 'reticle.frame, x' "19 1108"
    edit Main.lua 's/x = 1000/x = 2000/' "restarted because"
    await 'reticle.frame, x' "19 2108"
    stop
}

test_going_back_from_an_error_and_saving_the_tape() {
    write game/Main.lua <<'LUA'
function setup() parameter.integer("Step", 1, 9, 1) x = readLocalData("x", 0) saveLocalData("x", 50) end
function draw() x = x + Step if x > 80 then error("too far at " .. x) end end
LUA
    rewinding 30 <<'INPUT'
3 parameter Step 4
4 restart
20 save tape
21 rewind 3
22 console x
INPUT
    expect_equal "$(lines)" "58,"
    reticle 1 game --headless --input game-1.recording --data elsewhere
    expect_has err "too far at 82"
}

test_a_recording_holds_live_edits_and_only_the_history_that_remains() {
    counter
    MORE=(--record recording)
    play
    await 'reticle.frame > 10' true
    tell 'reticle.rewind(5)'
    edit Main.lua 's/or 1)/or 100)/'
    tell 'viewer.paused = false'
    await 'reticle.frame > 8' true
    say 'print("total", x - 100 * (reticle.frame - 5))'
    stop
    expect_has out $'total\t4'
    reticle 0 game --headless --input recording
    expect_has out $'total\t4'
}

# A file of over 64 MB is not on the tape.
test_the_first_frame_that_differs_is_named() {
    write game/Main.lua <<'LUA'
function draw()
    if reticle.frame == 7 then size = #io.open("big"):read("a") end
end
LUA
    truncate -s 65M game/big
    play
    await 'reticle.frame > 12' true
    truncate -s 66M game/big
    tell 'reticle.rewind(11)'
    expect_has err "frame 7 did not come out as it did before"
    stop
}

# rewinds_exactly NAME SEED: game/ is played with random input and edited, and then rewound to random frames.
rewinds_exactly() {
    local frames=60 main
    main=$(find game -name Main.lua)
    cat >>"$main" <<'LUA'

function describe()
    local sum, seen = 0, { [_G] = true, [package] = true }
    local function visit(value, depth)
        if math.type(value) then
            sum = (sum * 31 + string.unpack("i8", string.pack("d", value))) % 1000000007
        elseif type(value) == "table" and not seen[value] and depth < 4 then
            seen[value] = true
            for _, item in next, value do visit(item, depth + 1) end
        end
    end
    for _, value in next, _G do visit(value, 0) end
    local picture, pixels = viewer.snapshot(), 0
    for i = 0, 999 do
        local r, g, b = picture:get(1 + i * 37 % picture.width, 1 + i * 101 % picture.height)
        pixels = (pixels * 31 + r + 256 * g + 65536 * b) % 1000000007
    end
    print("state", reticle.frame, sum, pixels, math.random(1000000))
end
function edited() return 1 end
LUA
    awk -v frames=$frames -v width=1024 -v height=768 -f "$ROOT/tests/cli/random_play.awk" >input
    RANDOM=$2
    local targets=("$((3 + RANDOM % 25))" "$((30 + RANDOM % 28))") frame
    for frame in "${targets[@]}"; do echo "$((frame + 1)) console describe()"; done >>input
    echo "$frames pause" >>input
    start game --headless --watch --scale 0.25 --input input
    await 'reticle.frame > 29' true
    edit "${main#game/}" 's/function edited() return 1/function edited() return 2/'
    await viewer.paused true
    for frame in "${targets[@]}"; do
        tell "reticle.rewind($frame)"
        tell 'describe()'
        expect_equal "$(grep -c "^state.$frame\b" out)" 2
        [ "$(grep "^state.$frame\b" out | uniq | wc -l)" = 1 ] || fail "$1 differs at frame $frame"
    done
    expect_lacks err "did not come out"
    stop
}

test_examples_rewind_exactly() {
    local example seed=0
    for example in "$ROOT"/examples/*/; do
        rm -rf game
        cp -r "$example" game
        rewinds_exactly "$example" $((++seed))
    done
}

test_physics_tweens_and_an_uncleared_screen_rewind_exactly() {
    write game/Main.lua <<'LUA'
function setup()
    floor, balls, dot = physics.body(EDGE, vec2(0, 300), vec2(1024, 280)), {}, { x = 0 }
    tween(0.4, dot, { x = 900 }, { easing = tween.easing.bounceOut, loop = tween.loop.pingpong })
end
function touched(touch)
    local ball = physics.body(CIRCLE, 40)
    ball.position = touch.pos
    balls[ball] = math.random(255)
end
function draw()
    for ball, red in pairs(balls) do
        fill(red, 80, 200, 90)
        ellipse(ball.x, ball.y, 160)
    end
    rect(dot.x, 600, 60, 160)
end
LUA
    rewinds_exactly trails 7
}

# No snapshot is taken here, so the frames before the last clearing are not drawn again.
test_the_picture_is_whole_when_frames_are_skipped() {
    write game/Main.lua <<'LUA'
function setup() layer = image(64, 64) end
function draw()
    if reticle.frame % 8 == 0 then background(0, 0, 9 * reticle.frame) end
    if reticle.frame == 5 then early = viewer.snapshot() end
    setContext(layer) fill(255, 0, 0) rect(2 * reticle.frame, 0, 2, 9) setContext()
    fill(0, 255, 0) rect(2 * reticle.frame, 20, 2, 9)
    sprite(layer, 32, 32)
    if early then sprite(early, 48, 48, 32) end
end
LUA
    reticle 0 game --headless --size 64x64 --frames 21 --screenshot then.png
    rewinding 30 --screenshot now.png <<<'28 rewind 21'
    cmp then.png now.png || fail "the pictures differ"
}

run_tests
