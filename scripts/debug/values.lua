-- The program's values as text, and what is inside them.

local host = require("debug.host")
local mirror = require("debug.mirror")
local scopes = require("debug.scopes")

local values = {}

local LONGEST_STRING, LONGEST_INNER_STRING, FIELDS_IN_SUMMARY = 10000, 40, 5

local COMPONENTS = {
    vec2 = { "x", "y" },
    vec3 = { "x", "y", "z" },
    vec4 = { "x", "y", "z", "w" },
    quat = { "x", "y", "z", "w" },
    color = { "r", "g", "b", "a" },
    matrix = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 },
}
local HIT_USER_VALUES = { "object", "part", "bone", "owner", "data" }

---Something inside a value.
---@class debug.Child
---@field name string? as the client knows it; no other child has the same
---@field key any
---@field value any
---@field text string? shown in place of a value

---A number in a vector or a colour, if that is what `key` names.
---@param userdata debug.Reflection
---@param key any
---@return number?
function values.component(userdata, key)
    local kind, numbers = host.components(userdata)
    for i, name in ipairs(COMPONENTS[kind] or {}) do
        if name == key then
            return numbers[i]
        end
    end
    return kind == "hit" and key == "distance" and numbers[7] or nil
end

---@param name string
---@param numbers number[]
---@param first integer?
---@param last integer?
---@return string
local function tuple(name, numbers, first, last)
    local parts = {}
    for i = first or 1, last or #numbers do
        parts[#parts + 1] = ("%.7g"):format(numbers[i])
    end
    return name .. "(" .. table.concat(parts, ", ") .. ")"
end

---@param text string
---@param longest integer
---@return string
local function quote(text, longest)
    local quoted = ("%q"):format(text:sub(1, longest)):gsub("\\\n", "\\n")
    return #text > longest and ("%s... (%d bytes)"):format(quoted, #text) or quoted
end

---@param chunk string
---@param line integer
---@return string?
local function place(chunk, line)
    local path = host.fileOf(chunk)
    return path and path:match("[^/]*$") .. ":" .. line
end

---The global that holds an object's class, or the name of its type.
---@param value debug.Reflection
---@return string?
local function className(value)
    local metatable = mirror.metatable(value)
    local name = metatable and mirror.get(metatable, "__name")
    if not metatable or type(name) == "string" then
        return name
    end
    return scopes.globalHolding(metatable)
end

---@param userdata debug.Reflection
---@return string
local function describeUserdata(userdata)
    local kind, numbers = host.components(userdata)
    if kind == "hit" then
        return ("hit at %s, %.7g away"):format(tuple("", numbers, 1, 3), numbers[7])
    elseif kind == "quat" then
        return tuple(kind, { numbers[4], numbers[1], numbers[2], numbers[3] }) -- as its constructor takes them
    end
    return kind and tuple(kind, numbers) or className(userdata) or "userdata"
end

---@param value any
---@param longest integer of a string
---@return string
local function describeFlat(value, longest)
    local kind = mirror.type(value)
    if kind == "string" then
        return quote(value, longest)
    elseif kind == "table" then
        local name = className(value)
        return (name and name .. " " or "") .. (mirror.entry(value, 0) and "{...}" or "{}")
    elseif kind == "userdata" then
        return describeUserdata(value)
    elseif kind == "function" then
        local chunk, line = mirror.definition(value)
        local where = chunk and place(chunk, line)
        return where and "function at " .. where or "built-in function"
    elseif kind == "thread" then
        local frame = host.stack(1, value)[1]
        return frame and "coroutine at " .. place(frame.chunk, frame.line) or "coroutine"
    end
    return tostring(value)
end

---As it would be written before the `=` of a table constructor.
---@param key any
---@return string
function values.label(key)
    local isName = type(key) == "string" and key:find("^[%a_][%w_]*$")
    return isName and key or "[" .. describeFlat(key, LONGEST_INNER_STRING) .. "]"
end

---One line.
---@param value any
---@return string
function values.describe(value)
    if mirror.type(value) ~= "table" then
        return describeFlat(value, LONGEST_STRING)
    end
    local fields = {}
    for _, key, field in mirror.entry, value, 0 do
        if #fields == FIELDS_IN_SUMMARY then
            fields[#fields + 1] = "..."
            break
        end
        local label = rawequal(key, #fields + 1) and "" or values.label(key) .. " = "
        fields[#fields + 1] = label .. describeFlat(field, LONGEST_INNER_STRING)
    end
    local name = className(value)
    return (name and name .. " {" or "{") .. table.concat(fields, ", ") .. "}"
end

---The same, but a string stays as it is.
---@param value any
---@return string
function values.toText(value)
    return type(value) == "string" and value or values.describe(value)
end

---@param value any
---@return boolean
function values.hasChildren(value)
    local kind = mirror.type(value)
    return kind == "table" or kind == "thread" or kind == "userdata" and host.components(value) ~= nil
end

---@param a debug.Child
---@param b debug.Child
---@return boolean
local function precedes(a, b)
    if type(a.key) ~= type(b.key) then
        return type(a.key) < type(b.key)
    end
    return (type(a.key) == "number" or type(a.key) == "string") and a.key < b.key
end

---@param userdata debug.Reflection
---@return debug.Child[]
local function childrenOfUserdata(userdata)
    local kind, numbers = host.components(userdata)
    local children = {}
    for i, name in ipairs(COMPONENTS[kind] or {}) do
        children[i] = { key = name, value = numbers[i] }
    end
    if kind == "hit" then
        children = {
            { key = "point", text = tuple("vec3", numbers, 1, 3) },
            { key = "normal", text = tuple("vec3", numbers, 4, 6) },
            { key = "distance", value = numbers[7] },
        }
        for number, name in ipairs(HIT_USER_VALUES) do
            local value = mirror.userValue(userdata, number)
            children[#children + 1] = value ~= nil and { key = name, value = value } or nil
        end
    end
    return children
end

---The fields of a table, a vector or a hit, in order.
---@param value debug.Reflection
---@param skipped integer how many of a table's first items to leave out
---@return debug.Child[]
function values.children(value, skipped)
    if mirror.type(value) == "userdata" then
        return childrenOfUserdata(value)
    end
    local children = {}
    for _, key, field in mirror.entry, value, 0 do
        if math.type(key) ~= "integer" or key < 1 or key > skipped then
            children[#children + 1] = { key = key, value = field }
        end
    end
    table.sort(children, precedes)
    return children
end

return values
