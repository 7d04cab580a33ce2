local function middle()
    return vec2(WIDTH / 2, HEIGHT / 2)
end

test("a pick returns the nearest entity, and misses the sky", function(t)
    local near, far = box(0, 0, 10), box(0, 0, 20)
    t.step()
    local hit = reticle.pick(middle())
    assert(hit.object == near)
    expect.near({ hit.point, hit.normal }, { vec3(0, 0, 9), vec3(0, 0, -1) }, 1e-4)
    assert(reticle.pick(middle(), { ignore = { near } }).object == far)
    expect.equal(reticle.pick(vec2(5, 5)), nil)
    near:destroy()
    t.step()
    assert(reticle.pick(middle()).object == far)
end)

test("each of many copies is picked where it is", function(t)
    local all = {}
    for i = 1, 9 do
        all[i] = box(3 * i - 15, i % 2 * 3, 40)
    end
    t.step()
    for _, e in ipairs(all) do
        assert(reticle.pick(lens:worldToScreen(e.position)).object == e)
    end
end)

test("a cast strikes what is out of view", function(t)
    local behind = box(0, 0, -10)
    t.step()
    local hit = reticle.cast(vec3(0, 0, 0), vec3(0, 0, -50))
    assert(hit.object == behind and scene.renderBatchCullCount == 1)
    expect.near(hit.distance, 9, 1e-4)
end)

test("the scene's camera is the main camera, even if it sees nothing", function(t)
    scene.camera.position, scene.camera.eulerAngles = vec3(1, 2, 3), vec3(20, 50, 0)
    t.step()
    local point = vec2(100, 200)
    local origin, direction = lens:screenToRay(point)
    expect.near(reticle.ray(point).dir, direction, 1e-5)
    expect.near(reticle.project(origin + direction * 30), point, 0.01)
end)

test("a lock and an indicator take entities", function(t)
    local ahead, behind = box(1, 0, 20), box(3, 0, -20)
    local lock = reticle.lock()
    t.step()
    lock:update()
    assert(lock.object == ahead)
    local marks = reticle.indicators({ ahead, behind })
    assert(marks[1].onScreen and not marks[2].onScreen)
end)

test("as a target, an entity is the centre of its model, or else its place in the world", function(t)
    local gun, muzzle, enemy = scene:entity(), scene:entity(), box(3, 0, 20)
    gun.x, muzzle.z, muzzle.parent = 3, 4, gun
    t.step()
    local hit = reticle.cast(muzzle, enemy)
    assert(hit.object == enemy)
    expect.near(hit.distance, 15, 1e-4)
    enemy.model, enemy.parent = craft.model.cube(vec3(1, 1, 1), vec3(0, 2, 0)), gun
    t.step()
    expect.near(reticle.project(enemy), lens:worldToScreen(vec3(6, 2, 20)), 0.01)
end)

test("setTag names a whole tree, or makes it scenery, or lets shots through", function(t)
    local body, head, wall, owner = scene:entity(), box(0, 0, 10), box(0, 0, 20), {}
    head.parent = body
    body:setTag(owner)
    t.step()
    assert(reticle.pick(middle()).object == owner)
    head:setTag(owner, "head")
    t.step()
    expect.equal(reticle.pick(middle()).part, "head")
    head:setTag()
    t.step()
    expect.equal({ reticle.pick(middle()).object, reticle.pick(middle()).point.z < 10 }, { nil, true })
    head:setTag(false)
    t.step()
    assert(reticle.pick(middle()).object == wall)
end)

test("a pick passes through the clear parts of a blended map, and no others", function(t)
    local front, back = box(0, 0, 10), box(0, 0, 20)
    front.material = craft.material("Materials:Basic")
    front.material.map = image(4, 4)
    t.step()
    assert(reticle.pick(middle()).object == front)
    front.material.blendMode = NORMAL
    t.step()
    assert(reticle.pick(middle()).object == back)
end)

test("a pick meets a displaced surface where it shows", function(t)
    local e, white = box(0, 0, 10), image(1, 1)
    white:set(1, 1, 255, 255, 255, 255)
    e.material = craft.material("Materials:Standard")
    e.material.displacementMap, e.material.displacementScale, e.material.displacementBias = white, 2, 0.5
    t.step()
    expect.near(reticle.pick(middle()).point.z, 6.5, 1e-3)
end)

test("what scene:draw's function draws is in the scene's world", function(t)
    local wall, thing, square = box(0, 0, 20), {}, mesh()
    square:addRect(0, 0, 1, 1)
    local depth = 10
    draw = function()
        scene:draw(function()
            reticle.tag(thing)
            translate(0, 0, depth)
            square:draw()
        end)
    end
    t.step()
    assert(reticle.pick(middle()).object == thing)
    depth = 30
    t.step()
    assert(reticle.pick(middle()).object == wall)
    expect.error(function() scene:draw(function() error("inside") end) end, "inside")
    expect.equal(viewMatrix(), matrix())
end)
