-- Plays for some seconds, and draws only four frames in each.
local function play(t, seconds, each)
    for _ = 1, 4 * seconds do
        for _ = 1, 14 do
            if each then each() end
            advance(1 / 60)
        end
        t.step()
    end
end

test("the storm grows to 50,000 sparks, and sweeps away a ship that sits by a vortex", function(t)
    local most = 0
    play(t, 5, function()
        ship.shield, most = 1, math.max(most, sparkCount())
    end)
    expect.equal(most, SPARKS)
    play(t, 3, function()
        ship.pos, ship.reload = vortices[1].pos + vec2(0, 45), 1
    end)
    expect.equal(outcome, "lost")
    clock = clock + 1
    t.tap(100, 100)
    expect.equal({ outcome, wave, sparkCount() < 1000 }, { nil, 1, true })
end)

test("keys, a stick and a finger each steer", function(t)
    rocks = {}
    for _, inputs in ipairs({
        { "key down d", "key up d" },
        { "gamepad 1 leftx 1", "gamepad 1 leftx 0" },
        { "touch began 1000 150", "touch ended 1000 150" },
    }) do
        local from = ship.pos
        t.input(inputs[1])
        t.step(2)
        t.input(inputs[2])
        t.step()
        expect.near(ship.pos - from, vec2(10, 0), 1e-3, inputs[1])
    end
end)

test("darts home on each vortex in turn, and the next wave follows", function(t)
    SPARKS, rocks = 500, {}
    for _, vortex in ipairs(vortices) do
        vortex.health = 0.1
    end
    for _, vortex in ipairs(vortices) do
        play(t, 1.5, function()
            ship.pos = vortex.pos + vec2(0, -150)
        end)
        expect.equal(vortex.health <= 0, true)
    end
    expect.equal(outcome, "won")
    clock = clock + 1
    t.input("gamepad 1 a 1")
    t.step()
    expect.equal({ outcome, wave }, { nil, 2 })
end)
