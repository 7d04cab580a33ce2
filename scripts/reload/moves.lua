-- Follows file-level locals from one file to another. A local that is cut and pasted along with the functions that use
-- it is given the id that it had, so it stays the same variable and keeps its value.

local moves = {}

---The new ids, among those that `new` uses, that stand for locals of another file which `old` used.
---@param old reload.Statement
---@param new reload.Statement
---@param olds reload.Groups
---@param declarations table<string, reload.Statement> of the new text's locals, by id
---@param adopted table<string, string> receives them: from the new id to the old
local function follow(old, new, olds, declarations, adopted)
    for name, id in pairs(new.value.variables) do
        local former = old.value.variables[name]
        local before, after = olds[former] and olds[former][1], declarations[id]
        if id and former and before and after and former ~= id and not olds[id] and not adopted[id] then
            if before.value.signature == after.value.signature then
                adopted[id] = former
                follow(before, after, olds, declarations, adopted)
            end
        end
    end
end

---The locals of a changed file that have come from other files.
---@param program reload.Program the file's new text
---@param olds reload.Groups
---@return table<string, string> adopted from the ids that they were read with to those that they had
function moves.findArrivals(program, olds)
    local declarations, adopted = {}, {}
    for _, statement in ipairs(program.statements) do
        if statement.cell then
            declarations[statement.cell] = declarations[statement.cell] or statement
        end
    end
    local function followStatement(statement, path)
        for _, old in ipairs(olds[path] or {}) do
            if old.unit.scope ~= statement.unit.scope then
                follow(old, statement, olds, declarations, adopted)
            end
        end
    end
    for _, statement in ipairs(program.statements) do
        followStatement(statement, statement.path)
    end
    -- The methods of a local class have paths that start with its id.
    for _, statement in ipairs(next(adopted) and program.statements or {}) do
        local id, fields = (statement.path or ""):match("^([^.]*)(%..*)")
        followStatement(statement, adopted[id] and adopted[id] .. fields)
    end
    return adopted
end

---Two files may declare one variable only in the middle of a move, while both also define the same global. After that
---the local was copied, not moved, and each file must have its own.
---@param version reload.Version
---@param statements reload.Statement[] the new text of all files
---@return string[] ids the keys of `unit.adopted` that must go
function moves.findCopies(version, statements)
    local unit, own, overlaps, copies = version.unit, {}, {}, {}
    for _, statement in ipairs(version.program.statements) do
        own[statement.path or false] = own[statement.path or false] or statement
    end
    local others = {} -- by id, the first declaration in another file
    for _, statement in ipairs(statements) do
        if statement.unit ~= unit and statement.path and own[statement.path] then
            overlaps[statement.unit] = overlaps[statement.unit] or not statement.path:find("^%d")
            others[statement.path] = others[statement.path] or statement
        end
    end
    for id, former in pairs(unit.adopted) do
        local other = others[former]
        if other and not (overlaps[other.unit] and other.value.signature == own[former].value.signature) then
            copies[#copies + 1] = id
        end
    end
    return copies
end

return moves
