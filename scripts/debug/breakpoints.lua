-- The client's breakpoints: where they are, how they move with edits, and whether one stops the program.

local evaluate = require("debug.evaluate")
local host = require("debug.host")
local mirror = require("debug.mirror")
local state = require("debug.state")
local values = require("debug.values")
local wire = require("debug.wire")

---@class debug.Breakpoint
---@field id integer
---@field line integer
---@field problem string? why it is not in force
---@field condition string "" for none
---@field logMessage string likewise
---@field hitCondition string likewise
---@field hits integer

---@class debug.File
---@field text string? that the lines refer to; nil if the editor had not saved it
---@field list debug.Breakpoint[]
---@field byLine table<integer, debug.Breakpoint[]>

local breakpoints = {}

---By real path.
---@type table<string, debug.File>
local files = {}
---@type table<string, debug.File|false>
local filesByChunk = {}
local lastId = 0

---@type table<string, fun(hits: integer, number: any): boolean>
local COMPARISONS = {
    [""] = function(hits, number) return hits == number end,
    ["=="] = function(hits, number) return hits == number end,
    [">"] = function(hits, number) return hits > number end,
    [">="] = function(hits, number) return hits >= number end,
    ["<"] = function(hits, number) return hits < number end,
    ["<="] = function(hits, number) return hits <= number end,
    ["%"] = function(hits, number) return number > 0 and hits % number == 0 end,
}

---@param breakpoint debug.Breakpoint
---@return boolean? nil if its hit condition makes no sense
local function hasEnoughHits(breakpoint)
    local sign, digits = breakpoint.hitCondition:match("^%s*([=<>%%]*)%s*(%d+)%s*$")
    return breakpoint.hitCondition == "" or COMPARISONS[sign] and COMPARISONS[sign](breakpoint.hits, tonumber(digits))
end

---@param breakpoint debug.Breakpoint
---@return string?
local function findProblem(breakpoint)
    local _, problem = load("return " .. breakpoint.condition, "=", "t")
    if problem then
        return "the condition is not a Lua expression: " .. problem:gsub("^:%d+: ", "")
    elseif hasEnoughHits(breakpoint) == nil then
        return ("a hit count is written as 5, >= 5 or %% 5; got '%s'"):format(breakpoint.hitCondition)
    end
end

---Moves each breakpoint down to a line that has code, and puts them in force.
---@param file debug.File
local function place(file)
    local hasCode, last = file.text and mirror.linesWithCode(file.text), 0
    for line in pairs(hasCode or {}) do
        last = math.max(last, line)
    end
    file.byLine = {}
    for _, breakpoint in ipairs(file.list) do
        while hasCode and breakpoint.line < last and not hasCode[breakpoint.line] do
            breakpoint.line = math.max(breakpoint.line + 1, 1)
        end
        breakpoint.problem = hasCode and breakpoint.line > last and "there is no code at or after this line"
            or findProblem(breakpoint)
        if not breakpoint.problem then
            file.byLine[breakpoint.line] = file.byLine[breakpoint.line] or {}
            table.insert(file.byLine[breakpoint.line], breakpoint)
        end
    end
end

local function tellHost()
    local any = false
    for _, file in pairs(files) do
        any = any or next(file.byLine) ~= nil
    end
    filesByChunk = {}
    host.setBreakpoints(any)
end

---@param breakpoint debug.Breakpoint
---@return table
local function present(breakpoint)
    local line = breakpoint.line - 1 + state.firstLine
    return { id = breakpoint.id, verified = not breakpoint.problem, message = breakpoint.problem, line = line }
end

---The request setBreakpoints.
---@param arguments table
---@return table
function breakpoints.set(arguments)
    local spelling = wire.field(wire.field(arguments, "source", "table"), "path", "string")
    local path, list, shown = host.realPath(spelling), {}, {}
    local wishes = wire.field(arguments, "breakpoints", "table", {})
    for i in ipairs(wishes) do
        local wish = wire.field({ breakpoint = wishes[i] }, "breakpoint", "table")
        lastId = lastId + 1
        list[i] = { id = lastId, line = wire.field(wish, "line", "integer") + 1 - state.firstLine, hits = 0 }
        for _, name in ipairs({ "condition", "hitCondition", "logMessage" }) do
            list[i][name] = wire.field(wish, name, "string", "")
        end
        for _, old in ipairs(files[path] and files[path].list or {}) do
            local same = old.line == list[i].line and old.hitCondition == list[i].hitCondition
            list[i].hits = same and old.hits or list[i].hits
        end
    end
    local text = host.readFile(path)
    files[path] = { list = list, text = not arguments.sourceModified and text or nil, byLine = {} }
    state.spellings[path] = spelling
    place(files[path])
    tellHost()
    for i, breakpoint in ipairs(list) do
        breakpoint.problem = breakpoint.problem or not text and "there is no such file" or nil
        shown[i] = present(breakpoint)
    end
    return { breakpoints = shown }
end

function breakpoints.clear()
    files = {}
    tellHost()
end

---@param chunk string
---@return debug.File|false
local function fileOf(chunk)
    if filesByChunk[chunk] == nil then
        filesByChunk[chunk] = files[host.fileOf(chunk)] or false
    end
    return filesByChunk[chunk]
end

---@param text string
---@return string[]
local function split(text)
    local lines = {}
    for line in (text .. "\n"):gmatch("(.-)\n") do
        lines[#lines + 1] = line:match("^%s*(.*%S)") or ""
    end
    return lines
end

---Where a line has gone: to the like line with the most like neighbours, or else to its place after the nearest line
---above that can be found.
---@param old string[]
---@param new string[]
---@param line integer
---@return integer
local function follow(old, new, line)
    for anchor = math.min(line, #old), 1, -1 do
        local best, bestScore = nil, -math.huge
        for candidate = 1, old[anchor] ~= "" and #new or 0 do
            if new[candidate] == old[anchor] then
                local score = -math.abs(candidate - anchor) / (#old + #new)
                for offset = -3, 3 do
                    score = score + (new[candidate + offset] == old[anchor + offset] and 1 or 0)
                end
                best, bestScore = score > bestScore and candidate or best, math.max(score, bestScore)
            end
        end
        if best then
            return best + line - anchor
        end
    end
    return line
end

---Call it when a function of this chunk runs for the first time: its file may have been edited and reloaded.
---@param chunk string
function breakpoints.followEdits(chunk)
    local file = fileOf(chunk)
    local text = file and file.text and #file.list > 0 and host.readFile(host.fileOf(chunk) or "")
    if not file or not text or text == file.text or not mirror.linesWithCode(text) then
        return
    end
    local old, new, before = split(file.text), split(text), {}
    for i, breakpoint in ipairs(file.list) do
        before[i], breakpoint.line = breakpoint.line, follow(old, new, breakpoint.line)
    end
    file.text = text
    place(file)
    tellHost()
    for i, breakpoint in ipairs(file.list) do
        if breakpoint.line ~= before[i] then
            wire.event("breakpoint", { reason = "changed", breakpoint = present(breakpoint) })
        end
    end
end

---@param chunk string
---@param line integer
---@return debug.Breakpoint[]?
function breakpoints.at(chunk, line)
    local file = fileOf(chunk)
    return file and file.byLine[line] or nil
end

---A condition that fails with an error counts as met, so that the user sees it.
---@param breakpoint debug.Breakpoint
---@return boolean met, string? problem
local function isMet(breakpoint)
    if breakpoint.condition == "" then
        return true
    end
    local succeeded, result = evaluate(breakpoint.condition, host.stack(1)[1])
    return not succeeded or result and true or false, not succeeded and result or nil
end

---@param message string
local function log(message)
    local frame = host.stack(1)[1]
    local text = message:gsub("%b{}", function(braced)
        local succeeded, value = evaluate(braced:sub(2, -2), frame)
        return succeeded and values.toText(value) or "<" .. value .. ">"
    end)
    wire.forwardOutput()
    wire.output("console", text .. "\n")
end

---Counts a visit, and writes log messages.
---@param chunk string
---@param line integer
---@return integer[] ids of those that stop the program
function breakpoints.visit(chunk, line)
    local ids = {}
    for _, breakpoint in ipairs(breakpoints.at(chunk, line) or {}) do
        local met, problem = isMet(breakpoint)
        breakpoint.hits = breakpoint.hits + (met and 1 or 0)
        if problem then
            wire.output("console", ("the breakpoint's condition failed: %s\n"):format(problem))
            ids[#ids + 1] = breakpoint.id
        elseif met and hasEnoughHits(breakpoint) and breakpoint.logMessage ~= "" then
            log(breakpoint.logMessage)
        elseif met and hasEnoughHits(breakpoint) then
            ids[#ids + 1] = breakpoint.id
        end
    end
    return ids
end

---Whether going backward should stop here. Hits are neither counted nor logged.
---@param chunk string
---@param line integer
---@return boolean
function breakpoints.wouldStop(chunk, line)
    for _, breakpoint in ipairs(breakpoints.at(chunk, line) or {}) do
        if breakpoint.logMessage == "" and isMet(breakpoint) then
            return true
        end
    end
    return false
end

return breakpoints
