test("a shot stops at the first thing on its step, however long that is", function(t)
    show(t, function()
        disc("near", 300, 100, 50)
        disc("far", 600, 100, 50)
    end)
    local pool = reticle.shots()
    pool:fire(vec2(100, 130), vec2(1000, 0), { data = 7, owner = "me" })
    local hits = pool:update(1)
    local hit = hits[1]
    expect.equal({ #hits, pool.count, hit.object, hit.data, hit.owner, hit.ended }, { 1, 0, "near", 7, "me", true })
    expect.near({ hit.point, hit.normal }, { vec3(260, 130, 0), vec3(-0.8, 0.6, 0) }) -- a 3-4-5 triangle
    expect.near({ hit.distance, hit.time, hit.velocity }, { 160, 0.16, vec2(1000, 0) })
end)

test("hits come in order of time, and shots stay in order of firing", function(t)
    show(t, function()
        reticle.tag("wall")
        rect(500, 0, 10, 700)
    end)
    local pool = reticle.shots({ radius = 5 })
    for i, x in ipairs({ 420, 100, 480, 200, 450 }) do
        pool:fire(vec2(x, 100), vec2(100, 0), { data = i })
    end
    local hits, left = pool:update(1), {}
    for position, _, data in pool:each() do
        left[#left + 1] = { position, data }
    end
    expect.equal({ #hits, hits[1].data, hits[2].data, hits[3].data }, { 3, 3, 5, 1 })
    expect.near(hits[1].time, 0.15, 1e-4)
    expect.equal(left, { { vec2(200, 100), 2 }, { vec2(300, 100), 4 } })
end)

test("a shot passes through its owner, what is ignored, and what the filter rejects", function(t)
    local gunner, friend = { pos = vec2(100, 100) }, {}
    show(t, function()
        for i, object in ipairs({ gunner, friend, "ghost", "foe" }) do
            disc(object, 100 * i, 100, 20)
        end
    end)
    local pool = reticle.shots({
        ignore = { friend },
        filter = function(object)
            return object ~= "ghost"
        end,
    })
    pool:fire(gunner, vec2(500, 0))
    pool:fire(gunner.pos, vec2(500, 0), { owner = gunner })
    pool:fire(vec2(0, 100), vec2(500, 0))
    local hits = pool:update(1)
    expect.equal({ hits[1].object == gunner, hits[2].object, hits[3].object }, { true, "foe", "foe" })
    expect.equal(hits[2].owner == gunner, true)
end)

test("a shot pierces each object once, though it takes many frames to cross", function(t)
    show(t, function()
        disc("a", 200, 100, 40)
        disc("a", 230, 100, 40)
        disc("b", 260, 100, 40)
        disc("c", 400, 100, 40)
        disc("d", 500, 100, 40)
    end)
    for _, dt in ipairs({ 1 / 60, 5 }) do
        local pool, struck = reticle.shots({ pierce = 2 }), {}
        pool:fire(vec2(100, 100), vec2(100, 0))
        for _ = 1, 5 / dt do
            for _, hit in ipairs(pool:update(dt)) do
                struck[#struck + 1] = hit.object .. (hit.ended and "!" or "")
            end
        end
        expect.equal({ struck, pool.count }, { { "a", "b", "c!" }, 0 })
    end
end)

test("shots bounce off scenery, and in 2D off what is listed as scenery", function(t)
    show(t, function()
        reticle.tag("wall")
        rect(500, 0, 10, 700)
        disc("foe", 300, 400, 10)
    end)
    local pool = reticle.shots({ bounce = 0.5, scenery = { "wall" } })
    pool:fire(vec2(400, 100), vec2(100, 100))
    expect.equal(pool:update(2)[1].ended, false)
    expect.near({ firstShot(pool) }, { vec2(450, 250), vec2(-50, 50) }, 1e-2)
    local hit = pool:update(4)[1]
    expect.equal({ hit.object, hit.ended }, { "foe", true })
end)

test("a dropped ball bounces lower each time, never sinks, and ends", function(t)
    show(t, function()
        lookOn()
        box(nil, vec3(0, -1, 0), vec3(100, 2, 100))
    end)
    for _, radius in ipairs({ 0, 0.5 }) do
        for _, dt in ipairs({ 1 / 60, 0.7 }) do
            local pool, times, now = reticle.shots({ radius = radius, gravity = vec3(0, -10, 0), bounce = 0.5 }), {}, 0
            pool:fire(vec3(3, 5 + radius, 1), vec3(0, 0, 0))
            while pool.count > 0 do
                expect.equal(firstShot(pool).y >= radius - 1e-4, true)
                for _, hit in ipairs(pool:update(dt)) do
                    times[#times + 1] = now + hit.time
                end
                now = now + dt
            end
            expect.near({ times[1], times[2], times[3] }, { 1, 2, 2.5 }, 1e-3)
            expect.equal(#times, 6, "it leaves at 10 / 2 ^ n, and a sixth is too slow")
        end
    end
end)

test("drag and life are exact at any dt", function(t)
    show(t, function()
        disc("beyond", 260, 100, 10)
    end)
    for _, steps in ipairs({ 1, 7, 120 }) do
        local slowed, brief = reticle.shots({ drag = math.log(2) }), reticle.shots({ life = 1.4 })
        slowed:fire(vec2(0, 0), vec2(100, 0))
        brief:fire(vec2(100, 100), vec2(100, 0))
        for _ = 1, steps do
            slowed:update(2 / steps)
            expect.equal(#brief:update(2 / steps), 0)
        end
        expect.near({ firstShot(slowed) }, { vec2(75 / math.log(2), 0), vec2(25, 0) }, 1e-9)
        expect.equal(brief.count, 0)
    end
end)

test("a shot homes at its rate of turn, on the centre of what was drawn", function(t)
    local pool = reticle.shots({ turn = 90 })
    pool:fire(vec2(0, 0), vec2(100, 0), { target = vec2(0, 1e9) })
    pool:update(0.5)
    local position, velocity = firstShot(pool)
    local radius = 200 / math.pi
    expect.near(velocity, vec2(1, 1) * 100 / math.sqrt(2))
    expect.near(position, vec2(math.sqrt(0.5), 1 - math.sqrt(0.5)) * radius, 1)

    local giant = { pos = vec3(20, 0, 0) }
    show(t, function()
        lookOn()
        box(giant, vec3(20, 10, 0), vec3(2, 20, 2))
    end)
    pool = reticle.shots({ turn = 720 })
    pool:fire(vec3(0, 10, 0), vec3(0, 0, 20), { target = giant })
    local hit = pool:update(3)[1]
    expect.equal(hit.object == giant, true)
    expect.near(hit.point.y, 10)
end)

test("a shot whose target has gone flies straight on", function(t)
    show(t, function()
        disc("prey", 500, 500, 10)
    end)
    local pool = reticle.shots({ turn = 90 })
    pool:fire(vec2(0, 0), vec2(100, 0), { target = "prey" })
    show(t, nil)
    pool:update(1)
    expect.near(firstShot(pool), vec2(100, 0))
end)
