-- reticle.lock: chooses one of the last frame's objects, and is slow to let go of it.
local reticle, engine = ...

local ipairs, pairs, rawequal, setmetatable = ipairs, pairs, rawequal, setmetatable
local sort, huge, max, min, vec2 = table.sort, math.huge, math.max, math.min, vec2

-- After lock:next, rivals are ignored until the aim has moved this many points.
local CHOICE_REACH = 40
-- lock:assist slows a turn within this many degrees of the object, or within the cone if that is narrower.
local SLOW_REACH = 10

local DIRECTIONS = { left = vec2(-1, 0), right = vec2(1, 0), up = vec2(0, 1), down = vec2(0, -1) }

---@class (private) reticle.Sighting
---@field object any
---@field center? vec3 unless it is behind the eye
---@field screen vec2
---@field leastAngle number degrees from the aim to its bounds
---@field angle? number degrees from the aim to its nearest visible piece, once that has been looked for
---@field piece? vec3 where that is
---@field order integer in which it was drawn
---@field cost? number

---@class (private) reticle.LockMemory
---@field aim? vec2 the last point given to `update`
---@field seenAt? number when the object was last visible
---@field chosenAt? vec2 where the aim was when `next` chose the object
---@field angle? number degrees from the aim to the object, while it is visible
---@field center? vec3 its centre when it was last seen
---@field before? vec3 its centre in the frame before that

-- Kept apart from the lock, whose own fields are the program's to read and change.
---@type table<table, reticle.LockMemory>
local memories = setmetatable({}, { __mode = "k" })

local Lock = { __name = "lock" }
Lock.__index = Lock

local function memoryOf(lock, method)
    return memories[lock] or error(("%s: call it on a lock, with a colon: lock:%s()"):format(method, method), 3)
end

local function isCheaper(a, b)
    if a.cost ~= b.cost then
        return a.cost < b.cost
    end
    return a.order < b.order
end

local function accepts(lock, sighting)
    return not lock.filter or lock.filter(sighting.object, lock.part)
end

-- Looks for the nearest visible piece. Returns whether there is one, and if not, whether the object is out of the cone.
local function look(lock, aim, sighting)
    local angle, detail = engine.nearestPiece(lock, aim, sighting.object)
    sighting.angle, sighting.piece = angle, angle and detail
    return angle ~= nil, not angle and detail
end

-- The sightings of other objects that have a cost, cheapest first.
local function rivalsBy(lock, sightings, costOf)
    local rivals = {}
    for _, sighting in ipairs(sightings) do
        sighting.cost = not rawequal(sighting.object, lock.object) and costOf(sighting)
        if sighting.cost then
            rivals[#rivals + 1] = sighting
        end
    end
    sort(rivals, isCheaper)
    return rivals
end

-- The rival whose visible piece is at the least angle under `limit`. Looking is dear, so it goes in the order of their
-- bounds, and stops at the first that cannot win.
local function nearestRival(lock, aim, sightings, limit)
    local first, best
    local function try(sighting)
        if accepts(lock, sighting) and look(lock, aim, sighting) and sighting.angle < limit then
            best, limit = sighting, sighting.angle
        end
    end
    local function leastAngle(sighting)
        return sighting ~= first and sighting.leastAngle < limit and sighting.leastAngle
    end
    -- The first usually wins, and leaves few to sort.
    for _, sighting in ipairs(sightings) do
        local least = first and first.leastAngle or limit
        if sighting.leastAngle < least and not rawequal(sighting.object, lock.object) then
            first = sighting
        end
    end
    if not first then
        return nil
    end
    try(first)
    for _, sighting in ipairs(rivalsBy(lock, sightings, leastAngle)) do
        if sighting.leastAngle >= limit then
            break
        end
        try(sighting)
    end
    return best
end

local function find(sightings, object)
    for _, sighting in ipairs(sightings) do
        if rawequal(sighting.object, object) then
            return sighting
        end
    end
end

local function take(lock, memory, sighting)
    lock.object, lock.point = sighting.object, sighting.center or sighting.piece
    memory.seenAt, memory.chosenAt = engine.now(), nil
    memory.angle, memory.center, memory.before = sighting.angle, sighting.center and sighting.center * 1, nil
end

-- Follows the present object, or drops it. Returns the angle that a rival must be under.
local function follow(lock, memory, aim, sightings)
    local own = find(sightings, lock.object)
    local isVisible, hasLeft = false, not own and engine.isDrawn(lock, lock.object)
    if own then
        isVisible, hasLeft = look(lock, aim, own)
    end
    if hasLeft or own and not accepts(lock, own) then
        Lock.clear(lock)
        return huge
    end
    lock.point = own and (own.center or own.piece) or lock.point
    if own and isVisible then
        if memory.seenAt ~= engine.now() then
            memory.before = memory.center
        end
        memory.seenAt, memory.angle, memory.center = engine.now(), own.angle, own.center and own.center * 1
        return own.angle - (lock.stick or 0)
    end
    memory.angle, memory.center, memory.before = nil, nil, nil
    if engine.now() - (memory.seenAt or -huge) < (lock.grace or 0) then
        return -huge
    end
    Lock.clear(lock)
    return huge
end

function Lock:update(point)
    local memory = memoryOf(self, "update")
    local sightings, aim = engine.sightings(self, point)
    memory.aim = point and aim
    local limit = self.object ~= nil and follow(self, memory, aim, sightings) or huge
    if memory.chosenAt and memory.chosenAt:dist(aim) <= CHOICE_REACH then
        return self.object
    end
    memory.chosenAt = nil
    local rival = nearestRival(self, aim, sightings, limit)
    if rival then
        take(self, memory, rival)
    end
    return self.object
end

function Lock:next(direction)
    local memory = memoryOf(self, "next")
    direction = DIRECTIONS[direction] or engine.checkDirection(direction)
    local sightings, aim = engine.sightings(self, memory.aim)
    local own = find(sightings, self.object)
    local start = own and own.screen or aim
    -- Of two that are equally far, the one more nearly in line is the neighbour.
    local neighbours = rivalsBy(self, sightings, function(sighting)
        local step = sighting.screen - start
        local along = step:dot(direction)
        return along > 0.01 and step:lenSqr() / along
    end)
    for _, neighbour in ipairs(neighbours) do
        if accepts(self, neighbour) and look(self, aim, neighbour) then
            take(self, memory, neighbour)
            memory.chosenAt = aim
            break
        end
    end
    return self.object
end

function Lock:assist(turn, options)
    local memory = memoryOf(self, "assist")
    local slow, share = engine.checkAssist(turn, options)
    if self.object == nil or not memory.angle then
        return turn * 1
    end
    local nearness = max(0, 1 - memory.angle / min(self.cone or huge, SLOW_REACH))
    turn = turn * (1 - slow * nearness)
    if memory.before and memory.center then
        turn = turn + engine.turnBetween(self, nil, memory.before, memory.center) * share
    end
    return turn
end

function Lock:clear()
    local memory = memoryOf(self, "clear")
    self.object, self.point = nil, nil
    memory.seenAt, memory.chosenAt = nil, nil
    memory.angle, memory.center, memory.before = nil, nil, nil
end

function reticle.lock(options)
    engine.checkOptions(options)
    local lock = setmetatable({}, Lock)
    for name, value in pairs(options or {}) do
        lock[name] = value
    end
    memories[lock] = {}
    return lock
end
