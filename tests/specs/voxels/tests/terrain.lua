local SMALL = vec3(4, 8, 4)

-- Ground two blocks deep, with a block of a random colour on it, and the block Seed if there is one.
local FLAT = [[
    calls = 0
    function make(chunk)
        local select = craft.noise.select()
        select:setSource(0, craft.noise.const())
        select:setSource(1, craft.noise.const(chunk:blockID("solid")))
        select:setSource(2, craft.noise.gradient())
        select:setBounds(json.decode("[0.8]")[1], 1)
        chunk:setWithNoise(select)
        chunk:set(vec3(1, 2, 3), BLOCK_ID, 1, BLOCK_STATE, math.random(1 << 30))
        chunk:set(0, 2, 0, seed or 0)
        chunk:set(chunk:size(), 2, 0, 1)
        assert(scene == nil)
    end]]

local function stream(t, x, z)
    voxels.coordinates = vec3(x, 0, z)
    repeat
        t.step()
    until voxels.generatingChunks == 0
end

test("there is no terrain before resize, and it is empty after", function()
    voxels:set(0, 0, 0, 1)
    expect.equal(voxels:get(0, 0, 0), nil)
    voxels:resize(vec3(100000, 1, 2))
    voxels:set(1599999, 127, 31, 1)
    expect.equal(
        { voxels:get(0, 0, 0, BLOCK_ID), voxels:get(1599999, 127, 31, BLOCK_ID), voxels:get(0, 128, 0) },
        { 0, 1 }
    )
    assert(voxels:isRegionLoaded(vec3(-3, 0, 0), vec3(900, 5, 5)) and not voxels:isRegionLoaded(-9, 0, 0, -1, 5, 5))
    expect.error(function() voxels:resize(vec3(1e9, 1, 1)) end, "a terrain has")
    expect.error(function() voxels:resize(vec3(1, 1, 1), vec3(500, 500, 500)) end, "a chunk has")
    expect.equal(voxels:get(1599999, 127, 31, BLOCK_ID), 1)
end)

test("the brush paints boxes, spheres and lines, ends included", function()
    local far = vec3(15, 7, 15)
    local function painted(shape, ...)
        voxels:resize(vec3(4, 1, 4), SMALL)
        voxels[shape](voxels, ...)
        return count(voxels, far)
    end
    expect.equal(painted("block", vec3(3, 3, 3)), 1)
    expect.equal(painted("box", vec3(5, 1, 9), vec3(2, 2, 5)), 4 * 2 * 5)
    expect.equal(painted("box", -math.huge, 6, 0, 1e30, 99, 0), 16 * 2)
    expect.equal(painted("box", NAN, 0, 0, 5, 5, 5), 0)
    expect.equal(painted("sphere", 4, 4, 4, NAN) + painted("sphere", 4, 4, 4, -1), 0)
    expect.equal(painted("sphere", vec3(4, 4, 4), 2), 1 + 6 + 12 + 8 + 6)
    expect.equal(painted("sphere", 4, 4, 4, math.huge), 16 * 8 * 16)
    expect.equal(painted("line", -1e9, 1, 1, 1e9, 1, 1), 16)
    expect.equal(painted("line", vec3(0, 0, 9), vec3(3, 6, 0)), 10)
    expect.equal({ voxels:get(1, 2, 6, BLOCK_ID), voxels:get(3, 6, 0, BLOCK_ID) }, { 1, 1 })
end)

test("the style says which cells the brush takes", function()
    local red = types:new("Red")
    local results = { [REPLACE] = { 2, 2 }, [UNION] = { 1, 2 }, [INTERSECT] = { 2, 0 }, [CLEAR] = { 0, 0 } }
    for style, expected in pairs(results) do
        voxels:resize(vec3(1, 1, 1), SMALL)
        voxels:set(0, 0, 0, 1)
        voxels:fill(red.name)
        voxels:fillStyle(style)
        voxels:box(0, 0, 0, 0, 1, 0)
        expect.equal({ voxels:get(0, 0, 0, BLOCK_ID), voxels:get(0, 1, 0, BLOCK_ID) }, expected)
    end
end)

test("only chunks within the radius are drawn, and casts strike them", function(t)
    voxels:resize(vec3(9, 1, 9), SMALL)
    voxels:box(0, 0, 0, 35, 1, 35)
    voxels.coordinates, voxels.visibleRadius = vec3(18, 0, 18), 2
    expect.equal({ voxels.visibleChunks, voxels.meshingChunks }, { 13, 13 })
    t.step()
    expect.equal({ voxels.visibleChunks, voxels.meshingChunks, voxels.coordinates }, { 13, 0, vec3(18, 0, 18) })
    expect.near(reticle.cast(vec3(26.3, 9, 17.6), vec3(26.3, -9, 17.6)).point, vec3(26.3, 2, 17.6), 1e-4)
    expect.near(reticle.cast(vec3(26.3, -9, 17.6), vec3(26.3, 9, 17.6)).point, vec3(26.3, 0, 17.6), 1e-4)
    expect.equal(reticle.cast(vec3(30, 9, 18), vec3(30, -9, 18)), nil)
    voxels.coordinates = vec3(NAN, 0, 0)
    expectWarning(t, "keeps its value")
    voxels.coordinates = vec3(1e300, 0, -1e300)
    expect.equal(voxels.visibleChunks, 0)
end)

test("chunks are generated nearest first, a few each frame, with globals of their own", function(t)
    voxels:resize(vec3(50, 1, 50), SMALL)
    voxels.coordinates, voxels.visibleRadius = vec3(100, 0, 100), 3
    voxels:generate(FLAT, "make")
    expect.equal({ voxels.generatingChunks, voxels:get(100, 0, 100) }, { 29 })
    t.step()
    expect.equal(voxels.generatingChunks, 20)
    assert(voxels:isRegionLoaded(96, 0, 96, 107, 0, 107) and not voxels:isRegionLoaded(96, 0, 96, 108, 0, 107))
    t.step()
    expect.equal(voxels.generatingChunks, 17)
    stream(t, 100, 100)
    expect.equal({ voxels.visibleChunks, voxels.meshingChunks, _G.calls }, { 29, 0 })
    expect.equal(
        { voxels:get(101, 1, 99, BLOCK_ID), voxels:get(101, 2, 103, BLOCK_ID), voxels:get(104, 2, 100, BLOCK_ID) },
        { 1, 1, 0 }
    )
end)

test("a chunk that was left comes back the same, with its edits", function(t)
    voxels:resize(vec3(50, 1, 50), SMALL)
    voxels.visibleRadius = 1
    voxels:generate(FLAT, "make")
    stream(t, 0, 0)
    local state = voxels:get(5, 2, 3, BLOCK_STATE)
    assert(state ~= voxels:get(1, 2, 3, BLOCK_STATE))
    voxels:set(1, 1, 1, 0)
    voxels:set(181, 5, 181, 1)
    stream(t, 100, 100)
    expect.equal(voxels:get(5, 2, 3), nil)
    stream(t, 0, 0)
    expect.equal({ voxels:get(5, 2, 3, BLOCK_STATE), voxels:get(1, 1, 1, BLOCK_ID) }, { state, 0 })
    stream(t, 181, 181)
    expect.equal({ voxels:get(181, 5, 181, BLOCK_ID), voxels:get(181, 0, 181, BLOCK_ID) }, { 1, 1 })
end)

test("generated blocks are created, and sleep while they are out of range", function(t)
    local seed = types:new("Seed")
    seed.dynamic = true
    function seed:created() self.age = 0 end
    function seed:update() self.age = self.age + 1 end
    voxels:resize(vec3(50, 1, 1), SMALL)
    voxels.visibleRadius = 0
    voxels:generate(FLAT .. " seed = 2", "make")
    t.step(2)
    local block = voxels:get(0, 2, 0)
    stream(t, 100, 0)
    t.step(2)
    expect.equal({ block.age, block.entity.active }, { 2, false })
    stream(t, 0, 0)
    assert(voxels:get(0, 2, 0) == block and block.age == 3 and block.entity.active)
end)

test("blocks that write into the next chunk do not generate the whole world, stored or not", function(t)
    local seed, created = types:new("Seed"), {}
    seed.scripted = true
    function seed:created()
        created[#created + 1] = self.x
        self.voxels:set(self.x + 4, 5, 0, 1)
    end
    for _, stored in ipairs({ false, true }) do
        created = {}
        voxels:resize(vec3(5000, 1, 1), SMALL)
        if stored then
            voxels:enableStorage("Creeper")
        end
        voxels.visibleRadius = 0
        voxels:generate(FLAT .. " seed = 2", "make")
        stream(t, 0, 0)
        t.step(5)
        expect.equal(created, { 0, 4, 8 })
        stream(t, 12, 0)
        expect.equal({ created[4], voxels:get(12, 5, 0, BLOCK_ID) }, { 12, 1 })
    end
end)

test("a generator's mistakes are explained", function()
    expect.error(function() voxels:generate("function (", "make") end, "generate:1:")
    expect.error(function() voxels:generate("x = 1", "make") end, 'no global function "make"')
    voxels:resize(vec3(1, 1, 1))
    voxels:generate("\nfunction make() error('no ground') end", "make")
    expect.error(function() voxels:set(0, 0, 0, 1) end, "generate:2: no ground")
end)

test("stored chunks leave memory, and come back with their updates and their tables", function(t)
    local chest, rung = types:new("Chest"), 0
    chest.dynamic = true
    function chest:load() self.wasLoaded = true end
    function chest:blockUpdate() rung = rung + 1 end
    voxels:enableStorage("World")
    voxels:resize(vec3(50, 1, 1), SMALL)
    voxels.visibleRadius = 1
    voxels:generate(FLAT, "make")
    voxels:set(2, 3, 2, "Chest")
    local block, contents = voxels:get(2, 3, 2), { "gold", [5] = 0.1, nested = { 3, false, "\255\0" } }
    block.contents = contents
    block:schedule(5)
    stream(t, 100, 0)
    t.step(6)
    expect.equal({ rung, voxels:get(2, 3, 2) }, { 0 })
    stream(t, 0, 0)
    t.step(5)
    block = voxels:get(2, 3, 2)
    expect.equal({ rung, block.wasLoaded, block.contents }, { 1, true, contents })

    voxels:set(2, 4, 2, 1)
    voxels:disableStorage()
    voxels:set(2, 5, 2, 1)
    voxels:resize(vec3(50, 1, 1), SMALL)
    voxels:enableStorage("World")
    t.step()
    expect.equal({ voxels:get(2, 4, 2, BLOCK_ID), voxels:get(2, 5, 2, BLOCK_ID) }, { 1, 0 })

    saveText(asset .. "World/notes.txt", "mine")
    voxels:deleteStorage("World")
    voxels:resize(vec3(50, 1, 1), SMALL)
    voxels:enableStorage("World")
    t.step()
    expect.equal({ voxels:get(2, 4, 2, BLOCK_ID), readText(asset .. "World/notes.txt") }, { 0, "mine" })
    expect.error(function() voxels:deleteStorage("../World") end, "the name of a folder")
end)

test("a stored chunk that is damaged is left as it is", function(t)
    saveText(asset .. "Broken/chunk_0_0.cvox", "rubbish")
    voxels:enableStorage("Broken")
    voxels:resize(vec3(1, 1, 1), SMALL)
    voxels:set(0, 0, 0, 1)
    voxels:disableStorage()
    expectWarning(t, "so that chunk is not stored")
    expect.equal(readText(asset .. "Broken/chunk_0_0.cvox"), "rubbish")
end)
