-- Runs the top-level assignments that an edit has changed, and those that are computed from them.

local host = require("reload.host")
local newChanges = require("reload.changes")
local places = require("reload.places")
local units = require("reload.units")

---The bindings of each path, in the order that they run.
---@alias reload.Groups table<string, reload.Statement[]>

---@class reload.Rebinding
---@field successors table<reload.Function, reload.Function>
---@field changes reload.Changes
---@field places reload.Places
---@field altered table<table, string> the path of each table that has a changed field

local bindings = {}

---@param statements reload.Statement[]
---@return reload.Groups
function bindings.group(statements)
    local groups = {}
    for _, statement in ipairs(statements) do
        if statement.path then
            local group = groups[statement.path] or {}
            local previous, value = group[#group], statement.value
            -- A file that is renamed by copying is there twice for a moment.
            if not previous or previous.value.signature ~= value.signature or value.isFunction then
                group[#group + 1] = statement
            end
            groups[statement.path] = group
        end
    end
    return groups
end

---@param value reload.Value
---@return boolean
function bindings.isClass(value)
    return value.signature:find("^class %(") ~= nil
end

---@param value reload.Value
---@return boolean
function bindings.isReturn(value)
    return value.signature:find("^return%f[^%w_]") ~= nil
end

---A live shader takes new source itself, and keeps its uniforms.
---@param value reload.Value
---@return boolean
local function isShader(value)
    return value.signature:find("^shader %(") ~= nil
end

---@param work reload.Rebinding
---@param old reload.Value?
---@param new reload.Value
---@return boolean
local function differs(work, old, new)
    if not old or old.signature ~= new.signature and not (isShader(old) and old.outline == new.outline) then
        return true
    end
    for i, literal in ipairs(old.functions) do
        if literal ~= new.functions[i] and work.successors[literal] ~= new.functions[i] then
            return true
        end
    end
    return false
end

---@param unit reload.Unit
---@param value reload.Value
---@return any ...
local function evaluate(unit, value)
    return select(value.result or 1, units.run(unit, "return " .. value.text, value))
end

---@param work reload.Rebinding
---@param path string
---@param old any
---@param new any
local function noteChange(work, path, old, new)
    if type(old) == "string" and type(new) == "string" and old:find(";") then
        host.replaceShaderSource(old, new)
    end
    if type(new) ~= "function" and not (type(new) == "table" and rawequal(old, new)) then
        work.changes:add(path)
    end
end

---@param unit reload.Unit
---@param field reload.Field
---@return any
local function keyOf(unit, field)
    local code = field.keyCode
    return units.run(unit, "return " .. (code and code.text or field.key), code or field.value)
end

---Sets the fields of `live` that differ between two constructors.
---@param work reload.Rebinding
---@param unit reload.Unit
---@param path string
---@param live table
---@param old reload.Value
---@param new reload.Value
local function patch(work, unit, path, live, old, new)
    local olds, news = {}, new.fields()
    for _, field in ipairs(old.fields()) do
        olds[field.key] = field
    end
    for _, field in ipairs(news) do
        local before, value = olds[field.key] and olds[field.key].value, field.value
        olds[field.key] = nil
        if differs(work, before, value) or work.changes:affect(value) then
            local key = keyOf(unit, field)
            local inner, current = path .. "." .. tostring(key), rawget(live, key)
            if before and before.fields and value.fields and type(current) == "table" then
                patch(work, unit, inner, current, before, value)
            elseif differs(work, before, value) or not isShader(value) and work.changes:affect(value, current) then
                local results = table.pack(evaluate(unit, value))
                for i = 1, field.spreads and math.max(results.n, 1) or 1 do
                    local slot = i == 1 and key or key + i - 1
                    work.places:setInCopies(live, path, slot, results[i])
                    rawset(live, slot, results[i])
                end
                noteChange(work, inner, current, results[1])
            end
        end
    end
    for _, field in pairs(olds) do
        local key = keyOf(unit, field)
        work.places:setInCopies(live, path, key, nil)
        rawset(live, key, nil)
        work.changes:add(path .. "." .. tostring(key))
    end
    work.altered[live] = work.changes.touched[path] and path or work.altered[live]
end

---@param work reload.Rebinding
---@param binding reload.Statement
local function assign(work, binding)
    local old, new = places.get(binding), evaluate(binding.unit, binding.value)
    if type(new) == "table" and (binding.value.fields or bindings.isClass(binding.value)) then
        work.places.copies[new] = {} -- nothing can have copied a table that has just been made
    end
    work.places:set(binding, new)
    noteChange(work, binding.path, old, new)
    if binding.owner and work.changes.replaced[binding.path] then
        work.altered[places.ownerOf(binding)] = binding.path:match("^(.*)%.")
    end
end

---`local config = require("config")` is another name for a table, so what reads `config.speed` follows that file.
---@param work reload.Rebinding
---@param binding reload.Statement
local function followAlias(work, binding)
    local value = binding.value
    if next(work.altered) and #value.reads > 0 and not value.fields then
        local found, live = pcall(places.get, binding)
        if found and work.altered[live] then
            work.changes:share(work.altered[live], binding.path)
        end
    end
end

---@param work reload.Rebinding
---@param olds reload.Statement[]
---@param news reload.Statement[]
---@return boolean
local function groupDiffers(work, olds, news)
    for i, binding in ipairs(news) do
        if #olds ~= #news or differs(work, olds[i].value, binding.value) then
            return true
        end
    end
    return false
end

---Returns true if the binding was run in full.
---@param work reload.Rebinding
---@param binding reload.Statement
---@param olds reload.Statement[]
---@param news reload.Statement[]
---@return boolean
local function update(work, binding, olds, news)
    local changes, value = work.changes, binding.value
    local overwritten = changes:covers(binding.path) -- its table is new, or an earlier statement has set it
    local edited = groupDiffers(work, olds, news)
    if not (overwritten or edited or changes:affect(value)) then
        return false
    end
    local live = places.get(binding)
    local constructed = #olds == 1 and #news == 1 and olds[1].value.fields and value.fields
    if constructed and not overwritten and type(live) == "table" then
        patch(work, binding.unit, binding.path, live, olds[1].value, value)
        return false
    end
    local remade = not (bindings.isClass(value) or isShader(value))
    return overwritten or edited or remade and changes:affect(value, live)
end

---Whether the table that a method belongs to has itself gone from the text. Its objects live on, and need it whole.
---@param path string
---@param edit reload.Edit
---@return boolean
local function isOrphan(path, edit)
    local parent = path:match("^(.*)%.")
    return parent ~= nil and (edit.oldGroups[parent] and not edit.newGroups[parent] or isOrphan(parent, edit))
end

---Removes the functions that the text no longer defines, and notes in `edit.kept` those that have to stay.
---@param work reload.Rebinding
---@param edit reload.Edit
local function removeDeleted(work, edit)
    for path, group in pairs(edit.oldGroups) do
        if not edit.newGroups[path] and group[#group].value.isFunction then
            edit.kept[path] = isOrphan(path, edit) and "orphan" or work.places:remove(group[#group]) and "needed" or nil
        end
    end
end

---Whether a top-level statement keeps the tables that it names, and takes nothing out of them.
---@param value reload.Value
---@return boolean
local function onlyHolds(value)
    local callee = value.signature:match("^([^(]*) %([^(]*%)$")
    return bindings.isReturn(value) or callee == "setmetatable" or callee == "table . insert"
end

---Runs a call or a block of a new file. One that has run already cannot run again, as it would do its work twice.
---@param work reload.Rebinding
---@param action reload.Statement
---@return string? obstacle
local function runAction(work, action)
    local value, changes = action.value, work.changes
    if not action.unit.ran then
        units.run(action.unit, value.text, value)
    elseif changes:outdate(value, onlyHolds(value)) then
        return ("the top-level statement at %s:%d used a value that changed"):format(action.unit.name, value.line)
    end
end

---@param edit reload.Edit
---@param holders any[] everything that holds a function
---@return string? obstacle why the program, now half changed, must restart
function bindings.apply(edit, holders)
    local statements, olds, news = edit.statements, edit.oldGroups, edit.newGroups
    local work = {
        successors = edit.successors,
        changes = newChanges(statements, edit.successors),
        places = places.new(holders, statements),
        altered = {},
    }
    local done = {}
    removeDeleted(work, edit)
    for _, statement in ipairs(statements) do
        local path = statement.path
        if not path then
            local obstacle = runAction(work, statement)
            if obstacle then
                return obstacle
            end
        elseif done[path] then
            assign(work, statement)
        elseif update(work, statement, olds[path] or {}, news[path]) then
            -- `x = x * 2` must start from what the statements before it gave.
            for _, earlier in ipairs(news[path]) do
                if earlier == statement or earlier.value.signature == statement.value.signature then
                    break
                end
                assign(work, earlier)
            end
            assign(work, statement)
            done[path] = true
        end
        if path then
            followAlias(work, statement)
        end
    end
    return work.places.obstacle
end

return bindings
