test("a pane's view follows its own moving camera, and its clip", function(t)
    local panes, shift = {}, 0
    local function scene()
        for i = 1, 2 do
            clip((i - 1) * 512, 0, 512, 768)
            perspective(45, WIDTH / HEIGHT, 1, 2000)
            camera(shift, 0, i * 10, shift, 0, -1)
            panes[i] = reticle.view("current")
            card("left " .. i, vec3(-20, 0, -100), 10)
            card("right " .. i, vec3(20, 0, -100), 10)
            if shift > 0 then -- this camera is not the last frame's
                expect.equal(reticle.cast(vec3(20, 0, 0), vec3(20, 0, -200), { view = panes[i] }).object, "right " .. i)
            end
        end
        clip()
    end
    show(t, scene)
    shift = 1
    show(t, scene)
    expect.near({ panes[1].eye, panes[2].eye }, { vec3(1, 0, 10), vec3(1, 0, 20) }, 1e-4)
    local function shows(pane, x) return (select(3, pane:project(vec3(x, 0, -100)))) end
    expect.equal({ shows(panes[1], -20), shows(panes[1], 20), shows(panes[2], 20) }, { true, false, true })
    expect.equal(objectsOf(reticle.overlap(vec3(-1, 0, -100), 50, { view = panes[1] })), { "left 1", "right 1" })
    expect.equal({ reticle.lock({ view = panes[1] }):update(), reticle.lock({ view = panes[2] }):update() },
        { "left 1", "right 2" })
    local point = panes[2]:project(vec3(20, 0, -100))
    expect.equal({ objectAt(point.x, point.y, { view = panes[2] }), objectAt(point.x, point.y, { view = panes[1] }) },
        { "right 2", "nothing" })
    expect.near(reticle.indicator(vec3(500, 0, -100), { view = panes[1] }).x, 512, 1e-6)
    expect.error(function() reticle.view("curent") end, "\"current\" or a matrix")
    expect.error(function() reticle.view("current", 3) end, "world must be a matrix")
end)

test("2D panes of one world do not meet each other's copies", function(t)
    local panes = {}
    show(t, function()
        for i = 1, 2 do
            pushMatrix()
            clip((i - 1) * 512, 0, 512, 768)
            translate((i - 1) * 600, 0)
            panes[i] = reticle.view("current", modelMatrix())
            card("tree", vec2(100, 100), 20)
            popMatrix()
        end
        clip()
    end)
    for _, pane in ipairs(panes) do
        expect.equal(#reticle.cast(vec2(-900, 100), vec2(900, 100), { view = pane, all = true }), 1)
        expect.near(reticle.center("tree", nil, { view = pane }), vec2(100, 100), 1e-3)
    end
end)

test("assist slows a turn near the locked object, and follows that object's own motion", function(t)
    local lock, x, eye = reticle.lock(), 0, 0
    local function play()
        show(t, function()
            perspective(45, WIDTH / HEIGHT, 1, 2000)
            camera(eye, 0, 0, eye, 0, -1)
            card("duck", vec3(x, 0, -100), 20)
        end)
        lock:update()
    end
    expect.equal(lock:assist(vec2(4, 2)), vec2(4, 2), "with no object")
    play()
    expect.near({ lock:assist(vec2(4, 2)), lock:assist(vec2(4, 2), { slow = 0.75 }) },
        { vec2(2, 1), vec2(1, 0.5) }, 1e-6)
    x = 100 * math.tan(math.rad(2))
    play()
    lock:update()
    expect.near(lock:assist(vec2(0, 0), { follow = 1 }), vec2(2, 0), 1e-4)
    expect.near(lock:assist(vec2(0, 2)), vec2(1, 1), 1e-4)
    eye = x - 10 - 100 * math.tan(math.rad(5)) -- its edge is now half way out of reach
    play()
    expect.near(lock:assist(vec2(4, 0)), vec2(3, 0), 1e-2)
    expect.error(function() lock:assist(vec2(0 / 0, 0)) end, "turn must be finite")
    expect.error(function() lock:assist(3) end, "turn must be a vec2")
    expect.error(function() lock:assist(vec2(0, 0), { follow = 2 }) end, "follow must be from 0 to 1")
end)
