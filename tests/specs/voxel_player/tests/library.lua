test("the types have their ids, statics and icons", function()
    local types = voxels.blocks
    expect.equal(
        { #allBlocks, types.Grass.id, types["Crafting Table"].id, types.Sign.id, types.TNT.id },
        { 31, 2, 19, 20, 30 }
    )
    expect.equal(
        { types.Dirt.canDig, types.Bedrock.canDig, types.Bedrock.canPlace, types.Pusher.hasIcon },
        { true, false, false, false }
    )
    local icon = types.Grass.icon
    local top, side = color(icon:get(24, 36)), color(icon:get(15, 14))
    assert(icon.width == 48 and top.g > top.r and side.r > side.g and color(icon:get(1, 1)).a == 0)
    assert(color(types.Chest.icon:get(24, 24)).a == 255 and scene.sky.active and scene.sun.active)
    expect.equal(craft.block.faceToDirection(NORTH), vec3(0, 0, -1))
    expect.equal(
        { craft.block.directionToFace(vec3(1, -1.9, 0)), craft.block.directionToFace(vec3(1, -2.1, 0)) },
        { WEST, UP }
    )
end)

test("a piston pushes five blocks, but not six", function()
    voxels:set(5, 2, 5, "Piston")
    voxels:get(5, 2, 5):placed(nil, vec3(0, 1, 0), vec3(0.2, -0.9, 0.3))
    voxels:box(5, 2, 6, 5, 2, 11)
    voxels:get(5, 2, 5):interact()
    expect.equal({ nameAt(5, 2, 6), nameAt(5, 2, 12) }, { "Dirt", "Empty" })
    voxels:set(5, 2, 11, 0)
    voxels:set(5, 2, 10, "Sand")
    voxels:get(5, 2, 5):interact()
    expect.equal({ nameAt(5, 2, 6), nameAt(5, 2, 10), nameAt(5, 2, 11) }, { "Pusher", "Dirt", "Sand" })
    voxels:get(5, 2, 5):interact()
    expect.equal(nameAt(5, 2, 6), "Empty")
end)

test("a fence reaches toward its neighbour, and stairs and signs turn", function()
    local volume = scene:entity():add(craft.volume, 3, 1, 3)
    local function extent()
        local mesh, low, high = volume.model, vec3(9, 9, 9), vec3(-9, -9, -9)
        for _, p in ipairs(mesh.positions) do
            if p.y > 0.6 and p.y < 0.9 then
                low = vec3(math.min(low.x, p.x), 0, math.min(low.z, p.z))
                high = vec3(math.max(high.x, p.x), 0, math.max(high.z, p.z))
            end
        end
        return { low, high }
    end
    volume:set(1, 0, 1, "Wooden Fence")
    for face = EAST, NORTH do
        local direction = craft.block.faceToDirection(face)
        volume:set(vec3(1, 0, 1) + direction, "Wooden Fence")
        local rails = extent()
        expect.near((rails[1] + rails[2]) / 2, vec3(1.5, 0, 1.5) + direction / 2, 0.01)
        volume:set(vec3(1, 0, 1) + direction, 0)
    end
    volume:set(1, 0, 1, "Sign")
    volume:get(1, 0, 1):placed(nil, vec3(0, 0, -1), vec3(1, 0, 0))
    assert(volume.model.bounds.min.z > 1.8)
    volume:set(1, 0, 1, "Stone Stairs")
    volume:get(1, 0, 1):placed(nil, vec3(0, 1, 0), vec3(-1, 0, 0))
    for _, p in ipairs(volume.model.positions) do
        assert(p.y < 0.6 or p.x < 1.6)
    end
end)

test("a tree grows after a second on dirt, and not on stone", function(t)
    voxels:set(20, 1, 20, "Stone")
    voxels:set(20, 2, 20, "Tree Generator")
    voxels:set(8, 2, 8, "Tree Generator")
    t.step(59)
    expect.equal(nameAt(8, 2, 8), "Tree Generator")
    t.step()
    local height = 0
    while nameAt(8, 2 + height, 8) == "Wood" do
        height = height + 1
    end
    assert(height >= 4 and height <= 7)
    expect.equal({ nameAt(8, 2 + height, 8), nameAt(20, 2, 20) }, { "Leaves", "Empty" })
end)

test("a chest opens, a sound block takes a colour, and TNT clears a ball", function(t)
    voxels:set(1, 2, 1, "Chest")
    voxels:set(1, 2, 3, "Sound")
    voxels:get(1, 2, 1):interact()
    t.step(30)
    assert(voxels:get(1, 2, 1).lid.up.y < 0 and voxels:get(1, 2, 3, COLOR) ~= color(255))
    voxels:set(16, 1, 16, "TNT")
    voxels:get(16, 1, 16):interact()
    expect.equal({ nameAt(16, 1, 16), nameAt(26, 1, 16), nameAt(27, 1, 16) }, { "Empty", "Empty", "Dirt" })
end)
