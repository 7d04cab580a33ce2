-- Topple: bring every crystal down. Tap to throw, and drag to circle.
-- A pick says where you tapped, reticle.aim finds the throw that lands there, and Craft's physics does the rest.

GRAVITY = vec3(0, -14, 0)
local TAP_SLACK = 12 -- points that a finger may move and still be a tap

function setup()
    viewer.mode = FULLSCREEN
    scene = craft.scene()
    scene.physics.gravity = GRAVITY
    buildScenery()

    orbit = scene.camera:add(OrbitViewer, vec3(0, 2.4, 0), 23, 16, 36)
    orbit.rx, orbit.ry = 14, 28
    score = 0
    startLevel(1)
end

function startLevel(number)
    if stage then
        stage:destroy()
    end
    stage = scene:entity() -- the parent of all that belongs to this level
    level, throws, finishedAt = number, 0, nil
    crystals = buildTowers(number)
end

local function countFallen()
    for i = #crystals, 1, -1 do
        local crystal = crystals[i]
        if crystal.y < 0.9 then
            sound(SOUND_PICKUP, 8, 0.5)
            burst(crystal.position, CRYSTAL_GLOW, 18)
            score = score + math.max(100, 600 - 100 * throws)
            table.remove(crystals, i):destroy()
        end
    end
    if #crystals == 0 then
        finishedAt = finishedAt or ElapsedTime
        if ElapsedTime > finishedAt + 2.5 then
            startLevel(level + 1)
        end
    end
end

local function drawHud()
    reticle.tag(false)
    font("HelveticaNeue-Bold")
    fill(255, 244, 230)
    fontSize(34)
    text(score, WIDTH / 2, HEIGHT - 40)
    fontSize(17)
    text(("Island %d  ·  Crystals %d  ·  Throws %d"):format(level, #crystals, throws), WIDTH / 2, HEIGHT - 74)
    if finishedAt then
        fontSize(56)
        text("Toppled!", WIDTH / 2, HEIGHT * 0.7)
    elseif throws == 0 then
        text("Tap to throw. Drag to circle the island.", WIDTH / 2, 34)
    end
    local outOfView = {}
    for _, mark in ipairs(reticle.indicators(crystals)) do
        outOfView[#outOfView + 1] = not mark.onScreen and mark.item or nil
    end
    reticle.drawIndicators(outOfView, { color = color(150, 255, 245) })
end

function draw()
    orbit.rx = math.max(orbit.rx, 4)
    scene:update(DeltaTime)
    countFallen()
    scene:draw()
    drawHud()
end

local travel = 0

function touched(touch)
    touches.touched(touch)
    travel = touch.state == BEGAN and 0 or travel + touch.delta:len()
    if touch.state == ENDED and travel < TAP_SLACK and not finishedAt then
        local hit = reticle.pick(touch, { radius = 16 })
        throw(hit and hit.point or reticle.ray(touch):at(orbit.zoom))
    end
end
