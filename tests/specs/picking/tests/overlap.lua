local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)

local function distanceToSegment(p, a, b)
    local share = math.max(0, math.min(1, (p - a):dot(b - a) / (b - a):lenSqr()))
    return p:dist(a + (b - a) * share)
end

local function distanceToTriangle(p, a, b, c)
    local normal = (b - a):cross(c - a):normalize()
    local function isInside(from, to) return (to - from):cross(p - from):dot(normal) >= 0 end
    if isInside(a, b) and isInside(b, c) and isInside(c, a) then
        return math.abs((p - a):dot(normal))
    end
    return math.min(distanceToSegment(p, a, b), distanceToSegment(p, b, c), distanceToSegment(p, c, a))
end

test("center is the middle of what was drawn, or of a part", function(t)
    local cube, ogre = cubeMesh(), { pos = vec3(0, 0, -50) }
    cube:part("belt", { min = vec3(-1, -1, -1), max = vec3(1, 0, 1) })
    show3d(t, function()
        placeMesh(ogre, cube, vec3(0, 4, -50), 4)
        card(ogre, vec3(0, 10, -50), 4, "head")
        goFlat()
        card("button", vec2(30, 40), 10)
    end)
    expect.near({ reticle.center(ogre), reticle.center(ogre, "head"), reticle.center(ogre, "belt") },
        { vec3(0, 6, -50), vec3(0, 10, -50), vec3(0, 2, -50) }, 1e-4)
    expect.near(reticle.center("button"), vec2(30, 40), 1e-4)
    expect.equal({ reticle.center({}), (reticle.center(ogre, "tail")) }, {})
    expect.error(function() reticle.center(nil) end, "object must be")
end)

test("overlap gives each object once, at its nearest point, nearest first", function(t)
    local cube = cubeMesh()
    cube.culling = BACK
    show3d(t, function()
        placeMesh("far", cube, vec3(0, 0, -59), 1)
        placeMesh("near", cube, vec3(4, 5, -50), 1)
        card("near", vec3(0, 0, -44), 2, "cape")
        placeMesh("outside", cube, vec3(7, 7, -57), 1)
        card(nil, vec3(0, 0, -51), 1)
        place("disc", vec3(-10, 0, -50), function() ellipse(0, 0, 6, 2) end)
    end)
    local middle = vec3(0, 0, -50)
    local hits = reticle.overlap(middle, 8)
    expect.equal(objectsOf(hits), { "near", "disc", "far" })
    expect.near({ hits[1].point, hits[1].normal, hits[1].distance, hits[2].distance, hits[3].distance },
        { vec3(3, 4, -50), vec3(-0.6, -0.8, 0), 5, 7, 8 }, 1e-5)
    expect.near(hits[2].uv, vec2(1, 0.5), 1e-5)
    expect.equal({ hits[1].exposure, hits[1].part }, {})
    expect.equal(objectsOf(reticle.overlap(middle, 8, { ignore = { "near" } })), { "disc", "far" })
    local cape = reticle.overlap(middle, 8, { filter = function(_, part) return part == "cape" end })
    expect.near({ #cape, cape[1].part, cape[1].distance }, { 1, "cape", 6 }, 1e-5)
    expect.equal(objectsOf(reticle.overlap("far", 11)), { "outside", "near" }, "an object does not find itself")
    expect.equal(#reticle.overlap(vec3(0, 0, -59), 0.9), 0, "a solid's inside is not surface")
    expect.equal(#reticle.overlap(vec3(0, 0, -59), 1.1), 1, "whichever way its faces are culled")
    expect.equal(#reticle.overlap(middle, 1e30), 4)

    expect.error(function() reticle.overlap(vec3(0, 0 / 0, 0), 1) end, "center must be finite, got vec3(0, NaN, 0)")
    expect.error(function() reticle.overlap(middle, -1) end, "radius must be 0 or more")
    expect.error(function() reticle.overlap(middle, 1, { visable = true }) end, "did you mean \"visible\"")
    expect.error(function() reticle.overlap(middle, 8, { filter = function() error("mine") end }) end, "mine")
end)

test("overlap agrees with brute force on stretched, sheared and flattened meshes", function(t)
    math.randomseed(15)
    local soup, corners, things = mesh(), {}, {}
    for i = 1, 240 do
        corners[i] = i % 3 == 1 and randomVector(3) or corners[i - 1] + randomVector(1)
    end
    soup.vertices = corners
    for i = 1, 24 do
        local at, axis = randomVector(20), randomVector(1)
        local model = matrix():translate(at:unpack()):rotate(between(0, 360), axis:unpack())
            :scale(between(0.3, 2), between(-2, 2), i % 6 == 0 and 0 or between(0.3, 2))
        things[i] = { model = i % 2 == 0 and model or model:rotate(40, 1, 2, 3) }
        for k, corner in ipairs(corners) do
            things[i][k] = things[i].model * corner
        end
    end
    show3d(t, function()
        for _, thing in ipairs(things) do
            modelMatrix(thing.model)
            reticle.tag(thing)
            soup:draw()
        end
    end)
    local total = 0
    for _ = 1, 30 do
        local center, radius, expected = randomVector(20), between(1, 25), {}
        for i, thing in ipairs(things) do
            local least = math.huge
            for k = 1, #thing, 3 do
                least = math.min(least, distanceToTriangle(center, thing[k], thing[k + 1], thing[k + 2]))
            end
            expected[#expected + 1] = least <= radius and { distance = least, index = i } or nil
        end
        table.sort(expected, function(a, b) return a.distance < b.distance end)
        local hits = reticle.overlap(center, radius)
        expect.equal(#hits, #expected)
        for i, hit in ipairs(hits) do
            expect.equal(rawequal(hit.object, things[expected[i].index]), true)
            expect.near({ hit.distance, hit.point:dist(center) }, { expected[i].distance, expected[i].distance }, 1e-4)
        end
        total = total + #hits
    end
    expect.equal(total > 50, true)
end)

test("in 2D, overlap meets a sprite's texels, lines and text, in a world that zooms", function(t)
    local ring = paintedImage(20, function(u, v)
        return math.max(math.abs(u - 0.5), math.abs(v - 0.5)) > 0.3 and color(255)
    end)
    local world
    show(t, function()
        translate(50, 20)
        scale(0.5)
        world = reticle.view(modelMatrix())
        place("frame", vec2(200, 200), function() sprite(ring, 0, 0, 100, 100) end)
        place("rail", vec2(0, 0), function()
            strokeWidth(10)
            line(100, 290, 300, 290)
        end)
        place("label", vec2(600, 600), function() text("Hello", 0, 0) end)
    end)
    local hits = reticle.overlap(vec2(205, 200), 90, { view = world })
    expect.near({ objectsOf(hits), hits[1].point, hits[1].screen, hits[2].distance },
        { { "frame", "rail" }, vec3(230, 200, 0), vec2(165, 120), 85 }, 1e-3)
    expect.equal(#reticle.overlap(vec2(205, 200), 24, { view = world }), 0)
    expect.equal(reticle.overlap(vec2(205, 200), 24, { view = world, alpha = 0 })[1].distance, 0)
    expect.equal(objectsOf(reticle.overlap(vec3(600, 600, 0), 0, { view = world })), { "label" })
end)

test("exposure is the share of the surface in the sphere that is in the clear", function(t)
    local cube = cubeMesh()
    cube.culling = BACK
    show3d(t, function()
        placeMesh("open", cube, X * 10, 1)
        card("covered", -Z * 10, 4)
        card(nil, vec3(-5.5, 0, -5), 10) -- its shadow ends at x = -1
        card("shielded", Z * 10, 2)
        card("shield", Z * 5, 2)
        placeMesh(nil, cube, -Y * 5, 1)
        placeMesh("below", cube, -Y * 9, 0.5)
    end)
    local function exposures(center, options)
        local found = {}
        for _, hit in ipairs(reticle.overlap(center, 20, options)) do
            found[hit.object] = hit.exposure
        end
        return found
    end
    expect.near(exposures(X * 0, { visible = true }), { open = 1, covered = 0.75, shield = 1 }, 0.03)
    expect.equal(exposures(X * 0, { visible = true, ignore = { "shield" } }).shielded, 1)
    local onTop = exposures(-Y * 4, { visible = true })
    expect.equal({ onTop.open, onTop.below }, { 1 }, "a blast on a solid reaches only its own side")
    expect.near(reticle.overlap(vec3(-1, 0, -9), 1.5, { visible = true })[1].exposure, 1, 1e-9)
end)

test("in 2D, a line of sight passes between a sprite's texels, as a cast does", function(t)
    local comb = paintedImage(40, function(u, v) return u > 0.5 and (v * 40) // 1 % 4 ~= 0 and color(255) end)
    show(t, function()
        place("comb", vec2(300, 300), function() sprite(comb, 0, 0, 80, 80) end)
        card("target", vec2(350, 300), 16)
    end)
    for row = 0, 39 do
        local hit = reticle.cast(vec2(0, 261 + 2 * row), vec2(341, 261 + 2 * row))
        expect.near(hit and hit.distance or -1, row % 4 ~= 0 and 300 or -1, 1e-3)
    end
    local far = vec2(-1e5, 300)
    expect.near(reticle.overlap(far, 2e5, { visible = true })[2].exposure, 0.25, 0.03)
end)

test("sees finds a head over a wall, and says why it finds nothing", function(t)
    local cube, guard = cubeMesh(), { pos = vec3(0, -50, 0) }
    local wall
    local function scene()
        placeMesh(guard, cube, X * 0, 1)
        card("thief", vec3(0, 0, -20), 4)
        card(nil, vec3(0, wall - 10, -10), 20)
    end
    wall = 0.99
    show3d(t, scene)
    local hit, extra = reticle.sees(guard, "thief")
    expect.near({ hit.object, hit.point.y, hit.point.z, extra }, { "thief", 1.99, -20 }, 0.011)
    expect.equal(reticle.sees(guard, "thief", { ignore = { "thief" } }).object, "thief")
    expect.equal({ reticle.sees(guard, "thief", { range = 19.9 }) }, { nil, "range" })
    expect.equal({ reticle.sees(guard, "thief", { range = 20.05 }) }, { nil, "hidden" })
    expect.equal({ reticle.sees(guard, "thief", { forward = Z, cone = 90 }) }, { nil, "cone" })
    expect.equal({ reticle.sees(X * 0, "thief") }, { nil, "hidden" }, "from inside the guard")
    expect.equal({ reticle.sees(guard, "nobody") }, { nil, "hidden" })
    wall = 1.01
    show3d(t, scene)
    expect.equal({ reticle.sees(guard, "thief") }, { nil, "hidden" })
    wall = -5
    show3d(t, scene)
    -- Its nearest edge is atan(20 / 2) = 84.29 degrees from +x.
    expect.equal({ reticle.sees(guard, "thief", { forward = X, cone = 84.2 }) }, { nil, "cone" })
    expect.near(reticle.sees(guard, "thief", { forward = X, cone = 84.4 }).point.x, 2, 0.05)
    expect.near(reticle.sees(guard, "thief", { forward = vec3(1, 1, -20), cone = 0.01 }).point, vec3(1, 1, -20), 0.01)

    expect.error(function() reticle.sees(guard, "thief", { cone = 30 }) end, "forward must be the direction")
    expect.error(function() reticle.sees(guard, "thief", { forward = X, cone = 200 }) end, "at most 180 degrees")
    expect.error(function() reticle.sees(guard, X) end, "use cast for a position")
end)

test("sees works in 2D, through a slit", function(t)
    local gap
    local function scene()
        card("guard", vec2(100, 100), 20)
        place("thief", vec2(500, 100), function() ellipse(0, 0, 80) end)
        card("wall", vec2(300, 205 + gap), 200)
        card("wall", vec2(300, 5), 200)
    end
    gap = 12
    show(t, scene)
    expect.equal(reticle.sees("guard", "thief", { forward = vec2(1, 0), cone = 20 }).object, "thief")
    expect.equal({ reticle.sees("guard", "thief", { forward = vec2(0, 1), cone = 60 }) }, { nil, "cone" })
    gap = 0
    show(t, scene)
    expect.equal({ reticle.sees(vec2(150, 100), "thief") }, { nil, "hidden" })
end)

test("turn goes by at most its angle, and keeps the length", function()
    expect.near(reticle.turn(X * 2, Y * 9, 30), vec3(math.sqrt(3), 1, 0), 1e-12)
    expect.near(reticle.turn(X * 5, vec3(0, 0.3, 0.4), 91), vec3(0, 3, 4), 1e-12)
    expect.near(reticle.turn(vec2(0, 3), vec2(0, -1), 90), vec2(-3, 0), 1e-12)
    expect.near(reticle.turn(Z, -Z, 90), X, 1e-12, "an about-turn stays level")
    expect.equal({ reticle.turn(X, X * 0, 10), reticle.turn(X * 0, X, 10), reticle.turn(X, Y, 0) }, { X, X * 0, X })
    expect.error(function() reticle.turn(X, Y, -1) end, "degrees must be 0 or more")
    expect.error(function() reticle.turn(X, "up", 1) end, "toward must be a vec2 or a vec3")
end)
