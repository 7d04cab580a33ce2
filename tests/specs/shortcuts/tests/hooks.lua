-- The events of `action`, each as `describe` puts it, or left out for nil.
local function trace(action, mask, count, describe)
    local events, thread = {}, coroutine.create(action)
    debug.sethook(thread, function(event, line) events[#events + 1] = describe(event, line) end, mask, count)
    assert(coroutine.resume(thread))
    return table.concat(events, " ")
end

test("call and return hooks see the functions that have shortcuts", function()
    local v, list = vec2(3, 4), { 1, 2 }
    local function action()
        for _ in ipairs(list) do math.abs(-1) end
        return (v + v).x
    end
    local function name()
        return debug.getinfo(3, "n").name
    end
    action()
    expect.equal(trace(action, "c", 0, name), "ipairs for iterator abs for iterator abs for iterator add index")
    expect.equal(trace(action, "r", 0, name), "ipairs for iterator abs for iterator abs for iterator add index")
end)

test("a line hook sees each turn of a loop", function()
    local action = load("local n = 0\nfor _, x in ipairs({1, 2, 3}) do n = n + math.abs(x) end\n"
        .. "for _ in pairs({a = 1, b = 2}) do\nn = n + 1\nend")
    expect.equal(trace(action, "l", 0, function(_, line) return line end), "1 2 2 2 2 3 4 3 4 3 5")
end)

test("a count hook counts alike with and without shortcuts", function()
    local function action()
        local v = vec2(1, 1)
        for _, x in ipairs({ 1, 2, 3 }) do
            v = v * math.sqrt(x)
        end
        return v:len()
    end
    local function counts(event)
        return event == "count" and "." or nil
    end
    local counted = trace(action, "", 1, counts)
    assert(#counted > 40)
    expect.equal(counted, trace(action, "c", 1, counts))
end)

test("a hook can stop a loop over a list that never ends", function()
    local thread = coroutine.create(function()
        local list = { 1 }
        for i in ipairs(list) do list[i + 1] = i end
    end)
    debug.sethook(thread, function() error("stopped", 0) end, "", 1000)
    expect.equal({ coroutine.resume(thread) }, { false, "stopped" })
end)
