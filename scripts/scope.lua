-- Returns the _ENV of code that the user types. A name means the first of these that there is: a local or an upvalue
-- of the stopped function; a file-level local of its file; a global that the program has set; a file-level local of
-- another file, the last loaded first; any other global. scripts/debug/scopes.lua reads by the same rules.

---@class scope.Local
---@field value any
---@field assigned true?

---@type { func: function, locals: table<string, scope.Local> }?, debuglib, table, (fun(name: string): any)?
local frame, debug, globals, requireReload = ...

local units = requireReload and requireReload("reload.units")
local builtins = requireReload and requireReload("reload.host").builtins or _ENV

---@param closure function
---@param name string
---@return function? closure, integer? index
local function findUpvalue(closure, name)
    for index = 1, debug.getinfo(closure, "u").nups do
        if debug.getupvalue(closure, index) == name then
            return closure, index
        end
    end
end

---@param unit reload.Unit?
---@param name string
---@return function? closure, integer? index
local function findInFile(unit, name)
    local count = 0
    while unit and units.cells[unit.scope .. name .. "#" .. count + 1] do
        count = count + 1
    end
    if unit and count > 0 then
        return units.cells[unit.scope .. name .. "#" .. count], 1
    end
end

---A run that cannot reload keeps no list, so this looks among the upvalues of global functions and of methods.
---@param name string
---@param holder table
---@return function? closure, integer? index
local function findInFunctions(name, holder)
    for _, value in next, holder do
        local closure, index
        if type(value) == "function" and debug.getinfo(value, "S").source:find("^@") then
            closure, index = findUpvalue(value, name)
        elseif type(value) == "table" and holder == globals and value ~= globals then
            closure, index = findInFunctions(name, value)
        end
        if closure then
            return closure, index
        end
    end
end

---@param name string
---@return function? closure, integer? index
local function findInAnyFile(name)
    if not units then
        return findInFunctions(name, globals)
    end
    local best
    for _, unit in next, units.byChunkName do
        best = findInFile(unit, name) and (not best or unit.rank > best.rank) and unit or best
    end
    return findInFile(best, name)
end

---@param name string
---@return function? closure, integer? index nothing for a global
local function find(name)
    if frame then
        local closure, index = findUpvalue(frame.func, name)
        if not closure and units then
            closure, index = findInFile(units.byChunkName[debug.getinfo(frame.func, "S").source], name)
        end
        if closure then
            return closure, index
        end
    end
    local global = rawget(globals, name)
    if global == nil or rawequal(global, builtins[name]) then
        return findInAnyFile(name)
    end
end

local locals = frame and frame.locals or {}

-- A function that was typed keeps this environment, and must not search each time that it reads a global.
local found = setmetatable({}, {
    __index = function(found, name)
        found[name] = type(name) == "string" and { find(name) } or {}
        return found[name]
    end,
})

return setmetatable({}, {
    __index = function(_, name)
        if locals[name] then
            return locals[name].value
        elseif found[name][1] then
            return (select(2, debug.getupvalue(found[name][1], found[name][2])))
        end
        return globals[name]
    end,
    __newindex = function(_, name, value)
        if locals[name] then
            locals[name].value, locals[name].assigned = value, true
        elseif found[name][1] then
            debug.setupvalue(found[name][1], found[name][2], value)
        else
            globals[name] = value
        end
    end,
})
