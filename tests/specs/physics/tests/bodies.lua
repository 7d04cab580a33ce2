-- At 32 pixels a metre, box(32, 32) has a mass of 1 kg, and an inertia of 1/6.
local function box(width, height)
    local x, y = width / 2, height / 2
    return physics.body(POLYGON, vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y))
end

test("a free body falls by fixed steps", function(t)
    expect.equal(physics.gravity(), vec2(0, -313.6))
    local ball, balloon = physics.body(CIRCLE, 10), physics.body(CIRCLE, 10)
    balloon.x, balloon.gravityScale = 100, -0.5
    t.step(60)
    expect.near({ ball.y, ball.linearVelocity.y }, { -313.6 * (60 * 61 / 2) / 60 ^ 2, -313.6 }, 1e-3)
    expect.near(balloon.linearVelocity, vec2(0, 156.8), 1e-3)

    physics.pause()
    t.step(5)
    physics.resume()
    physics.gravity(60, 0)
    t.step()
    expect.near(ball.linearVelocity, vec2(1, -313.6), 1e-3, "paused time is not made up")

    physics.gravity(vec3(1, -0.5, 7))
    expect.near(physics.gravity(), vec2(313.6, -156.8))
    physics.gravity(vec2())
    ball.linearVelocity, ball.angularVelocity = vec2(1e5, 0), 1e5
    t.step()
    expect.near({ ball.linearVelocity.x, ball.angularVelocity }, { 3840, 5400 }, 1e-2)
end)

test("the world's settings", function(t)
    expect.equal({ physics.pixelToMeterRatio, physics.continuous, physics.iterations() }, { 32, false, 10, 8 })
    physics.iterations(0, 500)
    expect.equal({ physics.iterations() }, { 1, 100 })

    local ball = physics.body(CIRCLE, 8)
    ball.x = 64
    physics.pixelToMeterRatio = 16
    expect.equal({ ball.x, ball.radius }, { 32, 4 })
    physics.pixelToMeterRatio = 0
    expect.equal(physics.pixelToMeterRatio, 1)
    physics.pixelToMeterRatio = 32

    physics.gravity(0, 0)
    physics.timeStep(1 / 15)
    expect.equal(physics.timeStep(), 1 / 15)
    ball.x, ball.linearVelocity = 0, vec2(60, 0)
    t.step(3)
    expect.equal(ball.x, 0)
    t.step(2)
    expect.near(ball.x, 4, 1e-4)
    ball.interpolate = true
    expect.near({ ball.x, ball:getWorldPoint(vec2()).x }, { 1, 1 }, 1e-4, "a quarter of the way through the last step")
end)

test("a new body has Codea's defaults", function()
    local ball = physics.body(CIRCLE, 64)
    local defaults = {
        x = 0, y = 0, angle = 0, position = vec2(), linearVelocity = vec2(), angularVelocity = 0, type = DYNAMIC,
        shapeType = CIRCLE, radius = 64, density = 1, friction = 0.2, restitution = 0, linearDamping = 0,
        angularDamping = 0, gravityScale = 1, fixedRotation = false, bullet = false, sensor = false, active = true,
        sleepingAllowed = true, awake = true, interpolate = false, categories = { 0 }, joints = {},
    }
    for name, value in pairs(defaults) do
        expect.equal(ball[name], value, name)
    end
    expect.equal({ #ball.mask, ball.points, ball.info }, { 16 })
    expect.near({ ball.mass, ball.inertia }, { 4 * math.pi, 8 * math.pi }, 1e-5)
    assert(tostring(ball):find("^rigidbody: "))

    local edge = physics.body(EDGE, vec2(1, 2), vec2(3, 4))
    expect.equal({ edge.type, edge.density, edge.mass, edge.radius }, { STATIC, 0, 0 })
    expect.equal(edge.points, { vec2(1, 2), vec2(3, 4) })
    expect.equal({ CIRCLE, EDGE, POLYGON, CHAIN, COMPOUND, STATIC, KINEMATIC, DYNAMIC }, { 0, 1, 2, 3, 4, 0, 1, 2 })
    expect.equal(physics.bodies, { ball, edge })
end)

test("a body's fields can be set", function()
    local crate = box(32, 32)
    crate.angle, crate.friction, crate.categories, crate.info, crate.owner = 450, -1, { 20, 3, -1 }, { 1 }, "me"
    crate.position = vec2(5, 6)
    crate.position.x = 99
    expect.equal({ crate.x, crate.y, crate.angle, crate.friction }, { 5, 6, 450, 0 })
    expect.equal({ crate.categories, crate.info, crate.owner }, { { 0, 3, 15 }, { 1 }, "me" })

    crate.density = 3
    expect.near({ crate.mass, crate.inertia }, { 3, 0.5 })
    crate.mass = 10
    expect.near({ crate.mass, crate.inertia, crate.density }, { 10, 0.5, 3 })
    crate.mass = 0
    expect.equal(crate.mass, 1)
    crate.fixedRotation = true
    expect.near({ crate.mass, crate.inertia }, { 3, 0 })
    crate.type = STATIC
    crate.mass, crate.linearVelocity = 5, vec2(1, 1)
    expect.equal({ crate.mass, crate.linearVelocity }, { 0, vec2() })

    local ball = physics.body(CIRCLE, 1)
    ball.radius = 32
    expect.near(ball.mass, math.pi)
    assert(ball:testPoint(vec2(31, 0)))
    expect.error(function() ball.position = 5 end, "bad value for 'position' (vec2 expected, got number)")
    expect.error(function() ball.x = vec2() end, "bad value for 'x' (number expected, got vec2)")
end)

test("a concave polygon keeps its shape, mass and origin", function()
    local ell = physics.body(POLYGON, vec2(0, 64), vec2(32, 64), vec2(32, 32), vec2(64, 32), vec2(64, 0), vec2(0, 0))
    -- Three unit squares, centred at (0.5, 0.5), (1.5, 0.5) and (0.5, 1.5).
    expect.near({ ell.mass, ell.inertia, ell.localCenter }, { 3, 3 / 6 + 0.5 + 2.5 + 2.5, vec2(80, 80) / 3 }, 1e-4)
    expect.equal({ ell.points[3], ell.position }, { vec2(32, 32), vec2() })
    assert(ell:testPoint(vec2(60, 30)) and ell:testPoint(vec2(30, 60)) and not ell:testPoint(vec2(40, 40)))

    local corners = {}
    for i = 1, 60 do
        corners[i] = vec2(i % 3 == 0 and 160 or 320, 0):rotate(i * math.pi / 30)
    end
    local cog = physics.body(POLYGON, table.unpack(corners))
    expect.near(cog.mass, 20 * (100 + 50 + 50) * math.sin(math.pi / 30) / 2, 1e-3)

    local speck = physics.body(POLYGON, vec2(9000, 9000), vec2(9001, 9000), vec2(9001, 9001), vec2(9000, 9001))
    expect.near(speck.mass, 1 / 1024)
end)

test("forces and impulses are in SI units", function(t)
    physics.gravity(0, 0)
    local crate = box(32, 32)
    crate:applyForce(vec2(60, 0))
    crate:applyTorque(10)
    t.step(2)
    expect.near({ crate.linearVelocity, crate.angularVelocity }, { vec2(32, 0), math.deg(1) }, 1e-3)

    crate.position, crate.angle, crate.linearVelocity, crate.angularVelocity = vec2(100, 0), 90, vec2(), 0
    crate:applyLinearImpulse(vec2(0, 1), vec2(116, 0))
    expect.near({ crate.linearVelocity, crate.angularVelocity }, { vec2(0, 32), math.deg(3) }, 1e-3)
    crate:applyAngularImpulse(-1 / 3)
    expect.near(crate:getWorldPoint(vec2(10, 0)), vec2(100, 10), 1e-4)
    expect.near(crate:getLocalPoint(vec2(100, 10)), vec2(10, 0), 1e-4)
    expect.near(crate:getLinearVelocityFromWorldPoint(vec2(110, 0)), vec2(0, 42), 1e-3)
    expect.near(crate:getLinearVelocityFromLocalPoint(vec2(10, 0)), vec2(-10, 32), 1e-3)

    crate.linearDamping, crate.angularDamping = 60, 20
    t.step()
    expect.near({ crate.linearVelocity.y, crate.angularVelocity }, { 16, math.deg(0.75) }, 1e-3)
end)

test("a body lasts until it is destroyed or collected", function()
    local ball, other = physics.body(CIRCLE, 5), physics.body(CIRCLE, 5)
    ball.info = "ball"
    ball:destroy()
    ball:destroy()
    ball.x = 5
    ball:applyForce(vec2(1, 1))
    expect.equal({ ball.x, ball.info, ball.points, ball:testPoint(vec2()), other:testOverlap(ball) }, {})

    physics.body(CIRCLE, 5)
    collectgarbage()
    expect.equal(physics.bodies, { other })
end)

test("bad shapes and numbers give a message, and the world carries on", function(t)
    local nan = 0 / 0
    expect.equal(select("#", physics.body(POLYGON, vec2(), vec2(1, 1))), 0)
    expect.error(function() physics.body(COMPOUND, 1) end, "CIRCLE, POLYGON, EDGE or CHAIN expected")
    expect.error(function() physics.body(EDGE, vec2(), 5) end, "vec2 expected, got number")

    local empty = {
        physics.body(POLYGON, vec2(0, 0), vec2(1, 1), vec2(2, 2)),
        physics.body(POLYGON, vec2(0, 0), vec2(50, 0), vec2(nan, 50)),
        physics.body(CIRCLE, -1),
        physics.body(CIRCLE, nan),
        physics.body(EDGE, vec2(), vec2()),
        physics.body(CHAIN, true, vec2(), vec2(0.1, 0), vec2()),
    }
    assert(t.output():find("nothing will collide with it"))
    expect.equal(physics.queryAABB(vec2(-99, -99), vec2(99, 99)), {})

    local ball = physics.body(CIRCLE, 5)
    ball.x = nan
    ball:applyForce(vec2():normalize())
    physics.gravity(nan, 0)
    assert(t.output():find("ignored NaN for applyForce"))
    t.step(60)
    expect.near({ ball.position, empty[1].position }, { vec2(0, -159.413), vec2(0, -159.413) }, 1e-3)
end)

test("0 will do for the zero vector", function()
    local ball = physics.body(CIRCLE, 10)
    ball.linearVelocity = vec2(30, -40)
    ball.linearVelocity = 0
    expect.equal(ball.linearVelocity, vec2(0, 0))
end)
