-- A view of a moving world must meet the last frame's draws where they stand in that world.

local function wall()
    card("wall", vec2(505, 200), 10) -- its left face is at x = 500
end

local function faceIn(view)
    local hit = reticle.cast(vec2(420, 200), vec2(620, 200), { view = view })
    return hit and { hit.object, hit.point, hit.distance }
end

local FACE = { "wall", vec3(500, 200, 0), 80 }

local MOTIONS = {
    scrolling = function(n) translate(-23 * n, 4 * n) end,
    zooming = function(n) scale(1 + n / 20, 1 + n / 20, 0) end,
    turning = function(n)
        translate(100, 0)
        rotate(3 * n)
    end,
}

for name, move in pairs(MOTIONS) do
    test("a view of a " .. name .. " world, taken in each frame", function(t)
        local first, latest, lock
        for n = 1, 5 do
            local found
            show(t, function()
                move(n)
                latest = reticle.view(modelMatrix())
                first = first or latest
                wall()
                lock = lock or reticle.lock({ view = latest })
                found = n > 1 and {
                    faceIn(latest), faceIn(first), lock:update(), lock.point,
                    reticle.project("wall", { view = latest }) - latest:project(vec2(505, 200)),
                    select(3, reticle.aim(vec2(420, 200), vec2(620, 200), 9, { view = latest, clear = true })).point,
                }
            end)
            if found then
                expect.near(found, { FACE, FACE, "wall", vec3(505, 200, 0), vec2(0, 0), FACE[2] }, 1e-3)
            end
            expect.near({ faceIn(latest), faceIn(first) }, { FACE, FACE }, 1e-3, "between frames")
            expect.near(reticle.pick(latest:project(vec2(503, 201)), { view = first }).point, vec3(503, 201, 0), 1e-3)
        end
    end)

    test("a view of a " .. name .. " world, taken once", function(t)
        local view, found
        for n = 1, 6 do
            show(t, function()
                pushMatrix()
                move(n)
                view = n == 3 and reticle.view(modelMatrix()) or view
                found = view and faceIn(view)
                wall()
                popMatrix()
                card("button", vec2(30, 700), 20)
            end)
            expect.near(found, n >= 3 and FACE or nil, 1e-3)
        end
    end)
end

test("a view that is worked out before the world moves, or between frames, is of the last frame", function(t)
    local scroll, found = 0, nil
    local function worldView() return reticle.view(matrix():translate(-scroll, 0, 0)) end
    for n = 1, 4 do
        show(t, function()
            found = faceIn(worldView())
            scroll = scroll + 31
            translate(-scroll, 0)
            wall()
        end)
        expect.near({ n > 1 and found or FACE, faceIn(worldView()) }, { FACE, FACE }, 1e-3)
    end
end)

test("layers that scroll at their own speeds keep their own views", function(t)
    for n = 1, 4 do
        local found = {}
        show(t, function()
            for layer, speed in ipairs({ 7, 10, 19 }) do
                pushMatrix()
                translate(-speed * n, 100 * layer)
                found[layer] = faceIn(reticle.view(modelMatrix()))
                wall()
                popMatrix()
            end
        end)
        expect.near(found, n > 1 and { FACE, FACE, FACE } or {}, 1e-3)
    end
end)

test("a view that only changes units is left as it is", function(t)
    local tiles
    for _ = 1, 4 do
        show(t, function()
            if not tiles then
                pushMatrix()
                scale(10)
                tiles = reticle.view(modelMatrix())
                popMatrix()
            end
            wall()
        end)
        expect.near(reticle.cast(vec2(42, 20), vec2(62, 20), { view = tiles }).point, vec3(50, 20, 0), 1e-4)
    end
end)

test("a 3D world that turns under a moving camera", function(t)
    local cube, found = cubeMesh(), nil
    for n = 1, 4 do
        show(t, function()
            perspective(45)
            camera(n, 0, 90, n, 0, 0)
            rotate(11 * n, 0, 1, 0)
            found = reticle.cast(vec3(20, 1, 50), vec3(20, 1, 0), { view = reticle.view(modelMatrix()) })
            placeMesh("crate", cube, vec3(20, 0, 0), 3)
        end)
        expect.near(found and { found.point, found.normal }, n > 1 and { vec3(20, 1, 3), vec3(0, 0, 1) } or nil, 1e-3)
    end
end)

test("a world is followed from a scroll of zero, past buttons, and through a drag", function(t)
    local scroll, kept = 0, nil
    local function scene()
        translate(-scroll, 0)
        kept = kept or reticle.view(modelMatrix())
        wall()
        resetMatrix()
        card("button", vec2(30, 700), 20)
    end
    for n = 0, 3 do
        scroll = 17 * n
        show(t, scene)
        expect.near(faceIn(kept), FACE, 1e-3)
    end
    for _, dragged in ipairs({ 0, 12, -40 }) do
        scroll = scroll + dragged
        expect.near(faceIn(reticle.view(matrix():translate(-scroll, 0, 0))), FACE, 1e-3)
        show(t, scene)
    end
end)
