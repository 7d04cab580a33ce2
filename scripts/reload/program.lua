-- Reads a file as a list of top-level statements: bindings, which give a name a value, and actions, which are the rest.

local code = require("reload.code")
local readText = require("reload.text")

---An expression.
---@class reload.Value: reload.Code
---@field result integer? which of its results is meant, where it gives several
---@field isFunction boolean?
---@field fields (fun(): reload.Field[])? for a table constructor

---@class reload.Field
---@field key string as Lua would write it
---@field keyCode reload.Code? unless it is a name or a position
---@field value reload.Value
---@field spreads boolean? it is last and gives all its results

---@class reload.Statement
---@field unit reload.Unit
---@field value reload.Value of a binding; or the whole of an action
---@field path string? for a binding: "Config.speed", starting with an id for a file-level local
---@field cell string? the id, if that is all of the path
---@field owner reload.Code? otherwise the table; nil for a global
---@field key string? and the key, as Lua would write it

---@class reload.Program
---@field statements reload.Statement[]
---@field functions reload.Function[] those that are in no other
---@field byLastLine table<integer, reload.Function[]> all of them

local EQUALS = { ["="] = true }

---@param word string
---@return boolean
local function isConstant(word)
    return word:find("^[%d\"']") ~= nil
end

local readValue

---@param reader reload.Reader
---@param first integer
---@param last integer
---@return reload.Field[]
local function readFields(reader, first, last)
    local text, fields, position = reader.text, {}, 0
    local items = text:split(first + 1, last - 1)
    for i, item in ipairs(items) do
        local from, to = item[1], item[2]
        local equals = text:find(EQUALS, from, to)
        local field = { value = readValue(reader, equals and equals + 1 or from, to) }
        if not equals then
            position = position + 1
            field.key, field.spreads = tostring(position), i == #items
        elseif text.words[from] == "[" then
            field.keyCode = code.read(reader, from + 1, equals - 2)
            field.key = field.keyCode.signature
        else
            field.key = '"' .. text.words[from] .. '"'
        end
        fields[i] = field
    end
    return fields
end

---@param reader reload.Reader
---@param parameters integer
---@return reload.Value
local function functionValue(reader, parameters)
    local literal = code.readFunction(reader, parameters)
    local value = { signature = "function", outline = "function", functions = { literal }, reads = {}, shaders = {} }
    value.text, value.line, value.variables, value.isFunction = literal.text, literal.line, literal.variables, true
    return value
end

---@param reader reload.Reader
---@param first integer
---@param last integer
---@return reload.Value
function readValue(reader, first, last)
    if reader.text.functionEnds[first + 1] == last then
        return functionValue(reader, first + 1)
    end
    local value = code.read(reader, first, last) --[[@as reload.Value]]
    if reader.text:isConstructor(first, last) then
        value.fields = function()
            return readFields(reader, first, last)
        end
    end
    return value
end

---What is assigned to, if that is the same place every time: `a`, `a.b` or `a[1]`, but not `a[#a + 1]`.
---@param reader reload.Reader
---@param first integer
---@param last integer
---@return reload.Statement?
local function readTarget(reader, first, last)
    local text = reader.text
    local words, reference = text.words, text.references[first]
    if text.cells[first] or reference and reference.declaration and first == last then
        local id = text.cells[first] or text.cells[reference.declaration]
        return { path = id, cell = id }
    elseif not reference then
        return nil
    end
    local target = { path = code.readReference(reader, first).path, key = '"' .. words[last] .. '"' }
    local at = reference.last + 1
    while at <= last do
        if words[at] == "[" and words[at + 2] == "]" and isConstant(words[at + 1]) then
            target.path, at = target.path .. "." .. words[at + 1]:gsub("^[\"'](.*).$", "%1"), at + 3
        elseif words[at] == "." then
            target.path, at = target.path .. "." .. words[at + 1], at + 2
        else
            return nil
        end
    end
    if words[last] == "]" then
        target.owner, target.key = code.read(reader, first, last - 3), words[last - 1]
    elseif first < last then
        target.owner = code.read(reader, first, last - 2)
    end
    return target
end

---@param reader reload.Reader
---@param targets [integer, integer][]
---@param values [integer, integer][]
---@return reload.Statement[]?
local function readAssignment(reader, targets, values)
    local bindings = {}
    for i, target in ipairs(targets) do
        local binding = readTarget(reader, target[1], target[2])
        if not binding then
            return nil
        end
        local range = values[math.min(i, #values)]
        if range and i <= #values then
            binding.value = readValue(reader, range[1], range[2])
        elseif range then
            binding.value = code.read(reader, range[1], range[2]) --[[@as reload.Value]]
            binding.value.result, binding.value.functions = i - #values + 1, {}
            binding.value.signature = binding.value.signature .. " #" .. binding.value.result
        else
            binding.value = code.read(reader, target[1], target[1]) --[[@as reload.Value]]
            binding.value.text, binding.value.signature = "nil", "nil"
        end
        bindings[i] = binding
    end
    return bindings
end

---@param reader reload.Reader
---@param first integer
---@param last integer
---@return reload.Statement[]? bindings nil for an action
local function readBindings(reader, first, last)
    local text = reader.text
    local isLocal = text.words[first] == "local"
    local start = isLocal and first + 1 or first
    if text.words[first] == ";" then
        return {}
    elseif text:returnsTable(first, last) then
        return readAssignment(reader, { { first, first } }, text:split(first + 1, last))
    elseif text.words[start] == "function" then
        local parameters = text.references[start + 1].last + 1
        local binding = assert(readTarget(reader, start + 1, parameters - 1))
        binding.value = functionValue(reader, parameters)
        return { binding }
    end
    local equals = (isLocal or text.references[first]) and text:find(EQUALS, first, last)
    if equals or isLocal then
        equals = equals or last + 1
        return readAssignment(reader, text:split(start, equals - 1), text:split(equals + 1, last))
    end
end

---@param unit reload.Unit
---@param source string
---@return reload.Program
return function(unit, source)
    local _, environment = debug.getupvalue(unit.environment, 1)
    local globals = rawequal(environment, _G) and "" or unit.scope
    local text = readText(source, unit.scope, unit.adopted)
    ---@type reload.Reader
    local reader = { text = text, unit = unit, globals = globals, functions = {} }
    local program = { statements = {}, functions = {}, byLastLine = {} }

    for first, last in reader.text:eachStatement() do
        local statements = readBindings(reader, first, last) or { { value = code.read(reader, first, last) } }
        for _, statement in ipairs(statements) do
            statement.unit = unit
            program.statements[#program.statements + 1] = statement
            for _, literal in ipairs(statement.value.functions) do
                literal.label = statement.value.isFunction and statement.path
                    or (statement.path or "") .. " " .. literal.label
                literal.binding = statement.path and statement or nil
                program.functions[#program.functions + 1] = literal
            end
        end
    end
    for _, literal in pairs(reader.functions) do
        program.byLastLine[literal.lastLine] = program.byLastLine[literal.lastLine] or {}
        table.insert(program.byLastLine[literal.lastLine], literal)
    end
    return program
end
