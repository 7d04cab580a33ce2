-- What shows only through a small gap still shows: to a guard, a blast and a lock.

local EYE = vec3(0, 0, 0)

-- Four rects round a square hole, in the plane of the model matrix.
local function holedWall(x, y, side, reach)
    rect(x - reach, y - reach, reach, 2 * reach)
    rect(x + side, y - reach, reach, 2 * reach)
    rect(x, y - reach, side, reach)
    rect(x, y + side, side, reach)
end

local function isThief(object) return object == "thief" end

-- Whether a guard, a blast and a lock each find the thief.
local function sightings()
    local blast = reticle.overlap(EYE, 1000, { visible = true })
    return { reticle.sees(EYE, "thief") ~= nil, objectsOf(blast)[1] == "thief",
        reticle.lock({ filter = isThief }):update() == "thief" }
end

test("a peephole shows an object, wherever it is, and a shut one does not", function(t)
    math.randomseed(11)
    local cube = cubeMesh()
    cube.culling = BACK
    local thieves = {
        function() card("thief", vec3(0, 0, -100), 40) end,
        function() placeMesh("thief", cube, vec3(0, 0, -120), 20) end,
        function() place("thief", vec3(0, 0, -100), function() ellipse(0, 0, 60) end) end,
    }
    for i = 1, 18 do
        local x, y, side = between(-9, 9), between(-9, 9), i % 2 * 0.02
        show3d(t, function()
            thieves[i % 3 + 1]()
            place(nil, vec3(0, 0, -50), function() holedWall(x, y, side, 100) end)
        end)
        local isOpen = side > 0
        expect.equal(sightings(), { isOpen, isOpen, isOpen }, i)
        if isOpen then
            expect.near(reticle.sees(EYE, "thief").point, vec3(2 * x + 0.02, 2 * y + 0.02, -100), 0.021)
        end
    end
end)

test("two peepholes show an object only if they are in line", function(t)
    for shift, expected in pairs({ [0.15] = true, [0.25] = false }) do
        show3d(t, function()
            card("thief", vec3(0, 0, -100), 40)
            place(nil, vec3(0, 0, -25), function() holedWall(1, 2, 0.1, 100) end) -- 2 to 2.2 on the next wall
            place(nil, vec3(0, 0, -50), function() holedWall(2 + shift, 4, 0.2, 100) end)
        end)
        expect.equal(sightings(), { expected, expected, expected }, shift)
    end
end)

test("what rounding leaves between the tiles of a wall is no gap", function(t)
    local tile, far = squareMesh(), vec3(1234.567, 890.123, 0)
    for turn = 5, 85, 20 do
        show(t, function()
            perspective(45, WIDTH / HEIGHT, 0.1, 100)
            camera(far.x, far.y, 0, far.x, far.y, -1)
            card("thief", far + vec3(0.013, 0.007, -3), 2)
            translate(far.x, far.y, -0.5)
            rotate(turn)
            for i = 0, 120 do
                placeMesh(nil, tile, vec3(i % 11 - 5, i // 11 - 5, 0) * 0.14, 0.07)
            end
        end)
        expect.equal({ reticle.sees(far, "thief"), reticle.lock():update() }, {}, turn)
    end
end)

test("what is behind a peephole must be solid, in the cone and in range", function(t)
    local half = paintedImage(32, function(u) return u > 0.5 and color(255) end)
    local x
    local function scene()
        place("thief", vec3(0, 0, -100), function() sprite(half, 0, 0, 40, 40) end)
        card(nil, vec3(0, 0, -150), 200)
        place(nil, vec3(0, 0, -50), function() holedWall(x, 0, 0.1, 100) end)
    end
    x = -0.11
    show3d(t, scene)
    expect.equal(sightings(), { false, false, false })
    x = -0.09
    show3d(t, scene)
    expect.equal(sightings(), { true, true, true })
    x = 7.5 -- 15 to 15.2 on the thief: from atan(0.15) = 8.531 degrees, and 101.119 away
    show3d(t, scene)
    for cone, expected in pairs({ [8.52] = false, [8.55] = true }) do
        expect.equal(reticle.sees(EYE, "thief", { forward = vec3(0, 0, -1), cone = cone }) ~= nil, expected, cone)
        expect.equal(reticle.lock({ cone = cone }):update() ~= nil, expected, cone)
    end
    for range, expected in pairs({ [101.11] = false, [101.13] = true }) do
        expect.equal(reticle.sees(EYE, "thief", { range = range }) ~= nil, expected, range)
        expect.equal(reticle.lock({ range = range }):update() ~= nil, expected, range)
    end
end)

test("one clear texel of a picture is a peephole", function(t)
    local door, square = image(200, 200), squareMesh()
    setContext(door)
    background(255)
    setContext()
    square.texture = door
    local doors = { function() sprite(door, 0, 0, 2, 2) end, function() square:draw() end }
    local function check(expected)
        for _, drawDoor in ipairs(doors) do
            show3d(t, function()
                card("thief", vec3(0, 0, -100), 38)
                place(nil, vec3(0, 0, -50), function()
                    scale(10)
                    drawDoor()
                end)
            end)
            expect.equal(sightings(), { expected, expected, expected })
        end
    end
    door:set(1, 1, 0, 0, 0, 0) -- not in line with the thief
    check(false)
    door:set(137, 58, 0, 0, 0, 0)
    check(true)
    expect.near(reticle.sees(EYE, "thief").point, vec3(7.3, -8.5, -100), 0.101)
end)

test("a filter makes a window of one part of a wall", function(t)
    local wall = squareMesh()
    wall:part("window", { center = vec3(0.12, -0.2, 0), radius = 0.05 })
    show3d(t, function()
        card("thief", vec3(0, 0, -100), 40)
        placeMesh("wall", wall, vec3(0, 0, -50), 30)
    end)
    expect.equal(reticle.sees(EYE, "thief"), nil)
    local hit = reticle.sees(EYE, "thief", { filter = function(_, part) return part ~= "window" end })
    expect.near(hit.point, vec3(7.2, -12, -100), 3)
end)

test("behind cover of very many triangles, a fair opening is still found", function(t)
    local wall = mesh()
    for x = -60, 59 do
        for y = -60, 59 do
            if not (x >= -3 and x < 9 and y >= 20 and y < 32) then
                wall:addRect(x + 0.5, y + 0.5, 1, 1)
            end
        end
    end
    for shift, expected in pairs({ [0] = true, [3] = false }) do
        show3d(t, function()
            card("thief", vec3(0, 0, -100), 22)
            placeMesh(nil, wall, vec3(0, shift, -50), 0.2)
        end)
        expect.equal(sightings(), { expected, expected, expected }, shift)
    end
end)

test("a lock sees past cover only where a clip has cut it off", function(t)
    for width, expected in pairs({ [600] = true, [800] = false }) do
        show(t, function()
            card("thief", CENTER_POINT, 400)
            clip(0, 0, width, HEIGHT)
            card("wall", CENTER_POINT, 1000)
            clip()
        end)
        expect.equal(reticle.lock({ filter = isThief }):update() ~= nil, expected, width)
    end
end)

test("in 2D, a guard sees through a crack between discs, and a lock through a peephole", function(t)
    for gap, expected in pairs({ [0.2] = true, [-0.2] = false }) do
        show(t, function()
            card("thief", vec2(900, 400), 400)
            place("pillar", vec2(400, 523 + gap), function() ellipse(0, 0, 200) end)
            place("pillar", vec2(400, 323), function() ellipse(0, 0, 200) end)
        end)
        expect.equal(reticle.sees(vec2(100, 423), "thief") ~= nil, expected)
        show(t, function()
            card("floor", CENTER_POINT, 2000)
            card("thief", CENTER_POINT, 400)
            place("wall", CENTER_POINT, function() holedWall(-77, 131, math.max(gap, 0), 900) end)
        end)
        expect.equal(reticle.lock({ filter = isThief }):update() ~= nil, expected)
    end
end)

test("a lock measures to a peephole that is nearer than the rest of what shows", function(t)
    show3d(t, function()
        card("thief", vec3(0, 0, -100), 60)
        card("rival", vec3(-6, 0, -40), 4) -- from atan(0.1)
        place(nil, vec3(0, 0, -50), function() holedWall(3, 1, 0.05, 10) end) -- atan(0.063); its edges are from 0.14
    end)
    expect.equal(reticle.lock():update(), "thief")
end)

test("among scattered cover, whatever a grid of casts finds is found", function(t)
    math.randomseed(12)
    local cube, disc, counts = cubeMesh(), discImage(), { [true] = 0, [false] = 0 }
    cube.culling = BACK
    local shapes = { function() cube:draw() end, function() ellipse(0, 0, 3, 2) end,
        function() sprite(disc, 0, 0, 3, 3) end }
    for round = 1, 30 do
        local things = { { "thief", vec3(0, 0, -100), 6, round } }
        for i = 2, 26 do
            things[i] = { nil, vec3(between(-9, 9), between(-9, 9), between(-100, -60)), between(2, 5), i }
        end
        local axis = randomVector(1)
        show3d(t, function()
            for i, thing in ipairs(things) do
                place(thing[1], thing[2], function()
                    rotate(i * 7, axis:unpack())
                    scale(thing[3], thing[3], thing[3])
                    shapes[thing[4] % 3 + 1]()
                end)
            end
        end)
        local nearest = math.huge
        for x = -12, 12, 0.3 do
            for y = -12, 12, 0.3 do
                local hit = reticle.cast(reticle.ray(EYE, vec3(x, y, -100)))
                if hit and hit.object then
                    nearest = math.min(nearest, math.deg(math.atan(vec2(x, y):len(), 100)))
                end
            end
        end
        local hit = reticle.sees(EYE, "thief")
        counts[hit ~= nil] = counts[hit ~= nil] + 1
        if nearest < math.huge then
            local locked = reticle.lock({ cone = nearest + 1e-3 }):update()
            expect.equal({ hit and hit.object, locked }, { "thief", "thief" }, round)
        end
        if hit then
            expect.equal(reticle.cast(reticle.ray(EYE, hit.point)).object, "thief", round)
        end
    end
    expect.equal({ counts[true] > 5, counts[false] > 1 }, { true, true })
end)

test("a sphere that starts over a hole in a mesh's picture meets the rim", function(t)
    local ground = squareMesh()
    ground.texture = paintedImage(100, function(u, v) return vec2(u, v):dist(vec2(0.7, 0.3)) < 0.1 and color(255) end)
    show3d(t, function() placeMesh("ground", ground, vec3(0, 0, -100), 50) end)
    -- The disc is round (20, -20). A sphere of 5 that is 3 above the plane reaches 4 along it.
    local hit = reticle.cast(vec3(45, -20, -97), vec3(0, -20, -97), { radius = 5 })
    expect.near(hit and hit.distance or 0, 11, 0.5, "half a texel")
    show(t, function() placeMesh("ground", ground, vec2(100, 100), 50) end)
    for degrees = 0, 350, 10 do
        local away = vec2(1, 0):rotate(math.rad(degrees))
        hit = reticle.cast(vec2(120, 80) + away * 29, vec2(120, 80), { radius = 15 })
        expect.near(hit and hit.distance or 0, 4, 0.75, degrees)
    end
end)
