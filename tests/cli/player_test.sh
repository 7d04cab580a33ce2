#!/usr/bin/env bash
# What a player gets, in a real window: the game, its parameters and its alerts, and none of the developer's tools.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

BLUE=0000FF PANEL=1B1D25

# write_game: standard input becomes setup() of a blue program, which Q closes.
write_game() {
    write game/Main.lua <<LUA
function setup() print("set up") $(cat) end
function draw() background(0, 0, 255) end
function touched(touch) if touch.state == BEGAN then print("touched " .. touch.x // 1) end end
function reticle.keyChanged(name, down)
    if down then print("key " .. name) end
    if name == "p" and down then viewer.paused = true print("paused") end
    if name == "q" then print("state", viewer.paused, viewer.displayStats, reticle.debug == true) close() end
end
LUA
}

open_window() {
    start_display
    start "$@" --size 400x300
    find_window
    wait_for out 'set up'
}

click() { xdotool mousemove --window "$WINDOW" "$1" "$2" click 1; }
shows() { [ "$(import -window "$WINDOW" -depth 8 -format "%[hex:p{$1}]" info:)" = "$2" ]; }
is_wide() { grep -qx "WIDTH=$1" <<<"$(xdotool getwindowgeometry --shell "$WINDOW")"; }
quit() { xdotool key q && finish 0 && expect_lacks err failed; }

test_an_export_has_no_tools_unless_it_is_run_to_develop() {
    write_game </dev/null
    reticle 0 export game -o shipped
    export RETICLE=$PWD/shipped XDG_CACHE_HOME=$PWD/cache
    open_window
    say 'print("from standard input")'
    xdotool key F1 F2 F3 F5 F6 ctrl+r
    wait_for out 'key r'
    is_wide 400
    quit
    expect_equal "$(grep -c '^key f[12356]$' out)" 5
    expect_equal "$(grep -c 'set up' out)" 1
    expect_has out $'state\tfalse\tfalse\tfalse'
    expect_lacks out 'from standard input'

    start --develop --size 400x300
    find_window
    say 'print("from standard input")'
    wait_for out 'from standard input'
    wait_until is_wide 700
    xdotool key F2 F3
    quit
    expect_has out $'state\tfalse\ttrue\ttrue'
}

test_an_input_file_is_no_console() {
    write_game </dev/null
    echo '2 console print("typed in")' >input
    reticle 0 game --player --headless --size 64x64 --frames 3 --input input
    expect_lacks out 'typed in'
    expect_has err 'no console without --develop'
}

# The first parameter starts 82 points down, and a button is 30 tall.
test_parameters_bring_the_sidebar_and_take_it_away() {
    write_game <<<'parameter.action("Done", function() print("pressed") parameter.clear() end)'
    open_window game --player
    wait_until is_wide 700
    wait_until shows 550,290 $PANEL
    click 550 100
    wait_for out pressed
    wait_until is_wide 400
    quit
}

# A one-line alert is about 114 points tall, so its button is around y = 169.
test_alerts_wait_in_turn_to_be_dismissed() {
    write_game <<<'alert("one") alert("one") alert("two", "Title")'
    open_window game --player
    wait_until shows 50,150 $PANEL
    click 200 169
    click 10 10
    wait_for out 'touched 10'
    shows 50,150 $PANEL
    xdotool key Return
    wait_until shows 50,150 $BLUE
    quit
    expect_lacks out 'touched 200'
    expect_lacks out 'key return'
}

test_a_game_that_pauses_itself_can_be_resumed() {
    write_game </dev/null
    open_window game --player
    xdotool key p
    wait_until shows 150,258 2D303D
    click 200 258
    wait_until shows 150,258 $BLUE
    quit
}

run_tests
