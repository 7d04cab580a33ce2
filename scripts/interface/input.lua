-- Shares the window's events between the interface and the program. Whoever gets a press gets its release.
local field = require("interface.field")
local zones = require("interface.zones")

---@class interface.Event
---@field kind "touch"|"key"|"text"|"mouse"|"button"|"scroll"|"focusLost"
---@field phase "began"|"moving"|"ended"|"cancelled"
---@field x number
---@field y number
---@field dy number
---@field id number
---@field name string
---@field text string

local input = {}

---Each returns whether the interface takes the event, and whether its picture must change.
---@type table<string, fun(event: interface.Event): boolean, boolean>
local handlers = {}

local modifierKeys = {} -- those that are down
local owners = {} -- "interface" or "program", by the button or finger that is down

local function modifiers()
    local function down(key)
        return modifierKeys["left " .. key] or modifierKeys["right " .. key] or false
    end
    return { shift = down("shift"), control = (down("ctrl") or down("gui")) and not modifierKeys["right alt"] }
end

---@param pointer any a button's name or a finger's id
---@param event interface.Event
local function press(pointer, event)
    local zone = zones.at(event.x, event.y)
    local focused = field.isFocused()
    if not (zone and field.isFocused(zone.id)) then
        field.blur()
    end
    owners[pointer] = zone and "interface" or "program"
    if zone and (pointer == "left" or event.kind == "touch") then
        zones.hover(event.x, event.y)
        zones.press(pointer, event.x, event.y)
    end
    return zone ~= nil, zone ~= nil or focused
end

---@param pointer any
---@param event interface.Event
local function follow(pointer, event)
    if event.phase == "began" then
        return press(pointer, event)
    end
    local taken = owners[pointer] == "interface"
    if event.phase == "moving" then
        zones.move(pointer, event.x, event.y)
    else
        owners[pointer] = nil
        zones.release(pointer, event.x, event.y)
    end
    return taken, taken
end

function handlers.button(event)
    return follow(event.name, event)
end

function handlers.touch(event)
    return follow(event.id, event)
end

function handlers.mouse(event)
    if event.phase ~= "moving" then
        return false, zones.hover(-1, -1)
    end
    local owner = owners.left or owners.right or owners.middle
    if owner == "program" then
        return false, false
    end
    local entered = zones.hover(event.x, event.y)
    local dragged = zones.move("left", event.x, event.y)
    return owner ~= nil or zones.at(event.x, event.y) ~= nil, entered or dragged
end

function handlers.scroll(event)
    local zone = zones.at(event.x, event.y, "scroll")
    if zone then
        zone.scroll(event.dy)
    end
    return zones.at(event.x, event.y) ~= nil, zone ~= nil
end

-- Releases, function keys and Ctrl+R go on to the host even while a field has the keyboard.
function handlers.key(event)
    local key = event.name
    if key:find("^left .") or key:find("^right .") then
        modifierKeys[key] = event.phase ~= "ended"
        return false, false
    end
    local held = modifiers()
    key = held.control and event.text or key -- shortcuts follow the keyboard's layout
    if not field.isFocused() or event.phase == "ended" or key:find("^f%d") or (held.control and key == "r") then
        return false, false
    end
    field.key(key, held)
    return true, true
end

function handlers.text(event)
    local focused = field.isFocused()
    if focused then
        field.type(event.text)
    end
    return focused, focused
end

function handlers.focusLost()
    for pointer in pairs(owners) do
        zones.release(pointer, -1, -1)
    end
    modifierKeys, owners = {}, {}
    return false, true
end

---@param event interface.Event
---@return boolean taken
---@return boolean changed
function input.handle(event)
    return handlers[event.kind](event)
end

return input
