-- Finds the variables that a frame can see, by the rules of scripts/scope.lua.

local mirror = require("debug.mirror")

local scopes = {}

local RIDX_GLOBALS = 2

---@alias debug.Variable [string, any]

---@return debug.Reflection
function scopes.globals()
    return mirror.get(mirror.registry(), RIDX_GLOBALS)
end

---A field of one of the modules of scripts/reload.
---@param module string
---@param name string
---@return debug.Reflection?
local function ofReload(module, name)
    local requireReload = mirror.get(mirror.registry(), "reticle.reload.require")
    local loaded = requireReload and mirror.get(select(2, mirror.upvalue(requireReload, 2)), module)
    return loaded and mirror.get(loaded, name)
end

---Whether a global is as the engine made it.
---@param name any
---@param value any
---@return boolean
function scopes.isBuiltin(name, value)
    local builtins = ofReload("reload.host", "builtins")
    return builtins ~= nil and rawequal(mirror.get(builtins, name), value)
end

---For each reflection of the globals, and so for each stop: their names, by value.
---@type table<debug.Reflection, table<debug.Reflection, string>>
local namesOfGlobals = setmetatable({}, { __mode = "k" })

---@param wanted debug.Reflection
---@return string?
function scopes.globalHolding(wanted)
    local globals = scopes.globals()
    if not namesOfGlobals[globals] then
        local names = {}
        for _, name, value in mirror.entry, globals, 0 do
            if type(name) == "string" and mirror.type(value) == "table" then
                names[value] = name
            end
        end
        namesOfGlobals[globals] = names
    end
    return namesOfGlobals[globals][wanted]
end

---@param frame debug.Frame
---@return debug.Variable[]
function scopes.upvalues(frame)
    local variables = {}
    for number = 1, frame.func and math.maxinteger or 0 do
        local name, value = mirror.upvalue(frame.func, number)
        if not name then
            break
        end
        variables[#variables + 1] = name ~= "_ENV" and name ~= "__keep" and { name, value } or nil
    end
    return variables
end

---@param unit debug.Reflection?
---@param name string
---@return boolean found, any value
local function findInUnit(unit, name)
    local cells, cell = ofReload("reload.units", "cells"), nil
    if not unit or not cells then
        return false
    end
    for count = 1, math.maxinteger do
        local later = mirror.get(cells, mirror.get(unit, "scope") .. name .. "#" .. count)
        if not later then
            break
        end
        cell = later
    end
    return cell ~= nil, cell and (select(2, mirror.upvalue(cell, 1)))
end

---@param frame debug.Frame?
---@return debug.Reflection?
local function unitOf(frame)
    local units = ofReload("reload.units", "byChunkName")
    return units and frame and frame.chunk and mirror.get(units, frame.chunk) or nil
end

---In order of name.
---@param frame debug.Frame
---@return debug.Variable[]
function scopes.fileLocals(frame)
    local unit, variables = unitOf(frame), {}
    if unit then
        local pattern = "^" .. mirror.get(unit, "scope") .. "([%w_]+)#1$"
        for _, id in mirror.entry, ofReload("reload.units", "cells"), 0 do
            local name = id:match(pattern)
            variables[#variables + 1] = name and { name, (select(2, findInUnit(unit, name))) } or nil
        end
    end
    table.sort(variables, function(a, b)
        return a[1] < b[1]
    end)
    return variables
end

---@param variables debug.Variable[]
---@param name string
---@return debug.Variable?
local function findLast(variables, name)
    for i = #variables, 1, -1 do
        if variables[i][1] == name then
            return variables[i]
        end
    end
end

---@param frame debug.Frame?
---@param name string
---@return boolean found false for a global
---@return any value
function scopes.find(frame, name)
    local variable = frame and (findLast(frame.locals, name) or findLast(scopes.upvalues(frame), name))
    if variable then
        return true, variable[2]
    end
    local found, value = findInUnit(unitOf(frame), name)
    local global, units = mirror.get(scopes.globals(), name), ofReload("reload.units", "byChunkName")
    if not found and units and (global == nil or scopes.isBuiltin(name, global)) then
        local rank = math.mininteger
        for _, _, unit in mirror.entry, units, 0 do
            if findInUnit(unit, name) and mirror.get(unit, "rank") > rank then
                rank, found, value = mirror.get(unit, "rank"), findInUnit(unit, name)
            end
        end
    end
    return found, value
end

return scopes
