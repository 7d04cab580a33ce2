-- Gives live objects the constant fields that an edit has added to their class's `init`, such as `self.flash = 0`.

local places = require("reload.places")
local units = require("reload.units")

local fields = {}

---@param words string
---@return table<string, true>
local function setOf(words)
    local set = {}
    for word in words:gmatch("%S+") do
        set[word] = true
    end
    return set
end

local OPENS_BLOCK, CLOSES_BLOCK = setOf("if do repeat function"), setOf("end until")
local CLOSERS = { ["("] = setOf(")"), ["{"] = setOf("}"), ["["] = setOf("]") }
local UNARY = setOf("- not # ~")
local BINARY = setOf("+ - * / // % ^ .. == ~= < <= > >= and or & | ~ << >>")
local CONSTRUCTORS = setOf("vec2 vec3 vec4 color quat matrix")

---The token after the expression that starts at `at`.
---@param text reload.Text
---@param at integer
---@param last integer
---@return integer
local function skipExpression(text, at, last)
    local words = text.words
    while UNARY[words[at]] do
        at = at + 1
    end
    at = text.functionEnds[at + 1] and text.functionEnds[at + 1] + 1 or CLOSERS[words[at]] and at or at + 1
    while at < last do
        if CLOSERS[words[at]] then
            at = text:find(CLOSERS[words[at]], at + 1, last) + 1
        elseif words[at] == "." or words[at] == ":" then
            at = at + 2
        elseif words[at]:find("^[\"'[]") then
            at = at + 1
        else
            break
        end
    end
    return BINARY[words[at]] and skipExpression(text, at + 1, last) or at
end

---Whether the tokens name nothing but top-level values, and call nothing but Codea's makers of values.
---@param init reload.Function
---@param first integer
---@param last integer
---@return boolean
local function isConstant(init, first, last)
    local text = init.source
    for at = first, last do
        local reference = text.references[at]
        local isGlobal = reference and reference.global and text.words[at] ~= "self"
        if text.functionEnds[at] or text.words[at] == "..." then
            return false
        elseif reference and reference.called then
            if not (isGlobal and reference.last == at and CONSTRUCTORS[text.words[at]]) then
                return false
            end
        elseif reference and not (isGlobal or text.cells[reference.declaration]) then
            return false
        end
    end
    return true
end

---Reads `self.a, self.b = x, y` at `at`, if that is what stands there.
---@param init reload.Function
---@param at integer
---@param found table<string, string> receives the text of each constant, by the field's name
local function readAssignment(init, at, found)
    local text, names = init.source, {}
    local words = text.words
    repeat
        if words[at] ~= "self" or words[at + 1] ~= "." then
            return
        end
        names[#names + 1], at = words[at + 2], at + 4
    until words[at - 1] ~= ","
    for i, name in ipairs(names) do
        if words[at - 1] ~= (i == 1 and "=" or ",") then
            return
        end
        local after = skipExpression(text, at, init.last)
        local expression = text.source:sub(text.offsets[at], text:finish(after - 1))
        found[name] = isConstant(init, at, after - 1) and expression or nil
        at = after + 1
    end
end

---The constants that an `init` assigns to fields outside any condition or loop.
---@param init reload.Function
---@return table<string, string>
local function constantsOf(init)
    local words, found, depth = init.source.words, {}, 0
    for at = init.first, init.last - 1 do
        depth = depth + (OPENS_BLOCK[words[at]] and 1 or CLOSES_BLOCK[words[at]] and -1 or 0)
        if depth == 0 and words[at - 1] ~= "," and words[at - 1] ~= "." then
            readAssignment(init, at, found)
        end
    end
    return found
end

---Whether making an object of `class` runs the `init` of `base`.
---@param class any
---@param base table
---@return boolean
local function runsInit(class, base)
    local seen = {}
    while type(class) == "table" and not rawequal(class, base) and not seen[class] do
        local parent, init = rawget(class, "_base"), rawget(class, "init")
        local origin = type(parent) == "table" and init ~= rawget(parent, "init") and units.origins[init]
        if origin and not origin.signature:find("%. init %(") then
            return false
        end
        seen[class], class = true, parent
    end
    return rawequal(class, base)
end

---@param old reload.Function
---@param new reload.Function
---@param objects any[] everything in the heap
local function addFields(old, new, objects)
    local added = constantsOf(new)
    for _, read in ipairs(old.reads) do
        if read.assigned and read.names[1] == "self" and #read.names == 2 then
            added[read.names[2]:sub(2)] = nil
        end
    end
    local class, makers = places.ownerOf(new.binding), {}
    for name, expression in pairs(added) do
        makers[name] = units.run(new.unit, "return function() return " .. expression .. " end", new)
    end
    for _, object in ipairs(next(added) and objects or {}) do
        if type(object) == "table" and runsInit(debug.getmetatable(object), class) then
            for name, make in pairs(makers) do
                if rawget(object, name) == nil then
                    rawset(object, name, make())
                end
            end
        end
    end
end

---Returns true if any `init` was edited.
---@param successors table<reload.Function, reload.Function>
---@param objects any[] everything in the heap
---@return boolean
function fields.apply(successors, objects)
    local edited = false
    for old, new in pairs(successors) do
        if new.name == ".init" and old.signature ~= new.signature then
            edited = true
            if new.binding and new.binding.owner and new.binding.value.isFunction then
                addFields(old, new, objects)
            end
        end
    end
    return edited
end

return fields
