-- The engine's own interface. src/host/stage/interface.c calls the functions of this table, and shows the same
-- picture until `update` asks for a new one.
local alerts = require("interface.alerts")
local Box = require("interface.box")
local field = require("interface.field")
local host = require("interface.host")
local input = require("interface.input")
local output = require("interface.output")
local overlays = require("interface.overlays")
local paint = require("interface.paint")
local problem = require("interface.problem")
local sidebar = require("interface.sidebar")
local timeline = require("interface.timeline")
local zones = require("interface.zones")

local interface = {}

local FULLSCREEN, FULLSCREEN_NO_BUTTONS = 1, 2

-- Seconds. What a program changes in every frame is redrawn no more often than this.
local SIDEBAR_PERIOD, STATISTICS_PERIOD = 0.1, 0.25

local window = Box.new(0, 0, 0, 0)
local allowsHandle, showsHandle, showsStatistics, paused = true, false, false, false
---@type interface.Problem?, interface.Problem?
local failure, banner
---@type { words: string, ends: number? }?
local notice
local stale, sidebarStale, drawnAt = true, false, 0

function interface.setMode(mode)
    sidebar.setOpen(mode ~= FULLSCREEN and mode ~= FULLSCREEN_NO_BUTTONS)
    allowsHandle, stale = mode ~= FULLSCREEN_NO_BUTTONS, true
end

---@param kind "print"|"warning"|"alert"|"clear"
function interface.output(kind, text)
    if kind == "clear" then
        output.clear()
        stale = alerts.clear() or stale
    elseif not host.forPlayer then
        output.add(kind == "alert" and "warning" or kind, text)
    elseif kind == "alert" then
        stale = alerts.add(text) or stale
    end
    sidebarStale = true
end

---@param shown interface.Problem?
function interface.showError(shown)
    failure, stale = shown, true
    if shown then
        output.add("error", problem.text(shown))
        problem.scrollToTop()
        notice = nil
    end
end

---@param shown interface.Problem?
function interface.showBanner(shown)
    banner, stale = shown, true
end

function interface.notice(words)
    notice, stale = { words = words }, true
end

---Returns true if the event is the interface's, and not the program's.
---@param event interface.Event
function interface.handle(event)
    event.y = window.height - event.y
    if event.kind == "key" and event.phase == "began" and alerts.key(event.name) then
        stale = true
        return true
    end
    if event.kind == "key" and event.name == "f1" and (allowsHandle or not host.forPlayer) then
        if event.phase == "began" then
            sidebar.setOpen(not sidebar.open)
            stale = true
        end
        return true
    end
    if event.kind == "mouse" then
        local near = allowsHandle and event.phase == "moving" and overlays.handleCorner(window):holds(event.x, event.y)
        stale, showsHandle = stale or near ~= showsHandle, near
    end
    local taken, changed = input.handle(event)
    stale = stale or changed
    return taken
end

---True while a field has the keyboard.
function interface.isTyping()
    return field.isFocused()
end

local function followNotice(now)
    if notice and not notice.ends then
        notice.ends = now + 2 + #notice.words / 20
    elseif notice and now > notice.ends then
        notice, stale = nil, true
    end
end

---Runs in every frame.
---@param now number seconds
---@param parametersChanged boolean
---@param ... integer for timeline.update
---@return boolean visible
---@return boolean stale
function interface.update(now, width, height, isPaused, wantsStatistics, parametersChanged, ...)
    if width ~= window.width or height ~= window.height or isPaused ~= paused or wantsStatistics ~= showsStatistics then
        window, paused, showsStatistics, stale = Box.new(0, 0, width, height), isPaused, wantsStatistics, true
    end
    followNotice(now)
    local moved, jumped = timeline.update(...)
    stale = stale or jumped or (moved and paused)
    local overView = failure or banner or notice or paused or showsStatistics or showsHandle or alerts.any()
        or timeline.isSeeking()
    if not (sidebar.open or overView) then
        if stale then
            zones.clear()
            field.blur()
        end
        stale = false
        return false, false
    end
    sidebarStale = sidebarStale or parametersChanged
    local period = sidebar.open and sidebarStale and SIDEBAR_PERIOD or showsStatistics and STATISTICS_PERIOD
    period = period or sidebar.open and moved and timeline.period()
    if stale or (period and now - drawnAt > period) then
        stale, sidebarStale, drawnAt = false, false, now
        return true, true
    end
    return true, false
end

---@param view interface.Box
---@param status interface.Status
---@return interface.Box? covered
local function drawOverView(view, status)
    local covered = banner and problem.drawBanner(banner, view)
    local rest = covered and view:row(covered.height, view.height - covered.height) or view
    if failure then
        covered = problem.drawScreen(failure, rest):join(covered)
    elseif showsStatistics then
        covered = overlays.drawStatistics(status, rest):join(covered)
    end
    local saysPaused = paused and not failure and (host.forPlayer or not sidebar.open)
    if timeline.isSeeking() then
        covered = overlays.drawNotice(timeline.progress(), rest):join(covered)
    elseif saysPaused and host.forPlayer then
        covered = overlays.drawResume(rest, function() host.request("resume") end):join(covered)
    elseif notice or saysPaused then
        covered = overlays.drawNotice(notice and notice.words or "Paused", rest):join(covered)
    end
    if alerts.any() then
        covered = alerts.draw(rest):join(covered)
    end
    if showsHandle and not sidebar.open then
        covered = overlays.drawHandle(view, function() sidebar.setOpen(true) end):join(covered)
    end
    return covered
end

---Draws the picture, and returns the box around all that lies over the view: x, y from the bottom left, width, height.
---@param status interface.Status
function interface.draw(status)
    local view, side = window:split(math.max(window.width - (sidebar.open and sidebar.WIDTH or 0), 0))
    local covered
    paint.begin(window, status.scale)
    zones.clear()
    paint.within(view, function() covered = drawOverView(view, status) end)
    if sidebar.open then
        sidebar.draw(side, status)
    end
    field.forgetUnseen()
    covered = view:overlap(covered or Box.new(0, 0, 0, 0))
    return covered.x, window.height - covered:bottom(), covered.width, covered.height
end

return interface
