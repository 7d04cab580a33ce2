#!/usr/bin/env bash
# What a game asks of a real window: a fixed view, full screen and multisampling, and news of the focus.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

RED=FF0000 BLUE=0000FF BLACK=000000

# open_game [OPTION...]: standard input is the top of a blue program with a red corner of 20 by 10.
open_game() {
    write game/Main.lua <<LUA
displayMode(FULLSCREEN)
$(cat)
function draw()
    background(0, 0, 255)
    if broken then error("broken") end
    noSmooth() fill(255, 0, 0) rect(0, 0, 20, 10)
end
function touched(touch) print(("touch %d at %g,%g;"):format(touch.state, touch.x, touch.y)) end
function sizeChanged(w, h) print(("size %dx%d"):format(w, h)) end
function reticle.focusChanged(focused) print("focused", focused, viewer.focused) viewer.paused = not focused end
function willClose() print("ended with", WIDTH, HEIGHT, viewer.fullscreen) end
LUA
    start game "$@"
    find_window
}

start_window_manager() {
    printf '# i3 config file (v4)\ndefault_floating_border none\nfor_window [class=".*"] floating enable\nipc-socket %s\n' \
        "$PWD/i3.socket" >i3.conf
    XDG_RUNTIME_DIR=$PWD i3 -c i3.conf >i3.log 2>&1 &
    wait_until test -S i3.socket
}

click() { xdotool mousemove --window "$WINDOW" "$1" "$2" click 1; }
shows() { [ "$(import -window "$WINDOW" -depth 8 -format "%[hex:p{$1}]" info:)" = "$2" ]; }
measures() { grep -q "Geometry: $1$" <<<"$(xdotool getwindowgeometry "$WINDOW")"; }

expect_same_replay() {
    mv out played
    reticle 0 game --headless --input recording
    expect_equal "$(cat out)" "$(cat played)"
}

# In 600 by 200, a view of 100 by 50 is four times its size, between bars of 100.
test_a_fixed_view_is_scaled_to_fit_and_input_is_mapped_back() {
    start_display
    open_game --record recording <<<'viewer.fixedSize = vec2(100, 50)'
    wait_until measures 1000x500
    xdotool windowsize "$WINDOW" 600 200
    wait_until shows 100,160 $RED
    shows 179,199 $RED
    shows 180,199 $BLUE
    shows 100,159 $BLUE
    shows 499,0 $BLUE
    shows 99,160 $BLACK
    shows 500,0 $BLACK
    click 302 41
    wait_for out 'touch 2 at 50.5,39.75;'
    click 20 100
    wait_for out 'touch 2 at 0,25;'
    expect_lacks out size
    tell 'viewer.fixedSize = nil'
    ask 'WIDTH, HEIGHT' '600 200'
    stop
    expect_same_replay
}

# At two pixels a point the window is 400 by 400 pixels, so the view is twice its 200 by 100, between bars of 100.
test_a_fixed_view_beside_the_sidebar_on_a_dense_display() {
    start_display
    open_game --size 200x200 --scale 2 <<<'viewer.fixedSize = vec2(100, 50) displayMode(STANDARD)'
    wait_until measures 1000x400
    wait_until shows 79,260 $RED
    shows 80,260 $BLUE
    shows 10,300 $BLACK
    click 100 200
    wait_for out 'touch 2 at 25,25;'
    tell 'marker = 1 restart()'
    await marker nil
    measures 1000x400
    stop
}

test_full_screen_comes_and_goes_by_the_game_and_by_f11() {
    start_display
    start_window_manager
    open_game --size 400x300 --record recording <<<'viewer.fullscreen = true'
    await 'WIDTH, HEIGHT' '1600 1200'
    xdotool key F11
    await 'WIDTH, HEIGHT, viewer.fullscreen' '400 300 false'
    tell 'viewer.fixedSize = vec2(40, 20) viewer.fullscreen = true'
    wait_until shows 799,600 $RED
    shows 800,199 $BLACK
    stop
    expect_same_replay
}

test_the_game_is_told_of_the_focus_even_while_paused() {
    start_display
    open_game --size 200x100 --record recording </dev/null
    ask viewer.focused true
    xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')"
    wait_for out $'focused\tfalse\tfalse'
    await viewer.paused true
    xdotool windowfocus "$WINDOW"
    wait_for out $'focused\ttrue\ttrue'
    await viewer.paused false
    stop
    expect_same_replay
}

test_a_multisampled_view_is_shown_and_survives_an_error() {
    start_display
    for RETICLE_GL in core webgl; do
        export RETICLE_GL
        open_game --size 200x100 --screenshot last.png <<<'viewer.samples = 4'
        wait_until shows 19,90 $RED
        shows 20,90 $BLUE
        say 'broken = true'
        wait_for err broken
        stop
        expect_equal "$(convert last.png -depth 8 -alpha off -format '%[hex:p{19,90}] %[hex:p{19,89}]' info:)" "$RED $BLUE"
    done
}

run_tests
