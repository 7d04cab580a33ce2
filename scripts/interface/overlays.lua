-- Small things that float over the view. Each returns the box that it took.
local Box = require("interface.box")
local button = require("interface.button")
local paint = require("interface.paint")
local theme = require("interface.theme")

local overlays = {}

local MARGIN, ROW = 12, 19

---A few words at the bottom of the view.
---@param view interface.Box
function overlays.drawNotice(words, view)
    local room = math.max(view.width - 4 * MARGIN - 8, 1)
    local width, height = paint.measure(words, theme.body, room)
    width = math.ceil(width) + 32
    local top = view:bottom() - height - 16 - 2 * MARGIN
    local box = Box.new(view.x + (view.width - width) // 2, top, width, height + 16)
    paint.framed(box, 15, theme.panel, theme.pressed)
    paint.paragraph(words, Box.new(box.x + 16, box.y + 8, room, height), theme.body, theme.ink)
    return box
end

---A player's way out of a pause, at the bottom of the view.
---@param view interface.Box
---@param resume function
function overlays.drawResume(view, resume)
    local box = Box.new(view.x + (view.width - 120) // 2, view:bottom() - 36 - 2 * MARGIN, 120, 36)
    button.draw("resume", "Resume", box, resume, true)
    return box
end

---@param status interface.Status
---@param view interface.Box
function overlays.drawStatistics(status, view)
    local rows = {
        { "Frames", ("%.0f /s"):format(status.frameTime > 0 and 1 / status.frameTime or 0) },
        { "Frame time", ("%.1f ms"):format(status.frameTime * 1000) },
        { "Script time", ("%.1f ms"):format(status.scriptTime * 1000) },
        { "Draw calls", tostring(status.drawCalls) },
        { "Lua memory", ("%.1f MB"):format(status.luaMemory / 2 ^ 20) },
    }
    local totals, gap = #rows, #status.dearest > 0 and ROW // 2 or 0
    for _, dear in ipairs(status.dearest) do
        rows[#rows + 1] = { dear.name, ("%.2f ms"):format(dear.seconds * 1000) }
    end
    local box = Box.new(view.x + MARGIN, view.y + MARGIN, 224, #rows * ROW + gap + 16)
    paint.framed(box, 8, theme.panel, theme.edge)
    for i, row in ipairs(rows) do
        local line = box:inset(12, 8):row((i - 1) * ROW + (i > totals and gap or 0), ROW)
        local taken = paint.label(row[2], line, theme.code, theme.ink, 1)
        paint.label(row[1], Box.new(line.x, line.y, line.width - taken - 8, ROW), theme.body, theme.faint)
    end
    return box
end

---The part of the view in which the pointer brings up the handle.
---@param view interface.Box
function overlays.handleCorner(view)
    return Box.new(view:right() - 100, view.y, 100, 100)
end

---The button that brings back a folded sidebar.
---@param view interface.Box
---@param unfold function
function overlays.drawHandle(view, unfold)
    local box = Box.new(view:right() - 30, view.y + 4, 26, 26)
    button.draw("unfold", "«", box, unfold)
    return box
end

return overlays
