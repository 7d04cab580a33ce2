-- Finds the functions that run only as the program starts, from `setup` or the top level. An edit to one of those can
-- show only through a restart.

local bindings = require("reload.bindings")
local places = require("reload.places")

-- The engine calls these, though no line of the program does.
local CALLBACKS = {}
for name in ([[draw touched keyboard collide hover scroll pinch sizeChanged orientationChanged willClose
.init .keyChanged .buttonChanged .focusChanged .reloaded]]):gmatch("%S+") do
    CALLBACKS[name] = true
end

-- Stands for the top-level statements that a reload does not run again.
local TOP_LEVEL = {}

---For each name, the functions that call it or pass it to a call; false stands for any other use, such as storing it.
---@alias reload.Users table<string, { [integer]: reload.Function|false, passed: boolean? }>

---@param users reload.Users
---@param piece reload.Code
---@param user reload.Function|false
local function addUsers(users, piece, user)
    for _, read in ipairs(piece.reads) do
        for i, name in ipairs(read.names) do
            local isLast = i == #read.names
            if not (isLast and read.assigned) then
                users[name] = users[name] or {}
                table.insert(users[name], isLast and (read.called or read.passed) and user or false)
                users[name].passed = users[name].passed or read.passed
            end
        end
    end
    -- A method may be chosen by a string, as in self[state](self).
    for name in piece.signature:gmatch("[\"']([%a_][%w_]*)[\"']") do
        users["." .. name] = users["." .. name] or {}
        table.insert(users["." .. name], false)
    end
    for _, literal in ipairs(piece.functions) do
        addUsers(users, literal, literal)
    end
end

---@param literal reload.Function
---@return boolean
local function isKept(literal)
    local binding = literal.binding
    return not (binding and binding.value.isFunction) or places.isKeptElsewhere(binding)
end

---Calls and blocks do not run again, and nor does an assignment whose result may hold the game's state.
---@param statement reload.Statement
---@return boolean
local function runsOnce(statement)
    if not statement.path then
        return not bindings.isReturn(statement.value)
    end
    local found, live = pcall(places.get, statement)
    return found and type(live) == "table"
end

---Returns a test for whether a function is `setup`, or is called only at the start, directly or through such functions.
---The test's result says from where.
---@param statements reload.Statement[] the whole program
---@return fun(literal: reload.Function): string|false
return function(statements)
    ---@type reload.Users
    local users = {}
    local classes = {}
    for _, statement in ipairs(statements) do
        addUsers(users, statement.value, #statement.value.reads > 0 and runsOnce(statement) and TOP_LEVEL)
        classes[statement.path or ""] = bindings.isClass(statement.value)
    end

    ---@param literal reload.Function
    ---@return boolean
    local function isCallback(literal)
        return CALLBACKS[literal.name] and (literal.name ~= ".init" or classes[literal.label:sub(1, -6)] == true)
    end

    return function(edited)
        local seen, pending, passed, caller = { [edited] = true }, { edited }, {}, nil
        while #pending > 0 do
            local literal = table.remove(pending)
            if literal == TOP_LEVEL then
                caller = caller or "the top level"
            elseif literal.label == "setup" and not literal.parent then
                caller = "setup"
            elseif isCallback(literal) or not users[literal.name] then
                return false
            else
                passed[#passed + 1] = users[literal.name].passed and literal or nil
                for _, user in ipairs(users[literal.name]) do
                    if not user then
                        return false
                    elseif not seen[user] then
                        seen[user], pending[#pending + 1] = true, user
                    end
                end
            end
        end
        for _, literal in ipairs(caller and passed or {}) do
            if isKept(literal) then
                return false
            end
        end
        return caller or false
    end
end
