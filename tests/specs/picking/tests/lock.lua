-- A card at this many degrees right of straight ahead.
local function bearing(name, degrees, distance, height)
    local angle = math.rad(degrees)
    distance = distance or 100
    card(name, vec3(math.sin(angle) * distance, height or 0, -math.cos(angle) * distance), 4)
end

test("a lock takes the visible object nearest in angle, within its cone, range and filter", function(t)
    show3d(t, function()
        bearing("hidden", 1, 100)
        card(nil, vec3(1, 0, -50), 4)
        bearing("distant", -4, 400)
        bearing("friend", 7)
        bearing("enemy", -12)
        bearing("behind", 180)
        goFlat()
        card("button", CENTER_POINT, 10)
    end)
    local lock = reticle.lock()
    expect.equal(lock:update(), "distant")
    expect.near({ lock.object, lock.point }, { "distant", vec3(-27.903, 0, -399.026) }, 1e-3)
    expect.equal(lock:update(vec2(900, 384)), "friend")
    expect.equal(reticle.lock({ range = 200 }):update(), "friend")
    -- The friend's nearer edge is 2 left of its centre: atan((100 sin 7 - 2) / (100 cos 7)) = 5.86 degrees.
    expect.equal(reticle.lock({ range = 200, cone = 5.85 }):update(), nil)
    expect.equal(reticle.lock({ range = 200, cone = 5.87 }):update(), "friend")
    local function isFoe(object) return object ~= "friend" end
    expect.equal(reticle.lock({ range = 200, filter = isFoe }):update(), "enemy")
    lock:clear()
    expect.equal({ lock.object, lock.point }, {})

    expect.error(function() reticle.lock({ cone = 0 }) end, "cone must be positive")
    expect.error(function() reticle.lock({ stick = 0 / 0 }) end, "stick must be finite")
    expect.error(function() reticle.lock({ grase = 1 }) end, "did you mean \"grace\"")
    expect.error(function() lock:update("middle") end, "point must be a touch")
    expect.error(function() lock.update() end, "with a colon")
    expect.error(function() lock:next(vec2(0, 0)) end, "not zero")
end)

test("a lock sticks, holds a hidden object for its grace, and moves to a neighbour", function(t)
    local lock, rival, walled = reticle.lock({ stick = 3, grace = 0.25, cone = 25 }), 20, false
    local function play(frames)
        for _ = 1, frames do
            show3d(t, function()
                bearing("held", -10)
                bearing("rival", rival)
                bearing("high", -10, 100, 25)
                if walled then
                    card(nil, vec3(6, 0, -50), 5)
                end
            end)
            lock:update()
        end
        return lock.object
    end
    expect.equal(play(1), "held")
    rival = 7.5
    expect.equal(play(1), "held")
    rival = 6.5
    expect.equal(play(1), "rival")
    walled = true
    expect.equal(play(14), "rival")
    expect.equal(play(2), "held")
    expect.equal(lock:next("right"), "held", "the hidden one is no neighbour")
    expect.equal(lock:next(vec2(0, 1)), "high")
    expect.equal(play(2), "high", "a choice by hand stays")
    lock.cone = 15
    expect.equal(play(1), "held")
end)

test("a lock aims at a part, sees an object whose middle is hidden, and works in 2D", function(t)
    local cube = cubeMesh()
    cube:part("head", { center = vec3(0, 1, 0), radius = 0.5 })
    cube:part("face", { first = 1, last = 2 })
    show3d(t, function()
        placeMesh("ogre", cube, vec3(0, 0, -100), 10)
        card("ogre", vec3(20, 0, -100), 4, "club")
        card(nil, vec3(0, 0, -50), 6)
    end)
    for part, point in pairs({
        head = vec3(0, 10, -100),
        face = vec3(0, 0, -90),
        club = vec3(20, 0, -100),
        tail = vec3(6, 0, -100), -- it has none, so the whole of it
    }) do
        local lock = reticle.lock({ part = part })
        expect.equal(lock:update(), "ogre")
        expect.near(lock.point, point, 1e-3)
    end

    show(t, function()
        card("left", vec2(100, 100), 10)
        card("right", vec2(400, 100), 10)
    end)
    expect.equal(reticle.lock():update(vec2(200, 100)), "left")
    expect.equal(reticle.lock({ range = 90 }):update(vec2(200, 100)), nil)
end)

test("a lock takes what is under the crosshair, however far off its centre is", function(t)
    show3d(t, function()
        card("giant", vec3(90, -80, -30), 200)
        card("bat", vec3(-3, 0, -20), 1)
    end)
    local lock = reticle.lock({ cone = 10, range = 35 })
    expect.near({ lock:update(), lock.point }, { "giant", vec3(90, -80, -30) }, 1e-3)

    show3d(t, function()
        place("road", vec3(0, -5, 100), function()
            rotate(90, 1, 0, 0)
            rect(-10, -200, 20, 400)
        end)
    end)
    lock = reticle.lock({ cone = 5 })
    expect.near({ lock:update(vec2(512, 384 - FOCAL / 10)), lock.point }, { "road", vec3(0, -5, -50) }, 1e-3,
        "its centre is behind the eye, so the point is the piece")
end)

test("a lock's angle is to the nearest piece that shows", function(t)
    local function anglesAround(degrees)
        local narrow, wide = reticle.lock({ cone = degrees - 0.05 }), reticle.lock({ cone = degrees + 0.05 })
        return { narrow:update() or false, wide:update() }
    end
    for name, shape in pairs({ card = false, cube = cubeMesh() }) do
        -- The wall's right edge is at 5 in 50, and the object's at 10.1 in 100: a sliver of under one point shows.
        for _, right in ipairs({ 30, 10.1 }) do
            show3d(t, function()
                if shape then
                    placeMesh(name, shape, vec3(right - 20, 0, -120), 20)
                else
                    card(name, vec3(right - 20, 0, -100), 40)
                end
                card(nil, vec3(-25, 0, -50), 60)
            end)
            expect.equal(anglesAround(math.deg(math.atan(0.1))), { false, name })
        end
    end

    local disc = discImage()
    show3d(t, function()
        place("disc", vec3(15, 15, -100), function() sprite(disc, 0, 0, 20, 20) end)
    end)
    expect.equal(reticle.lock({ cone = 6.1 }):update(), nil, "its box is at 4.0 degrees, and its rim at 6.4")
    expect.equal(reticle.lock({ cone = 6.7 }):update(), "disc")
end)

test("no pick finds an object nearer in angle than a lock does", function(t)
    math.randomseed(31)
    local cube = cubeMesh()
    for _ = 1, 6 do
        local places = {}
        for i = 1, 14 do
            places[i] = { vec3(between(-45, 45), between(-35, 35), between(-160, -90)), between(3, 9), between(0, 90) }
        end
        show3d(t, function()
            for i, each in ipairs(places) do
                place(i % 2 == 0 and i or nil, each[1], function()
                    rotate(each[3], 1, 2, 3)
                    scale(each[2], each[2], each[2])
                    cube:draw()
                end)
            end
        end)
        local aim = vec2(between(200, 800), between(150, 600))
        local sight, least = reticle.ray(aim).dir, {}
        for x = 3, 1024, 6 do
            for y = 3, 768, 6 do
                local hit = reticle.pick(vec2(x, y))
                if hit and hit.object then
                    local angle = math.deg(math.acos(math.min(1, hit.point:normalize():dot(sight))))
                    least[hit.object] = math.min(least[hit.object] or 180, angle)
                end
            end
        end
        for object, angle in pairs(least) do
            local lock = reticle.lock({ cone = angle + 0.1, filter = function(other) return other == object end })
            expect.equal(lock:update(aim), object)
        end
    end
end)

test("a lock finds a large object through a narrow slit, wherever that is", function(t)
    for i = 1, 24 do
        local slit, turn = -190 + 15.7 * i, i % 2 * 90
        show(t, function()
            card("giant", CENTER_POINT, 400)
            place("walls", CENTER_POINT, function()
                rotate(turn)
                rect(slit - 600, -300, 600, 600)
                rect(slit + 2, -300, 600, 600)
            end)
        end)
        expect.equal(reticle.lock({ filter = function(object) return object == "giant" end }):update(), "giant", slit)
    end
end)
