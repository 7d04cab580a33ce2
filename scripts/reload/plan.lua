-- Compares a program's files with what is running, and says what to do: "apply" and a function that does it, or
-- "refuse" or "restart" and a reason.

local bindings = require("reload.bindings")
local closures = require("reload.closures")
local fields = require("reload.fields")
local host = require("reload.host")
local matching = require("reload.matching")
local moves = require("reload.moves")
local readProgram = require("reload.program")
local restart = require("reload.restart")
local units = require("reload.units")

---@class reload.Version
---@field file reload.File
---@field unit reload.Unit
---@field program reload.Program
---@field changed boolean

---What applying an edit came to.
---@class reload.Result
---@field obstacle string? why the program, now half changed, must restart after all
---@field initEdited boolean?
---@field caveat string? it completes "reloaded, but ..."
---@field cutShort boolean? a file has lost top-level calls with its end, so the program must restart if it stays so

---@class reload.Edit
---@field versions reload.Version[] required files first, and then the tabs in order
---@field statements reload.Statement[] of them all
---@field gone reload.Unit[]
---@field oldGroups reload.Groups
---@field newGroups reload.Groups
---@field match reload.Matching
---@field successors table<reload.Function, reload.Function>
---@field retired reload.Groups what earlier edits deleted
---@field kept table<string, "orphan"|"needed"> the paths of deleted functions that stay for now, and why
---@field deleted reload.Function[]
---@field orderChosen boolean
---@field setupIsNew boolean

-- What has been deleted is remembered, so that a file that is half written, or away for a moment, resets nothing when
-- it comes back.
---@type reload.Statement[], reload.Groups, reload.Function[]
local running, retiredValues, retiredFunctions = {}, {}, {}

---@param list any[]
---@param more any[]
local function append(list, more)
    table.move(more, 1, #more, #list + 1, list)
end

---@param unit reload.Unit
---@param program reload.Program
local function noteAsRun(unit, program)
    if not (unit.ran and restart.isCutOff(unit.ran, program.statements)) then
        unit.ran = program.statements
    end
    unit.program = program
end

---Reads the files that have been loaded since the last reload.
local function catchUp()
    local loaded = {}
    for _, unit in pairs(units.byChunkName) do
        loaded[#loaded + 1] = not unit.missing and unit or nil
    end
    table.sort(loaded, function(a, b)
        return a.rank < b.rank
    end)
    running = {}
    for _, unit in ipairs(loaded) do
        if not unit.program then
            noteAsRun(unit, readProgram(unit, unit.source))
        end
        append(running, unit.program.statements)
    end
end

---The unit that a new file is a renaming of: one whose file has gone, and which defined most of the same names.
---@param file reload.File
---@param absent table<reload.Unit, true>
---@return reload.Unit?
local function findRenamed(file, absent)
    for unit in pairs(absent) do
        local olds, shared = bindings.group(unit.program.statements), 0
        local statements = readProgram(unit, file.source).statements
        for _, statement in ipairs(statements) do
            shared = shared + (olds[statement.path] and 1 or 0)
        end
        if unit.source == file.source or shared > math.max(#statements, #unit.program.statements) / 2 then
            absent[unit] = nil
            return unit
        end
    end
end

---@param file reload.File
---@param absent table<reload.Unit, true>
---@return reload.Version
local function readVersion(file, absent)
    local unit = units.byChunkName[file.chunkName]
    if unit and not unit.missing and unit.source == file.source then
        return { file = file, unit = unit, program = unit.program, changed = false }
    elseif not unit then
        local former = findRenamed(file, absent)
        unit = units.new(file)
        if former then
            unit.scope, unit.ran, unit.adopted = former.scope, former.ran, former.adopted
            unit.formerName = former.chunkName
        end
    end
    return { file = file, unit = unit, program = readProgram(unit, file.source), changed = true }
end

---@param edit reload.Edit
local function gatherStatements(edit)
    edit.statements = {}
    for _, version in ipairs(edit.versions) do
        append(edit.statements, version.program.statements)
    end
    edit.newGroups = bindings.group(edit.statements)
end

---Settles which file-level locals have moved between files, and reads again the files whose ids that changes.
---@param edit reload.Edit
local function followMoves(edit)
    local function readAgain(version)
        version.program, version.changed = readProgram(version.unit, version.file.source), true
        gatherStatements(edit)
    end
    for _, version in ipairs(edit.versions) do
        local arrivals = version.changed and moves.findArrivals(version.program, edit.oldGroups) or {}
        for id, former in pairs(arrivals) do
            version.unit.adopted[id] = former
        end
        if next(arrivals) then
            readAgain(version)
        end
    end
    for _, version in ipairs(edit.versions) do
        local copies = next(version.unit.adopted) and moves.findCopies(version, edit.statements) or {}
        for _, id in ipairs(copies) do
            version.unit.adopted[id] = nil
        end
        if copies[1] then
            readAgain(version)
        end
    end
end

---@param edit reload.Edit
local function matchFunctions(edit)
    local olds, news, unchanged = {}, {}, {}
    for _, version in ipairs(edit.versions) do
        local unit = version.unit
        if version.changed then
            append(olds, unit.program and not unit.missing and unit.program.functions or {})
            append(news, version.program.functions)
        else
            append(unchanged, version.program.functions)
        end
    end
    for _, unit in ipairs(edit.gone) do
        append(olds, unit.program.functions)
    end
    edit.match, edit.deleted = matching.functions(olds, news, unchanged, retiredFunctions)
    edit.successors = edit.match.successors
end

---@param files reload.File[]
---@param orderChosen boolean
---@return reload.Edit
local function readEdit(files, orderChosen)
    local absent = {}
    for _, unit in pairs(units.byChunkName) do
        absent[unit] = true
    end
    for _, file in ipairs(files) do
        absent[units.byChunkName[file.chunkName] or file] = nil
    end
    local edit = { versions = {}, gone = {}, kept = {}, retired = retiredValues, orderChosen = orderChosen }
    for unit in pairs(absent) do
        edit.gone[#edit.gone + 1] = not unit.missing and unit or nil
    end
    for _, isTab in ipairs({ false, true }) do
        for _, file in ipairs(files) do
            if file.isTab == isTab then
                table.insert(edit.versions, readVersion(file, absent))
            end
        end
    end
    gatherStatements(edit)
    edit.oldGroups = bindings.group(running)
    for path, group in pairs(retiredValues) do
        edit.oldGroups[path] = edit.oldGroups[path] or group
    end
    followMoves(edit)
    matchFunctions(edit)
    return edit
end

---@param edit reload.Edit
local function replaceShaders(edit)
    local edits = {}
    for old, new in pairs(edit.successors) do
        matching.shaders(old, new, edits)
    end
    for _, version in ipairs(edit.versions) do
        local old, new = { shaders = {} }, { shaders = {} }
        local before = version.changed and version.unit.program
        for _, statement in ipairs(before and before.statements or {}) do
            append(old.shaders, statement.value.shaders)
        end
        for _, statement in ipairs(version.program.statements) do
            append(new.shaders, statement.value.shaders)
        end
        matching.shaders(old, new, edits)
    end
    for old, new in pairs(edits) do
        host.replaceShaderSource(host.compile("return " .. old, "=")(), host.compile("return " .. new, "=")())
    end
end

---@param edit reload.Edit
---@param alive table<reload.Function, true> the old functions that have closures
local function remember(edit, alive)
    for _, unit in ipairs(edit.gone) do
        unit.missing = true
    end
    for rank, version in ipairs(edit.versions) do
        local unit = version.unit
        units.byChunkName[unit.formerName or unit.chunkName] = nil
        units.byChunkName[unit.chunkName] = unit
        unit.source, unit.rank, unit.missing, unit.formerName = version.file.source, rank, nil, nil
        noteAsRun(unit, version.program)
    end
    local news = edit.newGroups
    retiredValues = {}
    for path, group in pairs(edit.oldGroups) do
        local livesOn = edit.kept[path] or not group[#group].value.isFunction
        retiredValues[path] = not news[path] and livesOn and group or nil
    end
    local latest = {}
    retiredFunctions = {}
    for _, literal in ipairs(edit.deleted) do
        -- One with no closure is still compared with what comes back under its path: `setup` may have called it.
        local isLatest = not literal.parent and not latest[literal.label]
        retiredFunctions[#retiredFunctions + 1] = (alive[literal] or isLatest) and literal or nil
        latest[literal.label] = true
    end
end

---What goes on differently from a fresh start. It completes "reloaded, but ...".
---@param edit reload.Edit
---@param interrupted reload.Function? an edited function whose old code a coroutine goes on with
---@return string?
local function findCaveat(edit, interrupted)
    if interrupted then
        local name = interrupted.name and units.asWritten(interrupted.label) or "the function"
        local form = "a coroutine goes on with the old code of %s at %s:%d"
        return form:format(name, interrupted.unit.name, interrupted.line)
    end
    local needed
    for path, why in pairs(edit.kept) do
        needed = why == "needed" and not edit.retired[path] and (not needed or path < needed) and path or needed
    end
    return needed and units.asWritten(needed) .. " is deleted and still called, so it stays for now"
end

---@param files reload.File[]
---@param orderChosen boolean
---@return "apply"|"refuse"|"restart", string|fun(): reload.Result
return function(files, orderChosen)
    catchUp()
    local edit = readEdit(files, orderChosen)
    local news = edit.newGroups
    for _, name in ipairs({ "draw", "setup" }) do
        if edit.oldGroups[name] and not news[name] then
            return "refuse", "the program has lost its " .. name .. " function; Ctrl+R restarts without it"
        end
    end
    edit.setupIsNew = news.setup ~= nil and not edit.oldGroups.setup

    local replacement = closures.prepare(edit.match)
    local reason = restart.checkStatements(edit) or restart.checkFunctions(edit, replacement.alive)
    reason = reason or replacement.obstacle
    if reason then
        return "restart", reason
    end
    return "apply", function()
        local interrupted = closures.apply(replacement, edit.match)
        replaceShaders(edit)
        local obstacle = bindings.apply(edit, replacement.holders)
        if obstacle then
            return { obstacle = obstacle }
        end
        remember(edit, replacement.alive)
        local result = { caveat = findCaveat(edit, interrupted) }
        result.initEdited = fields.apply(edit.successors, replacement.objects)
        for _, version in ipairs(edit.versions) do
            result.cutShort = result.cutShort or restart.actionsDiffer(version)
        end
        return result
    end
end
