local noise = craft.noise

local function with(module, fields)
    for key, value in pairs(fields) do
        module[key] = value
    end
    return module
end

test("perlin gives the value of libnoise's tutorial, however it is asked", function()
    local perlin = noise.perlin()
    expect.near(perlin:getValue(1.25, 0.75, 0.5), 0.686347, 1e-6)
    expect.near({ perlin(1.25, 0.75, 0.5), perlin:getValue(vec3(1.25, 0.75, 0.5)) }, { 0.686347, 0.686347 }, 1e-6)
    expect.equal(
        { perlin.frequency, perlin.octaves, perlin.persistence, perlin.lacunarity, perlin.seed },
        { 1, 6, 0.5, 2, 0 }
    )
end)

test("each octave has the next seed, a higher frequency and less strength", function()
    local both = with(noise.perlin(), { octaves = 2, frequency = 0.5, lacunarity = 3, persistence = 0.25, seed = 7.0 })
    local first = with(noise.perlin(), { octaves = 1, seed = 7 })
    local second = with(noise.perlin(), { octaves = 1, seed = 8 })
    expect.near(both(0.6, 1.4, 2.2), first(0.3, 0.7, 1.1) + 0.25 * second(0.9, 2.1, 3.3))
    assert(first(0.3, 0.7, 1.1) ~= second(0.3, 0.7, 1.1))
end)

test("billow and rigidMulti fold the same noise", function()
    local size = math.abs(with(noise.perlin(), { octaves = 1 })(0.3, 0.7, 1.1))
    expect.near(with(noise.billow(), { octaves = 1 })(0.3, 0.7, 1.1), 2 * size - 1 + 0.5)
    expect.near(with(noise.rigidMulti(), { octaves = 1 })(0.3, 0.7, 1.1), (1 - size) ^ 2 * 1.25 - 1)
end)

test("modules do their arithmetic", function()
    local expected = { add = -1, multiply = -6, min = -3, max = 2, merge = -3 }
    for name, value in pairs(expected) do
        expect.equal(combine(name, -3, 2)(0, 0, 0), value, name)
    end
    expect.equal(
        { combine("merge", 0, 2)(0, 0, 0), combine("abs", -3)(0, 0, 0), combine("invert", 3)(0, 0, 0) },
        { 2, 3, -3 }
    )
    expect.equal(with(combine("scaleOffset", 3), { scale = 2, offset = 1 })(0, 0, 0), 7)
    expect.equal(noise.const()(1, 2, 3), 0)
end)

test("gradient falls with height, and others move the point", function()
    local gradient = noise.gradient()
    expect.equal({ gradient(9, -1, 9), gradient(9, 0.25, 9), gradient(9, 2, 9) }, { 1, 0.75, 0 })
    local scale = noise.scale(1, 2, 1)
    scale:setSource(0, gradient)
    expect.equal(scale(0, 0.25, 0), 0.5)
    expect.equal(combine("displace", gradient, 5, 0.5, 5)(0, 0.25, 0), 0.25)
    local turbulence = with(combine("turbulence", gradient), { power = 0.1, frequency = 2, roughness = 2, seed = 3 })
    local moved = turbulence(0.3, 0.5, 0.7) - 0.5
    turbulence.power = 0.2
    assert(moved ~= 0)
    expect.near(turbulence(0.3, 0.5, 0.7) - 0.5, 2 * moved)
end)

test("select includes its bounds, and blends across them", function()
    local select = combine("select", 10, 20, noise.gradient())
    select:setBounds(0.25, 0.75)
    expect.equal(
        { select(0, 0.125, 0), select(0, 0.25, 0), select(0, 0.75, 0), select(0, 0.875, 0) },
        { 10, 20, 20, 10 }
    )
    select.falloff = 0.125
    expect.near({ select(0, 0.25, 0), select(0, 0.5, 0) }, { 15, 20 })
    select.falloff = 0
    select:setBounds(0.5, 0.5)
    expect.equal({ select(0, 0.5, 0), select(0, 0.25, 0) }, { 20, 10 })
end)

test("a cache never gives an old value, and a module keeps its sources", function()
    for _, name in ipairs({ "cache", "chunkCache2D" }) do
        local source = combine("scaleOffset", noise.gradient())
        local cache = combine(name, source)
        collectgarbage()
        expect.equal({ cache(0, 0.25, 0), cache(0, 0.5, 0) }, { 0.75, 0.5 })
        source.offset = 1
        expect.equal(cache(0, 0.5, 0), 1.5)
    end
end)

test("mistakes are explained", function()
    local a = noise.add()
    local b = combine("abs", a)
    expect.error(function() b(0, 0, 0) end, "craft.noise.add has no source 0")
    expect.error(function() a:setSource(0, a) end, "cycle")
    expect.error(function() a:setSource(1, b) end, "cycle")
    expect.error(function() a:setSource(2, noise.const()) end, "there is no source 2")
    expect.error(function() a:setSource(-1, noise.const()) end, "there is no source -1")
    expect.error(function() noise.perlin().octaves = 31 end, "from 1 to 30, got 31")
    expect.error(function() noise.turbulence().roughness = 0 end, "from 1 to 30, got 0")
    expect.error(function() noise.perlin().frequency = NAN end, "must be finite")
    expect.error(function() noise.select():setBounds(1, 0) end, "lower bound must come first")
    expect.equal(type(noise.rigidMulti()(NAN, math.huge, 1e300)), "number")
end)

test("a graph that is too deep or too wide is refused, and freed", function()
    local top = noise.abs()
    local bottom = top
    for _ = 1, 50000 do
        local below = noise.abs()
        bottom:setSource(0, below)
        bottom = below
    end
    collectgarbage()
    expect.error(function() top(0, 0, 0) end, "too many modules")
    expect.error(function()
        local doubled = noise.const(1)
        for _ = 1, 60 do
            doubled = combine("add", doubled, doubled)
        end
    end, "too many modules")
end)
