test("lpeg and re match, capture and nest", function()
    local lpeg = require("lpeg")
    local number = lpeg.R("09") ^ 1 / tonumber
    expect.equal(lpeg.Ct(number * ("," * number) ^ 0):match("1,22,333"), { 1, 22, 333 })
    local balanced = lpeg.P({ "(" * (1 - lpeg.S("()") + lpeg.V(1)) ^ 0 * ")" })
    expect.equal(balanced:match("(a(b))c"), 7)
    expect.equal(balanced:match("(a(b)"), nil)
    expect.equal({ require("re").match("x=3, y=14", "( {%d+} / . )*") }, { "3", "14" })
    expect.error(function() lpeg.Cmt(1, function() error("from a capture") end):match("x") end, "from a capture")
    expect.equal(package.preload.lpeg(), lpeg)
end)

test("a pattern that would overflow LPeg is refused, and the deepest allowed one works", function()
    local lpeg = require("lpeg")
    local a = lpeg.P("a")
    expect.error(function() return a ^ -1000000 end, "over the limit")
    expect.error(function() return a ^ 0x7FFFFFFF end, "over the limit")
    expect.error(function() return lpeg.P(1 << 31) end, "over the limit")
    expect.error(function() return a * ("b"):rep(1 << 20) end, "over the limit")
    expect.error(function() return lpeg.P({ a ^ 5000, a ^ 5000, a ^ 5000, a ^ 5000 }) end, "over the limit")
    local deepest = reticle.platform == "web" and 1000 or 8000 -- a browser has a small stack
    expect.equal((a ^ -deepest):match("aaa"), 4)
end)

test("a pattern is not freed while it is matching", function()
    local lpeg = require("lpeg")
    expect.equal(getmetatable(lpeg.P(1)).__gc, nil)

    local function collect(_, position)
        collectgarbage()
        return position
    end
    local revived
    collectgarbage("incremental")
    collectgarbage("stop")
    do
        local holder = { lpeg.Cmt("a", collect) * lpeg.C("bc") }
        -- Finalizers run newest first and a few at a time, so these keep the pattern's waiting.
        for _ = 1, 1000 do
            setmetatable({}, { __gc = function() end })
        end
        setmetatable(holder, { __gc = function(self) revived = self[1] end })
    end
    while not revived do
        collectgarbage("step", 0)
    end
    expect.equal(revived:match("abc"), "bc")
end)
