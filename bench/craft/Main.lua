-- Each line is the median ratio of two versions that take turns, with the least and greatest beside it. Both move every
-- box in Lua, give it a colour of its own, keep all in view, and leave all to be picked.

local COUNT, FRAMES, ROUNDS = 2000, 20, 11

local function place(i, time)
    return i % 50 * 2 - 50, i // 50 * 2 - 40 + math.sin(time + i), (time * 90 + i) % 360
end

local function tint(i)
    return color(i % 256, 128, 255 - i % 256)
end

local function fromLua(lit)
    local box, things = reticle.box(1), {}
    box.culling = BACK
    for i = 1, COUNT do
        things[i] = { color = tint(i) }
    end
    return function(time)
        background(0)
        perspective(45, WIDTH / HEIGHT, 0.1, 1000)
        camera(0, 0, -120, 0, 0, 0)
        reticle.light(lit and {} or nil)
        for i, thing in ipairs(things) do
            local x, y, angle = place(i, time)
            pushMatrix()
            reticle.tag(thing)
            translate(x, y, 0)
            rotate(angle, 0, 1, 0)
            fill(thing.color)
            box:draw()
            popMatrix()
        end
    end
end

local function fromCraft(lit)
    local scene, entities = craft.scene(), {}
    scene.camera.z, scene.sky.active = -120, false
    for i = 1, COUNT do
        local entity = scene:entity()
        entity.model = craft.model.cube()
        entity.material = craft.material(lit and "Materials:Specular" or "Materials:Basic")
        entity.material.diffuse = tint(i)
        entities[i] = entity
    end
    return function(time)
        for i, entity in ipairs(entities) do
            local x, y, angle = place(i, time)
            entity.position = vec3(x, y, 0)
            entity.eulerAngles = vec3(0, angle, 0)
        end
        local start = os.clock()
        scene:draw()
        assert(scene.renderBatchCount == COUNT)
        return os.clock() - start
    end
end

-- The processor time of a whole frame, and of the part that `frame` reports.
local function measure(frame)
    local start, part = os.clock(), 0
    for i = 1, FRAMES do
        part = part + (frame(i / 60) or 0)
        coroutine.yield()
    end
    return (os.clock() - start) / FRAMES, part / FRAMES
end

local function report(title, rounds, key)
    table.sort(rounds, function(a, b) return a.lua / a[key] < b.lua / b[key] end)
    local least, median, most = rounds[1], rounds[ROUNDS // 2 + 1], rounds[ROUNDS]
    print(string.format("%-52s %5.1fx (%.1f to %.1f)  %.2f ms against %.2f", title, median.lua / median[key],
        least.lua / least[key], most.lua / most[key], median.lua * 1000, median[key] * 1000))
end

local function compare(name, lit)
    local lua, entities, rounds = fromLua(lit), fromCraft(lit), {}
    for i = 1, ROUNDS do
        rounds[i] = { lua = measure(lua) }
        rounds[i].frame, rounds[i].draw = measure(entities)
    end
    report(name .. ": Lua over Craft, whole frames", rounds, "frame")
    report(name .. ": Lua's frame over scene:draw() alone", rounds, "draw")
end

draw = coroutine.wrap(function()
    compare("2,000 lit boxes", true)
    compare("2,000 unlit boxes", false)
    close()
end)
