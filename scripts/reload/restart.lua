-- Decides whether an edit needs a restart. Each check returns a reason that completes "restarted because ...", or nil.

local bindings = require("reload.bindings")
local findSetupTest = require("reload.setup")
local units = require("reload.units")

local restart = {}

---@param statements reload.Statement[]
---@return string
local function actionsOf(statements)
    local actions = {}
    for _, statement in ipairs(statements) do
        actions[#actions + 1] = not statement.path and statement.value.outline or nil
    end
    return table.concat(actions, "\0")
end

---Whether a file may be half written: it has only lost its end, and with that a definition or its `return`. One that
---has lost only calls and blocks was edited.
---@param ran reload.Statement[]
---@param statements reload.Statement[]
---@return boolean
function restart.isCutOff(ran, statements)
    for i, statement in ipairs(statements) do
        if not ran[i] or (statement.path or statement.value.outline) ~= (ran[i].path or ran[i].value.outline) then
            return false
        end
    end
    for i = #statements + 1, #ran do
        if ran[i].path or bindings.isReturn(ran[i].value) then
            return true
        end
    end
    return false
end

---Whether the file's top-level calls and blocks are no longer those that have run.
---@param version reload.Version
---@return boolean
function restart.actionsDiffer(version)
    local ran, statements = version.unit.ran, version.program.statements
    return ran ~= nil and ran ~= statements and actionsOf(ran) ~= actionsOf(statements)
end

---@param version reload.Version
---@return string?
local function checkActions(version)
    if restart.actionsDiffer(version) and not restart.isCutOff(version.unit.ran, version.program.statements) then
        return "a top-level statement of " .. version.file.name .. " changed"
    end
end

---@param edit reload.Edit
---@return string?
local function checkOrder(edit)
    local ranks, previous = {}, 0
    for rank, chunkName in ipairs(units.order) do
        ranks[chunkName] = rank
    end
    for _, version in ipairs(edit.versions) do
        local rank = ranks[version.file.chunkName] or previous
        if rank < previous and edit.orderChosen then
            return "the order of the tabs changed"
        end
        previous = rank
    end
end

---@param edit reload.Edit
---@return string?
local function checkBases(edit)
    for path, news in pairs(edit.newGroups) do
        local olds = edit.oldGroups[path]
        local old, new = olds and olds[#olds].value, news[#news].value
        if old and old.signature ~= new.signature and (bindings.isClass(old) or bindings.isClass(new)) then
            return "the base of " .. units.asWritten(path) .. " changed"
        end
    end
end

---An edited closure that is still alive takes its new code. One that is not counts as part of the function around it.
---@param literal reload.Function
---@param alive table<reload.Function, true>
---@return reload.Function
local function outermostToRun(literal, alive)
    local parent = literal.parent
    return parent and not alive[literal] and outermostToRun(parent, alive) or literal
end

---@param edit reload.Edit
---@param alive table<reload.Function, true>
---@return string?
function restart.checkFunctions(edit, alive)
    local isForSetup
    for old, new in pairs(edit.successors) do
        if old.outline ~= new.outline then
            local owner = outermostToRun(old, alive)
            isForSetup = isForSetup or findSetupTest(edit.statements)
            local edited = edit.successors[owner]
            local caller = edited and not owner.parent and isForSetup(edited)
            if caller then
                local name = units.asWritten(edited.label)
                return name == "setup" and "setup changed" or name .. " changed, and only " .. caller .. " calls it"
            end
        end
    end
    if edit.setupIsNew then
        return "setup is new"
    end
end

---@param edit reload.Edit
---@return string?
function restart.checkStatements(edit)
    for _, version in ipairs(edit.versions) do
        if version.changed and version.unit.untracked then
            return version.file.name .. " is too complex to change in place"
        end
        local reason = version.changed and checkActions(version)
        if reason then
            return reason
        end
    end
    return checkOrder(edit) or checkBases(edit)
end

return restart
