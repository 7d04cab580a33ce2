#!/usr/bin/env bash
# However a run is ended, willClose runs and its outputs are written.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

OUTPUTS=(--size 48x32 --screenshot last.png --gif all.gif --record run.txt)

# write_game CODE: it runs in each frame from the third.
write_game() {
    write game/Main.lua <<LUA
local frame = 0
function draw()
    background(0, 255, 0)
    frame = frame + 1
    if frame == 3 then print("playing") end
    if frame >= 3 then $1 end
end
function willClose()
    for _ = 1, 1e6 do end
    saveLocalData("closed", "yes")
end
LUA
}

expect_nothing_lost() {
    expect_equal "$(convert last.png -depth 8 -alpha off -format '%[hex:p{5,5}]' info:)" 00FF00
    expect_equal "$(identify -format '%wx%h' 'all.gif[0]')" 48x32
    tail -n 1 run.txt | grep -q ' end$' || fail "the recording has no end"
    write game/Main.lua <<<'print(readLocalData("closed"))'
    reticle 0 game --headless --frames 1
    expect_equal "$(cat out)" yes
}

test_a_closed_pipe() {
    write_game 'require("socket") while true do print("more") end'
    { timeout 60 "$RETICLE" game --headless "${OUTPUTS[@]}" 2>err || true; } | head -n 1 >/dev/null
    expect_nothing_lost
}

test_a_lost_display() {
    write_game ''
    start_display
    local server=$!
    start game "${OUTPUTS[@]}"
    wait_for out playing
    kill "$server"
    finish 0
    expect_nothing_lost
}

test_each_signal() {
    for signal in TERM HUP QUIT INT; do
        rm -rf last.png all.gif run.txt data-home
        write_game 'require("socket").sleep(0.01)'
        start game --headless "${OUTPUTS[@]}"
        wait_for out playing
        kill -s $signal "$PID"
        finish 0
        expect_nothing_lost
    done
}

test_a_timeout_in_a_loop() {
    write_game 'while true do end'
    reticle 1 game --headless --timeout 4 "${OUTPUTS[@]}"
    expect_has err 'stopped by --timeout'
    expect_nothing_lost
}

# ends_while CALL: the call waits for ever, on a server of the program's own that says nothing.
ends_while() {
    write_game "local socket = require('socket')
        local server = assert(socket.bind('127.0.0.1', 0, 1))
        local function dial() return assert(socket.connect('127.0.0.1', (select(2, server:getsockname())))) end
        $1"
    start game --headless --allow-net "${OUTPUTS[@]}"
    wait_for out playing
    kill "$PID"
    finish 1
    expect_has err interrupted
    expect_nothing_lost
}

test_a_signal_in_accept() { ends_while 'server:accept()'; }
test_a_signal_in_receive() { ends_while 'dial():receive()'; }
test_a_signal_in_send() { ends_while 'dial():send(("x"):rep(5e7))'; }
test_a_signal_in_select() { ends_while 'socket.select({ server })'; }
test_a_signal_in_connect() { ends_while 'local held = {} while true do held[#held + 1] = dial() end'; }
test_a_signal_in_udp() { ends_while 'local udp = socket.udp() udp:setsockname("127.0.0.1", 0) udp:receivefrom()'; }

test_a_signal_while_a_name_is_looked_up() {
    cc -shared -fPIC -o silent.so -x c - <<'C'
#include <unistd.h>
static int wait_for_ever(void) { for (;;) sleep(1); }
int getaddrinfo(void) { return wait_for_ever(); }
int gethostbyname(void) { return wait_for_ever(); }
C
    for call in 'socket.connect("slow.invalid", 80)' 'socket.dns.toip("slow.invalid")' \
        'socket.udp():setpeername("slow.invalid", 9)' 'osc.host = "slow.invalid" osc.send("/a")'; do
        rm -rf last.png all.gif run.txt data-home
        write_game "local socket = require('socket') $call"
        LD_PRELOAD=$PWD/silent.so ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 \
            start game --headless --allow-net "${OUTPUTS[@]}"
        wait_for out playing
        kill "$PID"
        finish 1
        expect_has err interrupted
        expect_nothing_lost
    done
}

test_a_wait_in_slices_gives_what_one_wait_would() {
    write game/Main.lua <<'LUA'
local socket = require("socket")
local server = assert(socket.bind("127.0.0.1", 0))
local port = select(2, server:getsockname())
local client = socket.tcp()
print(client:connect("localhost", port))
local peer = server:accept()
client:settimeout(0.25)
peer:send("abc")
print(client:receive(5, ">"))
print(client:gettimeout())
peer:send("line\nrest")
print(client:receive())
peer:close()
print(client:receive("*a"))
print(client:receive("*a"))
server:close()
print(socket.connect("127.0.0.1", port))
LUA
    reticle 0 game --headless --allow-net --frames 1
    expect_equal "$(sed 's/\.0\b//g' out | tr '\t\n' ' ;')" \
        '1;nil timeout >abc;0.25 -1;line nil nil;rest nil nil;nil closed ;nil connection refused;'
}

run_tests
