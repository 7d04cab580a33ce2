-- All that is drawn. What is tagged stops sparks, exactly as it appears.

local MINT = color(130, 255, 210)
local glow, moon, dart, hull

-- Fills a square of the sheet by `paint(x, y)`, which is given -1 to 1 each way, and returns it as a region.
local function paintRegion(sheet, left, size, paint)
    for x = 1, size do
        for y = 1, size do
            sheet:set(left + x, y, paint((2 * x - 1) / size - 1, (2 * y - 1) / size - 1))
        end
    end
    return reticle.region(sheet, left, 0, size, size)
end

function makeArt()
    local sheet = image(128, 96)
    glow = paintRegion(sheet, 0, 32, function(x, y)
        return color(255, 255, 255, 255 * math.max(0, 1 - math.sqrt(x * x + y * y)) ^ 1.6)
    end)
    moon = paintRegion(sheet, 32, 96, function(x, y)
        local square = x * x + y * y
        local light = math.max(0, 0.5 * (y - x) + 0.6 * math.sqrt(math.max(0, 1 - square)))
        local shade = (0.2 + light) * (1 + 0.5 * noise(3 * x + 5, 3 * y + 5) + 0.25 * noise(9 * x + 10, 9 * y + 10))
        return color(84 * shade, 90 * shade, 116 * shade, math.max(0, math.min(255, 6000 * (1 - square))))
    end)
    dart, hull = mesh(), mesh()
    dart.vertices = { vec2(7, 0), vec2(-15, 3.5), vec2(-15, -3.5) }
    dart.colors = { color(255), color(60, 255, 170, 110), color(60, 255, 170, 110) }
    hull.vertices = { vec2(15, 0), vec2(-10, 10), vec2(-4, 0), vec2(15, 0), vec2(-4, 0), vec2(-10, -10) }
    hull.colors = { color(255), color(255), color(255), MINT, MINT, MINT }
end

local function shine(at, size, ink, alpha)
    tint(ink.r, ink.g, ink.b, alpha)
    sprite(glow, at.x, at.y, size)
end

local function arc(at, radius, from, share)
    for i = 1, math.ceil(share * 32) do
        local a = at + vec2(radius, 0):rotate(from + (i - 1) * math.pi / 16)
        local b = at + vec2(radius, 0):rotate(from + math.min(i, share * 32) * math.pi / 16)
        line(a.x, a.y, b.x, b.y)
    end
end

local function drawLights()
    blendMode(ADDITIVE)
    for _, vortex in ipairs(vortices) do
        if vortex.health > 0 then
            shine(vortex.pos, 330, vortex.ink, 150)
        end
        tint(vortex.ink)
        vortex.sparks:draw(glow, 4)
    end
    tint(255, 225, 150)
    embers:draw(glow, 7)
    darts:draw(dart)
    blendMode(NORMAL)
    noTint()
end

local function drawVortex(vortex)
    reticle.tag(vortex)
    fill(8, 8, 18)
    stroke(255)
    strokeWidth(2.5)
    ellipse(vortex.pos.x, vortex.pos.y, 46)
    reticle.tag(false)
    stroke(vortex.ink)
    strokeWidth(5)
    arc(vortex.pos, 12, vortex.spin * clock, vortex.health)
end

local function drawShip()
    reticle.tag(ship)
    fill(4, 14, 20, 220)
    stroke(130 + 125 * ship.glow, 255 - 170 * ship.glow, 210 - 150 * ship.glow)
    strokeWidth(1 + 3 * ship.glow)
    ellipse(ship.pos.x, ship.pos.y, 26)
    reticle.tag(false)
    stroke(MINT)
    strokeWidth(3)
    arc(ship.pos, 19, math.pi / 2, ship.shield)
    pushMatrix()
    translate(ship.pos.x, ship.pos.y)
    rotate(math.deg(math.atan(ship.heading.y, ship.heading.x)))
    scale(0.75)
    hull:draw()
    popMatrix()
end

function drawWorld()
    background(6, 7, 16)
    drawLights()
    for _, rock in ipairs(rocks) do
        reticle.tag(rock)
        noStroke()
        fill(14, 16, 28)
        ellipse(rock.pos.x, rock.pos.y, 2 * rock.radius)
        reticle.tag(false)
        sprite(moon, rock.pos.x, rock.pos.y, 2 * rock.radius)
    end
    for _, vortex in ipairs(vortices) do
        if vortex.health > 0 then
            drawVortex(vortex)
        end
    end
    if outcome ~= "lost" then
        drawShip()
    end
end

local function banner(y, height)
    noStroke()
    fill(6, 7, 16, 205)
    rect(-2, y - height / 2, WIDTH + 4, height)
    fill(255)
end

function drawHud()
    font("Futura-Bold")
    fontSize(17)
    banner(HEIGHT - 18, 40)
    text("WAVE " .. wave, WIDTH / 2 - 210, HEIGHT - 19)
    text(("%d SPARKS"):format(sparkCount()), WIDTH / 2 + 240, HEIGHT - 19)
    fill(255, 40)
    rect(WIDTH / 2 - 130, HEIGHT - 24, 260, 10)
    fill(ship.shield > 0.3 and MINT or color(255, 90, 70))
    rect(WIDTH / 2 - 130, HEIGHT - 24, 260 * ship.shield, 10)
    if outcome then
        banner(HEIGHT / 2, 120)
        text("Tap, or press Space or A", WIDTH / 2, HEIGHT / 2 - 32)
        fontSize(44)
        text(outcome == "won" and "THE STORM BREAKS" or "SWEPT AWAY", WIDTH / 2, HEIGHT / 2 + 14)
    elseif wave == 1 and clock < 7 then
        banner(16, 36)
        text("Drag, or use the arrows or a stick. Hide behind rocks. Get close to fire.", WIDTH / 2, 17)
    end
end
