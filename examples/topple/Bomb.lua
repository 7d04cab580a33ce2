-- What you throw, and what it does when it lands.

local SPEED, RADIUS = 30, 0.3
local BLAST_RADIUS, BLAST_SPEED = 2.4, 9
local FIRE = vec3(4, 1.5, 0.35)
local STEP = 1 / 60

-- A component that shrinks its entity to nothing.
Fade = class()

function Fade:init(entity, seconds)
    self.entity, self.seconds, self.left, self.scale = entity, seconds, seconds, entity.scale
end

function Fade:update(dt)
    self.left = self.left - dt
    self.entity.scale = self.scale * math.max(self.left / self.seconds, 0)
    if self.left <= 0 then
        self.entity:destroy()
    end
end

local function spark(position, glow, size, seconds)
    local entity = piece(stage, models.spark, glowing(glow), position, vec3(size, size, size))
    entity:setTag(false)
    entity:add(Fade, seconds)
    return entity
end

function burst(position, glow, count)
    for _ = 1, count do
        local way = vec3(math.random() - 0.5, math.random() - 0.2, math.random() - 0.5):normalize()
        local body = spark(position, glow, 0.16, 0.5 + math.random() * 0.6):add(craft.rigidbody, DYNAMIC)
        body.linearVelocity, body.mask = way * (4 + math.random() * 7), 0
    end
end

-- The overlap finds what is drawn near the blast, by its triangles.
local function explode(position)
    sound(SOUND_EXPLODE, 27, 0.6)
    burst(position, FIRE, 30)
    local flash = spark(position, FIRE, 0.7, 0.25):add(craft.light, POINT)
    flash.color, flash.intensity, flash.distance = color(255, 150, 60), 1.6, 7
    for _, hit in ipairs(reticle.overlap(position, BLAST_RADIUS)) do
        local body = hit.object:get(craft.rigidbody)
        if body then
            local away = (hit.object.position - position + vec3(0, 0.5, 0)):normalize()
            local speed = BLAST_SPEED * (1 - hit.distance / BLAST_RADIUS)
            body:applyForce(away * (speed * body.mass / STEP), hit.point)
        end
    end
end

Bomb = class()
Bomb.GROUP = 2

function Bomb:init(entity, velocity)
    self.entity = entity
    self.body = entity:add(craft.rigidbody, DYNAMIC, 2)
    self.body.linearVelocity, self.body.group = velocity, Bomb.GROUP
    entity:add(craft.shape.sphere, RADIUS)
end

-- It goes off when its next step would touch something.
function Bomb:fixedUpdate(dt)
    local position = self.entity.position
    local hit = scene.physics:spherecast(position, self.body.linearVelocity, dt, RADIUS, ~0, ~Bomb.GROUP)
    if hit then
        explode(hit.point + hit.normal * RADIUS)
    end
    if hit or position.y < -30 then
        self.entity:destroy()
    else
        spark(position, FIRE, 0.13, 0.45)
    end
end

function throw(target)
    local eye = scene.camera
    local hand = eye.position + eye.forward * 3 - eye.up * 1.6 - eye.right * 1.2
    local shot = reticle.aim(hand, target, SPEED, { gravity = GRAVITY })
    if shot then
        throws = throws + 1
        sound(SOUND_JUMP, 3, 0.3)
        local entity = piece(stage, models.spark, glowing(FIRE), hand, vec3(RADIUS, RADIUS, RADIUS))
        entity:setTag(false)
        entity:add(Bomb, shot.velocity)
    end
end
