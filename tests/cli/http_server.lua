-- The server of network_test.sh. It listens on a free port of the loopback address, which it prints.
-- Usage: lua5.4 http_server.lua   (run in the folder that it should serve)
local socket = require("socket")

local function readRequest(client)
    local method, path = client:receive():match("^(%S+) (%S+)")
    local headers = {}
    for line in function() return client:receive() end do
        local name, value = line:match("^(.-): ?(.*)")
        if not name then
            break
        end
        headers[name:lower()] = value
    end
    local length = tonumber(headers["content-length"]) or 0
    return method, path, headers, length > 0 and client:receive(length) or ""
end

--- Returns the status, further header lines and the body; or nothing, to hang up.
local function answer(method, path, headers, body)
    if path == "/echo" then
        return 200, "", table.concat({ method, headers["user-agent"], headers["x-token"] or "-", body }, " ")
    elseif path == "/headers" then
        local names = { "authorization", "content-type", "x-token" }
        for i, name in ipairs(names) do
            names[i] = headers[name] and "[" .. headers[name] .. "]" or "-"
        end
        return 200, "", table.concat(names, " ") .. " " .. #body
    elseif path:match("^/3%d%d/") then
        return tonumber(path:sub(2, 4)), "Location: " .. path:sub(6) .. "\r\n", "moved"
    elseif path:match("^/to/") then
        return 302, "X-Hop: first\r\nLocation: " .. path:sub(5) .. "\r\n", "moved"
    elseif path ~= "/hang-up" then
        local file = io.open("." .. path, "rb")
        return file and 200 or 404, "X-Kind: a\r\nX-Kind: b\r\n", file and file:read("a") or "no such file"
    end
end

local server = assert(socket.bind("127.0.0.1", 0))
print((select(2, server:getsockname())))
io.flush()
while true do
    local client = server:accept()
    pcall(function()
        local method, path, headers, body = readRequest(client)
        io.stderr:write(method, " ", path, "\n")
        local status, lines, content = answer(method, path, headers, body)
        client:send(("HTTP/1.0 %d Fine\r\n%sContent-Length: %d\r\n\r\n"):format(status, lines, #content))
        client:send(method == "HEAD" and "" or content)
    end)
    client:close()
end
