-- Brings in a terrain's chunks as they come into range, and lets them go as they leave it. The work of a frame is
-- fixed, so a run replays exactly.
--
-- A chunk that leaves is dropped if it can be generated or read again. Otherwise it sleeps: it keeps its packed cells
-- and its instances, and costs no time.
local native, scripted = require("native"), require("voxels.scripted")
local spaces, storage = require("voxels.spaces"), require("voxels.storage")
local max, min = math.max, math.min

local CHUNKS_A_FRAME = 3
local URGENT = 2 -- chunks no further than the root of this come at once, so that there is ground to stand on
local MARGIN = 2 -- chunks stay until they are this far out of range
local STORE_AFTER = 120 -- frames from a chunk's first edit

local streaming = {}

local function keyOf(space, x, z)
    return x // space.chunkX << 24 | z // space.chunkZ
end

local function canStore(chunk)
    return chunk.space.storage and not chunk.unstorable
end

local function store(chunk)
    if canStore(chunk) and (chunk.edited or next(chunk.dynamics)) then
        storage.save(chunk)
        chunk.edited = nil
    end
end

local function drop(chunk)
    local space = chunk.space
    scripted.forget(chunk)
    native.removeChunk(space.grid, chunk.x, 0, chunk.z)
    space.chunks[keyOf(space, chunk.x, chunk.z)], space.awake[chunk] = nil, nil
end

-- Makes a chunk, or runs a newer generator over one. Also returns whether that took real work. The blocks of a chunk
-- that a write asked for start `later`: they might write to the next chunk in turn, and so on across the world.
local function bringIn(space, x, z, later)
    local key, saved = keyOf(space, x, z), nil
    local chunk = space.chunks[key]
    if chunk then
        scripted.forget(chunk)
    else
        chunk = spaces.newChunk(space)
        chunk.x, chunk.z = x - x % space.chunkX, z - z % space.chunkZ
        space.chunks[key] = chunk
        saved = space.storage and storage.load(chunk)
    end
    chunk.generator, chunk.asleep, space.awake[chunk], space.mayHaveStrays = space.generator, false, true, true
    if space.generator then
        native.addChunk(space.grid, chunk.x, 0, chunk.z)
        if not saved then
            space.generator(space, chunk.x, chunk.z)
        end
    end
    scripted.start(chunk, { chunk.x, 0, chunk.z }, saved, later)
    return chunk, saved or space.generator
end

-- A chunk that has yet to be generated is missing for a read, and made at once for a write.
function streaming.chunkAt(space, x, z, writing)
    local chunk = space.chunks[keyOf(space, x, z)]
    if not chunk or chunk.generator ~= space.generator then
        if space.generator and not writing then
            return nil
        end
        chunk = bringIn(space, x, z, true)
    end
    if writing and not chunk.edited then
        chunk.edited = native.frame()
        space.unsaved[#space.unsaved + 1] = space.storage and chunk
    end
    return chunk
end

-- Saves every edit now.
function streaming.flush(space)
    for _, chunk in next, space.storage and space.chunks or {} do
        store(chunk)
    end
    space.unsaved = {}
end

-- Call this when the size, the generator or the storage has changed.
function streaming.restart(space)
    space.streams, space.view, space.wanted, space.unsaved = space.generator or space.storage, nil, {}, {}
    for _, chunk in next, space.chunks do
        local isCurrent = chunk.generator and chunk.generator == space.generator
        if not (isCurrent or chunk.edited or next(chunk.dynamics)) then
            drop(chunk)
        elseif chunk.edited and space.storage then
            space.unsaved[#space.unsaved + 1] = chunk
        end
    end
end

function streaming.forgetAll(space)
    for _, chunk in next, space.chunks do
        scripted.forget(chunk)
    end
    space.chunks, space.awake = {}, {}
    streaming.restart(space)
end

local function distanceSquared(space, chunk)
    return (chunk.x // space.chunkX - space.view.x) ^ 2 + (chunk.z // space.chunkZ - space.view.z) ^ 2
end

local function sendAway(space)
    local reach, leaving = (space.view.radius + MARGIN) ^ 2, {}
    for chunk in next, space.awake do
        leaving[#leaving + 1] = distanceSquared(space, chunk) > reach and chunk or nil
    end
    for _, chunk in ipairs(leaving) do
        store(chunk)
        if chunk.edited or next(chunk.dynamics) and not canStore(chunk) then
            space.awake[chunk] = nil
            scripted.setAsleep(chunk, true)
        else
            drop(chunk)
        end
    end
    space.mayHaveStrays = false
end

-- Lists the chunks in range that are missing, with the nearest last, and wakes the others.
local function listWanted(space)
    local view, wanted = space.view, {}
    local radius = view.radius
    for x = max(view.x - radius, 0), min(view.x + radius, space.sizeX // space.chunkX - 1) do
        for z = max(view.z - radius, 0), min(view.z + radius, space.sizeZ // space.chunkZ - 1) do
            local distance = (x - view.x) * (x - view.x) + (z - view.z) * (z - view.z)
            local chunk = space.chunks[x << 24 | z]
            if distance <= radius * radius and (not chunk or chunk.generator ~= space.generator) then
                wanted[#wanted + 1] = distance << 48 | x << 24 | z
            elseif distance <= radius * radius and chunk.asleep then
                space.awake[chunk] = true
                scripted.setAsleep(chunk, false)
            end
        end
    end
    table.sort(wanted, function(a, b)
        return a > b
    end)
    space.wanted = wanted
end

local function chunkOf(coordinate, size)
    return math.floor(max(-0x1p25, min(coordinate // size, 0x1p25)))
end

-- Follows `coordinates` and `visibleRadius`.
function streaming.look(space)
    local x, z = chunkOf(space.coordinates.x, space.chunkX), chunkOf(space.coordinates.z, space.chunkZ)
    local view, radius = space.view, math.floor(space.visibleRadius)
    if not view or view.x ~= x or view.z ~= z or view.radius ~= radius then
        space.view, space.mayHaveStrays = { x = x, z = z, radius = radius }, true
        native.setView(space.grid, x, z, radius, space.generator)
        if space.streams then
            listWanted(space)
        end
    end
end

local function bringInWanted(space)
    local allowance = CHUNKS_A_FRAME
    while space.wanted[1] and (allowance > 0 or space.wanted[#space.wanted] >> 48 <= URGENT) do
        local key = table.remove(space.wanted) & (1 << 48) - 1
        local chunk = space.chunks[key]
        if not chunk or chunk.generator ~= space.generator then
            local _, worked = bringIn(space, (key >> 24) * space.chunkX, (key & 0xFFFFFF) * space.chunkZ)
            allowance = allowance - (worked and 1 or 1 / 32)
        end
    end
end

-- Does its share at most once in a frame.
function streaming.step(space)
    streaming.look(space)
    local frame = native.frame()
    if not space.streams or space.streamedIn == frame then
        return
    end
    space.streamedIn = frame
    if space.mayHaveStrays then
        sendAway(space)
    end
    bringInWanted(space)
    local oldest = space.unsaved[1]
    if oldest and (oldest.edited or 0) + STORE_AFTER <= frame then
        table.remove(space.unsaved, 1)
        store(oldest)
    end
end

return streaming
