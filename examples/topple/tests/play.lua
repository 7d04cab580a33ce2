local function throwAt(t, target)
    local at = reticle.project(target)
    t.tap(at.x, at.y)
end

test("a throw lands where you tap, and a crystal that falls is counted", function(t)
    t.step(2)
    local top = crystals[1]
    expect.equal(reticle.pick(reticle.project(top)).object, top)
    expect.near(top.y, 7.5, 0.02, "four storeys of 1.75, and half the crystal")
    throwAt(t, top)
    for _ = 1, 180 do
        scene:update(1 / 60)
    end
    t.step()
    expect.equal({ throws, #crystals, score }, { 1, 3, 500 })
end)

test("a drag circles the island, and throws nothing", function(t)
    for _, line in ipairs({ "began 500 300", "moving 420 300", "ended 420 300" }) do
        t.input("touch " .. line)
        t.step()
    end
    expect.equal({ orbit.ry, throws }, { 48, 0 })
end)

test("toppling every tower leads to the next island", function(t)
    t.input("size 200 150")
    t.step(2)
    while #crystals > 0 and throws < 15 do
        throwAt(t, crystals[#crystals])
        for _ = 1, 30 do
            scene:update(4 / 60)
        end
        t.step()
    end
    expect.equal(#crystals, 0)
    finishedAt = finishedAt - 2.5
    t.step()
    expect.equal({ level, #crystals, throws }, { 2, 5, 0 })
end)
