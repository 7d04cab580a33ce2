-- The player and the guards are one skinned model, in different colours and poses.

Soldier = class()

local GRAVITY, CONE, SIGHT = 22, 32, 13
local model, fan

-- As a filter, it leaves only the scenery.
function nothing() return false end

function Soldier.load()
    model, fan = reticle.model(asset .. "Soldier.glb"), mesh()
    model.meshes[2].colors = nil -- the armour takes the fill
end

function Soldier:init(name, pos, ink)
    self.name, self.pos, self.ink, self.facing = name, pos, ink, vec3(0, 0, 1)
    self.health, self.hurtAt, self.rise, self.pitch, self.stride, self.pace = 100, -10, 0, 0, 0, 0
end

function Soldier:walk(velocity, dt)
    local from = self.pos
    self.rise = self.rise - GRAVITY * dt
    self.pos, self.isGrounded = reticle.move(from, (velocity + UP * self.rise) * dt, {
        radius = 0.4, height = 1.9, stair = 0.35, filter = nothing,
    })
    self.pos.y = math.max(self.pos.y, 0) -- in the first frame there is no ground yet
    self.rise = self.isGrounded and 0 or self.rise
    local covered = vec2(self.pos.x - from.x, self.pos.z - from.z):len()
    self.stride = self.stride + covered * (velocity:dot(self.facing) < -0.1 and -1 or 1) / (1.2 + velocity:len() / 3)
    self.pace = self.pace + ((covered > 0.3 * dt and 1 or 0) - self.pace) * math.min(1, 10 * dt)
    return covered
end

function Soldier:hurt(damage)
    if self.health > 0 then
        self.health, self.hurtAt, self.alertUntil = self.health - damage, ElapsedTime, ElapsedTime + 6
        score = score + (self.health <= 0 and self ~= player and 100 or 0)
        if self == player then reticle.rumble(0.6, 0.15) end
    end
end

function Soldier:pose()
    local since = ElapsedTime - self.hurtAt
    if self.health <= 0 then
        return model:pose("die", since, false)
    end
    local pose = model:pose("idle", ElapsedTime):mix(model:pose("walk", self.stride), self.pace)
    if self.swing then
        pose = pose:mix(model:pose("attack", self.swing, false), 1, "spine")
    elseif self.isAiming then
        pose = pose:mix(model:pose("aim", 1), 1, "chest")
    end
    pose:turn("chest", quat.angleAxis(-self.pitch - 50 * math.max(0, 0.2 - since), vec3(1, 0, 0)))
    return pose
end

function Soldier:matrix()
    return matrix():translate(self.pos:unpack()):rotate(yawOf(self.facing), 0, 1, 0)
end

function Soldier:muzzle()
    return self:matrix() * (self:pose():node("muzzle") * vec3())
end

function Soldier:draw()
    pushMatrix()
    reticle.tag(self.health > 0 and self)
    applyMatrix(self:matrix())
    fill(ElapsedTime < self.hurtAt + 0.08 and color(255) or self.ink)
    model:draw(self:pose())
    popMatrix()
end

function Soldier:drawGroundMarks()
    local floor = reticle.cast(self.pos + UP, self.pos - UP * 9, { filter = nothing })
    pushMatrix()
    translate(self.pos.x, (floor and floor.point.y or 0) + 0.01, self.pos.z)
    rotate(90, 1, 0, 0)
    tint(0, 0, 20)
    sprite(glow, 0, 0, 2.2)
    popMatrix()
end

Guard = class(Soldier)

function Guard:init(pos, hasAxe)
    Soldier.init(self, hasAxe and "brute" or "guard", pos, hasAxe and color(250, 170, 30) or color(225, 45, 40))
    self.hasAxe, self.facing, self.course, self.alertUntil, self.reload = hasAxe, heading(180), heading(180), 0, 1
end

function Guard:attack(distance, dt)
    self.reload = self.reload - dt
    if self.hasAxe and distance < 1.8 and not self.swing then
        self.swing = 0
    elseif not self.hasAxe and self.reload <= 0 then
        local muzzle = self:muzzle()
        local way = ((reticle.center(player) or player.pos) - muzzle):normalize() + scatter(0.04)
        enemyBolts:fire(muzzle, way * 17, { owner = self })
        reticle.sound(SOUND_SHOOT, self, { seed = 12, volume = 0.3 })
        self.reload = 0.9 + math.random()
    end
end

function Guard:think(dt)
    local isAlert, toward = ElapsedTime < self.alertUntil and player.health > 0, player.pos - self.pos
    local vision = { forward = self.facing, cone = isAlert and 180 or CONE, range = isAlert and 40 or SIGHT }
    local distance, speed = toward:len(), isAlert and (self.hasAxe and 3.4 or 2) or 1.3
    if reticle.sees(self, player, vision) then
        self.alertUntil, self.course = ElapsedTime + 6, vec3(toward.x, 0, toward.z)
        speed = distance > (self.hasAxe and 1.5 or 9) and speed or 0
        self:attack(distance, dt)
    elseif self.isStuck or math.random() < dt / 4 then
        self.course = heading(yawOf(toward) + math.random(-60, 60) * (self.isStuck and 2 or 1))
    end
    if self.swing and self.swing < 0.55 and self.swing + dt >= 0.55 and distance < 2.3 then
        player:hurt(25)
    end
    self.swing = self.swing and self.swing + dt < 1 and self.swing + dt or nil
    self.facing, self.isAiming = reticle.turn(self.facing, self.course, 240 * dt), isAlert and not self.hasAxe
    local velocity = self.facing * speed
    for _, other in ipairs(guards) do -- elbow room
        local gap = self.pos - other.pos
        velocity = velocity + gap * 8 * (other.health > 0 and math.max(0, 1.1 - gap:len()) or 0)
    end
    self.isStuck = self:walk(velocity, dt) < 0.8 * speed * dt and self.facing:dot(self.course:normalize()) > 0.99
end

-- The cone of vision ends where the walls cut it off.
function Guard:drawGroundMarks()
    Soldier.drawGroundMarks(self)
    if self.health <= 0 or ElapsedTime < self.alertUntil then return end
    local eyes, foot, vertices, colors = self.pos + UP * 1.5, self.pos + UP * 0.03, {}, {}
    local ahead, last = yawOf(self.facing), nil
    for angle = -CONE, CONE, CONE / 8 do
        local way = heading(ahead + angle)
        local wall = reticle.cast(eyes, eyes + way * SIGHT, { filter = nothing })
        local edge = foot + way * (wall and wall.distance or SIGHT)
        for i, corner in ipairs(last and { foot, last, edge } or {}) do
            vertices[#vertices + 1], colors[#colors + 1] = corner, color(255, 40, 30, i == 1 and 130 or 45)
        end
        last = edge
    end
    fan.vertices, fan.colors = vertices, colors
    fan:draw()
end
