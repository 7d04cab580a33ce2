-- The requests that look at a stopped program, or change its variables.

local evaluate = require("debug.evaluate")
local host = require("debug.host")
local mirror = require("debug.mirror")
local scopes = require("debug.scopes")
local state = require("debug.state")
local values = require("debug.values")
local wire = require("debug.wire")

local PAGE, MOST_CHILDREN = 100, 10000 -- a longer list is offered in pages

---What a variablesReference stands for.
---@class debug.Container
---@field frame debug.Frame? where new values are evaluated
---@field list (fun(): debug.Variable[])? of a scope, whose variables are set by name
---@field value debug.Reflection? otherwise
---@field isGlobals boolean?
---@field isFile boolean?

---@type table<string, fun(arguments: table): table?>
local requests = {}

---@return debug.Stop
local function stop()
    return state.stop or error("the program is running; pause it first", 0)
end

---@param arguments table
---@return debug.Frame
local function frameOf(arguments)
    local id = wire.field(arguments, "frameId", "integer")
    return stop().frames[id] or error("there is no frame " .. id, 0)
end

---@param container debug.Container
---@return integer
local function register(container)
    table.insert(stop().containers, container)
    return #stop().containers
end

---@param arguments table
---@return debug.Container
local function containerOf(arguments)
    local id = wire.field(arguments, "variablesReference", "integer")
    return stop().containers[id] or error("there are no variables " .. id .. "; they last until the program goes on", 0)
end

---@param value any
---@return integer 0 unless it is a list that is long enough for pages
local function pagedLength(value)
    local length = mirror.type(value) == "table" and mirror.length(value) or 0
    return length > PAGE and length or 0
end

---The locals and then the upvalues, but for those that others hide and those of the file.
---@param frame debug.Frame
---@return debug.Variable[]
local function listLocals(frame)
    local list, places, extras = {}, {}, 0
    for _, variable in ipairs(frame.locals) do
        if variable[1] == "..." then
            extras = extras + 1
            variable = { ("...[%d]"):format(extras), variable[2] }
        end
        places[variable[1]] = places[variable[1]] or #list + 1
        list[places[variable[1]]] = variable
    end
    local ofFile = {}
    for _, variable in ipairs(scopes.fileLocals(frame)) do
        ofFile[variable[1]] = variable
    end
    for _, variable in ipairs(scopes.upvalues(frame)) do
        local name = variable[1]
        local isOfFile = ofFile[name] and rawequal(ofFile[name][2], variable[2])
        list[#list + 1] = not places[name] and not isOfFile and variable or nil
    end
    return list
end

---@param value any
---@param frame debug.Frame?
---@return table
local function present(value, frame)
    local shown = { value = values.describe(value), type = mirror.type(value), variablesReference = 0 }
    if state.stop and values.hasChildren(value) then
        local container = { value = value, frame = frame }
        if shown.type == "thread" then
            container = { frame = host.stack(1, value)[1] }
            function container.list()
                local innermost = host.stack(1, value)[1]
                return innermost and listLocals(innermost) or {}
            end
        end
        shown.variablesReference = register(container)
        shown.indexedVariables = pagedLength(value) > 0 and pagedLength(value) or nil
    end
    return shown
end

function requests.stackTrace(arguments)
    local frames, shown = stop().frames, {}
    local first = wire.field(arguments, "startFrame", "integer", 0)
    local count = wire.field(arguments, "levels", "integer", 0)
    for id = math.max(first, 0) + 1, count > 0 and math.min(first + count, #frames) or #frames do
        local frame = frames[id]
        local path = frame.chunk and host.fileOf(frame.chunk) or frame.path
        shown[#shown + 1] = {
            id = id,
            name = frame.name,
            source = path and { name = path:match("[^/]*$"), path = state.spell(path) },
            line = path and frame.line - 1 + state.firstLine or 0,
            column = path and state.firstColumn or 0,
        }
    end
    return { stackFrames = shown, totalFrames = #frames }
end

function requests.scopes(arguments)
    local frame = frameOf(arguments)
    local locals = register({ frame = frame, list = function() return listLocals(frame) end })
    local ofFile = register({ frame = frame, list = function() return scopes.fileLocals(frame) end, isFile = true })
    local globals = register({ frame = frame, value = scopes.globals(), isGlobals = true })
    return {
        scopes = {
            { name = "Locals", presentationHint = "locals", variablesReference = locals, expensive = false },
            { name = "File", variablesReference = ofFile, expensive = false },
            { name = "Globals", variablesReference = globals, expensive = false },
        },
    }
end

---@param container debug.Container
---@param arguments table
---@return debug.Child[]
local function childrenOf(container, arguments)
    local children, counts = {}, {}
    if container.list then
        for i, variable in ipairs(container.list()) do
            children[i] = { name = variable[1], value = variable[2] }
        end
        return children
    elseif arguments.filter == "indexed" then
        local first = math.max(wire.field(arguments, "start", "integer", 0), 0)
        local count, length = wire.field(arguments, "count", "integer", 0), pagedLength(container.value)
        for key = first + 1, math.min(count > 0 and first + count or length, length, first + MOST_CHILDREN) do
            children[#children + 1] = { name = values.label(key), value = mirror.get(container.value, key) }
        end
        return children
    end
    local skipped = arguments.filter == "named" and pagedLength(container.value) or 0
    for _, child in ipairs(values.children(container.value, skipped)) do
        if #children == MOST_CHILDREN then
            children[#children + 1] = { name = "...", text = "more than can be shown" }
            break
        elseif not (container.isGlobals and scopes.isBuiltin(child.key, child.value)) then
            local label = values.label(child.key)
            counts[label] = (counts[label] or 0) + 1
            child.name = counts[label] > 1 and ("%s (%d)"):format(label, counts[label]) or label
            children[#children + 1] = child
        end
    end
    return children
end

function requests.variables(arguments)
    local container, variables = containerOf(arguments), {}
    for i, child in ipairs(childrenOf(container, arguments)) do
        variables[i] = child.text and { value = child.text, variablesReference = 0 }
            or present(child.value, container.frame)
        variables[i].name = child.name
    end
    return { variables = variables }
end

---Evaluates, raises any error, and reads the locals again, since they may have changed.
---@param text string
---@param frame debug.Frame?
---@param ... any
---@return table results from table.pack
local function run(text, frame, ...)
    if state.busy and not state.stop then
        error("the program is in a long callback; pause it first", 0)
    end
    local results = table.pack(evaluate(text, frame, ...))
    for i, fresh in ipairs(state.stop and host.stack() or {}) do
        state.stop.frames[i].locals = fresh.locals
    end
    if not results[1] then
        error(results[2], 0)
    end
    return table.pack(table.unpack(results, 2, results.n))
end

function requests.evaluate(arguments)
    local frame = arguments.frameId and frameOf(arguments) or nil
    local results = run(wire.field(arguments, "expression", "string"), frame)
    local shown, texts = present(results[1], frame), {}
    for i = 1, results.n do
        texts[i] = values.describe(results[i])
    end
    shown.result, shown.value = table.concat(texts, ", "), nil
    return shown
end

---@param container debug.Container
---@param name string
---@return any key
local function keyNamed(container, name)
    for _, child in ipairs(childrenOf(container, {})) do
        if child.name == name then
            return container.list and name or child.key
        end
    end
    return not container.list and math.tointeger(tonumber(name:match("^%[(%d+)%]$") or ""))
        or error("there is no variable " .. name .. " there", 0)
end

function requests.setVariable(arguments)
    local container, name = containerOf(arguments), wire.field(arguments, "name", "string")
    local key, frame = keyNamed(container, name), container.frame
    local value = run("(" .. wire.field(arguments, "value", "string") .. "\n)", frame)[1]
    if not container.list then
        run("local holder, key, value = ... holder[key] = value", nil, container.value, key, value)
    elseif name:find("^%.") then
        error("an extra argument cannot be set", 0)
    else
        for _, variable in ipairs(container.isFile and frame and listLocals(frame) or {}) do
            if variable[1] == name then
                error("a local hides the file's " .. name .. " in this frame; set it in another", 0)
            end
        end
        run(name .. " = ...", frame, value)
    end
    return present(value, frame)
end

function requests.exceptionInfo()
    return { exceptionId = "error", description = stop().text or "", breakMode = "unhandled" }
end

return requests
