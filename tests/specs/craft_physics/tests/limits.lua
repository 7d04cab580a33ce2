local function expectFinite(entity)
    assert(entity.position:len() < math.huge and entity.forward:len() < 2, tostring(entity.position))
end

test("NaN is refused, and the value stays", function(t)
    local entity, body = crate(0, 0, 0)
    local bad = vec3(0, NAN, 0)
    body.mass, body.linearVelocity, body.angularVelocity, scene.physics.gravity = NAN, bad, bad, bad
    entity:get(craft.shape.box).size = bad
    body:applyForce(bad)
    body:applyTorque(vec3(math.huge, 0, 0))
    steps(6)
    expect.near(body.linearVelocity, vec3(0, -1, 0))
    assert(t.output():find("rigidbody.mass was given NaN", 1, true))
    expect.equal(scene.physics:raycast(bad, DOWN_Y, 9), nil)
    expect.equal(scene.physics:spherecast(vec3(0, 3, 0), DOWN_Y, 9, NAN), nil)
    expect.error(function()
        entity:add(craft.shape.sphere, NAN)
    end, "craft.shape.sphere was given NaN")
    expect.error(function()
        entity:add(craft.rigidbody, 7)
    end, "must be STATIC, KINEMATIC or DYNAMIC, got 7")
end)

test("the sign of a size is ignored, and a flat box or an empty model does no harm", function()
    solid(STATIC, vec3(0, 0, 0), craft.shape.box, vec3(-40, 0, 40))
    local round = solid(DYNAMIC, vec3(0, 2, 0), craft.shape.sphere, -0.75)
    local empty = solid(DYNAMIC, vec3(5, 2, 0), craft.shape.model, craft.model())
    solid(STATIC, vec3(0, 1, 0), craft.shape.model, craft.model())
    steps(90)
    expect.near(round.y, 0.75, 0.01)
    assert(empty.y < -5)
end)

test("a body and a shape outlive their entity and their scene", function()
    local entity, body = crate(0, 0, 0)
    local shape, physics = entity:get(craft.shape.box), scene.physics
    steps(1)
    entity:destroy()
    steps(1)
    body.linearVelocity, shape.size = vec3(1, 2, 3), vec3(2, 2, 2)
    body:applyForce(vec3(1, 0, 0), vec3(0, 0, 0))
    entity:add(craft.rigidbody, DYNAMIC):applyTorque(vec3(1, 0, 0))
    expect.equal({ body.linearVelocity, heightAt(0, 0) }, { vec3(1, 2, 3) })
    ground()
    scene = nil
    collectgarbage()
    expect.near(physics:raycast(vec3(0, 4, 0), DOWN_Y, 8).fraction, 0.5, 1e-6)
end)

test("extreme values leave every entity somewhere", function()
    math.randomseed(11)
    local numbers = { 0, 1, -1, 0.3, 2, 1e-300, 1e-9, 1e6, -1e12, 1e300, -1.7e308 }
    local function number()
        return numbers[math.random(#numbers)]
    end
    local function vector()
        return vec3(number(), number(), number())
    end
    local function model()
        local made = craft.model.icosphere(1, math.random(0, 2))
        made:position(1, math.random(2) == 1 and vector() or vec3(NAN, 0, 0))
        return math.random(2) == 1 and made or craft.model.cube(vector())
    end
    local scalars = { "mass", "friction", "rollingFriction", "restitution", "linearDamping", "angularDamping" }
    local vectors = { "linearVelocity", "angularVelocity", "linearFactor", "angularFactor" }
    -- stylua: ignore
    local changes = {
        function(_, body) body[scalars[math.random(#scalars)]] = number() end,
        function(_, body) body[vectors[math.random(#vectors)]] = vector() end,
        function(_, body) body.type = math.random(STATIC, DYNAMIC) end,
        function(_, body) body:applyForce(vector(), vector()) end,
        function(entity) entity.position = math.random(4) == 1 and vector() or vec3(0, 0, 0) end,
        function(entity) entity.active = math.random(4) > 1 end,
        function(entity) entity:add(craft.shape.box, vector(), vector()) end,
        function(entity) entity:add(craft.shape.sphere, number()) end,
        function(entity) entity:add(craft.shape.capsule, number(), number()) end,
        function(entity) entity:add(craft.shape.model, model()) end,
        function(entity) entity:add(craft.volume):set(0, 0, 0, "solid") entity.scale = vector() end,
        function() scene.physics.gravity = vector() end,
        function() scene.physics:spherecast(vector(), vector(), number(), number()) end,
    }
    for _ = 1, 12 do
        scene = craft.scene()
        local all = {}
        for i = 1, 5 do
            all[i] = solid(DYNAMIC, vec3(i / 3, 0, 0))
        end
        for _ = 1, 60 do
            local entity = all[math.random(#all)]
            changes[math.random(#changes)](entity, entity:get(craft.rigidbody))
            steps(1)
        end
        for _, entity in ipairs(all) do
            entity.position = entity.position / 1e300
            expectFinite(entity)
        end
    end
end)

test("a crowd in one place is warned of, and still lands on the ground", function(t)
    ground()
    local all = {}
    for i = 1, 200 do
        all[i] = ball(0, 0.6 + i / 1000, i / 1000)
    end
    steps(40)
    assert(t.output():find("too many rigid bodies overlap", 1, true))
    for _, entity in ipairs(all) do
        assert(entity.y > 0, entity.y)
    end
end)

test("the same pile falls the same way, wherever it lies in memory", function()
    local function fall()
        scene = craft.scene()
        ground()
        local all, places = {}, {}
        for i = 1, 80 do
            all[i] = (i % 2 == 0 and ball or crate)(i % 4 * 0.9, 1 + i * 0.4, i % 3 * 0.8)
        end
        steps(60)
        all[7]:destroy()
        steps(60)
        for i, entity in ipairs(all) do
            places[i] = string.pack("ddd", entity.position:unpack())
        end
        return table.concat(places)
    end
    local first = fall()
    assert(fall() == first)
    collectgarbage()
    assert(fall() == first)
end)
