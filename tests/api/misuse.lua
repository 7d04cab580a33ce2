-- Calls every function, method and operator, and sets every field, in a random order and with values both fitting and
-- odd. Errors are expected. The test is that the engine neither crashes nor hangs.

local definitions = require("api.definitions")
local values = require("api.values")

local pick, random, pcall, unpack = values.pick, math.random, pcall, table.unpack
local ACTIONS_PER_FRAME, FINALIZERS_PER_FRAME = 200, 8000

-- These would end the run, stop its frames or reseed its random numbers, by design.
local SPARED = {
    close = true, restart = true, ["viewer.close"] = true, ["viewer.restart"] = true, setfenv = true, module = true,
    ["viewer.paused"] = true, ["viewer.drawOnRequest"] = true, ["reticle.breakpoint"] = true, ["reticle.rewind"] = true,
}

-- Ways to free or move an object's memory: the worst that can happen to it in the middle of a call.
local WRECKS = {
    function(object) getmetatable(object).__gc(object) end,
    function(object) object:destroy() end,
    function(object) object:clear() end,
    function(object) object:resize(pick({ 0, 3, 900 })) end,
    function(object) object.vertices, object.texture, object.shader = nil, nil, nil end,
    function(object) object:part("word", nil) end,
    function(object) setContext(object) end,
}

-- Lua's own functions that the engine replaces or wraps.
local WRAPPED = {
    "load", "loadfile", "dofile", "require", "print", "select", "string.format", "string.sub", "string.char",
    "io.open", "io.lines", "os.date", "os.time", "os.getenv", "coroutine.resume", "coroutine.wrap", "coroutine.close",
    "debug.getinfo", "debug.getlocal", "debug.getupvalue", "debug.upvalueid", "debug.getmetatable", "debug.traceback",
}

local actions = {}

local function addAction(name, action)
    if not SPARED[name] then
        actions[#actions + 1] = { name = name, run = action }
    end
end

local function arguments(forms)
    local form, list = pick(forms), {}
    local count = #form + (form.repeats and random(0, 5) or 0)
    count = random(6) == 1 and random(0, count + 2) or count
    for i = 1, count do
        list[i] = values.of(form[i] or form[#form] or "any")
    end
    return unpack(list, 1, count)
end

local function addCalls()
    for _, call in ipairs(definitions.calls) do
        local callee = call.path and definitions.find(call.path)
        if callee then
            addAction(call.path, function() return callee(arguments(call.forms)) end)
        elseif call.method then
            addAction(call.class .. ":" .. call.method, function()
                return values.object(call.class)[call.method](values.of(call.class), arguments(call.forms))
            end)
        end
    end
    for _, path in ipairs(WRAPPED) do
        local callee, forms = definitions.find(path), { { "string|integer|function|thread", "string|integer" } }
        addAction(path, function() return callee(arguments(forms)) end)
    end
end

local function addFields(class, getObject)
    for field, kind in pairs(class.fields) do
        addAction((class.path or class.name) .. "." .. field, function()
            local object = getObject()
            local before = object[field]
            object[field] = values.of(kind)
            return before
        end)
    end
end

-- Metamethods are called by hand, so they too can be given anything. `__gc` leaves a destroyed object to be reused.
local function addMetamethods(name, getObject)
    local metatable = getmetatable(getObject())
    local forms = { { "integer|string|number|" .. name, "any|number|number[]|vec4" } }
    for key, metamethod in pairs(type(metatable) == "table" and metatable or {}) do
        if type(metamethod) == "function" and key:find("^__") then
            addAction(name .. ":" .. key, function()
                local object = random(10) == 1 and values.odd() or getObject()
                return metamethod(object, arguments(forms))
            end)
        end
    end
end

local function addObjects()
    for _, name in ipairs(values.classes) do
        local function getObject() return values.object(name) end
        addFields(definitions.classes[name], getObject)
        addMetamethods(name, getObject)
    end
    for name, class in pairs(definitions.classes) do
        local library = class.path and definitions.find(class.path)
        if library then
            addFields(class, function() return library end)
            addMetamethods(name, function() return library end)
        end
    end
end

-- Gives the other calls something to work on: a camera, and tagged things that have been drawn.
local function drawScene()
    if random(3) == 1 then
        perspective()
        camera(50, 50, 200, 50, 50, 0)
    end
    for _ = 1, 3 do
        local shape = values.object("mesh")
        reticle.tag(shape, "part")
        shape:draw()
        sprite(values.object("image"), random(100), random(100))
    end
    reticle.tag()
end

-- A finalizer can run inside any call that allocates. This leaves the collector with many to run, a few at a time.
local function queueFinalizers(count, finalize)
    local started = false
    local metatable = {
        __gc = function()
            started = true
            finalize()
        end,
    }
    collectgarbage("stop")
    for _ = 1, count do
        setmetatable({}, metatable)
    end
    collectgarbage("incremental", 200, 100, 4)
    collectgarbage("restart")
    repeat
        collectgarbage("step")
    until started
end

-- Plays `rounds` shuffles of all the actions. With `trace`, prints each one's name before it runs.
return function(rounds, trace)
    addCalls()
    addObjects()
    table.sort(actions, function(a, b) return a.name < b.name end)

    local depth, done, interrupting = 0, 0, false
    local function perform(action)
        if trace then
            print(action.name)
        end
        depth, values.oddness = depth + 1, pick({ 0, 0.01, 0.04, 0.12 })
        local ok, result = pcall(action.run)
        depth = depth - 1
        if ok then
            values.keep(result)
        end
    end

    function values.reenter()
        if depth < 3 and random(2) == 1 then
            perform(pick(actions))
        elseif values.inUse[1] then
            pcall(pick(WRECKS), pick(values.inUse))
        end
    end
    collide = values.reenter

    local function interrupt()
        if interrupting and depth == 1 and random(10) == 1 then
            values.reenter()
        end
    end

    -- Tweens that have been given nonsense raise errors outside any call of ours.
    local updateTweens = tween.update
    function tween.update(seconds)
        if not pcall(updateTweens, seconds) then
            tween.stopAll()
        end
    end

    local scenes = craft.scene

    function draw()
        pcall(drawScene)
        queueFinalizers(FINALIZERS_PER_FRAME, interrupt)
        for _ = 1, ACTIONS_PER_FRAME do
            local place = done % #actions + 1
            local other = random(place, #actions)
            actions[place], actions[other] = actions[other], actions[place]
            values.inUse, interrupting = {}, random(3) == 1
            perform(actions[place])
            done = done + 1
        end
        -- The engine would update a main scene, and call its nonsensical components, outside any call of ours.
        scenes.main = nil
        craft.scene.main = nil -- or the engine would update its nonsense components outside any call of ours
        if done >= rounds * #actions then
            print(("survived %d actions, %d times each"):format(#actions, rounds))
            close()
        end
    end
end
