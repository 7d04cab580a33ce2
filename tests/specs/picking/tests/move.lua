local BODY = { radius = 0.4, height = 1.8, stair = 0.3 }

local function block(shape, min, max, object)
    place(object, (min + max) / 2, function()
        scale(((max - min) / 2):unpack())
        shape:draw()
    end)
end

-- A floor at y = 0, and blocks given as {min, max[, object]}.
local function showBlocks(t, blocks, more)
    local cube = cubeMesh()
    show3d(t, function()
        block(cube, vec3(-50, -1, -50), vec3(50, 0, 50))
        for _, each in ipairs(blocks) do
            block(cube, table.unpack(each))
        end
        return more and more()
    end)
end

-- Returns where it ends, and in how many frames it was off the ground.
local function walk(pos, step, frames, options)
    local airborne = 0
    for _ = 1, frames do
        local grounded
        pos, grounded = reticle.move(pos, step, options or BODY)
        airborne = airborne + (grounded and 0 or 1)
    end
    return pos, airborne
end

local function ramp(degrees)
    return function()
        translate(1, 0, 0)
        rotate(degrees, 0, 0, 1)
        rotate(90, 1, 0, 0)
        rect(0, -20, 20, 40)
    end
end

test("a walker lands, slides along a wall and stops in a corner", function(t)
    showBlocks(t, { { vec3(2, 0, -9), vec3(2.01, 3, 9), "wall" }, { vec3(-9, 1.5, 5), vec3(9, 3, 6), "beam" } })
    local pos, grounded, hits = reticle.move(vec3(0, 5, 0), vec3(0, -1, 0), BODY)
    expect.near({ pos, grounded, hits }, { vec3(0, 4, 0), false, {} }, 1e-9)
    pos, grounded, hits = reticle.move(pos, vec3(0, -1000, 0), BODY)
    expect.near({ pos, grounded, #hits, hits[1].normal, hits[1].distance },
        { vec3(0, 0, 0), true, 1, vec3(0, 1, 0), 4 }, 1e-4)
    pos, grounded, hits = reticle.move(pos, vec3(4, 0, 3), BODY)
    expect.near({ pos, grounded, objectsOf(hits), hits[1].normal },
        { vec3(1.6, 0, 3), true, { "wall" }, vec3(-1, 0, 0) }, 1e-4)
    expect.near(reticle.move(pos, vec3(300, 0, 300), BODY), vec3(1.6, 0, 5 - math.sqrt(0.4 ^ 2 - 0.1 ^ 2)), 1e-3)
    expect.near(reticle.move(vec3(0, 1, 0), vec3(4, -4, 8), { radius = 0.5 }), vec3(1.5, 0.5, 8), 1e-4, "below it")
    expect.near(reticle.move(pos, vec3(4, 0, 0), { radius = 0.4, height = 1, ignore = { "wall" } }).x, 5.6, 1e-4)
    expect.equal(select(2, reticle.move(pos, vec3(0, 0.1, 0), BODY)), false, "a jump leaves the ground")

    expect.error(function() reticle.move(pos, pos) end, "options must be a table with a radius")
    expect.error(function() reticle.move(pos, pos, {}) end, "radius must be a number, got nil")
    expect.error(function() reticle.move(pos, pos, { radius = 0 }) end, "radius must be positive")
    expect.error(function() reticle.move(pos, pos, { radius = 1, height = 1.5 }) end, "at least twice the radius")
    expect.error(function() reticle.move(pos, pos, { radius = 1, slope = 91 }) end, "at most 90 degrees")
    expect.error(function() reticle.move(pos, vec3(0 / 0, 0, 0), BODY) end, "step must be finite")
end)

test("a walker is pushed out of what moves into it, and not by its own picture", function(t)
    local hero = { pos = vec3(5, 0, 0) }
    showBlocks(t, { { vec3(-1, 0, -1), vec3(1, 0.6, 1) }, { vec3(4.8, 0, -0.2), vec3(5.2, 1.8, 0.2), hero } })
    expect.near(reticle.move(vec3(1.2, 0, 0), vec3(0, 0, 0), BODY), vec3(1.4, 0, 0), 1e-4)
    expect.near(reticle.move(vec3(20, -0.6, 3), vec3(0, 0, 0), BODY), vec3(20, 0, 3), 1e-4)
    expect.near({ reticle.move(hero.pos, vec3(1, 0, 0), BODY), (reticle.move(hero, vec3(1, 0, 0), BODY)) },
        { vec3(6, 0, 0), vec3(6, 0, 0) }, 1e-4)
end)

test("it climbs steps up to stair at any speed, and keeps to them going down", function(t)
    for _, body in ipairs({ BODY, { radius = 0.2, height = 1.8, stair = 0.3 } }) do
        for _, rise in ipairs({ 0.15, 0.3, 0.31 }) do
            local steps = {}
            for i = 1, 4 do
                steps[i] = { vec3(0.7 + 0.3 * i, 0, -5), vec3(9, rise * i, 5) }
            end
            showBlocks(t, steps)
            for _, frames in ipairs({ 1, 7, 400 }) do
                local pos, airborne = walk(vec3(0, 0, 0), vec3(4 / frames, -0.003, 0), frames, body)
                local case = ("radius %g, rise %g, %d frames"):format(body.radius, rise, frames)
                if rise <= body.stair then
                    expect.near({ pos.y, pos.x > 3.3, airborne }, { 4 * rise, true, 0 }, 1e-3, case)
                    pos, airborne = walk(pos, vec3(-4 / frames, -0.003, 0), frames, body)
                    expect.near({ pos.y, airborne }, { 0, 0 }, 1e-3, case)
                else
                    expect.near({ pos.y, pos.x < 1 }, { 0, true }, 1e-3, case)
                end
            end
        end
    end
end)

test("it climbs and stands on slopes up to slope, and slides down steeper ones", function(t)
    local bodies = { BODY, { radius = 0.4, height = 1.8 }, { radius = 0.4, height = 1, stair = 0.5, slope = 20 } }
    for _, body in ipairs(bodies) do
        for _, degrees in ipairs({ 15, 45, 47, 80 }) do
            showBlocks(t, {}, ramp(degrees))
            local case, angle = ("%d degrees, stair %s"):format(degrees, body.stair), math.rad(degrees)
            local pos, airborne = walk(vec3(0, 0, 0), vec3(0.05, -0.01, 0.02), 100, body)
            if degrees <= (body.slope or 45) then
                local height = (pos.x - 1) * math.tan(angle) + 0.4 / math.cos(angle) - 0.4
                expect.near({ pos.y, pos.z / pos.x, pos.x > 3.5, airborne }, { height, 0.4, true, 0 }, 1e-3, case)
                expect.near(walk(pos, vec3(0, -0.05, 0), 50, body), pos, 1e-4, case)
                expect.equal(select(2, walk(pos, vec3(-0.05, -0.001, 0), 100, body)), 0, case)
            else
                expect.near({ pos, airborne }, { vec3(1 - 0.4 * math.tan(angle / 2), 0, 2), 0 }, 1e-3, case)
                expect.near(walk(vec3(1.5, 9, 0), vec3(0, -0.3, 0), 100, body).y, 0, 1e-3, case)
            end
        end
    end
end)

test("wedged between two steep slopes, it is on ground and can walk along the groove", function(t)
    show3d(t, function()
        place(nil, vec3(-1, 0, 0), ramp(60))
        place(nil, vec3(-1, 0, 0), ramp(120))
    end)
    local pos = walk(vec3(0.7, 5, 0), vec3(0, -0.5, 0), 30)
    expect.near({ walk(pos, vec3(0.02, -0.01, 0.1), 10) }, { vec3(0, 0.4, 1), 0 }, 1e-3)
end)

test("seams between tiles do not slow it, far from the origin too", function(t)
    for _, far in ipairs({ 0, 3000.1 }) do
        local cube = cubeMesh()
        show3d(t, function()
            translate(far, 0, far)
            for i = 0, 30 do
                block(cube, vec3(0.7 * i - 1, -1, -2), vec3(0.7 * i - 0.3, 0, 2))
                block(cube, vec3(0.7 * i - 1, 0, 1), vec3(0.7 * i - 0.3, 2.5, 2))
            end
        end)
        local pos, airborne = walk(vec3(far, 0, far), vec3(0.06, -0.02, 0.04), 300)
        expect.near({ pos, airborne }, { vec3(far + 18, 0, far + 0.6), 0 }, 0.01)
    end
end)

test("in 2D a circle slides every way, and a capsule walks on a sprite's texels", function(t)
    local ledge = paintedImage(50, function(u, v) return v < (u < 0.5 and 0.2 or 0.24) and color(255) end)
    show(t, function()
        place("slant", vec2(700, 400), function()
            rotate(60)
            rect(-300, -20, 600, 20)
        end)
        place("pillar", vec2(900, 100), function() ellipse(0, 0, 60) end)
        place("ledge", vec2(250, 250), function() sprite(ledge, 0, 0, 500, 500) end)
    end)
    local normal, along = vec2(-math.sqrt(3), 1) / 2, vec2(1, math.sqrt(3)) / 2
    local start = vec2(700, 400) + normal * 10
    expect.near(reticle.move(start, vec2(100, 0), { radius = 10 }), start + along * 50, 1e-2)
    expect.near(reticle.move(start, vec2(100, 0), { radius = 10, slope = 45 }), start, 1e-2)
    expect.near(reticle.move(vec2(800, 100), vec2(500, 0), { radius = 10 }), vec2(860, 100), 1e-2)
    expect.near(reticle.move(vec2(900, 100), vec2(50, 0), { radius = 5 }), vec2(950, 100), 1e-2, "out from inside")
    local hero = { radius = 15, height = 60 }
    expect.near({ walk(vec2(100, 400), vec2(0, -900), 1, hero) }, { vec2(100, 100), 0 }, 1e-2)
    expect.near({ walk(vec2(100, 100), vec2(3, -1), 100, hero) }, { vec2(235, 100), 0 }, 1e-2)
    hero.stair = 20
    local pos, airborne = walk(vec2(100, 100), vec2(3, -1), 100, hero)
    expect.near({ pos.x > 395, pos.y, airborne }, { true, 120, 0 }, 1e-2)
end)

-- A prism with a ragged outline round the y axis, and a floor and a ceiling of tilted triangles.
local function randomRoom()
    local count, ring, corners = math.random(3, 12), {}, {}
    for i = 1, count do
        local angle, reach = 2 * math.pi * (i + between(-0.2, 0.2)) / count, between(5, 12)
        local low = vec3(math.cos(angle) * reach, between(-2, 2), math.sin(angle) * reach)
        ring[i] = { low, vec3(low.x, low.y + between(1, 6), low.z) }
    end
    for i, this in ipairs(ring) do
        local next = ring[i % count + 1]
        table.move({ vec3(0, 0, 0), next[1], this[1], vec3(0, 6, 0), this[2], next[2],
            this[1], next[1], next[2], this[1], next[2], this[2] }, 1, 12, #corners + 1, corners)
    end
    return corners
end

-- By the solid angle that the room's triangles fill: all round from inside, and none from outside.
local function isInside(corners, point)
    local sum = 0
    for i = 1, #corners, 3 do
        local a, b, c = (corners[i] - point):normalize(), (corners[i + 1] - point):normalize(),
            (corners[i + 2] - point):normalize()
        sum = sum + 2 * math.atan(a:dot(b:cross(c)), 1 + a:dot(b) + b:dot(c) + c:dot(a))
    end
    return math.abs(sum) > 2 * math.pi
end

test("a walker never leaves a closed random room, nor sticks in it", function(t)
    math.randomseed(1015)
    for room = 1, 24 do
        local corners, walls = randomRoom(), mesh()
        walls.vertices = corners
        walls.culling = room % 2 == 0 and BACK or nil
        show3d(t, function() placeMesh("room", walls, vec3(0, 0, 0)) end)
        local radius = between(0.1, 0.6)
        local body = { radius = radius, height = room % 3 > 0 and between(2, 4) * radius or nil,
            stair = room % 4 > 0 and between(0, 0.5) or nil }
        local lift, pos = vec3(0, body.height and radius or 0, 0), vec3(0, 2, 0)
        local middle = vec3(0, (body.height or 0) / 2, 0)
        for _ = 1, 60 do
            local step = randomVector(10 ^ between(-2, 1.7))
            for _ = 1, 3 do
                pos = reticle.move(pos, step, body)
            end
            expect.equal(isInside(corners, pos + lift), true, "room " .. room)
            expect.equal(#reticle.overlap(pos + lift, radius * 0.999), 0, "room " .. room)
            -- The room's middle is in plain sight of all of it. Some small step that way must be open.
            local home, best = (vec3(0, 3, 0) - middle - pos):normalize(), 0
            for try = 0, 20 do
                local small = (home + randomVector(try / 10)):normalize() * 0.01
                best = math.max(best, (reticle.move(pos, small, body) - pos):dot(small) / 1e-4)
                if best > 0.5 then break end
            end
            expect.equal(best > 0.5, true, "stuck in room " .. room)
        end
    end
end)
