-- Storm: three vortices keep 50,000 sparks in the air. Shelter behind the rocks, and dart out to shoot them down.
-- The ship fires by itself at a vortex that is near and in the open.

SPARKS = 50000
local SPARKS_A_SECOND, SPARK_SPEED, SPARK_DAMAGE = 15000, 100, 0.0009
local SHIP_SPEED, DART_RANGE, DART_DAMAGE = 300, 240, 0.007
local INKS = { color(255, 90, 60), color(60, 170, 255), color(190, 90, 255) }

local function anyDirection()
    return vec2(1, 0):rotate(2 * math.pi * math.random())
end

function burst(at, count, speed)
    for _ = 1, count do
        embers:fire(at, anyDirection() * speed * math.random())
    end
end

-- A place on the screen, given from -1 to 1 each way.
local function place(x, y)
    return vec2((1 + x) * WIDTH / 2, (1 + y) * HEIGHT / 2)
end

local function drift()
    for _, rock in ipairs(rocks) do
        local angle = rock.phase - clock * (rock.orbit < 0.5 and 0.15 or 0.03)
        rock.pos = place(rock.orbit * math.cos(angle), rock.orbit * math.sin(angle))
    end
    for i, vortex in ipairs(vortices) do
        local angle = clock * 0.05 + (i / 3 + 0.25) * 2 * math.pi
        vortex.pos = place(0.48 * math.cos(angle), 0.48 * math.sin(angle))
    end
end

function startWave(number)
    wave, outcome, clock = number, nil, 0
    ship = { name = "ship", pos = vec2(WIDTH / 2, 150), heading = vec2(0, 1), shield = 1, reload = 0, glow = 0 }
    for i, vortex in ipairs(vortices) do
        vortex.health, vortex.arms, vortex.spin = 1, 2 + (i + wave) % 3, (i % 2 - 0.5) * (1.6 + 0.2 * wave)
        vortex.sparks:clear()
    end
    darts:clear()
    drift()
end

function setup()
    viewer.mode = FULLSCREEN
    makeArt()
    rocks, vortices = {}, {}
    for i = 1, 11 do
        local isInner = i <= 3 -- the vortices circle between two rings of rocks
        local orbit, spacing = isInner and 0.2 or 0.76 + i % 2 * 0.12, 2 * math.pi / (isInner and 3 or 8)
        rocks[i] = { name = "rock", radius = (isInner and 15 or 22) + i * 7 % 16, phase = i * spacing, orbit = orbit }
    end
    for i, ink in ipairs(INKS) do
        vortices[i] = { name = "vortex", ink = ink }
    end
    for _, vortex in ipairs(vortices) do
        vortex.sparks = reticle.shots({ life = 5, ignore = vortices })
    end
    darts = reticle.shots({ radius = 2, turn = 420, life = 1.5 })
    embers = reticle.shots({ life = 0.6, drag = 4, filter = function() return false end })
    startWave(1)
end

function sparkCount()
    return vortices[1].sparks.count + vortices[2].sparks.count + vortices[3].sparks.count
end

-- The fewer vortices are left, the harder each blows.
local function blow(living, dt)
    local count = math.min(SPARKS_A_SECOND * dt, SPARKS - sparkCount())
    for i = 1, #living > 0 and count or 0 do
        local vortex, early = living[i % #living + 1], math.random() * dt
        local arm = math.random(vortex.arms) / vortex.arms * 2 * math.pi
        local stray = (math.random() - math.random()) * (math.random() < 0.75 and 0.2 or 0.9)
        local velocity = vec2(SPARK_SPEED, 0):rotate(arm + vortex.spin * (clock - early) + stray)
        vortex.sparks:fire(vortex.pos + velocity * (0.1 + early), velocity)
    end
end

local function held(key, other)
    return (reticle.key(key) or reticle.key(other)) and 1 or 0
end

local function steer(dt)
    local pad = reticle.gamepad()
    local push = vec2(held("d", "right") - held("a", "left"), held("w", "up") - held("s", "down"))
        + (pad and vec2(pad.leftx, -pad.lefty) or vec2())
        + (finger and (finger - ship.pos) / 30 or vec2())
    local step = push / math.max(push:len(), 1) * SHIP_SPEED * dt
    ship.pos = reticle.move(ship.pos, step, { radius = 12, ignore = { ship } })
    ship.pos = vec2(math.max(12, math.min(ship.pos.x, WIDTH - 12)), math.max(12, math.min(ship.pos.y, HEIGHT - 12)))
    ship.heading = reticle.turn(ship.heading, ship.prey and ship.prey.pos - ship.pos or push, 600 * dt)
end

local function shoot(living, dt)
    ship.reload, ship.prey = ship.reload - dt, nil
    local range = DART_RANGE
    for _, vortex in ipairs(living) do
        local sight = reticle.sees(ship, vortex, { range = range })
        if sight then
            ship.prey, range = vortex, sight.distance
        end
    end
    if ship.prey and ship.reload <= 0 then
        ship.reload = 0.06
        darts:fire(ship, ship.heading:rotate(1.6 * (math.random() - 0.5)) * 520, { target = ship.prey })
    end
end

local function hurtVortex(vortex)
    vortex.health = vortex.health - DART_DAMAGE / (0.75 + 0.25 * wave)
    if vortex.health <= 0 then
        burst(vortex.pos, 2500, 1100)
        reticle.sound(SOUND_EXPLODE, vortex.pos, { seed = 31, volume = 0.6 })
        reticle.rumble(1, 0.4)
    end
end

local function flyShots(dt)
    local struck = 0
    for _, vortex in ipairs(vortices) do
        for _, hit in ipairs(vortex.sparks:update(dt)) do
            struck = struck + (hit.object == ship and 1 or 0)
        end
    end
    for _, hit in ipairs(darts:update(dt)) do
        burst(hit.point, 5, 260)
        if hit.object.health and hit.object.health > 0 then
            hurtVortex(hit.object)
        end
    end
    embers:update(dt)
    return struck
end

function advance(dt)
    clock = clock + dt
    drift()
    local living = {}
    for _, vortex in ipairs(vortices) do
        living[#living + 1] = vortex.health > 0 and vortex or nil
    end
    local struck = flyShots(dt)
    blow(living, dt)
    if outcome then
        return
    end
    steer(dt)
    shoot(living, dt)
    ship.glow = math.min(1, ship.glow * 0.02 ^ dt + struck * 0.03)
    ship.shield = math.min(1, ship.shield - struck * SPARK_DAMAGE + 0.07 * dt)
    if ship.shield <= 0 then
        burst(ship.pos, 900, 600)
        reticle.sound(SOUND_EXPLODE, ship.pos, { seed = 8, volume = 0.6 })
    end
    outcome = ship.shield <= 0 and "lost" or #living == 0 and "won" or nil
    endedAt = clock
end

function draw()
    advance(math.min(DeltaTime, 0.1))
    drawWorld()
    drawHud()
end

-- A short wait keeps a hand that is still steering from skipping the result.
local function playOn()
    if outcome and clock > endedAt + 1 then
        startWave(outcome == "won" and wave + 1 or 1)
    end
end

function touched(touch)
    finger = touch.state ~= ENDED and touch.state ~= CANCELLED and vec2(touch.x, touch.y) or nil
    if touch.state == BEGAN then
        playOn()
    end
end

function reticle.keyChanged(name, down)
    if down and name == "space" then
        playOn()
    end
end

function reticle.buttonChanged(name, down)
    if down and name == "a" then
        playOn()
    end
end
