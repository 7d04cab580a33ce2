test("an entity starts at the origin, and its fields are copies", function()
    local e = scene:entity()
    expect.equal({ e.position, e.scale, e.rotation, e.active }, { vec3(0, 0, 0), vec3(1, 1, 1), quat(), true })
    e.position.x = 5
    expect.equal(e.x, 0)
    e.x, e.y, e.z = 1, 2, 3
    expect.equal(e.position, vec3(1, 2, 3))
    e.position = vec3(4, 5, 6)
    expect.equal({ e.x, e.y, e.z }, { 4, 5, 6 })
    expect.equal(tostring(e), "entity")
end)

test("angles turn about z, then x, then y, and read back in another order", function()
    local e = scene:entity()
    e.eulerAngles = vec3(0, 90, 0)
    expect.near({ e.forward, e.up, e.right }, { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, -1) })
    e.eulerAngles = vec3(30, 0, 0)
    expect.near(e.forward, vec3(0, -0.5, 0.75 ^ 0.5))
    e.eulerAngles = vec3(10, 20, 30)
    expect.near(e.rotation, quat.eulerAngles(10, 20, 30))
    local x, y, z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
    e.rotation = quat.angleAxis(-140, z) * quat.angleAxis(25, y) * quat.angleAxis(100, x)
    expect.near(e.eulerAngles, vec3(100, 25, -140))
    e.rotation = quat.angleAxis(90, y) * quat.angleAxis(20, x)
    expect.near(e.eulerAngles, vec3(20, 90, 0), 1e-4)
    e.eulerAngles = vec3(-11.948052, 0, 9.61039) -- as a device saved them
    expect.near(e.eulerAngles, vec3(-11.785093, 1.980667, 9.405947), 1e-4)
end)

test("a child keeps its local values, and follows its parent", function()
    local parent, child = scene:entity(), scene:entity()
    child.position = vec3(0, 0, 1)
    parent.position, parent.eulerAngles, parent.scale = vec3(10, 0, 0), vec3(0, 90, 0), vec3(2, 2, 3)
    child.parent = parent
    expect.equal(child.position, vec3(0, 0, 1))
    expect.near(child.worldPosition, vec3(13, 0, 0))
    expect.near(child.worldRotation, quat.eulerAngles(0, 90, 0))
    parent.y = 4
    expect.near(child:transformPoint(vec3(1, 0, 0)), vec3(13, 4, -2))
    expect.near(child:inverseTransformPoint(vec3(13, 4, -2)), vec3(1, 0, 0))
    expect.near(child:transformDirection(vec3(0, 0, 1)), vec3(3, 0, 0))
    expect.near(child:inverseTransformDirection(vec3(3, 0, 0)), vec3(0, 0, 1))
    child.worldPosition, child.worldRotation = vec3(16, 6, 0), quat()
    expect.near({ child.position, child.rotation }, { vec3(0, 1, 2), quat.eulerAngles(0, -90, 0) })
    child.parent = nil
    expect.near(child.worldPosition, vec3(0, 1, 2))
end)

test("children come in order of attachment", function()
    local parent, a, b, c = scene:entity(), scene:entity(), scene:entity(), scene:entity()
    c.parent, a.parent = parent, nil
    a.parent = parent
    b.parent = parent
    a.parent = nil
    a.parent = parent
    expect.equal(parent.children, { c, b, a })
    assert(a.parent == parent and parent.parent == nil)
end)

test("a cycle of parents, and a parent in another scene, are refused", function()
    local a, b, c = scene:entity(), scene:entity(), scene:entity()
    b.parent, c.parent = a, b
    for _, parent in ipairs({ a, b, c }) do
        expect.error(function() a.parent = parent end, "child of itself")
    end
    expect.error(function() a.parent = craft.scene().camera end, "another scene")
    expect.equal(a.parent, nil)
end)

test("a chain of parents may be very long", function(t)
    local root = scene:entity()
    local tip = root
    for _ = 1, 50000 do
        local link = scene:entity()
        link.x, link.parent, tip = 1, tip, link
    end
    expect.equal(tip.worldPosition.x, 50000)
    root:destroy()
    t.step()
    expect.equal(tip.parent, nil)
end)

test("a zero scale gives no NaN, and NaN is refused with a warning", function(t)
    local e = box(1, 2, 3)
    e.scale = vec3(2, 0, 4)
    expect.near(e:inverseTransformPoint(vec3(3, 7, 11)), vec3(1, 0, 2))
    e.x, e.position, e.scale, e.eulerAngles = NAN, vec3(0, math.huge, 0), vec3(NAN, 1, 1), vec3(NAN, 0, 0)
    e.rotation = quat(0, 0, 0, 0)
    t.step()
    expect.equal({ e.position, e.scale, e.rotation }, { vec3(1, 2, 3), vec3(2, 0, 4), quat() })
    expectWarning(t, "entity.position was given NaN")
end)

test("the scene keeps an entity alive, with its stored keys", function()
    local parent = scene:entity()
    do
        local e = scene:entity()
        e.parent, e.name, e.update, e[1] = parent, "kept", error, 2
    end
    collectgarbage()
    scene:update(0)
    expect.equal({ parent.children[1].name, parent.children[1][1], parent.other }, { "kept", 2 })
end)

test("a dropped scene is collected", function()
    local seen = setmetatable({}, { __mode = "v" })
    seen[1] = craft.scene():entity()
    collectgarbage()
    collectgarbage()
    expect.equal(seen[1], nil)
end)

test("a destroyed entity takes its descendants, and is harmless to use", function(t)
    local parent, child, other = box(0, 0, 5), box(0, 0, 1), box(0, 0, 9)
    child.parent = parent
    parent:destroy()
    parent:destroy()
    scene:draw()
    expect.equal(scene.renderBatchCount, 1)
    t.step()
    child.x, child.parent, child.name = 3, other, "gone"
    child.material = craft.material("Materials:Basic")
    child:add(craft.camera):draw()
    child:add(craft.light).intensity = 2
    child:destroy()
    t.step()
    expect.equal({ child.x, child.name, other.children, scene.renderBatchCount }, { 3, "gone", {}, 1 })
end)

test("an inactive entity hides its descendants, which keep their own flag", function(t)
    local parent, child = box(0, 0, 5), box(0, 0, 1)
    box(0, 0, -9)
    child.parent, parent.active = parent, false
    t.step()
    expect.equal({ scene.renderBatchCount, scene.renderBatchCullCount, child.active }, { 0, 1, true })
    parent.active = true
    t.step()
    expect.equal({ scene.renderBatchCount, scene.renderBatchCullCount }, { 2, 1 })
end)

test("craft.scene.main is updated and drawn before the program draws", function(t)
    local log = {}
    scene:entity():add(function() return { update = function() log[#log + 1] = "update" end } end)
    box(0, 0, 5)
    craft.scene.main = scene
    draw = function() log[#log + 1] = scene.renderBatchCount end
    t.step()
    expect.equal(log, { "update", 1 })
end)

test("there is no augmented reality", function()
    expect.equal({ craft.ar.isSupported, craft.ar.isFaceTrackingSupported }, { false, false })
    scene.ar:run()
    expect.equal({ scene.ar.isRunning, scene.ar.trackingState }, { false, AR_NOT_AVAILABLE })
end)

test("quat is known by its ___type", function()
    assert(quat.___type and vec3(1, 2, 3).___type == nil and quat().___type == nil)
end)
