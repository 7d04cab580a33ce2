-- A camera that looks round from where it stands as a finger drags.

local SLACK = 5 -- points that a finger moves before it turns the view, so that a tap does not

FirstPersonViewer = class()

function FirstPersonViewer:init(entity)
    self.camera = entity
    self.rx, self.ry = 0, 0
    self.sensitivity = 0.25
    self.enabled = true
    self.turning = false
    touches.addHandler(self, 0, false)
end

function FirstPersonViewer:isActive()
    return self.turning
end

function FirstPersonViewer:update()
    if self.enabled then
        self.rx = math.max(-90, math.min(self.rx, 90))
        self.camera.rotation = quat.eulerAngles(self.rx, self.ry, 0)
    end
end

function FirstPersonViewer:touched(touch)
    local point = vec2(touch.x, touch.y)
    if touch.state == BEGAN then
        self.start, self.turning = point, false
    elseif touch.state ~= MOVING then
        self.start, self.turning = nil, false
    elseif self.enabled and self.start then
        self.turning = self.turning or point:dist(self.start) >= SLACK
        if self.turning then
            self.rx = self.rx - touch.deltaY * self.sensitivity
            self.ry = self.ry - touch.deltaX * self.sensitivity
        end
    end
    return self.enabled
end
