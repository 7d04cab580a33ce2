#!/usr/bin/env bash
# Desktops unlike the plain one: a tiling window manager, other keyboard layouts, HiDPI, and devices that go away.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

open_game() {
    write game/Main.lua <<'LUA'
function draw() background(0, 0, 255) fill(255, 0, 0) rect(0, 0, 100, 50) end
function touched(touch) print(("touch at %d,%d"):format(touch.x, touch.y)) end
function reticle.keyChanged(name, down) print("key " .. name .. " " .. tostring(down)) end
LUA
    start game --size 400x300 "$@"
    find_window
}

shows() { [ "$(import -window "$WINDOW" -depth 8 -format "%[hex:p{$1}]" info:)" = "$2" ]; }

test_a_tiling_window_manager_keeps_its_size_and_the_view_follows() {
    start_display
    printf '# i3 config file (v4)\ndefault_border none\nipc-socket %s\n' "$PWD/i3.socket" >i3.conf
    XDG_RUNTIME_DIR=$PWD i3 -c i3.conf >i3.log 2>&1 &
    wait_until test -S i3.socket
    open_game
    await 'WIDTH, HEIGHT' '1300 1200'
    xdotool key F1
    await 'WIDTH, HEIGHT' '1600 1200'
    wait_until shows 1590,10 0000FF
    tell 'viewer.resize(320, 200)'
    await 'WIDTH, HEIGHT' '1600 1200'
    wait_until shows 50,1190 FF0000
    xdotool mousemove --window "$WINDOW" 1450 1100 click 1
    wait_for out 'touch at 1450,100'
    xdotool key F1
    await 'WIDTH, HEIGHT' '1300 1200'
    stop
}

test_xft_dpi_sets_the_scale() {
    start_display
    xrdb -nocpp <<<'Xft.dpi: 144'
    open_game
    ask 'WIDTH, HEIGHT, ContentScaleFactor' '400 300 1.5'
    wait_until shows 140,380 FF0000
    shows 160,380 0000FF
    xdotool mousemove --window "$WINDOW" 300 150 click 1
    wait_for out 'touch at 200,200'
    stop
}

# X's key codes are places: 25 is W on a US keyboard, 27 R, 32 O, 37 the left Ctrl and 66 Caps Lock.
# restarts_with LAYOUT-OPTIONS KEY-CODES
restarts_with() {
    start_display
    xdotool key shift # its keyboard comes into being, and so gets the layout
    # shellcheck disable=SC2086
    setxkbmap $1
    open_game
    tell 'marker = 1'
    xdotool key 25
    wait_for out 'key w false'
    xdotool key "$2"
    await marker nil
    stop
}

test_shortcuts_follow_dvorak() { restarts_with 'us -variant dvorak' 37+32; }
test_shortcuts_work_with_caps_lock_as_ctrl() { restarts_with 'us -option ctrl:nocaps' 66+27; }
test_shortcuts_work_without_latin_letters() { restarts_with ru 37+27; }

test_a_program_sees_the_clipboard_only_when_handed_it() {
    start_display
    printf secret | xclip -quiet -selection clipboard >xclip.log 2>&1 &
    open_game --record run.txt
    ask 'pasteboard.text, pasteboard.string' 'nil nil'
    expect_equal "$(grep -c 'Ctrl+V' err)" 1
    xdotool key ctrl+v
    await pasteboard.text secret
    tell 'pasteboard.copy("mine")'
    expect_equal "$(xclip -o -selection clipboard)" mine
    printf another | xclip -quiet -selection clipboard >xclip.log 2>&1 &
    wait_until eval 'xclip -o -selection clipboard | grep -q another'
    ask pasteboard.text mine
    stop
    reticle 0 game --headless --input run.txt
    expect_has out secret
}

test_text_input_is_off_until_the_keyboard_shows() {
    start_display
    open_game --record run.txt
    xdotool key a
    wait_for out 'key a false'
    tell 'showKeyboard()'
    xdotool key b
    await 'keyboardBuffer()' b
    stop
    expect_equal "$(grep -c ' text ' run.txt)" 1
}

has_sound() { [ -f "$1" ] && [ "$(tr -d '\0' <"$1" | wc -c)" -gt 20000 ]; }

# OpenAL's device writes to a pipe, and is disconnected when that closes. The next one makes a file.
test_a_loop_goes_on_when_its_sound_device_is_replaced() {
    write game/Main.lua <<<'sound({ Waveform = SOUND_SINEWAVE, Volume = 1, SustainTime = 0.4 }).looping = true'
    printf 'sample-type=int16\ndither=false\n[wave]\nfile=%s\n' "$PWD/heard" >alsoft.conf
    mkfifo heard
    start_display
    ALSOFT_CONF=$PWD/alsoft.conf ALSOFT_DRIVERS=wave start game
    exec 5<heard
    rm heard
    head -c 20000 <&5 >/dev/null
    exec 5<&-
    wait_until has_sound heard
    stop
}

run_tests
