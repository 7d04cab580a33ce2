local log = {}
local STATES = { [BEGAN] = "began", [MOVING] = "moving", [ENDED] = "ended" }

local function handler(name, takes, priority, multi)
    local object = {}
    function object:touched(touch)
        log[#log + 1] = name .. " " .. STATES[touch.state]
        self.touch = touch
        return takes
    end
    touches.addHandler(object, priority, multi)
    return object
end

local function heard()
    local text = table.concat(log, ", ")
    log = {}
    return text
end

test("a touch is offered by priority, and the taker alone gets the rest", function(t)
    handler("last", true, 5)
    handler("taker", true)
    handler("first", false, -3)
    finger(t, "began", 10, 10)
    finger(t, "moving", 20, 10)
    finger(t, "ended", 20, 10)
    expect.equal(heard(), "first began, taker began, taker moving, taker ended")
end)

test("only a handler of several touches is offered a second", function(t)
    handler("one", true, 0)
    handler("many", true, 1, true)
    for id = 1, 3 do
        finger(t, "began", 10, 10, id)
    end
    finger(t, "ended", 10, 10, 1)
    finger(t, "began", 10, 10, 4)
    expect.equal(heard(), "one began, many began, many began, one ended, one began")
end)

test("touched says whether anyone took the touch", function()
    expect.equal(touches.touched({ id = 1, state = BEGAN }), false)
    handler("a", true)
    expect.equal(touches.touched({ id = 1, state = MOVING }), false)
    expect.equal(touches.touched({ id = 2, state = BEGAN }), true)
    expect.equal(touches.touched({ id = 2, state = ENDED }), true)
    expect.error(touches.addHandler, "needs an object")
end)

test("removing a handler cuts it off, and a stranger removes the last", function(t)
    local a = handler("a", true)
    handler("b", false, 1)
    handler("c", false, 2)
    finger(t, "began", 10, 10)
    touches.removeHandler(a)
    finger(t, "ended", 10, 10)
    touches:removeHandler()
    finger(t, "began", 10, 10)
    expect.equal(heard(), "a began, b began")
    touches.removeHandler(nil)
    touches.removeHandler(nil)
end)

test("a shared touch begins again for those of one priority", function(t)
    local owner = handler("owner", true, -1)
    handler("friend", true, 0)
    handler("other", true, 1)
    finger(t, "began", 10, 10)
    touches.share(owner, owner.touch, 0)
    touches.share(owner, owner.touch, 0)
    finger(t, "ended", 10, 10)
    expect.equal(heard(), "owner began, friend began, owner ended, friend ended")
end)

test("a scroll goes to its taker, and a hover to all", function(t)
    local scrolled, hovered = { 0, 0 }, { 0, 0 }
    handler("deaf", false, -1)
    for i = 1, 2 do
        local object = handler("", false, i)
        function object:scroll(gesture)
            scrolled[i] = scrolled[i] + gesture.delta.y
            return true
        end
        function object:hover(gesture)
            hovered[i] = gesture.location.x
        end
    end
    t.input("mouse move 30 40")
    t.input("scroll 0 7")
    t.step(2)
    expect.equal(scrolled, { 7, 0 })
    expect.equal(hovered, { 30, 30 })
end)
