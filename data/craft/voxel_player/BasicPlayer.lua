-- A walker in the voxels of the global `scene`, seen from its eyes.
--
--     player = scene:entity():add(BasicPlayer, scene.camera:get(craft.camera), x, y, z)

BasicPlayer = class()
BasicPlayer.GROUP = 1 << 11

local RADIUS, HEIGHT, EYE = 0.5, 1, 0.85
local FEET = RADIUS + HEIGHT / 2 -- below its middle
local REACH = 100 -- blocks
local DIG_TIME = 0.6 -- seconds
local DRAG = 5 -- points that a finger moves before it is looking round
local KEYS = { w = { 0, 1 }, s = { 0, -1 }, a = { -1, 0 }, d = { 1, 0 } }

function BasicPlayer:init(entity, camera, x, y, z)
    self.entity, self.camera = entity, camera
    self.speed, self.maxForce, self.jumpForce, self.flying = 4, 35, 5.5, false
    entity.position = vec3(x or 0, y or 0, z or 0)
    camera.entity.parent, camera.entity.position = entity, vec3(0, EYE, 0)
    self.viewer = camera.entity:add(FirstPersonViewer)

    self.rb = entity:add(craft.rigidbody, DYNAMIC, 1)
    self.rb.angularFactor, self.rb.sleepingAllowed, self.rb.friction = vec3(0, 0, 0), false, 0
    self.rb.group = BasicPlayer.GROUP
    entity:add(craft.shape.capsule, RADIUS, HEIGHT)
    scene.physics.gravity = vec3(0, -14.8, 0)

    self.pad, self.inventory = BasicPlayer.Pad(self), BasicPlayer.Inventory()
    touches.addHandler(self, -1)
end

function BasicPlayer:setFlying(flying)
    self.flying = flying
end

function BasicPlayer:isOnGround()
    local radius = RADIUS * 0.9
    local drop = FEET - radius + 0.1
    return scene.physics:sphereCast(self.entity.position, vec3(0, -1, 0), drop, radius, ~0, ~self.GROUP) ~= nil
end

function BasicPlayer:jump()
    local velocity = self.rb.linearVelocity
    if not self.flying and velocity.y < self.jumpForce / 2 and self:isOnGround() then
        self.rb.linearVelocity = vec3(velocity.x, self.jumpForce, velocity.z)
    end
end

-- Where the pad and the keys say to go: a unit vector, or zero.
function BasicPlayer:heading()
    local right, ahead = self.pad:direction()
    for key, step in pairs(KEYS) do
        if reticle.key(key) then
            right, ahead = right + step[1], ahead + step[2]
        end
    end
    local eye = self.camera.entity
    local left = eye.right
    local heading = (self.flying and eye.forward or vec3(-left.z, 0, left.x)) * ahead - left * right
    return heading:len() > 0 and heading:normalize() or heading
end

function BasicPlayer:isAtStep(heading)
    local function isBlocked(height)
        return scene.physics:raycast(self.entity.position + vec3(0, height - FEET, 0), heading, 1.1, ~0, ~self.GROUP)
    end
    return isBlocked(0.3) and not isBlocked(1.3)
end

function BasicPlayer:fixedUpdate(seconds)
    local heading, velocity = self:heading(), self.rb.linearVelocity
    local change = heading * (self.flying and 2 * self.speed or self.speed) - velocity
    change.y = self.flying and change.y or 0
    local most = self.maxForce / self.rb.mass * seconds
    velocity = velocity + (change:len() > most and change:normalize() * most or change)
    self.rb.linearVelocity = self.flying and velocity - scene.physics.gravity * seconds or velocity
    if reticle.key("space") or heading:len() > 0 and self:isAtStep(heading) then
        self:jump()
    end
end

-- The block that is shown at a point of the screen, its cell, and the side seen.
function BasicPlayer:blockAt(point)
    local block, cell, side
    local origin, direction = self.camera:screenToRay(point)
    scene.voxels:raycast(origin, direction, REACH, function(coord, id, face)
        if id and id ~= 0 and scene.voxels:get(coord).class.geometry ~= EMPTY then
            block, cell, side = scene.voxels:get(coord), coord, face
            return true
        end
    end)
    return block, cell, side
end

function BasicPlayer:occupies(cell)
    local offset = cell + vec3(0.5, 0.5, 0.5) - self.entity.position
    return math.max(math.abs(offset.x), math.abs(offset.z)) < RADIUS + 0.45 and math.abs(offset.y) < FEET + 0.45
end

function BasicPlayer:tapBlock(point)
    local block, cell, side = self:blockAt(point)
    local chosen = self.inventory:chosen()
    if block and block.interact then
        block:interact()
    elseif block and chosen and not self:occupies(cell + side) then
        scene.voxels:set(cell + side, chosen.id)
        local placed = scene.voxels:get(cell + side)
        if placed and placed.placed then
            placed:placed(nil, side, self.camera.entity.forward)
        end
    end
end

function BasicPlayer:digBlock(point)
    local block, cell = self:blockAt(point)
    if block and block.class.canDig ~= false then
        scene.voxels:set(cell, 0)
    end
end

-- A touch on the world is a press until it moves. The viewer hears all of it.
function BasicPlayer:touched(touch)
    local point, press = vec2(touch.x, touch.y), self.press
    self.viewer:touched(touch)
    if touch.state == BEGAN then
        self.press = { point = point, held = 0 }
    elseif press and (touch.state ~= MOVING or point:dist(press.point) >= DRAG) then
        self.press = nil
        if touch.state == ENDED and not press.hasDug and point:dist(press.point) < DRAG then
            self:tapBlock(point)
        end
    end
    return true
end

function BasicPlayer:update(seconds)
    local press = self.press
    if press then
        press.held = press.held + (seconds or DeltaTime)
        if press.held >= DIG_TIME then
            press.held, press.hasDug = 0, true
            self:digBlock(press.point)
        end
    end
    self.inventory:update()
end

function BasicPlayer:draw()
    pushStyle()
    resetStyle()
    self.pad:draw()
    self.inventory:draw()
    local press = self.press
    if press and press.held > DIG_TIME / 4 then
        fill(255, 70)
        ellipse(press.point.x, press.point.y, 90)
        ellipse(press.point.x, press.point.y, 90 * press.held / DIG_TIME)
    end
    popStyle()
end
