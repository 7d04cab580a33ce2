local RED, GREEN, BLUE = color(255, 0, 0), color(0, 255, 0), color(0, 0, 255)

-- Red up to the middle of the column of pixels 20. Every pattern of four samples has two on each side of that.
local function halfPixel(z)
    local edge = 20.5 / ContentScaleFactor
    triangle(vec3(edge, -500, z), vec3(edge, 500, z), vec3(-500, 0, z), RED)
end

local function expectHalves(left, right)
    expect.equal({ pixel(19, 10), pixel(21, 10) }, { left, right })
    local blend = color((left.r + right.r) / 2, (left.g + right.g) / 2, (left.b + right.b) / 2)
    expect.near(pixel(20, 10), blend, 1)
end

local function redOnBlue()
    background(BLUE)
    halfPixel(0)
end

test("an edge blends by how much of the pixel it covers, until multisampling is turned off", function(t)
    show(t, redOnBlue)
    expectHalves(RED, BLUE)
    viewer.samples = 1
    expectHalves(RED, BLUE)
    show(t, redOnBlue)
    expect.equal(pixel(20, 10).r % 255, 0)
end)

test("depth is tested for each sample", function(t)
    show(t, function()
        background(BLUE)
        halfPixel(1)
        triangle(vec3(-500, -500, 0), vec3(500, -500, 0), vec3(0, 500, 0), GREEN)
    end)
    expectHalves(RED, GREEN)
end)

test("a picture that is not cleared lasts through frames, a change of samples and a resize", function(t)
    viewer.samples = 1
    show(t, function()
        background(BLUE)
        triangle(vec2(0, 0), vec2(30, 0), vec2(0, 30), GREEN)
    end)
    viewer.samples = 4
    show(t, function() triangle(vec2(64, 48), vec2(34, 48), vec2(64, 18), RED) end)
    viewer.fixedSize = vec2(80, 56)
    t.step(2)
    expect.equal({ t.pixel(5, 5), t.pixel(5, 43), t.pixel(60, 43), t.pixel(70, 52) }, { GREEN, BLUE, RED, color(0) })
end)

test("setContext, and a snapshot in the middle of a frame", function(t)
    local target, early = image(8, 8), nil
    show(t, function()
        background(BLUE)
        setContext(target)
        background(GREEN)
        setContext()
        early = viewer.snapshot()
        sprite(target, 40, 30)
        halfPixel(0)
    end)
    expect.equal({ color(early:get(40, 30)), t.pixel(40, 30) }, { BLUE, GREEN })
    expectHalves(RED, BLUE)
end)

test("a shrunken sprite's edge takes nothing from its neighbours in the atlas", function(t)
    local function square(colour)
        local picture = image(30, 30)
        for i = 0, 899 do
            picture:set(i % 30 + 1, i // 30 + 1, colour)
        end
        return picture
    end
    local pictures = { square(RED), square(GREEN), square(RED) }
    show(t, function()
        for _, picture in ipairs(pictures) do
            sprite(picture, 32, 24)
        end
    end)
    show(t, function()
        background(0)
        translate(10, 10)
        rotate(20)
        sprite(pictures[2], 0, 0, 3, 3)
    end)
    local picture, red, blended = viewer.snapshot(), 0, 0
    for i = 0, 99 do
        local r, g = picture:get(6 + i % 10, 6 + i // 10)
        red, blended = red + r, blended + (g % 255 > 0 and 1 or 0)
    end
    expect.equal({ red, blended > 0 }, { 0, true })
end)

test("a pick finds something that is in the pixel", function(t)
    show(t, function()
        background(0)
        reticle.tag("r")
        triangle(vec3(3, 2, -2), vec3(60, 9, 3), vec3(20, 45, 0), RED)
        reticle.tag("g")
        triangle(vec3(1, 30, 2), vec3(50, 1, -3), vec3(62, 40, 1), GREEN)
    end)
    local picture, scale, whole = viewer.snapshot(), ContentScaleFactor, 0
    for row = 0, picture.rawHeight - 1 do
        for column = 0, picture.rawWidth - 1 do
            local shown = color(picture:rawGet(column + 1, row + 1))
            local hit = reticle.pick(vec2(column + 0.5, row + 0.5) / scale)
            if shown.r == 255 or shown.g == 255 then
                whole = whole + 1
                expect.equal(hit and shown[hit.object], 255, ("pixel %d, %d"):format(column, row))
            end
        end
    end
    expect.equal(whole > 1000, true)
end)

test("wrong settings are refused, and change nothing", function()
    expect.error(function() viewer.samples = 3 end, "1, 2, 4 or 8, got 3")
    expect.error(function() viewer.fixedSize = vec2(0, 10) end, "whole numbers from 1")
    expect.error(function() viewer.fixedSize = 640 end, "got 640")
    expect.error(function() viewer.fixedSize = vec2(16384, 16384) end, "too large")
    expect.error(function() viewer.focused = false end, "read-only")
    expect.equal({ viewer.samples, viewer.fixedSize, WIDTH, viewer.focused }, { 4, vec2(64, 48), 64, true })
end)
