local OFF = "the network is off; run with --allow-net"

test("a request fails on a later frame, and a retry on the one after", function(t)
    local failures = {}
    local function ask()
        http.request("http://127.0.0.1:0/", error, function(message)
            failures[#failures + 1] = message
            ask()
        end)
    end
    http.get("http://127.0.0.1:0/", error, { method = "HEAD" })
    ask()
    expect.equal(failures, {})
    t.step(2)
    expect.equal(failures, { OFF, OFF })
    expect.equal(select(2, t.output():gsub("%-%-allow%-net", "")), 1)
end)

test("a wrong request is an error at the program's line", function()
    local function ask(options)
        return function() http.request("http://127.0.0.1:0/", print, options) end
    end
    local message = expect.error(function() http.request("http://127.0.0.1:0/") end, "callback must be a function")
    expect.equal(message:match("offline%.lua:%d+: http"), "offline.lua:23: http")
    expect.error(ask({ headers = { Count = 3 } }), "the header Count must be a string, got number")
    expect.error(ask({ headers = { Name = "a\r\nb" } }), "must be one line")
    expect.error(ask("GET"), "the options must be a table")
    expect.error(function() osc.send("/a", {}) end, "cannot send a table")
end)

test("sockets can be made, but reach nothing", function()
    local socket = require("socket")
    local why = reticle.platform == "web" and "a browser has no raw sockets; use http.request" or OFF
    local refused = { nil, why }
    expect.equal({ socket.tcp():connect("127.0.0.1", 0) }, refused)
    expect.equal({ socket.tcp4():bind("127.0.0.1", 0) }, refused)
    expect.equal({ socket.tcp4():listen() }, refused)
    expect.equal({ socket.connect("127.0.0.1", 0) }, refused)
    expect.equal({ socket.bind("127.0.0.1", 0) }, refused)
    expect.equal({ socket.udp4():sendto("x", "127.0.0.1", 0) }, refused)
    expect.equal({ socket.udp4():setpeername("127.0.0.1", 0) }, refused)
    expect.equal({ socket.udp4():receive() }, refused)
    expect.equal({ socket.dns.toip("127.0.0.1") }, refused)
    expect.equal({ socket.http.request("http://127.0.0.1:0/") }, refused)
    expect.equal({ socket.select({ socket.udp4() }) }, { {}, {}, why })
    expect.equal(osc.start(0), nil)
end)

test("LuaSocket takes nothing on trust", function()
    local socket = require("socket")
    local tcp, impostor = socket.tcp(), vec2(1, 2)
    getmetatable(impostor)["tcp{any}"] = true
    expect.error(function() tcp.close(impostor) end, "socket expected")
    expect.error(function() socket.select({ { getfd = function() return 1e10 end } }) end, "only sockets")
    expect.error(function() socket.skip(-5) end, "negative")
    expect.equal({ socket.skip(1, "a", "b") }, { "b" })
    expect.equal({ socket.skip(1 << 32 | 0xFFFFFFF0) }, {})
    expect.equal({ socket.sleep(0 / 0) }, {})
    expect.equal(tcp.setfd, nil)
    expect.equal(getmetatable(tcp), "tcp{master}")
end)

test("the modules that need no network work", function()
    local socket, mime, ltn12 = require("socket"), require("mime"), require("ltn12")
    expect.equal(socket.url.unescape("a%20b"), "a b")
    expect.equal(require("socket.url").parse("http://name:81/path?query").port, "81")
    expect.equal({ type(socket.ftp.get), type(socket.smtp.send) }, { "function", "function" })
    local parts = {}
    ltn12.pump.all(ltn12.source.string("Reticle"), ltn12.sink.chain(mime.encode("base64"), (ltn12.sink.table(parts))))
    expect.equal(table.concat(parts), "UmV0aWNsZQ==")
end)
