-- Cuts each of LuaSocket's waits into short ones, with the same results. The host can stop a program only while Lua
-- runs, so a single long wait would hold off --timeout, Ctrl+C, Esc and a save.

---@type table, table[]
local socket, classes = ...
local huge, max, min = math.huge, math.max, math.min
local ipairs, setmetatable, tonumber, type = ipairs, setmetatable, tonumber, type
local now, select, resolve = socket.gettime, socket.select, socket.dns.getaddrinfo
local create = { inet = socket.tcp4, inet6 = socket.tcp6 }

local SLICE = 0.1 -- seconds

---A timeout as LuaSocket reads it: nil or a negative number is none.
local function limit(seconds)
    return seconds and seconds >= 0 and seconds or huge
end

local function sliceUntil(deadline)
    return max(0, min(SLICE, deadline - now()))
end

---Runs `attempt` under short timeouts, until it does anything but time out or the socket's own timeout has passed.
---@param attempt fun(): any, any, any
local function inSlices(sock, attempt)
    local block, total = sock:gettimeout()
    local deadline = now() + min(limit(block), limit(total))
    local _ <close> = setmetatable({}, { __close = function() sock:settimeout(total, "t") end })
    while true do
        sock:settimeout(sliceUntil(deadline), "t")
        local result, message, rest = attempt()
        if result or message ~= "timeout" or now() >= deadline then
            return result, message, rest
        end
    end
end

function socket.select(readers, writers, timeout)
    local deadline = now() + limit(timeout and (tonumber(timeout) or error("select: the timeout must be a number", 2)))
    while true do
        local readable, writable, message = select(readers, writers, sliceUntil(deadline))
        if message ~= "timeout" or now() >= deadline then
            return readable, writable, message
        end
    end
end

---Each is given LuaSocket's own method, and then that method's arguments.
---@type table<string, function>
local tcp, udp = {}, {}

function tcp.accept(accept, sock)
    return inSlices(sock, function() return accept(sock) end)
end

function tcp.receive(receive, sock, pattern, prefix)
    local partial = prefix
    local data, message = inSlices(sock, function()
        local data, message
        data, message, partial = receive(sock, pattern, partial)
        return data, message
    end)
    -- "*a" succeeds at the close, if anything came before it.
    local wantsAll = type(pattern) == "string" and pattern:find("^%*?a")
    if message == "closed" and wantsAll and partial ~= (prefix or "") then
        return partial, nil, nil
    end
    return data, message, partial
end

function tcp.send(send, sock, data, first, last)
    return inSlices(sock, function()
        local result, message, sent = send(sock, data, first, last)
        first = sent and sent + 1
        return result, message, sent
    end)
end

local selectInSlices = socket.select

---Starts a connection without waiting. Once the socket is writable, a second call gives the outcome.
function tcp.connect(connect, sock, address, port)
    local block, total = sock:gettimeout()
    local _ <close> = setmetatable({}, { __close = function() sock:settimeout(total, "t") end })
    sock:settimeout(0, "t")
    local connected, message = connect(sock, address, port)
    if message == "timeout" then
        local _, writable = selectInSlices(nil, { sock }, min(limit(block), limit(total)))
        if writable[1] then
            connected, message = connect(sock, address, port)
            connected = connected or message == "already connected" and 1 or nil -- as BSD reports success
        end
    end
    return connected, message
end

---Gives `attempt` each address of `host` that suits the socket, until one serves. So LuaSocket never looks a name up
---itself. A socket keeps the family of the first address that it tries. As in Codea, that is IPv4 if the host has it.
---@param attempt fun(address: string): any, any
local function withAddressOf(sock, host, attempt)
    if host == "*" or type(host) ~= "string" then
        return attempt(host)
    end
    local addresses, message = resolve(host)
    local family = sock:getfd() >= 0 and (sock:getfamily() == "inet4" and "inet" or "inet6")
    for _, address in ipairs(addresses or {}) do
        family = family or address.family == "inet" and "inet"
    end
    for _, address in ipairs(addresses or {}) do
        if address.family == (family or "inet6") then
            local done
            done, message = attempt(address.addr)
            if done then
                return done
            elseif sock:gettimeout() == 0 then -- it may still be connecting
                break
            end
        end
    end
    return nil, message or "the host has no address of this socket's family"
end

function udp.receive(receive, sock, size)
    return inSlices(sock, function() return receive(sock, size) end)
end

udp.receivefrom = udp.receive

for _, class in ipairs(classes) do
    for name, sliced in pairs(class.accept and tcp or udp) do
        local method, gettimeout = class[name], class.gettimeout
        class[name] = function(sock, ...)
            local block, total = gettimeout(sock)
            if min(limit(block), limit(total)) <= SLICE then
                return method(sock, ...)
            end
            return sliced(method, sock, ...)
        end
    end
    for _, name in ipairs({ "bind", "connect", "setpeername", "setsockname" }) do
        local method = class[name]
        class[name] = method and function(sock, host, port)
            return withAddressOf(sock, host, function(address) return method(sock, address, port) end)
        end
    end
end

function socket.connect(host, port, localAddress, localPort, family)
    local addresses, message = resolve(host)
    for _, address in ipairs(addresses or {}) do
        if not create[family] or address.family == family then
            local sock, ready
            sock, message = create[address.family]()
            ready = sock
            if ready and localAddress then
                ready, message = sock:bind(localAddress, localPort or 0)
            end
            if ready then
                ready, message = sock:connect(address.addr, port)
            end
            if ready then
                return sock
            elseif sock then
                sock:close()
            end
        end
    end
    return nil, message or "host not found"
end
