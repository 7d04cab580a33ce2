-- Reads and writes the variables and fields that top-level statements assign to. `class` copies a base's fields into
-- each subclass, so a write to a class goes on to the subclasses that had not overridden it. Likewise `require`
-- copies a project's globals to the program that imports it, and a loop may have copied a mixin to other tables.

local host = require("reload.host")
local mixins = require("reload.mixins")
local newUses = require("reload.uses")
local units = require("reload.units")

---@class reload.Places
---@field subclasses table<table, table[]>
---@field bindings reload.Statement[]
---@field holders any[] everything that holds a function
---@field uses reload.Uses
---@field copies table<table, reload.Copy[]> of each table that has been written to
---@field untraceable table<table, boolean> it may have been copied, but had no function that would show where
---@field obstacle string? why a write could not be followed through; it completes "restarted because ..."
local Places = {}
Places.__index = Places

local places = {}

---@param binding reload.Statement
---@return any owner, any key
local function locate(binding)
    local owner = binding.owner and binding.owner.text or "_ENV"
    return units.run(binding.unit, "return " .. owner .. ", " .. binding.key, binding.owner or binding.value)
end

---Whether some statement of the program gives `class` its own value for `key`.
---@param class table
---@param key any
---@return boolean
function Places:overrides(class, key)
    local written = '"' .. tostring(key) .. '"'
    for _, binding in ipairs(self.bindings) do
        if binding.owner and binding.key == written then
            local found, owner = pcall(locate, binding)
            if found and rawequal(owner, class) then
                return true
            end
        end
    end
    return false
end

---@param owner any
---@param key any
---@param value any
function Places:setField(owner, key, value)
    for _, subclass in ipairs(self.subclasses[owner] or {}) do
        if rawequal(rawget(subclass, key), rawget(owner, key)) and not self:overrides(subclass, key) then
            self:setField(subclass, key, value)
        end
    end
    local metatable = type(owner) == "table" and debug.getmetatable(owner)
    local importer = metatable and rawget(metatable, "__importer")
    if importer and rawequal(rawget(importer, key), rawget(owner, key)) then
        self:setField(importer, key, value)
    end
    owner[key] = value
end

---Call it before a write to the table at `path`, to make the same change in the tables that were filled from it.
---@param owner any
---@param path string
---@param key any
---@param value any
function Places:setInCopies(owner, path, key, value)
    if type(owner) ~= "table" then
        return
    end
    local old = rawget(owner, key)
    if not self.copies[owner] then
        local functions = mixins.ownFunctions(owner, path)
        self.copies[owner] = mixins.findCopies(owner, functions, self.holders, self.uses:fieldsTaken())
        -- With no function yet, a mixin has left no trace in its copies.
        self.untraceable[owner] = not next(functions) and self.uses:isListed(path)
    end
    -- A loop may skip some keys, or spare what the copy has already.
    local isPlainMethod = type(value) == "function" and type(key) == "string" and key ~= "init" and key:find("^%a")
    local isSure = old ~= nil or value == nil or not (self.untraceable[owner] and type(value) == "function")
    for _, copy in ipairs(self.copies[owner]) do
        local held = rawget(copy.table, key)
        if old == nil and value ~= nil and not (copy.complete and held == nil and isPlainMethod) then
            isSure = false
        elseif rawequal(held, old) and not self:overrides(copy.table, key) then
            self:setField(copy.table, key, value)
        end
    end
    if not isSure then
        local form = "%s is new, and it is unclear whether the copies of its table would get it"
        self.obstacle = form:format(units.asWritten(path .. "." .. tostring(key)))
    end
end

---@param binding reload.Statement
---@return any
function places.ownerOf(binding)
    return (locate(binding))
end

---@param binding reload.Statement
---@return any
function places.get(binding)
    if binding.cell then
        return units.cell(binding.cell)()
    end
    local owner, key = locate(binding)
    if type(owner) == "table" then
        return rawget(owner, key) -- a strict _G raises an error for a name that is new
    end
    return owner[key]
end

---Puts `value` there with no other effect, and returns what was there.
---@param binding reload.Statement
---@param value any
---@return any
local function exchange(binding, value)
    local former = places.get(binding)
    if binding.cell then
        debug.setupvalue(units.cell(binding.cell), 1, value)
    else
        local owner, key = locate(binding)
        rawset(owner, key, value)
    end
    return former
end

---Whether the program holds the function of a binding anywhere else, as it does a callback. It walks the whole heap.
---@param binding reload.Statement
---@return boolean
function places.isKeptElsewhere(binding)
    local found, closure = pcall(exchange, binding, false)
    if not found then
        return true
    end
    local others = units.findClosures()
    exchange(binding, closure)
    for _, other in ipairs(others) do
        if other == closure then
            return true
        end
    end
    return false
end

---@param binding reload.Statement
---@param value any
function Places:set(binding, value)
    if binding.cell then
        debug.setupvalue(units.cell(binding.cell), 1, value)
    else
        local owner, key = locate(binding)
        if binding.owner then
            self:setInCopies(owner, binding.path:match("^(.*)%."), key, value)
        end
        self:setField(owner, key, value)
    end
end

---Whether a chain of __index could give `owner` a value for `key`.
---@param owner table
---@param key any
---@return boolean
local function mayInherit(owner, key)
    local seen = {}
    repeat
        seen[owner] = true
        owner = rawget(debug.getmetatable(owner) or {}, "__index")
    until type(owner) ~= "table" or seen[owner] or rawget(owner, key) ~= nil
    return owner ~= nil and not seen[owner]
end

---Removes a function, and brings back any that it hid: a base's method, or one of the engine's. If it hid none and the
---program cannot do without it, it is probably on its way to another file, and stays.
---@param binding reload.Statement
---@return boolean stays
function Places:remove(binding)
    if binding.cell then
        return false -- only old code can name it
    end
    local found, owner, key = pcall(locate, binding)
    if found and type(owner) == "table" and type(rawget(owner, key)) == "function" then
        local hidden = rawequal(owner, _G) and host.builtins or rawget(owner, "_base")
        local successor = type(hidden) == "table" and hidden[key] or nil
        if binding.owner and mixins.hides(owner, key, self.holders) then
            self.obstacle = units.asWritten(binding.path) .. " is deleted, and a mixin may take its place"
        elseif successor == nil and not mayInherit(owner, key) and self.uses:isNeeded(binding) then
            return true
        end
        self:set(binding, successor)
    end
    return false
end

---@param holders any[] everything that holds a function, as every class does
---@param bindings reload.Statement[]
---@return reload.Places
function places.new(holders, bindings)
    local subclasses = {}
    for _, holder in ipairs(holders) do
        local base = type(holder) == "table" and rawget(holder, "_base")
        if type(base) == "table" and rawget(holder, "is_a") then
            subclasses[base] = subclasses[base] or {}
            table.insert(subclasses[base], holder)
        end
    end
    local self = { subclasses = subclasses, bindings = bindings, holders = holders, copies = {}, untraceable = {} }
    self.uses = newUses(bindings)
    return setmetatable(self, Places)
end

return places
