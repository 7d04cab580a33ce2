-- The protocol's messages: JSON after a Content-Length header.

local host = require("debug.host")
local json = require("dkjson")

local LONGEST_HEADER, LONGEST_MESSAGE = 4096, 4 << 20

local wire = {
    ---The client has vanished.
    gone = false,
}

local received, position, sequence = "", 1, 0
local toSkip = 0 -- bytes of a message that is too long

---Lua's strings are bytes, and the protocol's are UTF-8.
---@param text string
---@return string
local function mendEncoding(text)
    local parts, start = {}, 1
    while true do
        local _, bad = utf8.len(text, start)
        parts[#parts + 1] = text:sub(start, bad and bad - 1)
        if not bad then
            return table.concat(parts, "\u{FFFD}")
        end
        start = bad + 1
    end
end

---@param message table
local function send(message)
    sequence = sequence + 1
    message.seq = sequence
    local text = mendEncoding(json.encode(message))
    wire.gone = wire.gone or not host.write(("Content-Length: %d\r\n\r\n"):format(#text) .. text)
end

---@param name string
---@param body table?
function wire.event(name, body)
    send({ type = "event", event = name, body = body })
end

---@param request table
---@param body table?
function wire.respond(request, body)
    send({ type = "response", request_seq = request.seq, command = request.command, success = true, body = body })
end

---@param request table as much of it as could be read
---@param message string
function wire.refuse(request, message)
    send({
        type = "response",
        request_seq = math.type(request.seq) == "integer" and request.seq or 0,
        command = type(request.command) == "string" and request.command or "",
        success = false,
        message = message,
        body = setmetatable({}, { __jsontype = "object" }),
    })
end

---@param category "stdout"|"stderr"|"console"
---@param text string
function wire.output(category, text)
    if text ~= "" then
        wire.event("output", { category = category, output = text })
    end
end

---Passes on what the run has printed.
function wire.forwardOutput()
    local output, errors = host.collect()
    wire.output("stdout", output)
    wire.output("stderr", errors)
end

---@param text string
---@return table? request
local function decode(text)
    local decoded, message, after, problem = pcall(json.decode, text)
    if not decoded or problem or text:find("%S", after) then
        wire.refuse({}, "the message is not JSON: " .. (decoded and (problem or "more follows it") or "it is too deep"))
    elseif type(message) ~= "table" then
        wire.refuse({}, "the message is not an object")
    elseif message.type ~= "request" or type(message.command) ~= "string" or math.type(message.seq) ~= "integer" then
        wire.refuse(message, 'a request needs "type": "request", a whole number "seq" and a string "command"')
    elseif message.arguments ~= nil and type(message.arguments) ~= "table" then
        wire.refuse(message, '"arguments" must be an object')
    else
        return message
    end
end

---Takes one message, or one fault, off what has been received.
---@return boolean took, table? request
local function take()
    local skipped = math.min(toSkip, #received - position + 1)
    position, toSkip = position + skipped, toSkip - skipped
    local headerEnd, blankEnd = received:find("\r\n\r\n", position, true)
    if not headerEnd and #received - position < LONGEST_HEADER then
        return false
    end
    local digits = headerEnd and received:sub(position, headerEnd):lower():match("content%-length: *(%d+) *\r")
    local length = digits and math.tointeger(tonumber(digits))
    if not length then
        position = (blankEnd or #received) + 1
        wire.refuse({}, "a message must start with a Content-Length header and a blank line")
    elseif length > LONGEST_MESSAGE then
        position, toSkip = blankEnd + 1, length
        wire.refuse({}, ("a message may have %d bytes, and this has %d"):format(LONGEST_MESSAGE, length))
    elseif blankEnd + length <= #received then
        position = blankEnd + length + 1
        return true, decode(received:sub(blankEnd + 1, blankEnd + length))
    else
        return false
    end
    return true
end

---The next request, if one comes within `seconds`. A malformed message is refused here.
---@param seconds number
---@return table?
function wire.receive(seconds)
    while not wire.gone do
        local took, request = take()
        if request then
            return request
        elseif not took then
            local bytes = host.read(seconds)
            wire.gone = not bytes
            if not bytes or bytes == "" then
                return nil
            end
            received, position, seconds = received:sub(position) .. bytes, 1, 0
        end
    end
end

---A field of a request, checked.
---@param object table
---@param name string
---@param kind "string"|"integer"|"table"
---@param default any nil if it must be there
---@return any
function wire.field(object, name, kind, default)
    local value = object[name]
    if value == nil and default ~= nil then
        return default
    elseif (math.type(value) or type(value)) ~= kind or kind == "string" and value:find("\0", 1, true) then
        local wanted = { string = "a string", integer = "a whole number", table = "a list or an object" }
        error(('"%s" must be %s, got %s'):format(name, wanted[kind], json.encode(value):sub(1, 80)), 0)
    end
    return value
end

return wire
