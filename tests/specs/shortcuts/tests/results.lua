-- A call from Lua may take a shortcut, and one from pcall never does, so each checks the other.

local NUMBERS = { 0, 1, -7, 0.0, -0.0, 1.0, 0.1, -2.5, 2.5, 1e300, -1e-300, 2 ^ 63, -2 ^ 63, math.huge, -math.huge,
    math.maxinteger, math.mininteger, 0 / 0, "3", "-1.5" }

-- Tells integers from floats, and 0 from -0.
local function exactly(value)
    if type(value) == "userdata" then
        local parts = { value:unpack() }
        for i, part in ipairs(parts) do
            parts[i] = exactly(part)
        end
        return table.concat(parts, " ")
    end
    return value ~= value and "nan" or ("%q"):format(value)
end

local function agree(result, action, ...)
    local worked, expected = pcall(action, ...)
    assert(worked, expected)
    expect.equal(exactly(result), exactly(expected))
end

test("math gives the same with a shortcut as without", function()
    for _, a in ipairs(NUMBERS) do
        for _, name in ipairs({ "abs", "ceil", "cos", "floor", "sin", "sqrt" }) do
            agree(math[name](a), math[name], a)
        end
        for _, b in ipairs(NUMBERS) do
            agree(math.min(a, b), math.min, a, b)
            agree(math.max(a, b), math.max, a, b)
        end
    end
    expect.equal({ math.sqrt(6.25), math.floor(-2.5), math.ceil(-2.5), math.max(1, 9, 4) }, { 2.5, -3, -2, 9 })
end)

test("vectors give the same with a shortcut as without", function()
    math.randomseed(7)
    local function number()
        return math.random() < 0.2 and NUMBERS[math.random(#NUMBERS - 2)] or math.random() * 20 - 10
    end
    for size, make in pairs({ [2] = vec2, [3] = vec3, [4] = vec4 }) do
        local functions = getmetatable(make())
        for _ = 1, 200 do
            local parts = { number(), number(), number(), number() }
            local a, b, k = make(table.unpack(parts, 1, size)), make(number(), number(), number()), number()
            agree(a, make, table.unpack(parts, 1, size))
            agree(a + b, functions.__add, a, b)
            agree(a - b, functions.__sub, a, b)
            agree(a * k, functions.__mul, a, k)
            agree(k * a, functions.__mul, k, a)
            agree(0.3 * a, functions.__mul, 0.3, a)
            agree(a / k, functions.__div, a, k)
            agree(a / 3, functions.__div, a, 3)
            for _, name in ipairs({ "len", "lenSqr", "normalize" }) do
                agree(a[name](a), functions[name], a)
            end
            for _, name in ipairs({ "dot", "dist", "distSqr" }) do
                agree(a[name](a, b), functions[name], a, b)
            end
            expect.equal(exactly(make(a.x, a.y, a.z, a.w)), exactly(a))
            a.x, a.y, a.z, a.w = b.x, b.y, b.z or 5, b.w or 6
            expect.equal(exactly(a), exactly(b))
        end
    end
end)

test("a call gives as many results as its place wants", function()
    local function tail(x) return math.abs(x) end
    local function append(list, ...) return table.insert(list, ...) end
    local first, second = math.abs(-3)
    expect.equal({ first, second == nil, tail(-4) }, { 3, true, 4 })
    local list = { 1, 2, 3, nil, nil, nil, nil, nil }
    expect.equal(select("#", append(list, 4)), 0)
    expect.equal(select("#", table.insert(list, 5)), 0)
    expect.equal((table.insert(list, 6)), nil)
    expect.equal(list, { 1, 2, 3, 4, 5, 6 })
end)

test("a float's remainder takes the sign of the divisor", function()
    local cases = { { 2.5, 8, 2.5 }, { 8.0, 8, 0.0 }, { 10.5, 8, 2.5 }, { -2.5, 8, 5.5 }, { 2.5, -8, -5.5 },
        { -0.0, 8, -0.0 }, { 2.5, math.huge, 2.5 }, { 0.0, 0, 0 / 0 } }
    for _, case in ipairs(cases) do
        expect.equal(exactly(case[1] % case[2]), exactly(case[3]))
    end
end)

test("== tells values apart by type and identity, and asks __eq", function()
    local long, same = ("long"):rep(20), { __eq = function() return true end }
    local values = { 1, 1.0, 2, 0.5, "1", "a", long, ("long"):rep(20), true, false, {}, {}, print, math.abs }
    for i = 1, #values + 1 do
        local a = values[i]
        for j = 1, #values + 1 do
            expect.equal(a == values[j], rawequal(a, values[j]))
        end
        expect.equal({ a == "a", a == 0.5, a == nil, a == true }, { i == 6, i == 4, i > #values, i == 9 })
    end
    expect.equal({ {} == setmetatable({}, same), setmetatable({}, same) == {}, 0 / 0 == 0 / 0 }, { true, true, false })
end)

test("one line of code finds a field in tables of every shape", function()
    local function bump(object)
        object.count = (object.count or 100) + 1
        return object.count
    end
    local object = { count = 0 }
    for size = 1, 40 do
        object["field" .. size] = size
        local other = { ["other" .. size] = 1, count = size % 2 == 0 and -size or nil }
        expect.equal({ bump(object), bump(other) }, { size, size % 2 == 0 and 1 - size or 101 })
    end
    object.count = nil
    collectgarbage()
    expect.equal(bump(object), 101)
end)

test("pairs goes in the order of next, also while fields are cleared and collected", function()
    local mixed = { 10, 20, nil, 40, [100] = 1, [2.5] = 2, [true] = 3, [print] = 4, [("long"):rep(20)] = 5 }
    for i = 1, 30 do
        mixed["key" .. i], mixed[{}] = i, i
    end
    local expected, visited = {}, 0
    repeat
        local key = next(mixed, expected[#expected])
        expected[#expected + 1] = key
    until key == nil
    for key, value in pairs(mixed) do
        visited = visited + 1
        assert(rawequal(key, expected[visited]) and value == mixed[key])
        mixed[key] = nil
        if visited % 8 == 0 then
            collectgarbage()
        end
    end
    expect.equal({ visited, next(mixed) }, { 68 })
end)

test("ipairs stops at a hole, asks __index, and sees the list change", function()
    local function total(list)
        local sum = 0
        for _, value, nothing in ipairs(list) do
            sum = sum + (nothing or value)
        end
        for i, value in ipairs(list) do
            sum = sum + value
            list[i + 1] = value == 4 and 8 or list[i + 1]
        end
        return sum
    end
    expect.equal(total({ 1, 2, nil, 16 }), 6)
    expect.equal(total(setmetatable({ 1, nil, 16 }, { __index = { [2] = 2 } })), 38)
    expect.equal(total({ 1, 2, 4 }), 22)
end)
