-- The timeline: a track to drag through the frames so far, and a button that marks the two ends of a loop.
local Box = require("interface.box")
local button = require("interface.button")
local host = require("interface.host")
local paint = require("interface.paint")
local theme = require("interface.theme")
local zones = require("interface.zones")

local timeline = {}

local HEIGHT, KNOB = 72, 14
local SECOND = 60 -- frames

-- In frames, as RtTimeline has them.
local frame, latest, loopFirst, loopLast, sought, reached = 0, 0, 0, 0, 0, 0
---@type integer?, integer?
local dragged, marked -- where the knob is held, and the first end of a loop that has no second yet
local draggedLatest = 0 -- the track keeps its scale while it is held

---Takes the host's numbers.
---@return boolean moved
---@return boolean jumped so it must be drawn at once
function timeline.update(newFrame, newLatest, first, last, newSought, newReached)
    local moved = newFrame ~= frame or newLatest ~= latest
    local jumped = newFrame < frame or first ~= loopFirst or last ~= loopLast or newReached ~= reached
        or (latest == 0) ~= (newLatest == 0)
    frame, latest, loopFirst, loopLast, sought, reached = newFrame, newLatest, first, last, newSought, newReached
    marked = marked and marked <= latest and marked or nil
    return moved, jumped
end

---Seconds between two pictures while frames go by.
function timeline.period()
    return frame < latest and 0.1 or 0.5
end

function timeline.height()
    return latest > 0 and HEIGHT or 0
end

function timeline.hasPast()
    return latest > 0 and frame > 1
end

function timeline.goBackASecond()
    host.rewind(math.max(frame - SECOND, 1))
end

function timeline.isSeeking()
    return sought > 0
end

function timeline.progress()
    return ("Going to frame %d: %d%%. Esc cancels."):format(sought, 100 * reached // sought)
end

local function pressLoop()
    if loopLast > 0 then
        host.loop()
    elseif marked and marked ~= frame then
        host.loop(marked, frame)
        marked = nil
    else
        marked = not marked and frame or nil
    end
end

---@param box interface.Box
local function drawTrack(box)
    local track = box:inset(theme.margin + KNOB / 2, 0)
    local span = math.max((dragged and draggedLatest or latest) - 1, 1)
    local function place(at)
        return track.x + track.width * math.min(math.max(at - 1, 0) / span, 1)
    end
    local function drag(x)
        draggedLatest = dragged and draggedLatest or latest
        local share = math.max(0, math.min((x - track.x) / track.width, 1))
        dragged = 1 + math.floor(share * (draggedLatest - 1) + 0.5)
        host.preview(dragged)
    end
    local function release(cancelled)
        if dragged and not cancelled then
            host.rewind(math.min(dragged, latest))
        end
        dragged = nil
        host.preview()
    end
    zones.add({ id = "timeline", box = box, drag = drag, release = release })

    local y, x = box:middle(), place(dragged or frame)
    paint.rounded(Box.new(track.x, y - 2, track.width, 4), 2, theme.control)
    paint.box(Box.new(track.x, y - 2, place(sought > 0 and reached or frame) - track.x, 4), theme.accent)
    if loopLast > 0 then
        paint.box(Box.new(place(loopFirst), y - 2, place(loopLast) - place(loopFirst), 4), theme.warning)
    end
    for _, mark in ipairs(loopLast > 0 and { loopFirst, loopLast } or { marked }) do
        paint.box(Box.new(place(mark) // 1 - 1, y - 10, 2, 20), theme.warning)
    end
    paint.disc(x, y, KNOB, theme.ink)
end

---@param box interface.Box
function timeline.draw(box)
    if latest == 0 then
        return
    end
    paint.box(box, theme.panel)
    paint.box(box:row(0, 1), theme.edge)
    local words, loop = box:row(8, 26):inset(theme.margin, 0):split(-116)
    local shown = dragged or frame
    local label = shown < latest and ("Frame %d of %d"):format(shown, latest) or ("Frame %d"):format(shown)
    paint.label(label, words, theme.body, theme.faint)
    local action = loopLast > 0 and "Stop loop" or marked and "Loop to here" or "Loop from here"
    button.draw("loop", action, loop, pressLoop, loopLast > 0 or marked ~= nil)
    drawTrack(box:row(34, HEIGHT - 34))
end

return timeline
