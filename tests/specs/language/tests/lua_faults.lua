-- Faults that releases of Lua 5.4 have had.

local function descend(levels)
    return levels > 0 and 1 + descend(levels - 1) or 0
end

-- An operand of `..` that stands for what `action` returns.
local function operand(action)
    return setmetatable({}, { __concat = function() return action() end })
end

-- A new coroutine's stack is small, so a deep call moves it.
local function onSmallStack(action)
    return coroutine.wrap(action)()
end

local growing = operand(function() return descend(300) end)

test("`..` goes on after a metamethod has grown the stack", function()
    expect.equal(onSmallStack(function() return "a" .. "b" .. growing end), "a300")
end)

test("`..` goes on after a metamethod has shrunk the stack", function()
    local shrinking = operand(function()
        collectgarbage()
        return "c"
    end)
    expect.equal(onSmallStack(function()
        descend(3000)
        return "a" .. "b" .. shrinking
    end), "ac")
end)

test("metamethods of `..` nest", function()
    local outer = operand(function() return "c" .. "d" .. growing end)
    local deeper = operand(function()
        descend(100)
        return "b" .. "x" .. outer
    end)
    expect.equal(onSmallStack(function() return "a" .. "x" .. outer end), "ac300")
    expect.equal(onSmallStack(function() return "a" .. "x" .. deeper end), "abc300")
end)

test("variables stay shared while a metamethod of `..` moves the stack", function()
    expect.equal(onSmallStack(function()
        local count = 1
        local function add() count = count + descend(300) end
        local text = "a" .. "b" .. operand(function() return add() or "c" end)
        add()
        return text .. count
    end), "ac601")
end)

test("a metamethod of `..` may yield", function()
    local resume = coroutine.wrap(function()
        return "a" .. "x" .. operand(function() return coroutine.yield(descend(300)) end)
    end)
    expect.equal(resume(), 300)
    expect.equal(resume("b"), "ab")
end)

test("an error in a metamethod of `..` is caught, and leaves no memory behind", function()
    local failing = operand(function() error(descend(300)) end)
    local function try()
        return { pcall(function() return "a" .. failing end) }
    end
    expect.equal(onSmallStack(try), { false, 300 })
    collectgarbage()
    local before = collectgarbage("count")
    for _ = 1, 1000 do
        onSmallStack(try)
    end
    collectgarbage()
    assert(collectgarbage("count") - before < 100) -- a thousand stacks would be over 600 KB
end)

test("coroutines that close each other without end give an error", function()
    local function chain(length)
        local last
        for _ = 1, length do
            local previous = last
            last = coroutine.create(function()
                local _ <close> = setmetatable({}, {
                    __close = function() assert(not previous or coroutine.close(previous), "unclosed") end,
                })
                coroutine.yield()
            end)
            coroutine.resume(last)
        end
        return last
    end
    expect.equal(coroutine.close(chain(10)), true)
    expect.equal(coroutine.close(chain(50000)), false)
    expect.equal(coroutine.close(chain(10)), true)
end)

test("an operator after many constants compiles rightly", function()
    local constants = {}
    for i = 1, 300 do
        constants[i] = i .. ".5"
    end
    expect.equal(load("local t = {" .. table.concat(constants, ",") .. "} return 4 | (8 or 16)")(), 12)
end)

test("a comparison may index the globals", function()
    local globals = { [true] = "yes", [false] = "no" }
    expect.equal({ load("return _ENV[1 < 2], _ENV[2 < 1]", "=chunk", "t", globals)() }, { "yes", "no" })
end)

test("an error at the end of a very long chain of fields is only an error", function()
    local chunk = load("local a = {} a.b = a return a" .. (".b"):rep(400000) .. ".c.d")
    expect.error(chunk, "field 'c'")
end)
