-- Nine squares in the lower left. Those round the edge walk; the middle jumps, and a double tap there toggles flying.

local Pad = class()
BasicPlayer.Pad = Pad

local SIDE, MARGIN = 56, 12 -- points

function Pad:init(player)
    self.player, self.right, self.ahead = player, 0, 0
    touches.addHandler(self, -2)
end

-- Each is -1, 0 or 1.
function Pad:direction()
    return self.right, self.ahead
end

function Pad:touched(touch)
    local column, row = (touch.x - MARGIN) // SIDE - 1, (touch.y - MARGIN) // SIDE - 1
    if touch.state == BEGAN then
        if math.abs(column) > 1 or math.abs(row) > 1 then
            return false
        elseif column == 0 and row == 0 and touch.tapCount % 2 == 0 then
            self.player:setFlying(not self.player.flying)
        elseif column == 0 and row == 0 then
            self.player:jump()
        end
    end
    self.held = touch.state == BEGAN or touch.state == MOVING
    self.right = self.held and math.max(-1, math.min(column, 1)) or 0
    self.ahead = self.held and math.max(-1, math.min(row, 1)) or 0
    return true
end

local function drawArrow(x, y, right, up)
    local tipX, tipY = x + 8 * right, y + 8 * up
    line(tipX, tipY, x - 6 * right - 12 * up, y - 6 * up - 12 * right)
    line(tipX, tipY, x - 6 * right + 12 * up, y - 6 * up + 12 * right)
end

function Pad:draw()
    for _, square in ipairs({ { 0, 0 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
        local right, up = square[1], square[2]
        local x, y = MARGIN + (right + 1.5) * SIDE, MARGIN + (up + 1.5) * SIDE
        local isMiddle = right == 0 and up == 0
        local isHeld = right * self.right + up * self.ahead > 0 or isMiddle and self.right == 0 and self.ahead == 0
        noStroke()
        fill(self.held and isHeld and 110 or 20, 150)
        rect(x - SIDE / 2 + 2, y - SIDE / 2 + 2, SIDE - 4, SIDE - 4)
        stroke(255, 220)
        strokeWidth(4)
        if isMiddle then
            fill(255, self.player.flying and 220 or 0)
            ellipse(x, y, 26)
        else
            drawArrow(x, y, right, up)
        end
    end
    noStroke()
end
