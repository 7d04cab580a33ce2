-- Evaluates what the user types. An expression that only reads is worked out here, on reflections, so that conditions,
-- watches and hovering leave the program's heap as it was, and the run still replays. The rest runs in the program.

local host = require("debug.host")
local mirror = require("debug.mirror")
local scopes = require("debug.scopes")
local values = require("debug.values")

local LONGEST_CHAIN = 100
local NEEDS_PROGRAM = {}

local function giveUp()
    error(NEEDS_PROGRAM)
end

---@param value debug.Reflection
---@param name string
---@return any
local function metafield(value, name)
    local metatable = mirror.metatable(value)
    return metatable and mirror.get(metatable, name)
end

---@param value any
---@param key any
---@return any
local function index(value, key)
    for _ = 1, LONGEST_CHAIN do
        if mirror.type(value) == "userdata" then
            return values.component(value, key) or giveUp()
        elseif mirror.type(value) ~= "table" then
            break
        end
        local found = mirror.get(value, key)
        if found ~= nil then
            return found
        end
        value = metafield(value, "__index")
        if value == nil then
            return nil
        end
    end
    giveUp()
end

local Reflection = mirror.Reflection
for event in ("call concat unm add sub mul div idiv mod pow lt le band bor bxor bnot shl shr"):gmatch("%a+") do
    Reflection["__" .. event] = giveUp
end
Reflection.__index = index

function Reflection.__len(value)
    return mirror.type(value) == "table" and not metafield(value, "__len") and mirror.length(value) or giveUp()
end

function Reflection.__eq(a, b)
    return (metafield(a, "__eq") or metafield(b, "__eq")) and giveUp()
end

---@type debug.Frame?
local current
local environment = setmetatable({}, {
    __index = function(_, name)
        local found, value = scopes.find(current, name)
        if found then
            return value
        end
        return index(scopes.globals(), name)
    end,
})

---@type table<string, function|false>
local compiled = setmetatable({}, { __mode = "v" })

---@param text string
---@return function|false reader false if it could make or call anything of this state's
local function compile(text)
    if compiled[text] == nil then
        local makes = text:find("function") or text:find("_ENV") or text:find("[{:]") or text:find("...", 1, true)
        compiled[text] = not makes and load("return " .. text, "=console", "t", environment) or false
    end
    return compiled[text]
end

---Neither NEEDS_PROGRAM nor a function of this state's, which a string leads to, is a value of the program's.
---@param results table from table.pack
---@return boolean
local function areAllPrograms(results)
    for i = 1, results.n do
        if type(results[i]) == "table" or type(results[i]) == "function" then
            return false
        end
    end
    return true
end

---@param succeeded boolean
---@param ... any
---@return boolean succeeded, any ... the results, or a message
local function explain(succeeded, ...)
    if succeeded then
        return true, ...
    end
    return false, (values.toText((...)):gsub("^console:%d+: ", ""))
end

---@param text string an expression, or statements
---@param frame debug.Frame?
---@param ... any for its `...`
---@return boolean succeeded, any ... the results, or a message
return function(text, frame, ...)
    local reader = compile(text)
    if reader then
        current = frame
        local results = table.pack(pcall(reader))
        if areAllPrograms(results) then
            return explain(table.unpack(results, 1, results.n))
        end
    end
    return explain(host.evaluate(text, frame and frame.number, ...))
end
