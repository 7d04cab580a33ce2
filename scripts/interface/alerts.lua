-- A program's alerts as a player sees them: one at a time, in the middle of the view, until each is dismissed.
local Box = require("interface.box")
local button = require("interface.button")
local paint = require("interface.paint")
local theme = require("interface.theme")
local zones = require("interface.zones")

local alerts = {}

local WIDTH, PADDING, BUTTON = 320, 20, 36
local MOST_WAITING = 16
local DISMISSING_KEYS = { ["return"] = true, ["keypad enter"] = true, escape = true }

---@type string[]
local waiting = {}

local function dismiss()
    return table.remove(waiting, 1)
end

function alerts.any()
    return #waiting > 0
end

---Returns true if it was added. One that is already waiting is not, as programs raise the same alert in every frame.
function alerts.add(words)
    for _, earlier in ipairs(waiting) do
        if earlier == words then
            return false
        end
    end
    waiting[math.min(#waiting + 1, MOST_WAITING)] = words
    return true
end

---Returns true if there were any.
function alerts.clear()
    local any = alerts.any()
    waiting = {}
    return any
end

---Returns true if the key dismissed an alert.
function alerts.key(name)
    return DISMISSING_KEYS[name] and dismiss() ~= nil or false
end

---Draws the oldest, and returns the box that it took.
---@param view interface.Box
function alerts.draw(view)
    local width = math.min(WIDTH, view.width)
    local _, wordsHeight = paint.measure(waiting[1], theme.title, math.max(width - 2 * PADDING, 1))
    local height = math.min(wordsHeight + BUTTON + 3 * PADDING, view.height)
    local box = Box.new(view.x + (view.width - width) // 2, view.y + (view.height - height) // 2, width, height)
    local inside = box:inset(PADDING)
    local words = inside:row(0, math.max(inside.height - BUTTON - PADDING, 0))
    zones.add({ id = "alert", box = box })
    paint.framed(box, 12, theme.panel, theme.pressed)
    paint.within(words, function() paint.paragraph(waiting[1], words, theme.title, theme.ink) end)
    button.draw("dismiss", "OK", inside:row(inside.height - BUTTON, BUTTON), dismiss, true)
    return box
end

return alerts
