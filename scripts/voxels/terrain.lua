-- scene.voxels
local generator, native, spaces = require("voxels.generator"), require("native"), require("voxels.spaces")
local storage, streaming, types = require("voxels.storage"), require("voxels.streaming"), require("voxels.types")
local check, raise = spaces.check, spaces.raise

local terrain = {}

local methods = require("voxels.regions")({})

local function checkTerrain(self)
    local space = check(self)
    return space.chunks and space or raise("this is a method of scene.voxels")
end

function methods:resize(...)
    local space = checkTerrain(self)
    local across, high, deep, chunkSize = spaces.position(...)
    local x, y, z = spaces.position(chunkSize or vec3(16, 128, 16))
    y = math.floor((y + 0.0) * math.max(high, 1))
    streaming.flush(space)
    native.resizeTerrain(space.grid, across, deep, x, y, z)
    space.chunkX, space.chunkZ, space.sizeX, space.sizeY, space.sizeZ = x, z, across * x, y, deep * z
    streaming.forgetAll(space)
end

function methods:generate(source, name)
    local space = checkTerrain(self)
    space.generator = generator.new(source, name)
    streaming.restart(space)
end

-- What is in memory can no longer be read back, so it must stay there.
local function stopStoring(space)
    for _, chunk in next, space.storage and space.chunks or {} do
        chunk.edited, chunk.unstorable = chunk.edited or native.frame(), nil
    end
    space.storage = nil
    streaming.restart(space)
end

function methods:disableStorage()
    local space = checkTerrain(self)
    streaming.flush(space)
    stopStoring(space)
end

function methods:enableStorage(name)
    local space, folder = checkTerrain(self), storage.folderOf(name)
    if space.storage == folder then
        return
    end
    methods.disableStorage(self)
    space.storage = folder
    streaming.restart(space)
    -- This is newer than the grid, so it is finalized first, when the scene is dropped or the program ends.
    space.lastSave = space.lastSave
        or setmetatable({}, {
            __gc = function()
                streaming.flush(space)
            end,
        })
end

function methods:deleteStorage(name)
    local space, folder = checkTerrain(self), storage.folderOf(name)
    if space.storage == folder then
        stopStoring(space)
    end
    storage.delete(folder)
end

local getters, setters = {}, {}

function getters.blocks(space)
    return space.world.blocks
end

function getters.coordinates(space)
    return vec3(space.coordinates.x, space.coordinates.y, space.coordinates.z)
end

function setters.coordinates(space, value)
    local x, y, z = spaces.components(value)
    if not x then
        raise("voxels.coordinates: a vec3 is expected, got %s", type(value))
    elseif spaces.isFinite(x + y + z) then
        space.coordinates = { x = x, y = y, z = z }
    else
        native.warn("voxels.coordinates was given NaN or an infinity, and keeps its value")
    end
end

function getters.visibleRadius(space)
    return space.visibleRadius
end

function setters.visibleRadius(space, radius)
    if type(radius) ~= "number" or radius ~= radius then
        raise("voxels.visibleRadius: a number of chunks is expected, got %s", tostring(radius))
    elseif radius > native.LONGEST_VIEW then
        native.warn(("voxels.visibleRadius is at most %d chunks"):format(native.LONGEST_VIEW))
    end
    space.visibleRadius = math.max(0, math.min(radius, native.LONGEST_VIEW))
end

function getters.visibleChunks(space)
    streaming.look(space)
    return (native.countChunks(space.grid))
end

function getters.meshingChunks(space)
    streaming.look(space)
    return (select(2, native.countChunks(space.grid)))
end

function getters.generatingChunks(space)
    streaming.look(space)
    return space.generator and #space.wanted or 0
end

local metatable = {}

function metatable:__index(key)
    return methods[key] or getters[key] and getters[key](check(self))
end

function metatable:__newindex(key, value)
    if setters[key] then
        setters[key](check(self), value)
    elseif getters[key] then
        native.warn(("voxels.%s is read-only, so it keeps its value"):format(key))
    else
        rawset(self, key, value)
    end
end

function terrain.new(scene)
    local world = { scene = scene, time = 0, tick = 0, busy = {} }
    world.volumes, world.changed = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
    types.init(world)
    local voxels = setmetatable({}, metatable)
    local space = spaces.new(world, voxels, native.newTerrain(scene, world.nativeTypes), streaming.chunkAt)
    space.coordinates, space.visibleRadius = { x = 0, y = 0, z = 0 }, 8
    space.chunkX, space.chunkZ, space.chunks = 1, 1, {}
    streaming.forgetAll(space)
    return voxels
end

return terrain
