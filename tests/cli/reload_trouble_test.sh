#!/usr/bin/env bash
# Edits that restart a program, and saves that go wrong.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

write_game() {
    write game/Main.lua <<'LUA'
score = 0
local secret = 0
function setup()
    parameter.number("Speed", 0, 9, 1)
    roll = math.random(1000000)
    build()
    shared()
end
function build() walls = place() end
function place() return 1 end
function shared() return 1 end
function draw()
    frames = (frames or 0) + shared()
end
function peek(add) secret = secret + add return secret end
LUA
    write game/Things.lua <<'LUA'
A = class()
B = class()
C = class(A)
local count = 0
function tally() count = count + 1 return count end
fill(1)
function last() end
LUA
}

play_and_score() {
    write_game
    play
    tell 'score = 9; peek(5); tally()'
}

expect_state_kept() { ask 'score, peek(0)' '9 5'; }

expect_frames_go_on() {
    answer frames
    await "frames ~= $ANSWER" true
}

edit_setup_restarts_with_the_same_seed_and_parameters() {
    echo '1 parameter Speed 7' >input
    MORE=(--input input --seed 5)
    play_and_score
    answer roll
    local roll=$ANSWER
    edit Main.lua 's/    build()/    build(); mark = 1/' 'restarted because setup changed'
    ask 'score, mark, Speed, roll' "0 1 7.0 $roll"
}

edit_only_what_setup_alone_calls_restarts() {
    play_and_score
    edit Main.lua 's/shared() return 1/shared() return 2/'
    expect_state_kept
    edit Main.lua 's/place() return 1/place() return 2/' 'restarted because place changed, and only setup calls it'
    ask 'score, walls' '0 2'
}

edit_a_base_or_a_top_level_call_restarts() {
    play_and_score
    edit Things.lua 's/class(A)/class(B)/' 'restarted because the base of C changed'
    ask 'score, C():is_a(B)' '0 true'
    edit Things.lua 's/fill(1)/fill(2)/' 'restarted because a top-level statement of Things.lua changed'
    edit Things.lua '/fill/d' 'restarted because a top-level statement'
}

edit_the_tab_order_restarts() {
    write game/Info.plist <<<'<plist><dict><key>Buffer Order</key><array><string>Main</string><string>Things</string></array></dict></plist>'
    play_and_score
    edit Info.plist 's/Main/Swap/; s/Things/Main/; s/Swap/Things/' 'restarted because the order of the tabs changed'
    ask score 0
}

edit_any_save_restarts_after_setup_failed() {
    write_game
    sed -i 's/return 1 end/return nil + 1 end/' game/Main.lua
    play
    expect_has err 'game/Main.lua:10: attempt to perform arithmetic'
    edit Main.lua 's/nil + //' 'restarted because setup had not finished'
    ask walls 1
}

edit_a_change_that_fails_halfway_restarts() {
    play_and_score
    edit Things.lua 's/^B = class()/B = class(); LATE = frames and error("boom")/' 'failed halfway, at game/Things.lua:2: boom'
    ask score 0
}

edit_a_syntax_error_holds_back_every_file() {
    play_and_score
    edit Main.lua 's/^function place()/function place(/' "game/Main.lua:10: <name> or '...' expected"
    expect_frames_go_on
    edit Things.lua 's/count + 1/count + 100/' 'Still running the last version that loaded'
    ask 'tally()' 2
    edit Main.lua 's/^function place(/function place()/'
    ask 'tally()' 102
    expect_state_kept
}

edit_a_run_time_error_pauses_until_a_good_save() {
    play_and_score
    edit Main.lua 's/    frames = /    local depth = 42; missing(); frames = /'
    wait_for err "game/Main.lua:13: attempt to call a nil value (global 'missing')"
    wait_for err 'depth = 42'
    answer frames
    ask 'viewer.paused, frames' "true $ANSWER"
    edit Main.lua 's/missing(); //'
    expect_frames_go_on
    expect_state_kept
}

edit_a_save_interrupts_a_loop() {
    play_and_score
    sed 's/    frames = /    print("stuck") while true do pcall(coroutine.wrap(function() while true do end end)) end frames = /' game/Main.lua >stuck
    cp game/Main.lua good
    save game/Main.lua <stuck
    wait_for out stuck
    expecting 'interrupted by a save' save game/Main.lua <good
    expect_frames_go_on
    expect_state_kept
}

test_an_error_after_editing_init_suggests_a_restart() {
    write game/Main.lua <<'LUA'
Ship = class()
function Ship:init() end
function Ship:move() end
function setup() ship = Ship() end
function draw() ship:move() end
LUA
    play
    edit Main.lua 's/init() end/init() self.fuel = math.random(9) end/; s/move() end$/move() self.fuel = self.fuel - 1 end/;5s/.*/function draw() ship:move() end/'
    wait_for err 'Ctrl+R restarts'
    stop
}

test_a_file_cut_off_at_any_line_loses_nothing() {
    play_and_score
    local file lines
    for file in Main.lua Things.lua; do
        cp "game/$file" whole
        for ((lines = $(wc -l <whole) - 1; lines >= 0; lines--)); do
            expecting '' save "game/$file" < <(head -n "$lines" whole)
        done
        expecting reloaded save "game/$file" <whole
    done
    expect_lacks err restarted
    expect_state_kept
    ask 'tally()' 2
    expect_frames_go_on
    stop
}

test_a_deleted_or_renamed_file_loses_nothing() {
    play_and_score
    expecting 'Still running' mv game/Main.lua away
    expect_frames_go_on
    expecting reloaded mv away game/Main.lua
    expecting reloaded mv game/Things.lua away
    ask tally nil
    expecting reloaded mv away game/Back.lua
    ask 'tally()' 2
    expecting reloaded mv game/Back.lua game/Again.lua
    expecting reloaded mv game/Main.lua game/Game.lua
    edit Again.lua 's/count + 1/count + 10/'
    ask 'tally()' 12
    expect_state_kept
    expect_lacks err restarted
    stop
}

test_a_program_that_saves_its_own_files_is_not_reloaded() {
    write game/Main.lua <<'LUA'
function draw()
    frames = (frames or 0) + 1
    saveProjectData("frames", frames)
    if frames % 4 == 0 then
        saveProjectTab("Level", "print('ran', " .. frames .. ")")
        saveImage(asset .. "Map.png", image(frames, 1))
    end
    if frames == 20 then print("done") end
end
function value() return 1 end
LUA
    play
    wait_for out 'done'
    expect_equal "$(cat err)" ''
    edit Main.lua 's/return 1/return 2/'
    ask 'value()' 2
    expect_lacks out ran
    stop
}

test_an_asset_may_change_during_a_slow_reload() {
    write game/Main.lua <<'LUA'
function dawdle()
    print("dawdling")
    local start = os.clock()
    repeat until os.clock() > start + 1.6
    return 2
end
value = 1
function reticle.reloaded(files) told = (told or 0) + #files end
LUA
    play
    sed -i 's/value = 1/value = dawdle()/' game/Main.lua
    wait_for out dawdling
    echo '[]' >game/level.json
    await 'value, told' '2 2'
    stop
}

test_a_program_cannot_have_the_engines_variables_kept_for_it() {
    write game/Main.lua <<<'kept = { type(__keep), (pcall(__keep, "1:x#1", class)), (pcall(__keep, "1:x#1", pairs)) }'
    play
    ask 'table.unpack(kept)' 'function false false'
    stop
}

test_notes_and_logs_in_the_project_cause_no_reload() {
    write game/Main.lua <<<'function reticle.reloaded(files) print("told " .. files[1]) end'
    write game/Info.plist <<<'<plist><dict><key>Buffer Order</key><array><string>Main</string></array></dict></plist>'
    echo 'x = 0' >game/Extra.lua
    cd game || exit
    start . --headless --watch --size 8x8
    ask 1 1
    echo 'a note' >notes.txt
    wait_for out 'told notes.txt'
    echo 'x = 1' >Extra.lua
    wait_for err 'Extra.lua is not loaded; to make it a tab, add it to the Buffer Order'
    stop
    expect_equal "$(grep told out | tr '\n' ,)" 'told notes.txt,told Extra.lua,'
    expect_lacks err reloaded
}

test_a_file_made_in_a_bundle_becomes_a_tab() {
    write game/Main.lua <<<'function setup() score = 0 end function tool() return require("Tool") end'
    write game/Info.plist <<<'<plist><dict><key>Buffer Order</key><array><string>Main</string></array></dict></plist>'
    echo 'spare = true' >game/Spare.lua
    play
    tell 'score = 3'
    expecting 'reloaded Boss.lua' save game/Boss.lua <<<'function boss() return 1 end'
    echo 'loads = (loads or 0) + 1' >game/Tool.lua
    wait_for err Tool.lua
    edit Boss.lua 's/1/2/'
    ask 'boss(), score, spare, loads' '2 3 nil nil'
    stop
    play
    ask 'boss(), spare' '2 nil'
    stop
}

save_both_ways
run_tests
