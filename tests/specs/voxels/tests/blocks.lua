test("types are numbered in order, found in any case, and have statics", function(t)
    local ice = types:new("Thin Ice")
    assert(types:get("thin ice") == ice and types["Thin Ice"] == ice and types.solid == types.Solid)
    expect.equal({ types.Empty.id, types.Solid.id, ice.id, ice.name, types:get("none") }, { 0, 1, 2, "Thin Ice" })
    assert(#types:all() == 3 and types:all()[1] == types.Empty and types:all()[3] == ice)
    craft.block.static.hard, ice.static.hard = true, false
    expect.equal({ craft.block.hard, types.Solid.hard, ice.hard }, { true, true, false })
    expect.error(function() ice.geometry = 9 end, "geometry is SOLID")
    expect.error(function() ice.setColor(7, color(0)) end, "a face is NORTH")
    types:addAssetPack("Blocks")
    assert(not t.output():find("addAssetPack"))
    types:addAssetPack("No Such Pack")
    expectWarning(t, 'no asset pack "No Such Pack"')
end)

test("geometry says which faces are hidden", function()
    for geometry, expected in pairs({ [SOLID] = 14, [TRANSLUCENT] = 15, [TRANSPARENT] = 17, [EMPTY] = 6 }) do
        local volume, block = newVolume(3, 1, 1), types:new("Block")
        volume:fill(block.id)
        volume:box(0, 0, 0, 1, 0, 0)
        volume:set(2, 0, 0, "Solid")
        expect.equal(faces(volume), 14)
        block.geometry = geometry
        expect.equal(faces(volume), expected)
    end
end)

test("each face has its own colour and an upright picture", function(t)
    scene.ambientColor, scene.sun.active = color(255), false
    local block, picture = types:new("Die"), image(2, 2)
    for i = 0, 3 do
        picture:set(i % 2 + 1, i // 2 + 1, i == 2 and color(255) or color(0))
    end
    block.setTexture(ALL, picture)
    newVolume():set(0, 0, 0, "Die")
    for face, angles in pairs({ [NORTH] = { 0, 0 }, [WEST] = { 0, 90 }, [SOUTH] = { 0, 180 }, [EAST] = { 0, 270 },
        [UP] = { 90, 180 }, [DOWN] = { -90, 180 } }) do
        block.setColor(face, color(40 * face, 200, 0))
        scene.camera.eulerAngles = vec3(angles[1], angles[2], 0)
        scene.camera.position = vec3(0.5, 0.5, 0.5) - scene.camera.forward * 3
        lens.ortho, lens.orthoSize = true, 1
        t.step()
        expect.near(t.pixel(WIDTH / 2 - HEIGHT / 8, HEIGHT / 2 + HEIGHT / 8), color(40 * face, 200, 0), 4, face)
        expect.near(t.pixel(WIDTH / 2 + HEIGHT / 8, HEIGHT / 2 + HEIGHT / 8), color(0), 4, face)
    end
end)

test("the translucent pass blends, and an inner corner is darker", function(t)
    scene.ambientColor, scene.sun.active, scene.sky.active = color(255), false, false
    local water, volume = types:new("Water"), newVolume(2, 2, 1)
    water.setColor(ALL, color(0, 0, 200, 128))
    volume.entity.position = vec3(-0.5, -0.5, 5)
    volume:set(0, 0, 0, "Water")
    for pass, blue in pairs({ [OPAQUE] = 200, [TRANSLUCENT] = 100 }) do
        water.renderPass = pass
        t.step()
        expect.near(t.pixel(WIDTH / 2, HEIGHT / 2).b, blue, 2)
    end
    volume:box(0, 0, 0, 1, 0, 0)
    volume:block(1, 1, 0)
    local model = volume.model
    for i, position in ipairs(model.positions) do
        expect.equal(model.colors[i].r < 255, position.x == 1 and position.y == 1 and model.normals[i].z == 0)
    end
end)

test("state fields are packed, and start at their defaults", function()
    local lamp, volume = types:new("Lamp"), newVolume()
    lamp.state:addFlag("on", true)
    lamp.state:addRange("level", -2, 5, 1)
    volume:set(0, 0, 0, "Lamp")
    expect.equal({ volume:get(0, 0, 0, "on", "level", BLOCK_STATE) }, { true, 1, 1 + 2 * 3 })
    volume:set(0, 0, 0, "on", false)
    local block = volume:get(0, 0, 0)
    block:set("level", 99)
    expect.equal({ block:get("on", "level") }, { false, 5 })
    expect.error(function() lamp.state:addRange("wide", 0, 1 << 28) end, "no room for 'wide'")
end)

test("scripted blocks hear when they come, go and are due", function(t)
    local fuse, log = types:new("Fuse"), {}
    fuse.scripted = true
    fuse.state:addRange("length", 0, 9, 0)
    function fuse:note(what)
        log[#log + 1] = ("%s %s %d %d %d %d"):format(what, self.name, self:get("length"), self:xyz())
    end
    function fuse:created()
        self:note("created")
        self:schedule(self:get("length"))
    end
    function fuse:blockUpdate() self:note("due") end
    function fuse:destroyed()
        self:note("destroyed")
        self.voxels:set(self.x, self.y, self.z, 1)
    end
    voxels:resize(vec3(2, 1, 2))
    voxels:set(20, 5, 6, "name", "Fuse", "length", 3)
    t.step(2)
    expect.equal(log, { "created Fuse 3 20 5 6" })
    t.step()
    expect.equal(log[2], "due Fuse 3 20 5 6")
    voxels:updateBlock(vec3(20, 5, 6), 0)
    voxels:updateBlock(20, 5, 6, 0)
    t.step()
    voxels:fillStyle(CLEAR)
    voxels:box(20, 0, 6, 20, 9, 6)
    expect.equal({ #log, log[3], log[4] }, { 4, "due Fuse 3 20 5 6", "destroyed Fuse 3 20 5 6" })
    expect.equal(voxels:get(20, 5, 6, BLOCK_ID), 1)
end)

test("a dynamic block keeps a table and an entity while it lasts", function(t)
    local clock, volume = types:new("Clock"), newVolume(3, 3, 3)
    clock.dynamic, clock.geometry = true, TRANSPARENT
    function clock:created() self.frames = 0 end
    function clock:update() self.frames = self.frames + 1 end
    volume.entity.x = 10
    volume:set(0, 1, 2, "Clock")
    t.step(3)
    local block = volume:get(0, 1, 2)
    expect.equal({ block.frames, block.entity.worldPosition, faces(volume) }, { 3, vec3(10, 1, 2), 0 })
    volume:set(0, 1, 2, 0)
    t.step(2)
    expect.equal({ block.frames, #volume.entity.children }, { 3, 0 })
    volume:set(0, 0, 0, "Clock")
    block = volume:get(0, 0, 0)
    volume.entity:destroy()
    t.step()
    expect.equal(block.frames, 0)
end)

test("buildModel shapes a block, and a turn takes +z to -x", function()
    local shelf, volume = types:new("Shelf"), newVolume()
    shelf.scripted, shelf.geometry = true, TRANSPARENT
    shelf.state:addRange("turns", 0, 3, 0)
    function shelf:buildModel(model)
        model:clear()
        model:addElement({ lower = vec3(0, 51, 204), upper = vec3(102, 51, 255), ao = false, collision = STEP })
        model:rotateY(self:get("turns"))
    end
    volume:set(0, 0, 0, "Shelf")
    expect.equal(faces(volume), 2)
    expect.near({ volume.model.bounds.min, volume.model.bounds.max }, { vec3(0, 0.2, 0.8), vec3(0.4, 0.2, 1) }, 1e-6)
    volume:set(0, 0, 0, "turns", 1)
    expect.near({ volume.model.bounds.min, volume.model.bounds.max }, { vec3(0, 0.2, 0), vec3(0.2, 0.2, 0.4) }, 1e-6)
end)

test("the stand-ins of Blocks are coloured by their names", function()
    local grass, white = readImage("Blocks:Dirt Grass"), readImage("Blocks:Blank White")
    local top, bottom = color(grass:get(60, 126)), color(grass:get(60, 10))
    assert(top.g > top.r + 30 and bottom.r > bottom.g + 20 and bottom.a == 255)
    expect.equal({ color(white:get(9, 9)), white.width }, { color(255), 128 })
end)
