local NAN = 0 / 0

test("senseless options and arguments are named", function()
    local pool = reticle.shots()
    pool:fire(vec2(0, 0), vec2(1, 0))
    for _, case in ipairs({
        { "radius must be 0 or more, got -1", reticle.shots, { radius = -1 } },
        { "life must be positive", reticle.shots, { life = 0 } },
        { "drag must be finite", reticle.shots, { drag = NAN } },
        { "gravity must be a vec2 or a vec3", reticle.shots, { gravity = -10 } },
        { "bounce must be a share of the speed", reticle.shots, { bounce = 2 } },
        { "pierce must be a whole number", reticle.shots, { pierce = 1.5 } },
        { "filter must be a function", reticle.shots, { filter = 3 } },
        { "scenery must be an array", reticle.shots, { scenery = "wall" } },
        { 'did you mean "radius"', reticle.shots, { radios = 1 } },
        { "from must be finite", pool.fire, pool, vec2(NAN, 0), vec2(1, 0) },
        { "velocity must be a vec2 or a vec3", pool.fire, pool, vec2(0, 0), 5 },
        { "velocity must be 2D", pool.fire, pool, vec2(0, 0), vec3(1, 0, 1) },
        { "target must be", pool.fire, pool, vec2(0, 0), vec2(1, 0), { target = true } },
        { "dt must be 0 or more", pool.update, pool, -1 },
        { "dt must be a number", pool.update, pool },
        { "a picture or a mesh", pool.draw, pool, {} },
        { "size must be finite", pool.draw, pool, image(2, 2), NAN },
    }) do
        expect.error(function()
            case[2](table.unpack(case, 3))
        end, case[1])
    end
    expect.equal(pool.count, 1)
end)

test("an error in the filter moves no shot, and the filter may not change the pool", function(t)
    show(t, function()
        disc("foe", 200, 100, 20)
    end)
    local action
    local pool = reticle.shots({
        filter = function()
            return action()
        end,
    })
    pool:fire(vec2(100, 100), vec2(100, 0))
    for _, method in ipairs({ "fire", "clear", "update" }) do
        action = function()
            pool[method](pool, vec2(0, 0), vec2(1, 0))
        end
        expect.error(function()
            pool:update(1)
        end, method .. ": the pool is being updated")
        expect.equal({ pool.count, (firstShot(pool)) }, { 1, vec2(100, 100) })
    end
    action = function()
        getmetatable(pool).__gc(pool)
        return true
    end
    expect.equal(#pool:update(1), 1)
end)

test("owners, targets and data live as long as their shots", function(t)
    show(t, function()
        disc("foe", 200, 100, 20)
    end)
    local alive = setmetatable({}, { __mode = "k" })
    local function fire(pool, y)
        local options = { owner = {}, target = {}, data = {} }
        alive[options.owner], alive[options.target], alive[options.data] = true, true, true
        pool:fire(vec2(100, y), vec2(100, 0), options)
    end
    local function survivors()
        collectgarbage()
        local count = 0
        for _ in pairs(alive) do
            count = count + 1
        end
        return count
    end
    local pool = reticle.shots({ life = 2, turn = 10 })
    fire(pool, 100)
    fire(pool, 300)
    expect.equal(survivors(), 6)
    pool:update(1)
    expect.equal(survivors(), 3, "one has hit")
    fire(pool, 300)
    pool:update(1)
    expect.equal(survivors(), 3, "one has run out of life")
    pool:clear()
    expect.equal({ survivors(), pool.count }, { 0, 0 })
end)

test("the largest numbers do no harm", function(t)
    show(t, function()
        disc("foe", 200, 100, 20)
    end)
    local pool = reticle.shots({ gravity = vec2(1e30, 0), life = 1e30, turn = 1e30, radius = 1e-30 })
    for i = 1, 40 do
        pool:fire(vec2(1e30, -1e30 / i), vec2(1e30 / i, 1e30), { target = i % 2 == 0 and vec2(1e30, 1e30) or nil })
    end
    for _, dt in ipairs({ 0, 1e-300, 1, 1e29 }) do
        pool:update(dt)
        pool:draw(image(2, 2))
        pool:draw(reticle.box(1))
    end
    expect.equal(pool.count, 40)
end)
