#!/usr/bin/env bash
# http, sockets, osc and openURL, against servers on the loopback address that each test starts.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
export no_proxy='*'

# Serves this test's folder at $URL, and lists what it is asked for in `requests`.
start_server() {
    lua5.4 "$ROOT/tests/cli/http_server.lua" >port 2>requests &
    wait_until test -s port
    URL=http://127.0.0.1:$(cat port)
}

# Standard input becomes the body of a coroutine in game/Main.lua, in which `fetch` waits for an answer.
write_client() {
    write game/Main.lua <<LUA
local URL = "$URL"
local function fetch(url, options)
    local thread = coroutine.running()
    local function resume(...) assert(coroutine.resume(thread, ...)) end
    http.request(url, resume, function(message) resume(nil, message) end, options)
    return coroutine.yield()
end
setup = coroutine.wrap(function()
$(cat)
    close()
end)
LUA
}

test_requests_carry_their_method_headers_and_body() {
    start_server
    write_client <<'LUA'
print((fetch(URL .. "/echo")))
print((fetch(URL .. "/echo", { method = "POST", data = "a\0b", useragent = "Mine" }):gsub("\0", "0")))
print((fetch(URL .. "/echo", { method = "put", data = "new", headers = { ["X-Token"] = "42" } })))
print((fetch(URL .. "/echo", { method = "DELETE" })))
print(#fetch(URL .. "/echo", { method = "HEAD" }))
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(cat out)" $'GET Reticle - \nPOST Mine - a0b\nPUT Reticle 42 new\nDELETE Reticle - \n0'
}

test_redirects_keep_or_drop_the_method_and_body_together() {
    start_server
    write_client <<'LUA'
for _, method in ipairs({ "POST", "PUT", "DELETE" }) do
    for _, status in ipairs({ 301, 302, 303, 307, 308 }) do
        io.write((fetch(URL .. "/" .. status .. "//echo", { method = method, data = "x" }):gsub(" Reticle . ", "")), " ")
    end
end
print(#fetch(URL .. "/303//echo", { method = "HEAD" }), (fetch(URL .. ("/307/"):rep(17) .. "/echo")))
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(cat out)" \
        $'GET GET GET POSTx POSTx PUTx PUTx GET PUTx PUTx DELETEx DELETEx GET DELETEx DELETEx 0\tnil'
}

test_empty_headers_are_sent_and_credentials_stay_with_their_origin() {
    start_server
    local other=$URL
    rm port
    start_server
    write_client <<LUA
local options = { method = "PUT", data = "abc", headers = { Authorization = "a", ["Content-Type"] = "b", ["X-Token"] = "" } }
print((fetch(URL .. "/307//headers", options)))
print((fetch(URL .. "/303//headers", options)))
print((fetch(URL .. "/307/$other/headers", options)))
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(cat out)" $'[a] [b] [] 3\n[a] - [] 0\n- [b] [] 3'
}

# At 64 KB a frame it would take 500.
test_an_upload_moves_many_chunks_a_frame() {
    start_server
    write_client <<<'print((fetch(URL .. "/headers", { method = "PUT", data = ("x"):rep(32e6) })))'
    reticle 0 game --headless --allow-net --frames 400
    expect_has out ' 32000000'
}

test_any_answer_is_a_success_and_a_picture_is_an_image() {
    start_server
    convert -size 3x2 xc:red png:picture
    head -c 300000 /dev/zero >large
    write_client <<'LUA'
local data, status, headers = fetch(URL .. "/to//absent")
print(data, status, headers["X-Kind"], headers["X-Hop"])
local picture = fetch(URL .. "/picture")
print(picture.width, picture.height, (picture:get(1, 1)))
print(#fetch(URL .. "/large"))
print(fetch(URL .. "/hang-up"))
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(cat out)" $'no such file\t404\ta, b\tnil\n3.0\t2.0\t255\n300000\nnil\tEmpty reply from server'
}

test_https_refuses_a_certificate_that_nobody_vouches_for() {
    openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 \
        -keyout key -out certificate 2>/dev/null
    openssl s_server -accept 127.0.0.1:0 -key key -cert certificate -www >server.log 2>&1 &
    wait_until grep -qsE '^ACCEPT .*:[0-9]+' server.log
    URL=https://$(sed -n 's/^ACCEPT //p' server.log)
    write_client <<<'print(fetch(URL))'
    reticle 0 game --headless --allow-net
    expect_has out $'nil\tSSL certificate problem'
}

test_a_url_cannot_name_a_file() {
    start_server
    echo hidden >outside
    write_client <<LUA
print(fetch("file://$PWD/outside"))
print(fetch(URL .. "/to/file://$PWD/outside"))
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(grep -c '^nil.*"file"' out)" 2
}

test_an_answer_past_the_memory_limit_fails() {
    start_server
    head -c 40000000 /dev/zero >large
    write_client <<<'print(fetch(URL .. "/large")) print((fetch(URL .. "/echo")))'
    reticle 0 game --headless --allow-net --memory 32
    expect_has out '--memory'
    expect_has out 'GET Reticle'
}

test_nothing_reaches_the_server_unless_allowed() {
    start_server
    write_client <<'LUA'
print((require("socket.http").request(URL .. "/echo")))
print((fetch(URL .. "/echo")))
http.request(URL .. "/unanswered", print)
LUA
    reticle 0 game --headless
    expect_equal "$(cat out)" $'nil\nnil'
    expect_has err '--allow-net'
    expect_equal "$(cat requests)" ''
    reticle 0 game --headless --allow-net
    expect_has out 'GET LuaSocket'
}

test_a_program_can_serve_its_own_request() {
    write game/Main.lua <<'LUA'
local socket = require("socket")
local server = assert(socket.bind("127.0.0.1", 0))
local clients = {}
server:settimeout(0)
http.request("http://127.0.0.1:" .. select(2, server:getsockname()), function(data) print(data) close() end, error)
function draw()
    clients[#clients + 1] = server:accept()
    for _, client in ipairs((socket.select(clients, nil, 0))) do
        local line = client:receive()
        repeat until client:receive() == ""
        client:send("HTTP/1.0 200 OK\r\n\r\nyou said " .. line)
        client:close()
    end
end
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(cat out)" 'you said GET / HTTP/1.1'
}

test_osc_speaks_the_wire_format() {
    write game/Main.lua <<'LUA'
local socket = require("socket")
local function bound()
    local udp = socket.udp4()
    assert(udp:setsockname("127.0.0.1", 0))
    return udp, select(2, udp:getsockname())
end
local peer, peerPort = bound()
osc.port = peerPort
osc.send("/mix", 258, 0.5, "four", true)
local packet = peer:receive()
print(packet == "/mix\0\0\0\0,ifsT\0\0\0\0\0\1\2\63\0\0\0four\0\0\0\0")

local spare, port = bound()
spare:close()
assert(osc.start(port))
peer:sendto(packet:sub(1, 18), "127.0.0.1", port)
peer:sendto("#bundle\0\0\0\0\0\0\0\0\1" .. string.pack(">s4s4", packet, "/end\0\0\0\0,bNi\0\0\0\0\0\0\0\1x\0\0\0\255\255\255\255"), "127.0.0.1", port)
function osc.listen(address, ...)
    print(address, ...)
    if address == "/end" then
        osc.stop()
        close()
    end
end
LUA
    reticle 0 game --headless --allow-net
    expect_equal "$(cat out)" $'true\n/mix\t258\t0.5\tfour\ttrue\n/end\tx\tnil\t-1'
}

test_gettime_follows_the_clock_of_a_replay() {
    write game/Main.lua <<'LUA'
local socket = require("socket")
local start = socket.gettime()
function willClose() print(("%.1f"):format(socket.gettime() - start - ElapsedTime)) end
LUA
    echo '1 key down a' >keys
    reticle 0 game --headless --input keys --frames 120 --size 16x16
    expect_equal "$(tr -d - <out)" 0.0
}

test_openurl_opens_one_web_page_and_only_when_allowed() {
    write bin/xdg-open <<SH
#!/bin/sh
echo "\$1" >>"$PWD/opened"
SH
    chmod +x bin/xdg-open
    PATH=$PWD/bin:$PATH
    write game/Main.lua <<'LUA'
openURL("file:///manual")
openURL("http://127.0.0.1:0/first")
openURL("http://127.0.0.1:0/second")
LUA
    start_display
    reticle 0 game --frames 1
    reticle 0 game --frames 1 --allow-net
    wait_until test -s opened
    expect_equal "$(cat opened)" 'http://127.0.0.1:0/first'
    expect_has err 'second was not opened'
}

run_tests
