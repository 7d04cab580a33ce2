-- craft.volume
local cvox, meshing, native = require("voxels.cvox"), require("voxels.meshing"), require("native")
local scripted, spaces = require("voxels.scripted"), require("voxels.spaces")
local check, raise = spaces.check, spaces.raise

local volume = { methods = require("voxels.regions")({}) }
local methods = volume.methods

local snapshots = setmetatable({}, { __mode = "k" }) -- what scripts hold, to its contents
local loaded = setmetatable({}, { __mode = "k" }) -- each volume that is as its file was, to that asset and its bytes

local function chunkAt(space, _, _, writing)
    if writing then
        space.world.changed[space], loaded[space] = true, nil
    end
    return space.chunk
end

-- Takes note of a new size, and that of the grid's chunks.
local function setSize(space, x, y, z, ...)
    space.sizeX, space.sizeY, space.sizeZ, space.chunkX, space.chunkY, space.chunkZ = x, y, z, ...
    space.world.changed[space], loaded[space] = true, nil
end

-- For new contents. `saved` is as for scripted.start.
local function restartBlocks(space, saved)
    local origins = {}
    for x = 0, space.sizeX - 1, space.chunkX do
        for y = 0, space.sizeY - 1, space.chunkY do
            for z = 0, space.sizeZ - 1, space.chunkZ do
                table.move({ x, y, z }, 1, 3, #origins + 1, origins)
            end
        end
    end
    scripted.forget(space.chunk)
    scripted.start(space.chunk, origins, saved)
end

local function checkVolume(self)
    local space = check(self)
    return space.entity and space or raise("this is a method of volumes")
end

function methods:resize(...)
    local space, x, y, z = checkVolume(self), spaces.position(...)
    setSize(space, x, y, z, native.resizeVolume(space.grid, x, y, z))
    scripted.dismissOutside(space.chunk)
end

-- Returns a message if it cannot.
local function import(space, file)
    local x, y, z = native.importVolume(space.grid, file.runs, file.x, file.y, file.z)
    if not x then
        return y
    end
    setSize(space, file.x, file.y, file.z, x, y, z)
    restartBlocks(space, {})
end

local function export(space, caller)
    local runs, problem = native.exportRuns(space.grid, 0, 0, 0)
    return { x = space.sizeX, y = space.sizeY, z = space.sizeZ, runs = runs or raise("%s: %s", caller, problem) }
end

local function checkAsset(asset, caller)
    if type(asset) ~= "string" and type(asset) ~= "userdata" then
        raise("%s: an asset is expected, got %s", caller, type(asset))
    end
end

function methods:load(asset)
    local space = checkVolume(self)
    checkAsset(asset, "volume:load")
    local bytes, problem = native.readFile(asset)
    local file
    if bytes then
        file, problem = cvox.decode(bytes)
    elseif not problem then
        return native.warn(('volume:load: there is no file "%s", so the volume stays as it is'):format(tostring(asset)))
    end
    problem = problem or import(space, file)
    if problem then
        raise('volume:load: cannot read "%s": %s', tostring(asset), problem)
    end
    loaded[space] = { asset = asset, bytes = bytes }
end

-- Loads again the volumes whose files have changed, unless they have been edited.
function volume.followFiles()
    local outdated = {}
    for space, source in next, loaded do
        local bytes = native.readFile(source.asset)
        outdated[#outdated + 1] = bytes and bytes ~= source.bytes and { space, source.asset } or nil
    end
    for _, pair in ipairs(outdated) do
        local space = pair[1]
        local isRead, problem = pcall(methods.load, space.owner, pair[2])
        if not isRead then
            native.warn(tostring(problem) .. "; keeping the old volume")
        elseif space.model then
            meshing.modelOf(space)
        end
    end
end

function methods:save(asset)
    local space = checkVolume(self)
    checkAsset(asset, "volume:save")
    native.writeFile(asset, cvox.encode(export(space, "volume:save"), space.world.tick))
end

function methods:saveSnapshot()
    local snapshot = {}
    snapshots[snapshot] = export(checkVolume(self), "saveSnapshot")
    return snapshot
end

function methods:loadSnapshot(snapshot)
    local problem = "what saveSnapshot returned is expected"
    if snapshots[snapshot] then
        problem = import(checkVolume(self), snapshots[snapshot])
    end
    if problem then
        raise("loadSnapshot: %s", problem)
    end
end

-- A generator's chunk has it too.
function methods:setWithNoise(noise)
    local space = check(self)
    space:chunkAt(0, 0, true)
    for x = space.left, space.left + space.sizeX - 1 do
        for z = space.front, space.front + space.sizeZ - 1 do
            native.setColumn(space.grid, x, z, noise)
        end
    end
    if space.entity then
        restartBlocks(space)
    end
end

-- The last arguments are those of entity:add.
function volume.init(world, component, entity, x, y, z)
    local space = spaces.new(world, component, component, chunkAt)
    space.entity, space.chunk, world.volumes[space] = entity, spaces.newChunk(space), true
    if type(x) == "number" or spaces.components(x) then
        methods.resize(component, x, y or 1, z or 1)
    else
        methods.resize(component, 1, 1, 1)
        if x ~= nil then
            methods.load(component, x)
        end
    end
end

return volume
