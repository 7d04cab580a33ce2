-- A camera that circles a target. One finger turns it; two zoom and pan.

local DECAY = 0.9 -- what an update leaves of spin, and of zoom beyond a limit
local LEAST_SPIN = 70 -- degrees a second; a slower release stops dead
local STRETCH = 10 -- how far zoom gives beyond a limit before it stiffens
local WHEEL = 0.003 -- the logarithm of the zoom for each point scrolled

OrbitViewer = class()

function OrbitViewer:init(entity, target, zoom, minZoom, maxZoom)
    self.entity = entity
    self.camera = entity:get(craft.camera)
    self.target = target or vec3(0, 0, 0)
    self.origin = self.target
    self.zoom = zoom or 5
    self.minZoom, self.maxZoom = minZoom or 1, maxZoom or 20
    self.rx, self.ry = 0, 0
    self.mx, self.my = 0, 0
    self.sensitivity = 0.25
    self.touches = {} -- the latest of each finger that is down, two at most
    touches.addHandler(self, 0, true)
end

-- The nearest zoom within the limits, which may be given in either order.
local function allowed(self, zoom)
    return math.max(math.min(self.minZoom, self.maxZoom), math.min(zoom, math.max(self.minZoom, self.maxZoom)))
end

local function place(self)
    self.rx = math.max(-90, math.min(self.rx, 90))
    self.entity.rotation = quat.eulerAngles(self.rx, self.ry, 0)
    self.entity.position = self.target - self.entity.forward * self.zoom
end

function OrbitViewer:update()
    if #self.touches == 0 then
        self.rx, self.ry = self.rx + self.mx * DeltaTime, self.ry + self.my * DeltaTime
        self.mx, self.my = self.mx * DECAY, self.my * DECAY
        local limit = allowed(self, self.zoom)
        self.zoom = limit + (self.zoom - limit) * DECAY
    end
    place(self)
end

-- Softens a zoom that is beyond a limit.
function OrbitViewer:clampZoom(zoom)
    local limit = allowed(self, zoom)
    local excess = STRETCH * math.log(1 + math.abs(zoom - limit) / STRETCH)
    return zoom > limit and limit + excess or limit - excess
end

function OrbitViewer:rotate(dx, dy)
    self.rx = self.rx - dy * self.sensitivity
    self.ry = self.ry - dx * self.sensitivity
end

-- The place in the world that lies `distance` along the ray through a point of the screen.
function OrbitViewer:project(point, distance)
    local origin, direction = self.camera:screenToRay(point)
    return origin + direction * distance
end

-- Moves the target so that what was at one point of the screen is at another.
function OrbitViewer:pan(from, to)
    local before = self.camera:screenToWorld(vec3(from.x, from.y, self.zoom))
    self.target = self.target + before - self.camera:screenToWorld(vec3(to.x, to.y, self.zoom))
end

local function grip(self)
    local a, b = self.touches[1], self.touches[2]
    local first, second = vec2(a.x, a.y), vec2(b.x, b.y)
    return (first + second) / 2, math.max(first:dist(second), 1)
end

local function begin(self, touch)
    if #self.touches == 2 then
        return false
    end
    table.insert(self.touches, touch)
    self.mx, self.my = 0, 0
    self.pinched = #self.touches == 2
    if self.pinched then
        local _, spread = grip(self)
        self.spreadZoom = spread * self.zoom
    elseif touch.tapCount == 2 then
        self.target = self.origin
    end
    return true
end

local function move(self, finger, touch)
    if #self.touches == 1 then
        self.touches[finger] = touch
        self:rotate(touch.deltaX, touch.deltaY)
        return
    end
    local from = grip(self)
    self.touches[finger] = touch
    local to, spread = grip(self)
    self:pan(from, to)
    self.zoom = self:clampZoom(self.spreadZoom / spread)
end

local function finish(self, finger, touch)
    table.remove(self.touches, finger)
    if touch.state == ENDED and not self.pinched and DeltaTime > 0 then
        local function spin(delta)
            local speed = -delta * self.sensitivity / DeltaTime
            return math.abs(speed) < LEAST_SPIN and 0 or speed
        end
        self.mx, self.my = spin(touch.deltaY), spin(touch.deltaX)
    end
end

function OrbitViewer:touched(touch)
    local finger
    for index, held in ipairs(self.touches) do
        finger = held.id == touch.id and index or finger
    end
    if touch.state == BEGAN then
        return finger ~= nil or begin(self, touch)
    elseif finger and touch.state == MOVING then
        move(self, finger, touch)
    elseif finger then
        finish(self, finger, touch)
    end
    return finger ~= nil
end

-- The wheel zooms, and turns when it goes sideways. With shift it pans.
function OrbitViewer:scroll(gesture)
    local delta = gesture.delta
    if gesture.shift then
        self:pan(gesture.location, gesture.location + delta)
    else
        self.zoom = allowed(self, self.zoom * math.exp(delta.y * WHEEL))
        self:rotate(delta.x, 0)
    end
    return true
end
