-- Bullets, missiles, sparks and smoke: each is a pool of shots.

local BLAST_RADIUS, MISSILE_WAIT = 4, 4
local sparks, flames, smoke, tracer, rifleAt

function scatter(size)
    return heading(math.random() * 360, math.deg(math.asin(2 * math.random() - 1))) * size * math.random() ^ 0.5
end

local function spray(pool, at, count, velocity, spread)
    for _ = 1, count do
        pool:fire(at, velocity + scatter(spread))
    end
end

function makeWeapons()
    bolts = reticle.shots({ life = 1 })
    enemyBolts = reticle.shots({ radius = 0.06, life = 4, filter = function(object) return object == player end })
    missiles = reticle.shots({ radius = 0.1, life = 5, turn = 170 })
    sparks = reticle.shots({ life = 0.5, gravity = UP * -14, bounce = 0.4, filter = nothing })
    flames = reticle.shots({ life = 0.4, drag = 4, gravity = UP * 9, filter = nothing })
    smoke = reticle.shots({ life = 0.7, drag = 3, gravity = UP * 2, filter = nothing })
    glow = paint(32, function(u, v)
        return color(255, 255 * math.max(0, 1 - 2 * vec2(u - 0.5, v - 0.5):len()) ^ 1.5)
    end)
    tracer, rocket = reticle.box(vec3(0.04, 0.04, 1.3)), reticle.box(vec3(0.12, 0.12, 0.5))
    rifleAt, missilesAt, lastHit, flash = -10, -10, { at = -10 }, nil
end

function missileCharge()
    return math.min(1, (ElapsedTime - missilesAt) / MISSILE_WAIT)
end

-- From the gun to whatever is under the crosshair. The ray starts level with the player, past what is behind him.
local function aimFrom(muzzle)
    local ray = reticle.ray(eye + look * (muzzle - eye):dot(look), look)
    local hit = reticle.cast(ray, { ignore = { player } })
    return (ray:at(math.max(hit and hit.distance or 100, 0.5)) - muzzle):normalize()
end

function fireRifle()
    if ElapsedTime > rifleAt + 0.13 then
        local muzzle = player:muzzle()
        bolts:fire(muzzle, aimFrom(muzzle) * 90, { owner = player })
        spray(sparks, muzzle, 3, look * 5, 2)
        rifleAt, flash = ElapsedTime, { position = muzzle, color = color(90, 190, 255), range = 5 }
        reticle.sound(SOUND_SHOOT, muzzle, { seed = 4, volume = 0.2 })
    end
end

function fireMissiles()
    if missileCharge() == 1 then
        for side = -1, 1 do
            local way = lock.object and heading(yaw + 16 * side, pitch + 32) or heading(yaw + 4 * side, pitch)
            missiles:fire(player.pos + UP * 1.9, way * 16, { owner = player, target = lock.object })
        end
        missilesAt = ElapsedTime
        reticle.sound(SOUND_JUMP, player, { seed = 3, volume = 0.3, pitch = 0.5 })
    end
end

-- Cover counts: each soldier is hurt by the share of him that the blast can reach.
function explode(at)
    for _, hit in ipairs(reticle.overlap(at, BLAST_RADIUS, { visible = true })) do
        hit.object:hurt((hit.object == player and 20 or 70) * hit.exposure * (1 - hit.distance / BLAST_RADIUS))
    end
    spray(flames, at, 130, vec3(), 9)
    spray(smoke, at, 30, UP, 6)
    spray(sparks, at, 90, UP * 4, 11)
    flash = { position = at + UP, color = color(900, 480, 160), range = 12 }
    reticle.sound(SOUND_EXPLODE, at, { seed = 31, volume = 0.6 })
end

function updateWeapons(dt)
    flash = flash and flash.range > 2 and flash or nil
    if flash then flash.range = flash.range - 45 * dt end
    for _, hit in ipairs(bolts:update(dt)) do
        spray(sparks, hit.point + hit.normal * 0.05, 12, hit.normal * 2.5, 3)
        if hit.object then
            lastHit = { at = ElapsedTime, isHead = hit.part == "head" }
            hit.object:hurt(lastHit.isHead and 100 or 17)
            score = score + (lastHit.isHead and 50 or 0)
        end
    end
    for _, hit in ipairs(enemyBolts:update(dt)) do
        spray(sparks, hit.point + hit.normal * 0.05, 8, hit.normal * 2, 2)
        if hit.object then player:hurt(9) end
    end
    for _, hit in ipairs(missiles:update(dt)) do
        explode(hit.point + hit.normal * 0.15)
    end
    for position, velocity in missiles:each() do
        spray(smoke, position - velocity * 0.05, 1, vec3(), 0.6)
        spray(sparks, position - velocity * 0.02, 3, velocity * 0.6, 1.5)
    end
    for _, fire in ipairs(BRAZIERS) do
        flames:fire(fire + UP * 0.1 + scatter(0.25), UP * 2 + scatter(1.2))
    end
    for _, particles in ipairs({ sparks, flames, smoke }) do
        particles:update(dt)
    end
end

function drawEffects()
    tint(255, 150)
    smoke:draw(glow, 0.6)
    blendMode(ADDITIVE)
    fill(150, 225, 255)
    bolts:draw(tracer)
    tint(225, 80, 18)
    flames:draw(glow, 0.65)
    tint(255, 220, 140)
    sparks:draw(glow, 0.14)
    tint(255, 40, 30)
    enemyBolts:draw(glow, 0.8)
    noTint()
    enemyBolts:draw(glow, 0.3)
    blendMode(NORMAL)
end
