#!/usr/bin/env bash
# The sidebar, error screen and banner, in a real window with real clicks and keys.
# The view is 400 by 640, so the sidebar runs from x = 400 to 700. Here y counts down from the top.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

BLUE=0,0,255 INK=228,231,240 PANEL=27,29,37 WELL=19,20,27 ACCENT=255,176,84 WARNING=240,204,116

# open_window [ARGS...]: standard input becomes setup() of a blue program that prints what reaches it.
open_window() {
    {
        echo 'function draw() background(0, 0, 255) end'
        echo 'function touched(touch) if touch.state == BEGAN then print("touched " .. touch.x // 1) end end'
        echo 'function keyboard(key) print("typed " .. key) end'
        echo 'function tell(name) return function(value) print(name .. "=" .. tostring(value) .. ";") end end'
        echo "function setup() showKeyboard() print('started') $(cat) end"
    } | write game/Main.lua
    start_display
    start game --size 400x640 "$@"
    find_window
    wait_for out started
}

close_window() {
    say 'close()'
    finish 0
    expect_lacks err 'failed'
}

at() { xdotool mousemove --window "$WINDOW" "$1" "$2" "${@:3}"; }
click() { at "$1" "$2" click 1; }
drag() { at "$1" "$2" mousedown 1 mousemove --window "$WINDOW" "$3" "$4" mouseup 1; }
keys() { xdotool key --delay 0 "$@"; }
enter() { xdotool type --delay 0 "$1" && keys Return; }

colour_in() { convert "$1" -format "%[fx:round(255*p{$2,$3}.r)],%[fx:round(255*p{$2,$3}.g)],%[fx:round(255*p{$2,$3}.b)]" info:; }
shows() { import -window "$WINDOW" -crop "1x1+$1+$2" +repage pixel.ppm && [ "$(colour_in pixel.ppm 0 0)" = "$3" ]; }
has_restarted() { [ "$(grep -c started out)" = 2 ]; }
has_printed() { [ "$(grep -c "$2" out)" -ge "$1" ]; }
is_wide() { grep -qx "WIDTH=$1" <<<"$(xdotool getwindowgeometry --shell "$WINDOW")"; }

# Sliders are 44 tall with the track 33 down, a switch and a swatch 26, a text 54 and a button 30; the first starts at
# 122, with 8 between. A knob travels from x = 421 to 679.
test_each_widget_sets_its_global() {
    open_window <<'LUA'
parameter.number("Speed", 0, 10, 0, tell("speed"))
parameter.integer("Count", 1, 5, 1, tell("count"))
parameter.boolean("On", tell("on"))
parameter.text("Name", "né", tell("name"))
parameter.action("Fire now", tell("pressed"))
LUA
    wait_until shows 405 100 $PANEL
    drag 421 155 550 300
    wait_for out 'speed=5.0;'
    drag 421 207 100 207
    drag 421 207 615 207
    wait_for out 'count=4;'
    click 670 239
    wait_for out 'on=true;'
    wait_until shows 656 239 $ACCENT
    click 600 298
    keys BackSpace Home shift+Right ctrl+x End
    enter 'Ben'
    wait_for out 'name=Ben;'
    click 550 337
    wait_for out 'pressed=Fire now;'

    click 670 134
    wait_until shows 630 122 $ACCENT
    enter '12.25'
    wait_for out 'speed=12.25;'
    keys F5
    say 'On = false'
    wait_until shows 676 239 59,63,79
    keys F5

    click 100 100
    keys z
    wait_for out 'typed z'
    expect_equal "$(grep -E '^(touched|typed)' out | xargs)" 'touched 100.0 typed z'
    close_window
}

# The square of the picker runs from 414, 156 to 686, 268. The hues are at y = 285 and alpha at 309.
test_the_colour_picker_sets_hue_brightness_and_alpha() {
    open_window <<'LUA'
parameter.color("Ink", 255, 0, 0, function(c) print(("%d %d %d %d;"):format(c.r, c.g, c.b, c.a)) end)
LUA
    wait_until shows 668 135 255,0,0
    click 668 135
    wait_until shows 405 300 $PANEL
    click 550 285
    wait_for out '0 255 255 255;'
    drag 600 200 699 212
    wait_for out '0 128 128 255;'
    click 482 309
    wait_for out '0 128 128 64;'
    close_window
}

test_the_console_and_the_buttons_run_the_program() {
    open_window <<<'frames = 0 function draw() frames = frames + 1 end'
    wait_until shows 405 10 $PANEL
    click 456 60
    click 550 616
    enter 'frames = 1000 print("set")'
    wait_for out set
    click 550 60
    click 550 616
    wait_until eval 'enter "frames * 2" && grep -q 2002 out'
    click 456 60
    click 550 616
    enter 'frames > 1001'
    wait_until eval 'keys Up Return && grep -q true out'
    click 644 60
    wait_until has_restarted
    expect_lacks out typed
    close_window
}

test_a_mistake_in_the_console_shows_as_a_warning() {
    open_window <<<''
    wait_until shows 405 10 $PANEL
    say 'error(("█"):rep(60), 0)'
    wait_until shows 450 148 $WARNING
    close_window
}

test_the_panes_scroll_and_the_output_is_copied_and_cleared() {
    open_window <<'LUA'
for i = 1, 40 do parameter.action("Button " .. i, tell("pressed")) end
for i = 1, 1200 do print("line " .. i) end
LUA
    # The output follows its end, so its bar starts at the bottom. Its heading is at y = 390.
    wait_until shows 694 508 76,81,101
    at 550 460 click --repeat 20 --delay 0 4
    drag 694 503 694 100
    wait_until shows 694 435 76,81,101

    at 405 300 click --repeat 40 --delay 0 5
    wait_until shows 694 375 76,81,101
    click 550 363
    wait_for out 'pressed=Button 40;'

    click 620 408
    wait_until eval 'keys ctrl+v && say "print(\"copied \" .. (pasteboard.text or \"\"):sub(1, 9))" && grep -q "copied line 20" out'
    click 668 408
    wait_until shows 694 435 $WELL
    close_window
}

test_absurd_parameters_survive_random_use() {
    open_window <<'LUA'
local nan, huge = 0 / 0, math.huge
parameter.number("a", nan, nan, nan) parameter.integer("b", -huge, huge, huge) parameter.number("c", 3, 3)
parameter.integer("d", 5, -5) parameter.color("e", nan, huge, -1, 1e9)
parameter.text("\x80\xff", "\x80\x80a\n\xe2\x82" .. ("wide 😀 "):rep(40))
parameter.watch("('\\x80'):rep(1e5)") parameter.watch("''") parameter.action(("é"):rep(300))
print(("\xf0"):rep(9000), "\0") print()
LUA
    wait_until shows 405 100 $PANEL
    local keys=(Left shift+Right BackSpace Delete ctrl+a ctrl+x ctrl+v Home Return Up 7) steps=() round
    RANDOM=1
    for ((round = 0; round < ${ROUNDS:-60}; round++)); do
        steps+=(mousemove --window "$WINDOW" $((400 + RANDOM % 300)) $((90 + RANDOM % 550)) mousedown 1)
        steps+=(mousemove_relative -- $((RANDOM % 41 - 20)) $((RANDOM % 9 - 4)) mouseup 1 click $((4 + RANDOM % 2)))
        steps+=(key --delay 1 "${keys[RANDOM % 11]}" "${keys[RANDOM % 11]}")
    done
    xdotool "${steps[@]}"
    # It may have been rewound.
    wait_until eval 'say "viewer.paused = false" && click 100 100 && grep -aq "touched 100" out'
    close_window
}

# answers CODE VALUE: asks the console once more, and is true once it has given that value.
answers() { say "print('is ' .. tostring($1) .. ';')" && grep -q "is $2;" out; }

# The timeline's knob travels from x = 421 to 679 at y = 573, and its button is at 620, 541.
test_the_timeline_previews_rewinds_and_loops() {
    open_window <<'LUA'
function draw()
    background(reticle.frame < 16 and 255 or 0, 0, reticle.frame < 16 and 0 or 255)
    if reticle.frame == 10 then print("tenth") end
    if reticle.frame == 44 then viewer.paused = true end
end
LUA
    wait_until answers viewer.paused true
    wait_until shows 679 573 "$INK"
    at 600 573 mousedown 1 mousemove --window "$WINDOW" 445 573
    wait_until shows 100 100 255,0,0
    wait_until answers reticle.frame 44
    xdotool mouseup 1
    wait_until answers reticle.frame 5
    keys shift+F6
    wait_until answers reticle.frame 4
    wait_until shows 439 573 "$INK"
    click 620 541
    click 535 573
    wait_until answers reticle.frame 20
    wait_until shows 535 573 "$INK"
    click 620 541
    wait_until has_printed 3 tenth
    close_window
}

# A file of over 64 MB is not on the tape, so it can make the second time endless.
test_escape_cancels_a_rewind() {
    mkdir game && truncate -s 65M game/big
    open_window <<'LUA'
if io.open("big"):seek("end") % 2 == 1 then repeat until false end
function draw() viewer.paused = reticle.frame == 9 end
LUA
    wait_until answers reticle.frame 9
    truncate -s +1 game/big
    say 'reticle.rewind(3) print("asked")'
    wait_for out asked
    say 'print("still at " .. reticle.frame)'
    wait_until eval 'keys Escape && grep -q "still at" out'
    expect_has out "still at 9"
    close_window
}

test_f7_catches_up_after_an_edit_that_restarts() {
    open_window <<<'base = 1 function draw() viewer.paused = reticle.frame == 30 end'
    wait_until answers reticle.frame 30
    sed -i 's/base = 1/base = 200 function other() end print("again")/' game/Main.lua
    wait_for out again
    keys F7
    wait_for err 'caught up to frame 30'
    wait_until answers 'base + reticle.frame' 230
    close_window
}

test_a_replay_is_paused_stepped_and_rewound_and_keeps_its_error() {
    printf '0 recording 2\n0 size 400 640\n1 dt 0.25\n3 touch began 70 9\n2000 end\n' >recording
    open_window --input recording <<<'function draw() assert(reticle.frame ~= fails, "on cue") end'
    wait_for out 'touched 70'
    keys F5
    say 'reticle.rewind(2)'
    wait_until answers reticle.frame 2
    keys F6
    wait_until has_printed 2 'touched 70'
    wait_until answers reticle.frame 3
    say 'fails = 9'
    keys F5
    wait_for err 'on cue'
    wait_until answers reticle.frame 9
    close_window
}

test_folding_narrows_the_window_and_never_the_view() {
    open_window --screenshot view.png <<<'function sizeChanged() print("resized") end'
    wait_until is_wide 700
    keys F1
    wait_until is_wide 400
    at 380 20
    wait_until shows 374 17 59,63,79
    click 380 20
    wait_until is_wide 700
    say 'viewer.mode = FULLSCREEN'
    wait_until is_wide 400
    say 'displayMode(STANDARD) viewer.displayStats = true'
    wait_until shows 16 60 $PANEL
    close_window
    expect_lacks out resized
    expect_lacks out touched
    expect_equal "$(identify -format '%wx%h %k' view.png) $(colour_in view.png 16 60)" "400x640 1 $BLUE"
}

test_a_banner_and_an_error_screen_come_and_go_with_the_fault() {
    open_window </dev/null
    cp game/Main.lua good.lua
    echo 'x = = 1' >>game/Main.lua
    wait_until shows 3 3 $PANEL
    shows 3 90 $WARNING || fail "the banner has no rule"
    shows 3 600 $BLUE || fail "the banner hides the program"

    sed '1s/) end/) local ship ship:fire() end/' good.lua >game/Main.lua
    wait_until shows 3 600 9,10,69
    cp good.lua game/Main.lua
    wait_until shows 3 3 $BLUE
    close_window
}

run_tests
