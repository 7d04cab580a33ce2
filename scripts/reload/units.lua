-- The files that a program has loaded, and their file-level locals. Lua forgets such a local when its file ends, unless
-- a function uses it. So a file is compiled with a closure after each, which holds the variable for later code to join.

local host = require("reload.host")
local readText = require("reload.text")

---@class reload.Unit: reload.File
---@field scope string begins the ids of its locals, and stays with it when it is renamed
---@field environment function its first upvalue is the file's _ENV
---@field untracked boolean? its locals could not be held
---@field program reload.Program? what it says, once that has been needed
---@field adopted table<string, string> for its locals that came from other files, the ids that they had there
---@field ran reload.Statement[]? its statements, as of the last time that it was whole; nil before it has run
---@field rank integer its place in the order of loading
---@field missing boolean? its file has gone
---@field formerName string? its chunk name, while it is being renamed

local units = {
    ---@type table<string, reload.Unit>
    byChunkName = {},
    ---The tabs' chunk names, in the order that they were loaded in.
    ---@type string[]
    order = {},
    ---By id, "SCOPE:name#1": a function whose first upvalue is that file-level local. The console and the debugger
    ---read these too.
    ---@type table<string, function>
    cells = {},
}

local cells = units.cells
local scopes = 0

---@type table[]
local closureTables = {}

---Makes a table of facts about closures. Being in it neither keeps a closure alive nor makes it seem so.
---@return table<function, any>
function units.newClosureTable()
    closureTables[#closureTables + 1] = setmetatable({}, { __mode = "k" })
    return closureTables[#closureTables]
end

---Walks the heap.
---@return function[] closures, any[] holders, any[] objects, thread[] coroutines
function units.findClosures()
    return host.findFunctions(closureTables)
end

---What each closure was made from, where that is known; false for those that hold variables or have been replaced.
---@type table<function, reload.Function|false>
units.origins = units.newClosureTable()

---A function whose first upvalue is the file-level local with this id.
---@param id string
---@return function
function units.cell(id)
    if not cells[id] then
        local value = nil
        cells[id] = function()
            return value
        end
    end
    return cells[id]
end

---A path as the program spells it, without the marks that tell file-level locals apart.
---@param path string
---@return string
function units.asWritten(path)
    return (path:gsub("^%d+:", ""):gsub("#%d+", ""))
end

---@param file reload.File
---@return reload.Unit
function units.new(file)
    local unit = file --[[@as reload.Unit]]
    scopes = scopes + 1
    unit.scope, unit.rank = scopes .. ":", file.isTab and scopes or scopes - math.maxinteger
    unit.environment, unit.adopted = host.compile("", file.chunkName), {}
    return unit
end

---A program can call this too, and must not get the variables of the engine's functions joined to its own.
---@param id string
---@param holder function
local function keep(id, holder)
    assert(units.byChunkName[debug.getinfo(holder, "S").source], "not a function of the program's")
    cells[id] = holder
    units.origins[holder] = false
end

---Every line keeps its number.
---@param text reload.Text
---@return string
local function instrument(text)
    local words, parts, copied = text.words, {}, 0
    local function replace(from, to, new)
        parts[#parts + 1] = text.source:sub(copied + 1, from - 1)
        parts[#parts + 1] = new
        copied = to
    end
    for first, last in text:eachStatement() do
        local returns = text:returnsTable(first, last)
        if returns then
            replace(text.offsets[first], text:finish(first), "local __result =")
        end
        -- Lua folds a constant into the code that uses it, where it could not change.
        for at = first, last - 2 do
            if words[at] == "<" and words[at + 1] == "const" and words[at + 2] == ">" then
                replace(text.offsets[at], text:finish(at + 2), " ")
            end
        end
        for _, token in ipairs(text:declared(first, last)) do
            local name = returns and "__result" or words[token]
            local holding = (" __keep(%q, function() return %s end);"):format(text.cells[token], name)
            replace(text:finish(last) + 1, text:finish(last), returns and holding .. " return __result" or holding)
        end
    end
    replace(#text.source + 1, #text.source, "")
    -- Naming _ENV first makes it the first upvalue, as it is in any chunk.
    return "local __keep = ... return function(...) do local _ = _ENV end " .. table.concat(parts) .. "\nend"
end

---Returns a chunk to run in place of `plain`.
---@param plain function
---@param file reload.File
---@return function
function units.track(plain, file)
    local unit = units.byChunkName[file.chunkName]
    if not unit then
        unit = units.new(file)
        units.byChunkName[file.chunkName] = unit
        units.order[#units.order + 1] = file.isTab and file.chunkName or nil
    elseif unit.source ~= file.source then
        unit.source, unit.program, unit.ran = file.source, nil, nil
    end
    local text = readText(file.source, unit.scope, unit.adopted)
    -- This fails only for a file at one of Lua's limits, such as that on nesting.
    local compiled, wrapper = pcall(host.compile, instrument(text), file.chunkName)
    unit.untracked = not compiled
    unit.environment = compiled and wrapper(keep) or plain
    return unit.environment
end

---Compiles a function literal as if it stood on `line` of the unit, where `variables` are locals.
---@param unit reload.Unit
---@param literal string
---@param line integer
---@param variables table<string, any>
---@return fun(): function make each call gives a closure with upvalues of its own, but for _ENV
function units.compile(unit, literal, line, variables)
    local names = {}
    for name in pairs(variables) do
        names[#names + 1] = "local " .. name .. " "
    end
    return host.compile(table.concat(names) .. "return" .. ("\n"):rep(line - 1) .. " " .. literal, unit.chunkName)
end

---Makes an upvalue of `closure` the unit's _ENV, or the file-level local with this id.
---@param unit reload.Unit
---@param closure function
---@param index integer
---@param id string|false|nil
function units.join(unit, closure, index, id)
    debug.upvaluejoin(closure, index, id and units.cell(id) or cells[unit.scope .. "_ENV#1"] or unit.environment, 1)
end

---Runs statements as if they stood at the unit's top level, and returns what they return.
---@param unit reload.Unit
---@param statements string
---@param code reload.Code where they stand
---@return any ...
function units.run(unit, statements, code)
    local closure = units.compile(unit, "function(...) " .. statements .. "\nend", code.line, code.variables)()
    for index = 1, debug.getinfo(closure, "u").nups do
        units.join(unit, closure, index, code.variables[debug.getupvalue(closure, index)])
    end
    return closure()
end

return units
