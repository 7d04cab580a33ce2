-- The same view of a world that has been walked across, and of one ten times as large.

local RADIUS, WIDE, FRAMES, ROUNDS = 4, 9, 400, 5 -- the first two in chunks

local HILLS = [[
    function hills(chunk)
        local perlin, flat, cache = craft.noise.perlin(), craft.noise.scale(1, 0, 1), craft.noise.chunkCache2D(chunk)
        local height, sum, ground = craft.noise.scaleOffset(), craft.noise.add(), craft.noise.select()
        perlin.frequency, perlin.octaves, height.scale = 0.3, 3, 0.1
        flat:setSource(0, perlin)
        cache:setSource(0, flat)
        height:setSource(0, cache)
        sum:setSource(0, height)
        sum:setSource(1, craft.noise.gradient())
        ground:setSource(0, craft.noise.const(0))
        ground:setSource(1, craft.noise.const(1))
        ground:setSource(2, sum)
        ground:setBounds(0.7, 2)
        chunk:setWithNoise(ground)
    end]]

local function frame(scene)
    scene:update(DeltaTime)
    scene:draw()
    coroutine.yield()
end

-- Every chunk has been in view, and the view is then at the near end. Also returns the time that a chunk took.
local function explore(length)
    local scene, start = craft.scene(), os.clock()
    local voxels = scene.voxels
    voxels:resize(vec3(length, 1, WIDE))
    voxels.visibleRadius = RADIUS
    voxels:generate(HILLS, "hills")
    scene.camera.position, scene.camera.eulerAngles = vec3(8, 70, 8 * WIDE), vec3(30, 90, 0)
    for x = length - 1, RADIUS, -1 do
        voxels.coordinates = vec3(16 * x, 0, 8 * WIDE)
        repeat
            frame(scene)
        until voxels.generatingChunks == 0
    end
    return scene, (os.clock() - start) / (length * WIDE)
end

local function measure(scene)
    local start = os.clock()
    for _ = 1, FRAMES do
        frame(scene)
    end
    return (os.clock() - start) / FRAMES
end

local function chunksHeld(voxels, length)
    local held = 0
    for i = 0, length * WIDE - 1 do
        held = held + (voxels:get(i // WIDE * 16, 0, i % WIDE * 16) and 1 or 0)
    end
    return held
end

draw = coroutine.wrap(function()
    local small, large, chunkTime = explore(15), explore(100)
    local rounds = {}
    for i = 1, ROUNDS do
        rounds[i] = { measure(small), measure(large) }
    end
    table.sort(rounds, function(a, b) return a[2] / a[1] < b[2] / b[1] end)
    local least, median, most = rounds[1], rounds[ROUNDS // 2 + 1], rounds[ROUNDS]
    print(string.format("%-52s %5.2fx (%.2f to %.2f)  %.2f ms against %.2f", "10x the chunks out of view: frame time",
        median[2] / median[1], least[2] / least[1], most[2] / most[1], median[2] * 1000, median[1] * 1000))
    print(string.format("%-52s %d of %d, against %d of %d; %d in view", "10x the chunks out of view: chunks in memory",
        chunksHeld(large.voxels, 100), 100 * WIDE, chunksHeld(small.voxels, 15), 15 * WIDE, large.voxels.visibleChunks))
    print(string.format("%-52s %.2f ms", "Generating and meshing a chunk", chunkTime * 1000))
    close()
end)
