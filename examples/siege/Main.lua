-- Siege: hold the courtyard against waves of guards. Stay out of their cones of vision, and aim for the head.
-- There are no hit boxes and no colliders: shots, sight and feet all meet the triangles that were drawn.

UP = vec3(0, 1, 0)
local RUN_SPEED, JUMP_SPEED, CAMERA_REACH = 5, 8, 4.6

-- Angles are degrees: yaw from +z toward +x, and pitch upward.
function heading(angle, lift)
    local across, above = math.rad(angle), math.rad(lift or 0)
    return vec3(math.sin(across) * math.cos(above), math.sin(above), math.cos(across) * math.cos(above))
end

function yawOf(way)
    return math.deg(math.atan(way.x, way.z))
end

function startGame()
    player = Soldier("player", vec3(0, 0, -13), color(70, 150, 255))
    yaw, pitch, wave, score, guards, waveAt = 0, -7, 0, 0, {}, ElapsedTime
    lock = reticle.lock({ cone = 12, range = 45, grace = 0.3, ignore = { player } })
    makeWeapons()
end

function setup()
    viewer.mode = FULLSCREEN
    makeLevel()
    Soldier.load()
    startGame()
end

local function nextWave()
    wave, waveAt, player.health = wave + 1, ElapsedTime, 100
    for i = 1, math.min(3 + wave, 12) do
        local post = vec3((i % 4 - 1.5) * 9, 0, 14 + (i - 1) // 4 * 2)
        guards[i] = Guard(post, i % 3 == 0)
    end
end

local function playTurn(input, dt)
    lock:update()
    local turn = input.isAssisted and lock:assist(input.turn) or input.turn
    yaw, pitch = yaw - turn.x, math.max(-55, math.min(pitch + turn.y, 45))
    player.facing, player.pitch, player.isAiming = heading(yaw), pitch, true
    if input.jump and player.isGrounded then
        player.rise = JUMP_SPEED
    end
    player:walk((heading(yaw) * input.move.y + heading(yaw - 90) * input.move.x) * RUN_SPEED, dt)
    player.health = math.min(100, player.health + (ElapsedTime > player.hurtAt + 4 and 12 * dt or 0))
    if input.fire then
        fireRifle()
    end
    if input.missile then
        fireMissiles()
    end
end

-- Over the shoulder, and never behind a wall.
local function placeCamera()
    local head = player.pos + UP * 1.8
    look, eye = heading(yaw, pitch), head
    local wanted = head + heading(yaw + 90) * 0.9 + UP * 0.5 - look * CAMERA_REACH
    local wall = reticle.cast(head, wanted, { radius = 0.25, filter = nothing })
    eye = wall and head + (wanted - head):normalize() * wall.distance or wanted
end

function advance(dt)
    local input = readControls(dt)
    if player.health > 0 then
        playTurn(input, dt)
    elseif input.fire and ElapsedTime > player.hurtAt + 2 then
        startGame()
    end
    for i = #guards, 1, -1 do
        if guards[i].health > 0 then
            guards[i]:think(dt)
        elseif ElapsedTime > guards[i].hurtAt + 3 then
            table.remove(guards, i)
        end
    end
    if #guards == 0 then
        nextWave()
    end
    updateWeapons(dt)
    placeCamera()
end

function draw()
    advance(math.min(DeltaTime, 0.05))
    perspective(55, WIDTH / HEIGHT, 0.1, 400)
    camera(eye.x, eye.y, eye.z, (eye + look):unpack())
    drawLevel()
    player:draw()
    for _, guard in ipairs(guards) do
        guard:draw()
    end
    reticle.tag(false)
    fill(230)
    missiles:draw(rocket)
    reticle.light()
    player:drawGroundMarks()
    for _, guard in ipairs(guards) do
        guard:drawGroundMarks()
    end
    drawEffects()
    drawHud()
end
