-- The blocks of Block Library, on a floor of dirt whose top is at y = 2.

player, shown = nil, false

function setup()
    scene = craft.scene()
    allBlocks, voxels = blocks(), scene.voxels
    voxels:resize(vec3(2, 1, 2), vec3(16, 32, 16))
    voxels:fill("Dirt")
    voxels:box(0, 0, 0, 31, 1, 31)
end

-- Most tests need no picture.
function draw()
    scene:update(DeltaTime)
    if shown then
        scene:draw()
        player:draw()
    end
end

function nameAt(x, y, z)
    return voxels:get(x, y, z, BLOCK_NAME)
end
