test("a new body and a new world have their defaults", function()
    expect.equal({ craft.scene().physics.gravity, scene.physics.paused }, { vec3(0, -9.8, 0), false })
    local entity, body = solid(DYNAMIC, vec3(1, 2, 3))
    expect.equal({ body.type, body.mass, body.group, body.mask, body.entity }, { DYNAMIC, 1, 1, ~0, entity })
    expect.equal({ body.friction, body.rollingFriction, body.restitution }, { 0.5, 0, 0 })
    expect.equal({ body.linearDamping, body.angularDamping, body.awake, body.sleepingAllowed }, { 0, 0, true, true })
    expect.equal({ body.centerOfMass, body.angularFactor }, { vec3(1, 2, 3), vec3(1, 1, 1) })
    expect.equal(entity:get(craft.rigidbody), body)
end)

test("a body falls in fixed steps, with or without a shape", function()
    local bare, body = solid(DYNAMIC, vec3(9, 0, 0))
    local round = ball(0, 0, 0)
    for _ = 1, 15 do
        scene:update(1 / 30)
    end
    expect.near(body.linearVelocity, vec3(0, -5, 0))
    expect.near(bare.y, -10 * (30 * 31 / 2) / 3600)
    expect.near(round.y, bare.y)
end)

test("a pause holds everything, and saves up no force", function()
    local entity, body = ball(0, 0, 0)
    scene.physics.paused = true
    body:applyForce(vec3(600, 0, 0))
    steps(5)
    expect.equal(entity.position, vec3(0, 0, 0))
    scene.physics.paused = false
    steps(6)
    expect.near(body.linearVelocity, vec3(0, -1, 0))
end)

test("forces and torques add up, and last for one step", function()
    weightless()
    local _, body = ball(0, 7, 0)
    body.mass = 5 -- its inertia is 2/5 x 5 x 0.25 = 0.5
    body:applyForce(vec3(100, 0, 0))
    heightAt(0, 0)
    body:applyForce(vec3(200, 0, 0))
    body:applyTorque(vec3(0, 30, 0))
    steps(3)
    expect.near(body.linearVelocity, vec3(1, 0, 0))
    expect.near(body.angularVelocity, vec3(0, math.deg(1), 0), 1e-6)
    body.angularVelocity = vec3(0, 0, 0)
    body:applyForce(vec3(0, 0, 60), body.centerOfMass + vec3(0, 2, 0))
    steps(1)
    expect.near(body.angularVelocity, vec3(math.deg(4), 0, 0), 1e-6)
    expect.near(body.linearVelocity, vec3(1, 0, 0.2))
end)

test("damping takes its share of the velocity in each second", function()
    weightless()
    local _, body = ball(0, 0, 0)
    body.linearVelocity, body.linearDamping = vec3(8, 0, 0), 0.75
    body.angularVelocity, body.angularDamping = vec3(0, 0, 200), 0.5
    steps(60)
    expect.near(body.linearVelocity.x, 2, 1e-6)
    expect.near(body.angularVelocity.z, 100, 1e-6)
end)

test("a factor of zero locks an axis", function()
    local _, body = ball(0, 0, 0)
    body.linearFactor, body.angularFactor = vec3(1, 0, 1), vec3(0, 1, 0)
    body:applyForce(vec3(60, 60, 0))
    body:applyTorque(vec3(6, 6, 6))
    steps(1)
    expect.near(body.linearVelocity, vec3(1, 0, 0))
    expect.near(body.angularVelocity, vec3(0, math.deg(1), 0), 1e-6)
end)

test("a kinematic body moves by its velocities, and carries what rests on it", function()
    local lift, body = solid(KINEMATIC, vec3(0, -0.5, 0), craft.shape.box, vec3(6, 1, 6))
    local load = crate(0, 0.5, 0)
    body.linearVelocity, body.angularVelocity = vec3(0, 2, 0), vec3(0, 90, 0)
    steps(60)
    expect.near(lift.position, vec3(0, 1.5, 0))
    expect.near(lift.forward, vec3(1, 0, 0), 1e-6)
    expect.near(load.y, 2.5, 0.02)
end)

test("a static body, or one with no mass, stays put until that changes", function()
    local post, fixed = solid(STATIC, vec3(0, 0, 0), craft.shape.sphere, 1)
    local feather = scene:entity()
    feather.x = 5
    local light = feather:add(craft.rigidbody, DYNAMIC, 0)
    steps(5)
    expect.equal({ post.y, feather.y }, { 0, 0 })
    fixed.type, light.mass = DYNAMIC, 3
    steps(3)
    expect.near(vec2(post.y, feather.y), vec2(-1, -1) / 60)
end)

test("friction stops a sliding box, by the product of both values", function()
    local _, floor = ground()
    local entity, body = crate(0, 0.5, 0)
    floor.friction, body.friction = 0.8, 0.25
    body.linearVelocity = vec3(4, 0, 0)
    steps(150)
    expect.near(entity.x, 4, 0.1) -- 16 / (2 x 0.2 x 10)
end)

test("a ball rolls on at 5/7 of its speed, unless it has rolling friction", function()
    ground()
    local _, free = ball(0, 0.5, 0)
    local _, braked = ball(0, 0.5, 5)
    braked.rollingFriction = 0.3
    free.linearVelocity, braked.linearVelocity = vec3(3.5, 0, 0), vec3(3.5, 0, 0)
    steps(240)
    expect.near(free.linearVelocity.x, 2.5, 0.02)
    expect.near(braked.linearVelocity.x, 0, 0.05)
end)

test("a bounce keeps the product of both restitutions, and momentum is kept", function()
    weightless()
    local _, a = ball(0, 0, 0)
    local _, b = ball(2.02, 0, 0)
    b.mass, a.restitution, b.restitution = 3, 1, 0.5
    a.linearVelocity = vec3(4, 0, 0)
    steps(30)
    expect.near(vec2(a.linearVelocity.x, b.linearVelocity.x), vec2(-0.5, 1.5), 0.05)
end)

test("a fast ball does not pass through a thin wall", function()
    weightless()
    solid(STATIC, vec3(10, 0, 0), craft.shape.box, vec3(0.1, 9, 9))
    local entity, body = ball(0, 0, 0)
    body.linearVelocity = vec3(230, 0, 0)
    steps(30)
    assert(entity.x < 9.5, entity.x)
end)

test("bodies meet only if each one's group is in the other's mask", function()
    local _, floor = ground()
    local a, first = ball(0, 0.5, 0)
    local b, second = ball(3, 0.5, 0)
    local c = ball(6, 0.5, 0)
    steps(10)
    floor.mask, first.group, second.mask = ~(1 << 11), 1 << 11, 6
    steps(60)
    assert(a.y < -3 and b.y < -3)
    expect.near(c.y, 0.5, 0.01)
end)

test("a body at rest falls asleep, unless that is not allowed", function()
    ground()
    local _, sleeper = crate(0, 0.5, 0)
    local _, watcher = crate(3, 0.5, 0)
    watcher.sleepingAllowed = false
    local hanging, held = crate(6, 9, 0)
    held.awake = false
    steps(150)
    expect.equal({ sleeper.awake, watcher.awake, hanging.y }, { false, true, 9 })
    held.awake = true
    steps(1)
    expect.near(hanging.y, 9 - 1 / 360)
end)

-- stylua: ignore
for cause, change in pairs({
    ["its support is destroyed"] = function(floor) floor:destroy() end,
    ["its support is made inactive"] = function(floor) floor.active = false end,
    ["its support is moved"] = function(floor) floor.y = -20 end,
    ["its support loses its shape"] = function(floor) floor:remove(craft.shape.box) end,
    ["it is moved"] = function(_, entity) entity.x = 500 end,
    ["gravity changes"] = function() scene.physics.gravity = vec3(0, 10, 0) end,
}) do
    test("a sleeper wakes when " .. cause, function()
        local floor = ground()
        local entity, body = crate(0, 0.5, 0)
        steps(150)
        expect.equal(body.awake, false)
        change(floor, entity)
        steps(30)
        expect.near(math.abs(body.linearVelocity.y), 5, 1e-6)
    end)
end

test("an inactive body waits, and goes on as it was", function()
    weightless()
    local entity, body = ball(0, 0, 0)
    body.linearVelocity = vec3(6, 0, 0)
    entity.active = false
    steps(10)
    entity.active = true
    steps(10)
    expect.near(entity.x, 1)
end)

test("a body with a parent moves in the world, even if the parent is a body too", function()
    weightless()
    local child, inner = ball(0, 0, 3)
    local parent, outer = ball(0, 0, 0)
    child.parent, parent.eulerAngles, parent.scale = parent, vec3(0, 90, 0), vec3(2, 2, 2)
    outer.linearVelocity, inner.linearVelocity = vec3(0, 6, 0), vec3(0, 0, 12)
    steps(10)
    expect.near(parent.position, vec3(0, 1, 0))
    expect.near(child.worldPosition, vec3(6, 0, 2), 1e-6)
end)
