-- The debugger's main loop: the requests that start, stop and move the program, and what src/host/debug tells of it.

local breakpoints = require("debug.breakpoints")
local history = require("debug.history")
local host = require("debug.host")
local inspection = require("debug.inspection")
local state = require("debug.state")
local values = require("debug.values")
local wire = require("debug.wire")

local THREAD = 1 -- coroutines are shown in its stack
local IDLE_TIME, POLL_TIME = 1 / 60, 0.01
local TIME_TO_FINISH = 1 -- that a callback gets once the run is to end

local CAPABILITIES = {
    supportsConfigurationDoneRequest = true,
    supportsConditionalBreakpoints = true,
    supportsHitConditionalBreakpoints = true,
    supportsLogPoints = true,
    supportsEvaluateForHovers = true,
    supportsSetVariable = true,
    supportsExceptionInfoRequest = true,
    supportsStepBack = true,
    supportsTerminateRequest = true,
    exceptionBreakpointFilters = {
        { filter = "error", label = "Errors", default = true },
        { filter = "coroutine", label = "Errors that end a coroutine", default = true },
    },
}

local adapter = {}

---The request, from when it comes until the run has ended.
---@type table?
local launch
---When the run was asked to end.
---@type number?
local endedAt
---Why the present step was begun.
---@type string?
local stepReason
---The error of the last coroutine that stopped the program, which may yet reach the callback.
---@type string?
local reported
local configured, playing, over, disconnected = false, false, false, false
local failed = false -- in this turn of the session
local frameBefore = 0 -- the last that had ended when this turn of the session began
local filters = { error = true, coroutine = true }

---@type table<string, fun(arguments: table, request: table): table?>
local requests = setmetatable({ setBreakpoints = breakpoints.set }, { __index = inspection })

local function endRun()
    endedAt, state.stop, stepReason = endedAt or host.now(), nil, nil
    history.cancel()
end

---@return boolean
local function mayStop()
    return not (endedAt or history.journey or host.isRewinding() or launch and launch.arguments.noDebug)
end

---Answers one request, if one comes in time.
---@param seconds number
---@return boolean answered
local function serveOne(seconds)
    wire.forwardOutput()
    local request = wire.receive(seconds)
    if wire.gone then
        disconnected = true
        endRun()
    elseif request and not requests[request.command] then
        wire.refuse(request, "there is no request '" .. request.command:sub(1, 80) .. "'")
    elseif request then
        request.arguments = request.arguments or {}
        local succeeded, result = pcall(requests[request.command], request.arguments, request)
        wire.forwardOutput()
        if not succeeded then
            wire.refuse(request, tostring(result))
        elseif not rawequal(launch, request) then
            wire.respond(request, result)
        end
        if succeeded and request.command == "initialize" then
            wire.event("initialized")
        end
    end
    return request ~= nil
end

---@param kind "none"|"in"|"over"|"out"
---@param reason string?
local function goOn(kind, reason)
    state.stop, stepReason = nil, reason
    host.setStep(kind)
end

---Tells the client, and serves it until it lets the program go on.
---@param body table of the event, and `midLine`
---@param standIn debug.Frame? shown if none of the program's code is running
local function stopHere(body, standIn)
    goOn("none")
    local frames = host.stack()
    frames[1] = frames[1] or standIn or { name = "(between frames)", line = 0, locals = {} }
    state.stop = { frames = frames, containers = {}, text = body.text, midLine = body.midLine }
    body.midLine = nil
    body.threadId, body.allThreadsStopped = THREAD, true
    wire.forwardOutput()
    wire.event("stopped", body)
    while state.stop do
        local asked = host.idle()
        if asked then
            goOn(asked == "step" and "over" or "none", asked == "step" and "step" or nil)
            wire.event("continued", { threadId = THREAD, allThreadsContinued = true })
        else
            serveOne(IDLE_TIME)
        end
    end
end

function requests.initialize(arguments)
    state.firstLine = arguments.linesStartAt1 == false and 0 or 1
    state.firstColumn = arguments.columnsStartAt1 == false and 0 or 1
    return CAPABILITIES
end

function requests.launch(arguments, request)
    if launch then
        error("a program has been launched already", 0)
    end
    local program, words = wire.field(arguments, "program", "string"), {}
    for i, word in ipairs(wire.field(arguments, "args", "table", {})) do
        words[i] = wire.field({ ["each of args"] = word }, "each of args", "string")
    end
    table.move({ "--", program }, 1, 2, #words + 1, words)
    state.spellings[host.realPath(program)] = program:find("^/") and program:gsub("/+$", "") or nil
    launch, request.words = request, words
end

function requests.configurationDone()
    configured = true
end

function requests.setExceptionBreakpoints(arguments)
    local chosen = wire.field(arguments, "filters", "table")
    filters = {}
    for _, name in ipairs(chosen) do
        filters[name] = true
    end
end

function requests.threads()
    return { threads = { { id = THREAD, name = "Program" } } }
end

function requests.pause()
    if not state.stop then
        history.cancel()
        goOn("in", "pause")
    end
end

for name, kind in pairs({ continue = "none", next = "over", stepIn = "in", stepOut = "out" }) do
    requests[name] = function()
        if not state.stop then
            error("the program is not stopped", 0)
        end
        goOn(kind, kind ~= "none" and "step" or nil)
        return kind == "none" and { allThreadsContinued = true } or nil
    end
end

for name, toBreakpoint in pairs({ stepBack = false, reverseContinue = true }) do
    requests[name] = function()
        local stop = state.stop or error("the program is not stopped", 0)
        if host.frame() == 0 then
            error("there is no going back before setup, or once the run has ended", 0)
        elseif stop.text and not host.isWatching() then
            error("an error ends this run; with --watch it can be stepped back from", 0)
        end
        goOn("none")
        history.begin({
            toBreakpoint = toBreakpoint,
            depth = stop.midLine and math.maxinteger or host.depth(),
            midLine = stop.midLine or false,
            linesLeft = 0,
            frameBefore = host.depth() > 0 and math.min(frameBefore, host.frame()) or host.frame(),
        })
    end
end

requests.terminate = endRun

function requests.disconnect()
    disconnected = true
    endRun()
end

function adapter.serve()
    while not disconnected do
        serveOne(1)
        if launch then
            local status = host.launch(launch.words)
            if playing then
                wire.forwardOutput()
                wire.event("exited", { exitCode = status })
                wire.event("terminated")
            else
                wire.refuse(launch, select(2, host.collect()):match("^reticle: ([^\n]*)") or "it cannot be run")
            end
            launch, playing, over, endedAt = nil, false, false, nil
        end
    end
end

local polledAt = 0

---Plays a frame, and serves the client until the next is due.
---@return boolean goesOn
local function playTurn()
    reported, failed, frameBefore = nil, false, host.frame()
    local wait = host.step()
    if not wait then
        over = true
        return false
    end
    local due = host.now() + (history.journey and 0 or wait)
    local listening = host.now() < due or host.now() > polledAt + POLL_TIME
    while listening and not endedAt do
        listening = serveOne(math.max(due - host.now(), 0)) or due - host.now() >= 0.001
        polledAt = host.now()
    end
    return not endedAt
end

local function goBack()
    local problem = history.travel({
        step = playTurn,
        stop = function(reason)
            stopHere({ reason = reason })
        end,
    })
    if problem then
        wire.output("console", "cannot go back: " .. problem .. "\n")
        stopHere({ reason = "pause" })
    end
    if not history.journey and not failed then
        host.send("resume")
    end
end

---The launch is right. Runs the program to its end.
function adapter.play()
    playing = true
    wire.respond(launch --[[@as table]])
    while not configured and not endedAt do
        serveOne(1)
    end
    if endedAt then
        return
    elseif not mayStop() then
        breakpoints.clear()
    elseif launch and launch.arguments.stopOnEntry then
        goOn("in", "entry")
    end
    host.open()
    while not endedAt and not over do
        if history.journey then
            goBack()
        else
            local pausing = stepReason == "pause" and not host.isRewinding()
            if playTurn() and pausing and stepReason == "pause" then -- the frame ran none of the program's code
                stopHere({ reason = "pause" })
            end
        end
    end
end

adapter.metFunction = breakpoints.followEdits
adapter.hasBreakpoint = breakpoints.at

---@param chunk string
---@param line integer
---@param atBreakpoint boolean
---@param stepped boolean
function adapter.arrived(chunk, line, atBreakpoint, stepped)
    if history.listener then
        return history.listener(chunk, line, atBreakpoint)
    end
    local ids = mayStop() and atBreakpoint and breakpoints.visit(chunk, line) or {}
    if #ids > 0 then
        stopHere({ reason = "breakpoint", hitBreakpointIds = ids })
    elseif stepped and mayStop() then
        stopHere({ reason = stepReason or "step" })
    end
end

function adapter.breakpointCalled()
    if mayStop() then
        stopHere({ reason = "breakpoint", midLine = true })
    end
end

---@param problem any
function adapter.coroutineFailed(problem)
    local text = values.toText(problem)
    if filters.coroutine and mayStop() and not (reported and text:find(reported, 1, true)) then
        reported = text
        stopHere({ reason = "exception", text = text:match("^.*%.lua:%d+: (.*)$") or text, midLine = true })
    end
end

---@param message string
---@param file string?
---@param line integer
function adapter.failed(message, file, line)
    failed = true
    if filters.error and mayStop() and not (reported and reported:sub(-#message) == message) then
        local standIn = file and { name = "(loading)", path = host.realPath(file), line = line, locals = {} }
        stopHere({ reason = "exception", text = message, midLine = true }, standIn or nil)
    end
end

---A callback is taking long.
---@return boolean? interrupt
function adapter.overdue()
    state.busy = true
    repeat
    until not serveOne(0)
    state.busy = false
    return endedAt and host.now() > endedAt + TIME_TO_FINISH
end

return adapter
