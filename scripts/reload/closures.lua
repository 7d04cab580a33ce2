-- Replaces each live closure of the old text with one of the new text that shares its variables.

local host = require("reload.host")
local matching = require("reload.matching")
local places = require("reload.places")
local units = require("reload.units")

local closures = {}

---@type table<reload.Function, fun(): function>
local makers = setmetatable({}, { __mode = "k" })

---For a closure whose origin is one of several like functions on a line, the others.
---@type table<function, reload.Function[]>
local twins = units.newClosureTable()

---For a closure that has been replaced, and may still be running in a coroutine: its tokens, and its latest successor.
---@type table<function, { tokens: string, literal: reload.Function }>
local replaced = units.newClosureTable()

---@param literal reload.Function
---@return function
local function make(literal)
    makers[literal] = makers[literal] or units.compile(literal.unit, literal.text, literal.line, literal.variables)
    return makers[literal]()
end

---@param closure function
---@return table<string, integer>
local function upvaluesOf(closure)
    local indices = {}
    for index = 1, debug.getinfo(closure, "u").nups do
        indices[debug.getupvalue(closure, index)] = index
    end
    return indices
end

---Bytecode gives a function's lines, instructions and constants before anything that depends on its surroundings.
---@param closure function
---@param literal reload.Function
---@return integer
local function likeness(closure, literal)
    local own, other = host.bytecode(closure), host.bytecode(make(literal))
    local length = 0
    while length < #own and own:byte(length + 1) == other:byte(length + 1) do
        length = length + 1
    end
    local upvalues = upvaluesOf(closure)
    for name in pairs(literal.variables) do
        length = upvalues[name] and length or 0
    end
    return length
end

---What now stands where `literal` stood in `value`, whose result is `live`.
---@param literal reload.Function
---@param value reload.Value
---@param live any
---@return any
local function occupantOf(literal, value, live)
    if value.isFunction then
        return value.functions[1] == literal and live
    end
    for _, field in ipairs(value.fields and type(live) == "table" and value.fields() or {}) do
        local key = not field.keyCode and (tonumber(field.key) or field.key:sub(2, -2))
        local occupant = occupantOf(literal, field.value, rawget(live, key))
        if occupant then
            return occupant
        end
    end
end

---Only this tells apart two functions that have the same code and the same line.
---@param closure function
---@param literal reload.Function
---@return boolean
local function isInPlace(closure, literal)
    if not literal.binding then
        return false
    end
    local found, live = pcall(places.get, literal.binding)
    return found and occupantOf(literal, literal.binding.value, live) == closure
end

---@param closure function
---@return reload.Function|false
local function findOrigin(closure)
    local info = debug.getinfo(closure, "S")
    local unit = units.byChunkName[info.source]
    local candidates = unit and unit.program and unit.program.byLastLine[info.lastlinedefined] or {}
    ---@type reload.Function|false, integer
    local best, bestLikeness = false, -1
    for _, literal in ipairs(candidates) do
        local score = #candidates > 1 and 2 * likeness(closure, literal) + (isInPlace(closure, literal) and 1 or 0) or 0
        -- The line is that of `function` or of the bracket after the name, which may be the next.
        if literal.line - info.linedefined >= 0 and literal.line - info.linedefined <= 1 then
            if score > bestLikeness then
                best, bestLikeness, twins[closure] = literal, score, nil
            elseif score == bestLikeness then
                twins[closure] = twins[closure] or {}
                table.insert(twins[closure], literal)
            end
        end
    end
    return best
end

---@param closure function
---@param old reload.Function
---@param new reload.Function
---@return function? successor nil if it needs a variable of an enclosing function that the closure does not hold
---@return string? lacking that variable
local function rebuild(closure, old, new)
    local successor, held = make(new), upvaluesOf(closure)
    for name, index in pairs(upvaluesOf(successor)) do
        local id = new.variables[name]
        if held[name] and old.variables[name] == id then
            debug.upvaluejoin(successor, index, closure, held[name])
        elseif id == false then
            return nil, name
        else
            units.join(new.unit, successor, index, id)
        end
    end
    return successor
end

---@param old reload.Function
---@param new reload.Function
---@return boolean
local function isIdentical(old, new)
    for name, id in pairs(new.variables) do
        if old.variables[name] ~= id then
            return false
        end
    end
    return old.text == new.text and old.line == new.line and old.unit == new.unit
end

---Whether it matters which of the like functions on a line the closure was made from.
---@param closure function
---@param old reload.Function
---@param match reload.Matching
---@return boolean
local function twinsDiverge(closure, old, match)
    local tokens = matching.tokensOf(match.successors[old] or old)
    for _, twin in ipairs(twins[closure] or {}) do
        if match.doubtful[twin] or matching.tokensOf(match.successors[twin] or twin) ~= tokens then
            return true
        end
    end
    return false
end

---@class reload.Replacement
---@field holders any[] everything that holds a function
---@field objects any[] everything in the heap
---@field coroutines thread[]
---@field successors table<function, function>
---@field origins table<function, reload.Function> of the closures that there will be
---@field alive table<reload.Function, true> the old functions that have closures
---@field obstacle string? why some closure cannot follow the edit; it completes "restarted because ..."

local IN_DOUBT = "the function at %s:%d is in use, and it is unclear what it has become"
local LACKING = "the function at %s:%d now uses '%s', which the closures already made from it do not hold"

---@param replacement reload.Replacement
---@param closure function
---@param old reload.Function
---@param match reload.Matching
---@return string? obstacle
local function prepareClosure(replacement, closure, old, match)
    local new = match.successors[old]
    if match.doubtful[old] or twinsDiverge(closure, old, match) then
        return IN_DOUBT:format(old.unit.name, old.line)
    elseif new and isIdentical(old, new) then
        replacement.origins[closure] = new
    elseif new then
        local successor, lacking = rebuild(closure, old, new)
        if not successor then
            return LACKING:format(new.unit.name, new.line, lacking)
        end
        replacement.successors[closure], replacement.origins[successor] = successor, new
    end
end

---Changes nothing in the program.
---@param match reload.Matching
---@return reload.Replacement
function closures.prepare(match)
    local live, holders, objects, coroutines = units.findClosures()
    local replacement = {
        holders = holders, objects = objects, coroutines = coroutines, successors = {}, origins = {}, alive = {},
    }
    for _, closure in ipairs(live) do
        if units.origins[closure] == nil then
            units.origins[closure] = findOrigin(closure)
        end
        local old = units.origins[closure]
        if old then
            replacement.alive[old] = true
            replacement.obstacle = replacement.obstacle or prepareClosure(replacement, closure, old, match)
        end
    end
    return replacement
end

---A function that a suspended coroutine is in the middle of, and that this edit has changed.
---@param replacement reload.Replacement
---@param match reload.Matching
---@return reload.Function?
local function findInterrupted(replacement, match)
    local edited, first = {}, nil
    for closure, record in pairs(replaced) do
        local new = match.successors[record.literal]
        if new then
            local tokens = matching.tokensOf(new)
            edited[closure] = new.signature ~= record.literal.signature and tokens ~= record.tokens and new or nil
            record.literal = new
        end
    end
    for _, thread in ipairs(replacement.coroutines) do
        local level = 0
        while debug.getinfo(thread, level, "f") do
            local literal = edited[debug.getinfo(thread, level, "f").func]
            first, level = literal and (not first or literal.line < first.line) and literal or first, level + 1
        end
    end
    return first
end

---@param replacement reload.Replacement
---@param match reload.Matching
---@return reload.Function? interrupted an edited function whose old code a coroutine goes on with
function closures.apply(replacement, match)
    for _, others in pairs(twins) do
        for i, twin in ipairs(others) do
            others[i] = match.successors[twin] or twin
        end
    end
    for closure, successor in pairs(replacement.successors) do
        local old = units.origins[closure] --[[@as reload.Function]]
        replaced[closure] = { tokens = matching.tokensOf(old), literal = old }
        units.origins[closure], twins[successor] = false, twins[closure]
        table.insert(replacement.holders, successor) -- it may hold a function that no other closure does
    end
    for closure, origin in pairs(replacement.origins) do
        units.origins[closure] = origin
    end
    host.replaceFunctions(replacement.holders, replacement.successors)
    return findInterrupted(replacement, match)
end

return closures
