local function randomVector(axes, size)
    local x, y, z = between(-size, size), between(-size, size), between(-size, size)
    return axes == 2 and vec2(x, y) or vec3(x, y, z)
end

-- Fires a crowd, and compares each shot's fate with what `oracle(from, to)` says of it alone: nil, or the
-- fields of a hit and a tolerance. Returns how many hit.
local function compare(options, count, makeShot, oracle)
    local pool, shots, struck, total = reticle.shots(options), {}, {}, 0
    for i = 1, count do
        shots[i] = { makeShot(i) }
        pool:fire(shots[i][1], shots[i][2], { data = i })
    end
    local dt, last = between(0.01, 0.1), 0
    for _, hit in ipairs(pool:update(dt)) do
        expect.equal(hit.time >= last, true)
        struck[hit.data], last, total = hit, hit.time, total + 1
    end
    for i, shot in ipairs(shots) do
        local got, want, tolerance = struck[i], oracle(shot[1], shot[1] + shot[2] * dt)
        expect.equal(got ~= nil, want ~= nil, "shot " .. i)
        for field, value in pairs(want or {}) do
            expect.near(got[field], value, tolerance, ("%s of shot %d on %s"):format(field, i, want.object))
        end
    end
    for position, _, i in pool:each() do
        expect.near(position, shots[i][1] + shots[i][2] * dt, 1e-9)
    end
    expect.equal(pool.count, count - total)
    return total
end

-- A few are far faster than the rest, and a few far from them.
local function crowd(axes, center, size, speed)
    return function(i)
        return center + randomVector(axes, i % 41 == 0 and 50 * size or size),
            randomVector(axes, i % 17 == 0 and 40 * speed or speed)
    end
end

test("among circles, a pool agrees with the quadratic formula", function(t)
    math.randomseed(11)
    for _ = 1, 6 do
        local circles = {}
        for i = 1, 30 do
            circles[i] = { center = vec2(between(0, 1000), between(0, 700)), radius = math.random(3, 50) }
        end
        show(t, function()
            for i, circle in ipairs(circles) do
                disc(i, circle.center.x, circle.center.y, circle.radius)
            end
        end)
        local function oracle(from, to)
            local way, best = (to - from):normalize(), nil
            for i, circle in ipairs(circles) do
                local offset = circle.center - from
                local along = offset:dot(way)
                local square = circle.radius ^ 2 - (offset:lenSqr() - along ^ 2)
                local entry = square >= 0 and along + math.sqrt(square) >= 0 and math.max(along - math.sqrt(square), 0)
                if entry and entry <= (best and best.distance or from:dist(to)) then
                    best = { object = i, distance = entry }
                end
            end
            return best, 1e-2
        end
        expect.equal(compare({}, 1000, crowd(2, vec2(500, 350), 500, 300), oracle) > 50, true)
    end
end)

test("among all 2D shapes, in a world that is scrolled, turned and zoomed, a pool agrees with casts", function(t)
    math.randomseed(12)
    local ring = image(16, 16)
    setContext(ring)
    ellipse(8, 8, 14)
    setContext()
    for round = 1, 6 do
        local things, view = {}, nil
        for i = 1, 40 do
            things[i] = { between(0, 1000), between(0, 700), between(5, 70), between(5, 70), between(0, 360) }
        end
        show(t, function()
            if round > 1 then
                translate(30 * round, -70)
                rotate(11 * round)
                scale(0.3 * round, round == 6 and 1 or 0.3 * round)
                view = reticle.view(modelMatrix())
            end
            strokeWidth(4)
            for i, thing in ipairs(things) do
                local x, y, width, height, angle = table.unpack(thing)
                pushMatrix()
                reticle.tag(i)
                translate(x, y)
                rotate(angle)
                local shape = ({ rect, ellipse, line })[i % 5]
                if shape then
                    shape(0, 0, width, height)
                elseif i % 5 == 4 then
                    sprite(ring, 0, 0, width, height)
                else
                    ellipse(0, 0, width)
                end
                popMatrix()
            end
        end)
        local options = { radius = round % 2 * 6, view = view, ignore = { 5, 6 } }
        local total = compare(options, 600, crowd(2, vec2(500, 350), 500, 300), function(from, to)
            return reticle.cast(from, to, options), 5e-3
        end)
        expect.equal(total > 30, true)
    end
end)

test("a round shot meets a sprite as it would a rect for each solid texel", function(t)
    math.randomseed(16)
    local picture, solid = image(12, 9), {}
    for i = 1, 30 do
        solid[i] = vec2(math.random(12), math.random(9))
        picture:set(solid[i].x, solid[i].y, 255, 255, 255)
    end
    for round = 0, 3 do
        show(t, function()
            translate(500, 350)
            rotate(37 * round)
            applyMatrix(matrix(20, 0, 0, 0, 9 * round, 14, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)) -- stretched and sheared
            reticle.tag("sprite")
            sprite(picture, 0, 0, 12, 9)
            reticle.tag("rects")
            for _, texel in ipairs(solid) do
                rect(texel.x - 7, texel.y - 5.5, 1, 1)
            end
        end)
        local radius = 1 + 9 * round
        local total = compare({ radius = radius, ignore = { "rects" } }, 400, function()
            local from = vec2(400, 0):rotate(between(0, 7))
            return vec2(500, 350) + from, from:rotate(between(2.7, 3.6)) * 100
        end, function(from, to)
            local hit = reticle.cast(from, to, { radius = radius, ignore = { "sprite" } })
            return hit and { distance = hit.distance, point = hit.point, normal = hit.normal }, 0.05
        end)
        expect.equal(total > 100, true)
    end
end)

test("over a landscape with boxes on it, a pool agrees with casts", function(t)
    math.randomseed(13)
    local land = reticle.terrain(60, 12, function(x, z)
        return 3 * math.sin(x / 7) * math.cos(z / 5)
    end)
    for round = 1, 4 do
        local crates = {}
        for i = 1, 15 do
            crates[i] = { randomVector(3, 20), vec3(between(1, 8), between(1, 8), between(1, 8)) }
        end
        show(t, function()
            lookOn()
            rotate(20 * (round - 1), 1, 2, 3)
            land:draw()
            for i, crate in ipairs(crates) do
                box(i, crate[1], crate[2])
            end
        end)
        local options = { radius = round % 2 * 0.4 }
        local total = compare(options, 3000, crowd(3, vec3(0, 0, 0), 20, 12), function(from, to)
            local hit = reticle.cast(from, to, options)
            return hit and { object = hit.object, point = hit.point, normal = hit.normal, distance = hit.distance }
        end)
        expect.equal(total > 30, true)
    end
end)

test("a shot follows the arc of reticle.aim at any dt, and lands where it was aimed", function(t)
    math.randomseed(14)
    show(t, function()
        lookOn()
        box(nil, vec3(0, -1, 0), vec3(400, 2, 400))
    end)
    for round = 1, 60 do
        local gravity = vec3(between(-2, 2), between(-30, -8), between(-2, 2))
        local from, to = vec3(between(-20, 20), between(1, 9), between(-20, 20)), vec3(between(-20, 20), 0, 30)
        local arc = reticle.aim(from, to, 50, { gravity = gravity, arc = round % 2 == 0 and "high" or "low" })
        local pool, now, longest = reticle.shots({ gravity = gravity, life = 100 }), 0, 10 ^ between(-1.7, 1.3)
        for _ = 1, round % 10 == 0 and 40 or 1 do -- enough for a grid
            pool:fire(from, arc.velocity)
        end
        while true do
            local dt = between(0, longest)
            local hit = pool:update(dt)[1]
            if hit then
                expect.near({ hit.point, now + hit.time }, { to, arc.time }, 1e-4)
                expect.near(hit.velocity, arc.velocity + gravity * arc.time, 1e-3)
                break
            end
            now = now + dt
            expect.near(firstShot(pool), arc:at(now), 1e-9)
        end
    end
end)

test("no bouncing shot leaves a closed room", function(t)
    math.randomseed(15)
    local room = reticle.box(20)
    show(t, function()
        lookOn()
        rotate(33, 1, 2, 3)
        room:draw()
    end)
    for _, radius in ipairs({ 0, 0.3 }) do
        local pool = reticle.shots({ radius = radius, bounce = 1, gravity = vec3(0, -9, 0), life = 100 })
        for _ = 1, 100 do
            pool:fire(randomVector(3, 4), randomVector(3, 60))
        end
        for _ = 1, 60 do
            pool:update(between(0, 0.1))
        end
        for position in pool:each() do
            expect.equal(position:len() < 10 * math.sqrt(3), true)
        end
        expect.equal(pool.count, 100)
    end
end)

test("whatever its rules, a crowd of shots fares as each would alone, with no grid", function(t)
    math.randomseed(17)
    for round = 1, 8 do
        local axes, things = 2 + round % 2, {}
        for i = 1, 12 do
            things[i] = randomVector(axes, 20)
        end
        show(t, function()
            if axes == 3 then
                lookOn()
            end
            for i, at in ipairs(things) do
                box(i, vec3(at.x, at.y, axes == 3 and at.z or 0), vec3(7, 5, 9))
            end
        end)
        local options = {
            radius = round % 3 * 0.2,
            gravity = randomVector(axes, 200),
            drag = round % 4,
            turn = 300,
            pierce = round % 3,
            bounce = 0.8,
            scenery = { 1, 2, 3, 4 },
            life = 0.5,
        }
        local together, alone, hitCount = reticle.shots(options), {}, 0
        for frame = 1, 12 do
            for i = #alone + 1, #alone + (frame < 4 and 60 or 0) do
                local from, velocity = randomVector(axes, 25), randomVector(axes, 40)
                local shot = { data = i, target = i % 3 == 0 and i % 12 + 1 or nil, owner = i % 7 }
                alone[i] = reticle.shots(options)
                alone[i]:fire(from, velocity, shot)
                together:fire(from, velocity, shot)
            end
            local dt, got, want = between(0, 0.12), {}, {}
            local function note(log, pool)
                for _, hit in ipairs(pool:update(dt)) do
                    log[hit.data] = { log[hit.data], hit.object, hit.point, hit.time, hit.ended and 1 or 0 }
                    hitCount = hitCount + 1
                end
                for position, velocity, data in pool:each() do
                    log[data] = { log[data], position, velocity }
                end
            end
            note(got, together)
            for _, pool in ipairs(alone) do
                note(want, pool)
            end
            expect.near(got, want)
        end
        expect.equal(hitCount > 20, true)
    end
end)
