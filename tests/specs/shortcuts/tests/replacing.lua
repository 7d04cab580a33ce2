local function replacing(owner, name, replacement, action)
    local original = owner[name]
    owner[name] = replacement
    local worked, message = pcall(action)
    owner[name] = original
    assert(worked, message)
end

local function own() return "own" end

test("a program gets its own library functions", function()
    replacing(math, "sqrt", own, function() expect.equal(math.sqrt(4), "own") end)
    replacing(math, "sqrt", math.abs, function() expect.equal(math.sqrt(-4), 4) end)
    replacing(table, "insert", own, function() expect.equal(table.insert({}, 1), "own") end)
    expect.equal(math.sqrt(4), 2)
end)

test("a program gets its own vector operators, fields and methods", function()
    local functions, v = getmetatable(vec2()), vec2(3, 4)
    replacing(functions, "__add", own, function() expect.equal(v + v, "own") end)
    replacing(functions, "__add", functions.__sub, function() expect.equal(v + v, vec2(0, 0)) end)
    replacing(functions, "__mul", own, function() expect.equal({ v * 2, 2 * v }, { "own", "own" }) end)
    replacing(functions, "len", own, function() expect.equal(v:len(), "own") end)
    replacing(functions, "__index", { x = "own" }, function() expect.equal(v.x, "own") end)
    replacing(functions, "__newindex", own, function() v.x = 9 end)
    replacing(functions, "len", getmetatable(vec3()).len, function() expect.equal(v:len(), 5) end)
    replacing(functions, "__add", nil, function()
        expect.error(function() return v + v end, "attempt to perform arithmetic on a vec2 value")
    end)
    expect.equal(v + v, vec2(6, 8))
end)

test("a number's own operator comes before a vector's", function()
    debug.setmetatable(0, { __mul = own })
    local first, second = 2 * vec2(3, 4), vec2(3, 4) * 2
    debug.setmetatable(0, nil)
    expect.equal({ first, second }, { "own", vec2(6, 8) })
end)

test("finalizers that a program adds are run", function()
    local vectors, tables = 0, 0
    local v = vec2(1, 2) + vec2(1, 2)
    replacing(getmetatable(v), "__gc", function() vectors = vectors + 1 end, function()
        local class = {}
        setmetatable({}, class)
        class.__gc = function() tables = tables + 1 end
        local function litter()
            for _ = 1, 10 do
                setmetatable({ v + v }, class)
            end
        end
        litter()
        collectgarbage()
    end)
    expect.equal({ vectors, tables }, { 10, 10 })
end)

test("a table's metamethods are asked", function()
    local stored = {}
    local list = setmetatable({ 1, nil, nil, nil }, { __newindex = stored })
    table.insert(list, "a")
    list[#list + 2] = "b"
    expect.equal(stored, { [2] = "a", [3] = "b" })

    local base = { name = own }
    local object = setmetatable({}, { __index = setmetatable({}, { __index = base }) })
    expect.equal({ object:name(), object.other }, { "own" })

    local class, key = { __index = base }, "__index"
    class[key] = nil
    setmetatable(object, class)
    expect.equal(object.name, nil)
    class[key] = base
    expect.equal({ object.name, select(2, pcall(table.unpack, object, 1, 1)) }, { own })
    base[1] = "first"
    expect.equal(object[1], "first")
end)

test("errors name the function and the argument", function()
    local v = vec3(1, 2, 3)
    expect.error(function() math.sqrt() end, "bad argument #1 to 'sqrt' (number expected, got no value)")
    expect.error(function() math.floor({}) end, "bad argument #1 to 'floor' (number expected, got table)")
    expect.error(function() table.insert(nil, 1) end, "bad argument #1 to 'insert' (table expected, got nil)")
    expect.error(function() setmetatable(setmetatable({}, { __metatable = 1 }), {}) end, "protected metatable")
    expect.error(function() return v + vec2(1, 2) end, "vec3 expected, got vec2")
    expect.error(function() return v * v end, "number expected, got vec3")
    expect.error(function() return 2 / v end, "vec3 expected, got number")
    expect.error(function() v:dot() end, "vec3 expected, got no value")
    expect.error(function() v.len() end, "vec3 expected, got no value")
    expect.error(function() v.x = nil end, "number expected, got nil")
    expect.error(function() v:missing() end, "attempt to call a nil value (method 'missing')")
    expect.error(function() for _ in next, { 1 }, "absent" do v = nil end end, "invalid key to 'next'")
end)
