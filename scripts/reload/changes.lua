-- The names that a reload has given new values so far, and what depends on them.

---@class reload.Changes
---@field replaced table<string, true> paths
---@field touched table<string, true> the paths of the tables that hold those
---@field functions table<string, reload.Function> by path
---@field edited table<reload.Function, true> the functions whose text has changed
local Changes = {}
Changes.__index = Changes

---@param path string
---@return string?
local function parentOf(path)
    return path:match("^(.*)%.")
end

---@param path string
function Changes:add(path)
    self.replaced[path] = true
    local parent = parentOf(path)
    while parent do
        self.touched[parent], parent = true, parentOf(parent)
    end
end

---Whatever has changed in the table at `path` has changed at `alias` too.
---@param path string
---@param alias string
function Changes:share(path, alias)
    local shared, prefix = {}, path .. "."
    for changed in pairs(self.replaced) do
        shared[#shared + 1] = changed:sub(1, #prefix) == prefix and alias .. changed:sub(#prefix) or nil
    end
    for _, changed in ipairs(shared) do
        self:add(changed)
    end
end

---Whether `path`, or a table on the way to it, has a new value.
---@param path string?
---@return boolean
function Changes:covers(path)
    while path and not self.replaced[path] do
        path = parentOf(path)
    end
    return path ~= nil
end

---@param piece reload.Code
---@param live any what it gave last time
---@param seen table<reload.Function, true>?
---@return boolean
function Changes:affect(piece, live, seen)
    if not next(self.replaced) and not next(self.edited) then
        return false
    end
    -- A table may hold the game's state, so it is made again only for a reason that its own expression shows.
    local isTable = type(live) == "table"
    local isObject = isTable and getmetatable(live) ~= nil
    seen = seen or {}
    for _, read in ipairs(piece.reads) do
        if self:covers(read.path) or self.touched[read.path] and not read.called and not isObject then
            return true
        end
        local callee = read.called and not isTable and self.functions[read.path]
        if callee and not seen[callee] then
            seen[callee] = true
            if self.edited[callee] or self:affect(callee, live, seen) then
                return true
            end
        end
    end
    return false
end

---Whether a top-level call or block read a value that has changed. Edits to the functions that it called do not count.
---@param piece reload.Code
---@param onlyHolds boolean it keeps the tables that it names and takes nothing out of them, as `return M` does
---@return boolean
function Changes:outdate(piece, onlyHolds)
    if not onlyHolds then
        return setmetatable({ edited = {} }, { __index = self }):affect(piece)
    end
    for _, read in ipairs(piece.reads) do
        if self:covers(read.path) then
            return true
        end
    end
    return false
end

---@param statements reload.Statement[]
---@param successors table<reload.Function, reload.Function>
---@return reload.Changes
return function(statements, successors)
    local functions, edited = {}, {}
    for old, new in pairs(successors) do
        edited[new] = old.outline ~= new.outline or nil
    end
    for _, statement in ipairs(statements) do
        if statement.value.isFunction then
            functions[statement.path] = statement.value.functions[1]
        end
    end
    return setmetatable({ replaced = {}, touched = {}, functions = functions, edited = edited }, Changes)
end
