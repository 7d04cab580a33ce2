local function logger(log)
    local Logger = class()
    function Logger:init(entity, name, skipped, last)
        self.entity, self.name, self.skipped, self.last = entity, name, skipped, last
    end
    function Logger:update(dt)
        log[#log + 1] = self.name .. " " .. dt
    end
    return Logger
end

test("a class becomes a component, made with its entity and updated in order of adding", function()
    local log = {}
    local Logger, a, b = logger(log), scene:entity(), scene:entity()
    local first = b:add(Logger, "b", nil, 3)
    a:add(Logger, "a")
    assert(b:get(Logger) == first and first.entity == b and first.skipped == nil and first.last == 3)
    scene:update(0.5)
    expect.equal(log, { "b 0.5", "a 0.5" })
end)

test("a component is removed by type or by instance, or replaced", function()
    local log = {}
    local Logger, e = logger(log), scene:entity()
    e:add(Logger, "old")
    local new = e:add(Logger, "new")
    scene:update(1.0)
    e:remove(new)
    e:remove(Logger)
    e:remove("nothing")
    e:remove()
    scene:update(2.0)
    expect.equal({ log, e:get(Logger) }, { { "new 1.0" } })
    e:remove(e:add(craft.light))
    expect.equal(e:get(craft.light), nil)
    e:add(craft.renderer, craft.model.cube())
    e:remove(craft.renderer)
    expect.equal(e.model, nil)
    expect.error(function() e:add(nil) end, "component type")
end)

test("entities may come and go inside an update, and inactive ones are passed over", function()
    local log = {}
    local Logger = logger(log)
    local victim, sleeper = scene:entity(), scene:entity()
    scene:entity():add(function(entity)
        return {
            update = function()
                victim:destroy()
                entity:destroy()
                scene:entity():add(Logger, "born")
                scene:draw()
            end,
        }
    end)
    victim:add(Logger, "victim")
    sleeper:add(Logger, "sleeper")
    scene:entity():add(Logger, "last")
    sleeper.active = false
    scene:update(1.0)
    scene:update(2.0)
    expect.equal(log, { "last 1.0", "last 2.0", "born 2.0" })
end)

test("fixedUpdate comes sixty times a second, and a few times at most", function()
    local steps = 0
    scene:entity():add(function()
        return { fixedUpdate = function(_, dt) steps = steps + dt * 60 end }
    end)
    for _ = 1, 50 do
        scene:update(1 / 100)
    end
    expect.near(steps, 30)
    scene:update(1000)
    scene:update(NAN)
    scene:update(-1)
    expect.near(steps, 34)
end)

test("a renderer is made by assigning a model or a material, which keep their identity", function()
    local e, model, material = scene:entity(), craft.model.cube(), craft.material(asset.builtin.Materials.Basic)
    expect.equal(e:get(craft.renderer), nil)
    e.material = material
    e.model = model
    local renderer = e:get(craft.renderer)
    assert(renderer.model == model and e.material == material and renderer.entity == e and renderer.mask == 1)
end)

test("a light has its defaults, and refuses a bad type", function()
    local sun = scene.sun:get(craft.light)
    expect.equal(
        { sun.entity, sun.type, sun.color, sun.intensity, sun.distance, sun.decay, sun.angle, sun.penumbra, sun.mask },
        { scene.sun, DIRECTIONAL, color(255), 1, 0, 1, 45, 0, ~0 }
    )
    expect.equal({ DIRECTIONAL, POINT, SPOT, scene:entity():add(craft.light, SPOT).type }, { 0, 1, 2, 2 })
    expect.error(function() sun.type = 7 end, "DIRECTIONAL, POINT or SPOT")
end)

test("a camera looks along +z, with +x on its left", function()
    expect.near({ lens.fieldOfView, lens.nearPlane, lens.farPlane, lens.orthoSize }, { 45, 0.1, 1000, 5 })
    assert(lens.entity == scene.camera)
    lens.fieldOfView, lens.nearPlane, scene.camera.z = 90, 2, -10
    local point = vec2(WIDTH / 2 - HEIGHT / 4, HEIGHT / 2 + HEIGHT / 8)
    expect.near(lens:worldToScreen(vec3(5, 2.5, 0)), point)
    expect.near(lens:screenToWorld(vec3(point.x, point.y, 10)), vec3(5, 2.5, 0))
    expect.near({ lens:screenToRay(point) }, { vec3(1, 0.5, -8), vec3(2, 1, 4):normalize() })
end)

test("an orthographic camera sees twice its size, inside its viewport", function()
    local camera = scene:entity():add(craft.camera, 3, 1, 50, true)
    expect.equal({ camera.ortho, camera.orthoSize, camera.nearPlane, camera.farPlane }, { true, 3, 1, 50 })
    expect.equal({ camera:viewport() }, { 0, 0, 1, 1 })
    camera:viewport(0.5, 0.25, 0.5, 0.5)
    expect.equal({ camera:viewport() }, { 0.5, 0.25, 0.5, 0.5 })
    expect.near(camera:worldToScreen(vec3(0, 3, 20)), vec2(WIDTH * 0.75, HEIGHT * 0.75))
    expect.near({ camera:screenToRay(vec2(WIDTH * 0.75, HEIGHT * 0.25)) }, { vec3(0, -3, 1), vec3(0, 0, 1) })
end)

test("a senseless camera draws without harm", function(t)
    box(0, 0, 5)
    lens:addPostEffect(craft.bloomEffect())
    for _, value in ipairs({ 0, -1, math.huge, -math.huge, NAN, 1e30 }) do
        lens.fieldOfView, lens.nearPlane, lens.farPlane, lens.orthoSize = value, value, value, value
        lens.ortho = not lens.ortho
        pcall(lens.viewport, lens, value, value, value, value)
        t.step()
    end
    expectWarning(t, "camera.farPlane was given NaN")
end)

test("a material has its defaults, takes colours or vectors, and keeps other names", function()
    local m = craft.material("Materials:Standard")
    expect.equal(
        { m.diffuse, m.opacity, m.offsetRepeat, m.emissive, m.roughness, m.metalness, m.renderQueue },
        { vec3(1, 1, 1), 1, vec4(0, 0, 1, 1), vec3(0, 0, 0), 0.5, 0, OPAQUE }
    )
    m.diffuse = color(255, 51, 0)
    m.diffuse = m.diffuse * 4
    m.blendMode, m.mine, m.map = ADDITIVE, 7, "Blocks:Dirt"
    expect.near(m.diffuse, vec3(4, 0.8, 0))
    expect.equal({ m.blendMode, m.renderQueue, m.mine, m.map, m.other }, { ADDITIVE, TRANSPARENT, 7, "Blocks:Dirt" })
    expect.equal(scene.sky.material.horizon, color(38))
    expect.error(function() m.envMap = image(2, 2) end, "cubeTexture expected")
    expect.error(function() craft.material("Project:Nothing") end, "Nothing")
end)

test("a preset is a material with its pack's pictures", function()
    for _, name in ipairs({ "Surfaces:Basic Bricks", asset.builtin.Surfaces.Basic_Bricks }) do
        local m = craft.material.preset(name)
        expect.equal({ m.map, m.aoMap }, { "Surfaces:Basic Bricks Color", "Surfaces:Basic Bricks AO" })
    end
end)
