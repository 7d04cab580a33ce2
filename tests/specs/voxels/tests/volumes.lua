test("a block is set by id, name, keys or a table, at a vec3 or three numbers", function()
    local volume, dirt = newVolume(4, 5, 6), types:new("Dirt")
    expect.equal({ volume:size() }, { 4, 5, 6 })
    expect.equal({ newVolume():size() }, { 1, 1, 1 })
    volume:set(0, 0, 0, dirt.id)
    volume:set(vec3(1.9, 0.2, 0), "dIRT")
    volume:set(2, 0, 0, COLOR, color(1, 2, 3, 4), BLOCK_NAME, "Solid")
    volume:set(3, 0, 0, { [BLOCK_ID] = 1, [BLOCK_STATE] = 0xFF000080 })
    expect.equal({ volume:get(0, 0, 0, BLOCK_ID, BLOCK_NAME) }, { 2, "Dirt" })
    expect.equal({ volume:get(vec3(1, 0, 0), { BLOCK_NAME, BLOCK_ID }) }, { "Dirt", 2 })
    expect.equal(volume:get(2, 0, 0, BLOCK_STATE), 0x01020304)
    expect.equal(volume:get(3, 0, 0, COLOR), color(255, 0, 0, 128))
    expect.equal(
        { volume:get(0, 1, 0, BLOCK_NAME), volume:get(0, 0, 0).class.name, volume:blockID("dirt") },
        { "Empty", "Dirt", 2 }
    )
    volume:set(2, 0, 0, "empty")
    volume:set(2, 0, 0, "solid")
    expect.equal(volume:get(2, 0, 0, COLOR), color(255))
end)

test("outside, writes are ignored and reads give nil", function()
    local volume = newVolume(2, 2, 2)
    for _, x in ipairs({ -0.5, 2, NAN, math.huge, 2 ^ 32, math.mininteger }) do
        volume:set(x, 0, 0, 1)
        expect.equal(volume:get(x, 0, 0, BLOCK_ID), nil)
    end
    expect.equal(count(volume, vec3(1, 1, 1)), 0)
end)

test("mistakes are explained", function(t)
    local volume = newVolume(2, 2, 2)
    expect.error(function() newVolume(5000, 1, 1) end, "not 5000 x 1 x 1")
    expect.error(function() volume:resize(1000, 1000, 1000) end, "67108864 in all")
    expect.error(function() volume:resize(NAN, 1, 1) end, "1 to 4096")
    expect.error(function() volume:set(0, 0, 0, 70000) end, "from 0 to 65535, got 70000")
    expect.error(function() volume:set("a", 1) end, "a position is a vec3 or three numbers")
    expect.error(function() volume.size() end, "with a colon")
    expect.error(function() volume:loadSnapshot({}) end, "saveSnapshot")
    volume:set(0, 0, 0, "Cheese")
    expectWarning(t, 'there is no block type "Cheese"')
    expect.equal({ volume:get(0, 0, 0, BLOCK_ID), volume:size() }, { 0, 2, 2, 2 })
end)

test("resizing keeps what fits, and a snapshot brings back the rest", function()
    local volume = newVolume(40, 3, 40)
    volume:set(1, 2, 33, COLOR, color(9, 8, 7), BLOCK_ID, 1)
    volume:set(39, 0, 0, 1)
    local snapshot = volume:saveSnapshot()
    volume:resize(2, 3, 70)
    expect.equal({ count(volume, vec3(40, 3, 70)), volume:get(1, 2, 33, COLOR) }, { 1, color(9, 8, 7) })
    volume:loadSnapshot(snapshot)
    expect.equal({ count(volume, vec3(40, 3, 70)), volume:size() }, { 2, 40, 3, 40 })
end)

test("random edits match a plain table, and the model has each face that is bare", function(t)
    local volume, cells = newVolume(35, 3, 34), {}
    local function key(x, y, z) return x * 10000 + y * 100 + z end
    for _ = 1, 3 do
        for _ = 1, 1500 do
            local x, y, z, id = math.random(0, 34), math.random(0, 2), math.random(0, 33), math.random(0, 1)
            volume:set(x, y, z, id)
            cells[key(x, y, z)] = id == 1 or nil
        end
        t.step()
        local bare = 0
        for cell in pairs(cells) do
            for _, step in ipairs({ 1, -1, 100, -100, 10000, -10000 }) do
                bare = bare + (cells[cell + step] and 0 or 1)
            end
        end
        expect.equal(faces(volume), bare)
        volume:iterateBounds(0, 0, 0, 34, 2, 33, function(x, y, z, id)
            assert((id == 1) == (cells[key(x, y, z)] == true))
        end)
    end
end)

test("the model is in blocks, follows the volume and outlives it", function(t)
    local volume = newVolume(50, 4, 4)
    local model = volume.model
    expect.equal(model.vertexCount, 0)
    volume:box(30, 1, 2, 40, 1, 2)
    t.step()
    expect.near({ model.bounds.min, model.bounds.max }, { vec3(30, 1, 2), vec3(41, 2, 3) })
    volume.entity:destroy()
    local copy = scene:entity()
    copy.model, copy.position = model, vec3(-35, -1.5, 5)
    t.step()
    assert(reticle.pick(vec2(WIDTH / 2, HEIGHT / 2)).object == copy)
end)

test("a volume is drawn in its colours, where its entity is, and is picked", function(t)
    scene.ambientColor, scene.sun.active = color(255), false
    local volume = newVolume(40, 1, 1)
    volume.entity.position, volume.entity.scale = vec3(-71, -1, 10), vec3(2, 2, 2)
    volume:set(35, 0, 0, BLOCK_ID, 1, COLOR, color(200, 100, 50))
    t.step()
    expect.near(t.pixel(WIDTH / 2, HEIGHT / 2), color(200, 100, 50), 1.5)
    local hit = reticle.pick(vec2(WIDTH / 2, HEIGHT / 2))
    assert(hit.object == volume.entity)
    expect.near({ hit.point, hit.normal }, { vec3(0, 0, 10), vec3(0, 0, -1) }, 1e-4)
end)

test("a ray visits each cell in turn, with the side that it enters", function()
    local volume, seen = newVolume(3, 3, 3), {}
    volume:set(2, 1, 0, 1)
    volume:raycast(vec3(-0.5, 0.1, 0.5), vec3(4, 2, 0), 100, function(coord, id, face)
        seen[#seen + 1] = { coord, id or "outside", face }
        return id == 1
    end)
    expect.equal(seen, {
        { vec3(-1, 0, 0), "outside", vec3(0, 0, 0) },
        { vec3(0, 0, 0), 0, vec3(-1, 0, 0) },
        { vec3(1, 0, 0), 0, vec3(-1, 0, 0) },
        { vec3(1, 1, 0), 0, vec3(0, -1, 0) },
        { vec3(2, 1, 0), 1, vec3(-1, 0, 0) },
    })
    local function visits(direction, distance)
        local number = 0
        volume:raycast(vec3(0.5, 0.5, 0.5), direction, distance, function() number = number + 1 end)
        return number
    end
    expect.equal(
        { visits(vec3(0, 0, -9), 2.4), visits(vec3(0, 0, 0), math.huge), visits(vec3(NAN, 0, 1), 5) },
        { 3, 1, 1 }
    )
    assert(visits(vec3(1, 0, 0), math.huge) < 2000)
end)

test("noise gives the ids", function()
    local volume, select = newVolume(2, 8, 2), combine("select", 0, 1, craft.noise.gradient())
    select:setBounds(0.7, 1)
    volume:setWithNoise(select)
    expect.equal({ count(volume, vec3(1, 7, 1)), volume:get(1, 2, 1, COLOR) }, { 12, color(255) })
    expect.error(function() volume:setWithNoise(craft.noise.add()) end, "has no source 0")
end)

test("a list of keys that holds itself is refused", function()
    local volume, loop = craft.scene():entity():add(craft.volume), {}
    loop[1] = loop
    expect.error(function()
        volume:set(0, 0, 0, loop)
    end, "a block is a name, or an id")
end)
