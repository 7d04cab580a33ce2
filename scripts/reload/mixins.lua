-- Finds the tables that a loop has filled from another: `for k, v in pairs(Flying) do Ship[k] = v end`. The loop may be
-- anywhere, so the evidence is in the heap: a table holds the mixin's own closures under the same keys.

local units = require("reload.units")

local mixins = {}

---@class reload.Copy
---@field table table
---@field complete boolean it has something under the key of each of the mixin's functions

---The functions that the program's text puts in the table at `path`, as against those that it got from elsewhere.
---Class libraries copy metamethods, so those show nothing.
---@param owner table
---@param path string
---@return table<string, function>
function mixins.ownFunctions(owner, path)
    local functions = {}
    for key, value in next, owner do
        local origin = type(key) == "string" and key:sub(1, 2) ~= "__" and units.origins[value]
        local home = origin and origin.binding and origin.binding.path .. "."
        if home and (path .. "." .. key .. "."):sub(1, #home) == home then
            functions[key] = value
        end
    end
    return functions
end

---@param holder table
---@param bases table<table, any>
---@return boolean
local function inherits(holder, bases)
    local seen, base = {}, rawget(holder, "_base")
    while type(base) == "table" and not bases[base] and not seen[base] do
        seen[base], base = true, rawget(base, "_base")
    end
    return bases[base] ~= nil
end

---Subclasses are left out, as they follow their bases.
---@param owner table
---@param functions table<string, function> its own
---@param holders any[] everything that holds a function
---@param named table<string, true> the keys that the program reads by name, so that a copy of one needs no loop
---@return reload.Copy[]
function mixins.findCopies(owner, functions, holders, named)
    local found, copies = { [owner] = true }, {}
    for _, holder in ipairs(next(functions) and holders or {}) do
        if type(holder) == "table" and not found[holder] then
            local shares, complete = false, true
            for key, closure in pairs(functions) do
                local held = rawget(holder, key)
                shares, complete = shares or held == closure and not named[key], complete and held ~= nil
            end
            if shares then
                found[holder], copies[#copies + 1] = true, { table = holder, complete = complete }
            end
        end
    end
    local direct = {}
    for _, copy in ipairs(copies) do
        direct[#direct + 1] = not inherits(copy.table, found) and copy or nil
    end
    return direct
end

---Whether `owner` was filled from a mixin that has another function under `key`, which its own has hidden.
---@param owner table
---@param key any
---@param holders any[] everything that holds a function
---@return boolean
function mixins.hides(owner, key, holders)
    for _, holder in ipairs(holders) do
        local other = type(holder) == "table" and rawget(holder, key)
        local origin = other ~= rawget(owner, key) and units.origins[other]
        if origin and origin.binding and not inherits(owner, { [holder] = true }) then
            local binding = origin.binding
            local path = binding.value.isFunction and binding.path:match("^(.*)%.") or binding.path
            for name, closure in pairs(mixins.ownFunctions(holder, path)) do
                if rawget(owner, name) == closure then
                    return true
                end
            end
        end
    end
    return false
end

return mixins
