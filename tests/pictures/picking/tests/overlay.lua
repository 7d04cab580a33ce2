local function brightest(picture, x, y, width, height, channel)
    local density, most = picture.width / WIDTH, 0
    for column = x * density, (x + width) * density do
        for row = y * density, (y + height) * density do
            most = math.max(most, color(picture:get(column, row))[channel])
        end
    end
    return most
end

test("the overlay outlines objects and explains a miss, and changes no answer", function(t)
    local square = shadedSquare()
    square:setColors(0, 0, 0, 255)
    local function scene() place("target", square, 0, 0, -100) end
    fill(1, 2, 3)
    reticle.debug = true
    show(t, scene)
    expect.equal({ reticle.pick(vec2(512, 384), { range = 50 }) }, { nil, "range" })
    show(t, scene)
    local picture = viewer.snapshot()
    local edge = math.floor(512 + FOCAL / 10)
    expect.equal(brightest(picture, edge - 1, 384, 4, 1, "b") > 128, true, "its right edge")
    expect.equal(brightest(picture, edge + 6, 384, 4, 1, "b"), 0)
    expect.equal(brightest(picture, 12, 10, 100, 12, "r") > 200, true, "the reason, in red")
    expect.near({ pickAt(0, 0, -100).distance, reticle.view().forward, { fill() } },
        { 100, vec3(0, 0, -1), { 1, 2, 3, 255 } }, 1e-4)

    reticle.debug = false
    show(t, scene)
    expect.equal(brightest(viewer.snapshot(), edge - 1, 384, 4, 1, "b"), 0)
end)

test("the player's miss is explained above the enemies' casts, and ignore is named", function(t)
    local square, guard = shadedSquare(), { name = "guard", pos = vec3(0, 0, -50) }
    square:setColors(0, 0, 0, 255)
    local function scene()
        place("ally", square, 0, 0, -100)
        reticle.cast(guard, vec3(0, 0, -200))
    end
    reticle.debug = true
    for _ = 1, 4 do
        show(t, scene)
    end
    local _, line = reticle.pick(vec2(512, 384), { ignore = { "ally" } }), debug.getinfo(1, "l").currentline
    for _ = 1, 40 do
        show(t, scene)
    end
    reticle.debug = false
    local picture = viewer.snapshot()
    fontSize(13)
    local words = ("overlay.lua:%d: pick missed: it passed through ally, which is in ignore"):format(line)
    local right = math.floor(12 + textSize(words))
    expect.equal(brightest(picture, right - 10, 32, 10, 12, "r") > 200, true, "the upper line is red to its end")
    expect.equal(brightest(picture, right + 8, 32, 100, 12, "r"), 0, "and ends there")
    expect.equal(brightest(picture, 12, 10, 100, 12, "g") > 200, true, "the guard's hit is below it")
end)
