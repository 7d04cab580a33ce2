-- Removal edits Box2D's list of what has moved since the last step. No survivor may be struck from it.

local function ball(x)
    local body = physics.body(CIRCLE, 8)
    body.position, body.sensor = vec2(x, 0), true
    return body
end

local REMOVALS = {
    function(body) body:destroy() end,
    function(body) body.active = false end,
    function(body) body.radius = 0 end,
}

test("bodies made, moved and removed between two steps leave exactly the contacts of the survivors", function(t)
    physics.gravity(0, 0)
    math.randomseed(7)
    local touching, all = {}, {}
    function collide(contact)
        touching[contact.bodyA.info] = contact.touching or nil
    end
    for round = 1, 4 do
        local survives = {}
        for place = round * 100, round * 100 + 99 do
            local pair = { ball(0), ball(place * 50) }
            pair[1].x, pair[1].info, pair[2].info = place * 50 + 4, place, place
            all[place], survives[place] = pair, true
            if math.random(2) == 1 then
                local victim = math.random(round * 100, place)
                REMOVALS[math.random(#REMOVALS)](all[victim][math.random(2)])
                survives[victim] = nil
            end
        end
        t.step(1)
        for place = round * 100, round * 100 + 99 do
            expect.equal(touching[place], survives[place])
        end
    end
end)

test("two bodies collide again once their joint is destroyed and they meet anew", function(t)
    physics.gravity(0, 0)
    local met = false
    function collide() met = true end
    local a, b = ball(0), ball(4)
    local joint = physics.joint(REVOLUTE, a, b, vec2(2, 0))
    t.step(2)
    expect.equal(met, false)
    joint:destroy()
    b.x = 500
    t.step(1)
    b.x = 4
    t.step(2)
    expect.equal(met, true)
end)
