-- Times reticle.overlap from Lua among moving objects, and again with ten times as many outside its sphere. A round
-- draws each scene in turn and measures it in the frame after. Times are processor time.

local ROUNDS, QUERIES, INSIDE, RADIUS = 9, 1000, 10, 40

local ball = reticle.sphere(2)

-- The first objects are the same in each scene, and the rest keep clear of the sphere.
local function makeScene(outside)
    math.randomseed(1)
    local scene = {}
    while #scene < INSIDE + outside do
        local reach = #scene < INSIDE and RADIUS // 3 or 600
        local home = vec3(math.random(-reach, reach), math.random(-reach, reach), math.random(-reach, reach))
        if #scene < INSIDE or home:len() > 2 * RADIUS then
            scene[#scene + 1] = { home = home }
        end
    end
    return scene
end

local function drawScene(scene)
    background(0)
    perspective(45, WIDTH / HEIGHT, 10, 4000)
    camera(0, 0, 2000, 0, 0, 0)
    for i, object in ipairs(scene) do
        local home, phase = object.home, ElapsedTime * 3 + i
        pushMatrix()
        translate(home.x + 5 * math.sin(phase), home.y + 5 * math.cos(phase), home.z)
        reticle.tag(object)
        ball:draw()
        popMatrix()
    end
end

local speck = image(1, 1)

local function waitForRenderer()
    setContext(speck)
    background(0)
    setContext()
    speck:get(1, 1)
end

-- Microseconds for each.
local function overlap(count)
    local center, start = vec3(0, 0, 0), os.clock()
    for _ = 1, count do
        assert(#reticle.overlap(center, RADIUS) == INSIDE)
    end
    return 1e6 * (os.clock() - start) / count
end

local function median(values)
    table.sort(values)
    return values[(#values + 1) // 2]
end

local function report(title, many, few, goal)
    local ratios = {}
    for i, time in ipairs(many) do
        ratios[i] = time / few[i]
    end
    local middle = median(ratios)
    print(("| %s | %.3f us | %.3f us | %.2fx | %.2f to %.2f | %s |"):format(title, median(many), median(few), middle,
        ratios[1], ratios[#ratios], goal))
end

local function run()
    local few, many = makeScene(200), makeScene(2000)
    local first, later = { [few] = {}, [many] = {} }, { [few] = {}, [many] = {} }
    for round = 1, ROUNDS do
        for _, scene in ipairs({ few, many }) do
            -- As in a game, the frame before had the same objects and was asked about, so its tree is there to refit.
            drawScene(scene)
            coroutine.yield()
            overlap(100)
            drawScene(scene)
            coroutine.yield()
            waitForRenderer()
            first[scene][round] = overlap(1)
            later[scene][round] = overlap(QUERIES)
        end
    end
    report("An overlap with ten times the objects outside its sphere, and without", later[many], later[few],
        "2x the time at most")
    report("The same as a frame's first query", first[many], first[few], "2x the time at most")
    close()
end

draw = coroutine.wrap(run)
