-- Hands each touch to the first object that wants it, so that buttons, tools and a camera can share the screen.

local router = { handlers = {} } -- {target, priority, multi}, lowest priority first
touches = router

local holders = {} -- by touch id, the handlers that get the rest of that touch
local scroller -- the handler that gets the rest of this scroll

-- Handlers may come and go while one is being called.
local function copy(list)
    return table.move(list, 1, #list, 1, {})
end

local function indexOf(list, handler)
    for index, other in ipairs(list) do
        if other == handler then
            return index
        end
    end
end

local function isOver(event)
    return event.state == ENDED or event.state == CANCELLED
end

function router.addHandler(target, priority, multi)
    if type(target) ~= "table" and type(target) ~= "userdata" then
        error("addHandler needs an object with a touched method, got " .. type(target), 2)
    end
    local handler = { target = target, priority = priority or 0, multi = multi or false, held = 0 }
    local place = #router.handlers + 1
    while place > 1 and router.handlers[place - 1].priority > handler.priority do
        place = place - 1
    end
    table.insert(router.handlers, place, handler)
end

-- Given anything that is not a handler, it removes the last. Programs count on that to let go of a camera.
function router.removeHandler(target)
    local place = #router.handlers
    for index, handler in ipairs(router.handlers) do
        if handler.target == target then
            place = index
            break
        end
    end
    local handler = table.remove(router.handlers, place)
    if handler then
        handler.removed = true
    end
end

local function offer(handler, touch)
    local target = handler.target
    if handler.removed or (handler.held > 0 and not handler.multi) or not target.touched then
        return false
    end
    if not target:touched(touch) then
        return false
    end
    handler.held = handler.held + 1
    holders[touch.id] = holders[touch.id] or {}
    table.insert(holders[touch.id], handler)
    return true
end

local function release(id)
    for _, handler in ipairs(holders[id] or {}) do
        handler.held = handler.held - 1
    end
    holders[id] = nil
end

function router.touched(touch)
    if touch.state == BEGAN then
        release(touch.id) -- a program that forwards touches may have kept the end of the last to itself
        for _, handler in ipairs(copy(router.handlers)) do
            if offer(handler, touch) then
                return true
            end
        end
        return false
    end
    local held = copy(holders[touch.id] or {})
    for _, handler in ipairs(held) do
        if not handler.removed then
            handler.target:touched(touch)
        end
    end
    if isOver(touch) then
        release(touch.id)
    end
    return #held > 0
end

-- Those that take the touch get the rest of it, and so does `owner`.
function router.share(owner, touch, priority)
    local begun = setmetatable({ state = BEGAN }, { __index = touch })
    local taken = false
    for _, handler in ipairs(copy(router.handlers)) do
        if handler.priority == priority and handler.target ~= owner then
            taken = not indexOf(holders[touch.id] or {}, handler) and offer(handler, begun) or taken
        end
    end
    return taken
end

function router.scroll(gesture)
    if gesture.state == BEGAN then
        scroller = nil
        for _, handler in ipairs(copy(router.handlers)) do
            if handler.target.scroll and handler.target:scroll(gesture) then
                scroller = handler
                return true
            end
        end
        return false
    end
    local handler = scroller
    if isOver(gesture) then
        scroller = nil
    end
    if handler and not handler.removed then
        handler.target:scroll(gesture)
    end
    return handler ~= nil
end

function router.hover(gesture)
    for _, handler in ipairs(copy(router.handlers)) do
        if handler.target.hover then
            handler.target:hover(gesture)
        end
    end
end

function touched(touch)
    router.touched(touch)
end

function scroll(gesture)
    router.scroll(gesture)
end

function hover(gesture)
    router.hover(gesture)
end
