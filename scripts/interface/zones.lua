-- The places that answer to a pointer. They are made afresh with each picture, and known from one to the next by id.
local paint = require("interface.paint")

---@class interface.Zone
---@field id any
---@field box interface.Box
---@field press? fun(x: number, y: number)
---@field drag? fun(x: number, y: number, dy: number) at the press, and at each move until the release
---@field click? fun() at a release inside the zone
---@field release? fun(cancelled: boolean) wherever that is
---@field scroll? fun(dy: number)

local zones = {}

---@type interface.Zone[]
local all = {}
local hoverX, hoverY = -1, -1
---@type { zone: interface.Zone, pointer: any, y: number }?
local held

function zones.clear()
    all = {}
end

---The topmost zone at a point, or the topmost that has the handler of this name.
---@param handler? string
---@return interface.Zone?
function zones.at(x, y, handler)
    for i = #all, 1, -1 do
        if all[i].box:holds(x, y) and (not handler or all[i][handler]) then
            return all[i]
        end
    end
end

---Adds a zone over the earlier ones.
---@param zone interface.Zone
---@return boolean hovered
---@return boolean pressed
function zones.add(zone)
    zone.box = zone.box:overlap(paint.visible())
    all[#all + 1] = zone
    local inside = zone.box:holds(hoverX, hoverY)
    if held then
        return held.zone.id == zone.id, held.zone.id == zone.id and (inside or zone.drag ~= nil)
    end
    return inside, false
end

---Follows the pointer, and returns true if it has come to another zone.
function zones.hover(x, y)
    local before, after = zones.at(hoverX, hoverY), zones.at(x, y)
    hoverX, hoverY = x, y
    return (before and before.id) ~= (after and after.id)
end

---@param pointer any the mouse's button, or a finger
function zones.press(pointer, x, y)
    local zone = zones.at(x, y)
    if zone then
        held = { zone = zone, pointer = pointer, y = y }
        if zone.press then
            zone.press(x, y)
        end
        zones.move(pointer, x, y)
    end
end

---Returns true if the pointer is holding a zone.
function zones.move(pointer, x, y)
    if not held or held.pointer ~= pointer then
        return false
    end
    if held.zone.drag then
        held.zone.drag(x, y, y - held.y)
    end
    held.y = y
    return true
end

function zones.release(pointer, x, y)
    if held and held.pointer == pointer then
        local zone = held.zone
        held = nil
        if zone.release then
            zone.release(x == -1 and y == -1)
        end
        if zone.click and zone.box:holds(x, y) then
            zone.click()
        end
    end
end

return zones
