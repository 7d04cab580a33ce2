-- Everything that is drawn over the scene.

local GOLD, RED, WHITE = color(255, 210, 90), color(255, 70, 50), color(255)

-- Draws a line four times about a point, a quarter turn apart.
local function fourfold(at, ink, ...)
    stroke(ink)
    strokeWidth(2.5)
    translate(at.x, at.y)
    for _ = 1, 4 do
        line(...)
        rotate(90)
    end
    resetMatrix()
    noStroke()
end

local function bar(x, y, width, height, share, ink)
    fill(10, 10, 30, 170)
    rect(x - 2, y - 2, width + 4, height + 4)
    fill(ink)
    rect(x, y, width * math.max(share, 0), height)
end

local function caption(words, x, y, size, ink)
    fontSize(size)
    fill(10, 10, 30, 170)
    text(words, x + 1.5, y - 1.5)
    fill(ink or WHITE)
    text(words, x, y)
end

local function drawSights(middle)
    local target = lock.point and lock.object.health > 0 and reticle.project(lock.point)
    if target then
        fourfold(target, GOLD, 34, 34, 22, 34)
        fourfold(target, GOLD, 34, 34, 34, 22)
        bar(target.x - 32, target.y - 48, 64, 5, lock.object.health / 100, RED)
    end
    fourfold(middle, WHITE, 5, 0, 13, 0)
    if ElapsedTime < lastHit.at + (lastHit.isHead and 0.8 or 0.12) then
        fourfold(middle, lastHit.isHead and RED or WHITE, 9, 9, 17, 17)
        caption(lastHit.isHead and "HEAD SHOT" or "", middle.x, middle.y + 80, 22, GOLD)
    end
end

local function drawTouchControls()
    for name, center in pairs(touchButtons()) do
        fill(255, 50)
        ellipse(center.x, center.y, 100)
        caption(name:upper(), center.x, center.y, 16)
    end
    for _, finger in pairs(fingers) do
        fill(255, finger.role == "move" and 50 or 0)
        ellipse(finger.start.x, finger.start.y, 120)
        ellipse(finger.at.x, finger.at.y, 60)
    end
end

function drawHud()
    local middle, hunters = vec2(WIDTH, HEIGHT) / 2, {}
    for _, guard in ipairs(guards) do
        local isInView = select(3, reticle.project(guard))
        hunters[#hunters + 1] = guard.health > 0 and not isInView and guard or nil
    end
    reticle.drawIndicators(hunters, { shape = "ellipse", margin = math.min(WIDTH, HEIGHT) / 8, size = 22, color = RED })
    ortho()
    viewMatrix(matrix())
    font("Futura-Bold")
    if ElapsedTime < player.hurtAt + 0.3 or player.health <= 0 then
        fill(200, 0, 0, 36)
        rect(-2, -2, WIDTH + 4, HEIGHT + 4)
    end
    bar(24, HEIGHT - 38, 240, 14, player.health / 100, color(110, 230, 150))
    bar(24, HEIGHT - 56, 160, 8, missileCharge(), missileCharge() == 1 and GOLD or color(150))
    caption(("WAVE %d    %05d"):format(wave, score), WIDTH - 130, HEIGHT - 32, 24)
    if player.health <= 0 then
        caption("YOU HAVE FALLEN", middle.x, middle.y + 30, 48)
        caption("Fire to try again", middle.x, middle.y - 20, 20)
    else
        drawSights(middle)
    end
    if ElapsedTime < waveAt + 2 then
        caption("WAVE " .. wave, middle.x, HEIGHT * 0.8, 54, GOLD)
    end
    if isTouching then
        drawTouchControls()
    elseif reticle.gamepad() then
        caption("Sticks move and look     RT fires     LT homing missiles     A jumps", middle.x, 24, 15)
    else
        caption("WASD moves     Mouse aims and fires     Right click: missiles     Space jumps", middle.x, 24, 15)
    end
end
