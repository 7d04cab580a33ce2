-- Voxels, as src/api/craft/voxels/part.c calls them.
--
-- A *space* is what lies behind a volume, a terrain, or the chunk that a generator is given. A *world* is what the
-- spaces of one scene share: its block types and its clock.
local native, volumeMetatable = ...
local globals = setmetatable({}, { __index = _ENV })
local require = native.newRequire(globals, { native = native })
globals.require = require

local meshing, scripted, spaces = require("voxels.meshing"), require("voxels.scripted"), require("voxels.spaces")
local streaming, terrain, volume = require("voxels.streaming"), require("voxels.terrain"), require("voxels.volume")

for name, method in next, volume.methods do
    rawset(volumeMetatable, name, method)
end

local main = { newTerrain = terrain.new, followFiles = volume.followFiles }

function main.typesOf(voxels)
    return spaces.check(voxels).world.nativeTypes
end

function main.fillVolume(voxels, ...)
    volume.init(spaces.check(voxels).world, ...)
end

function main.modelOf(component)
    return meshing.modelOf(spaces.check(component))
end

function main.update(voxels, seconds)
    local space = spaces.check(voxels)
    streaming.step(space)
    scripted.update(space.world, seconds)
end

function main.beforeDraw(voxels)
    local space = spaces.check(voxels)
    streaming.step(space)
    meshing.meshWorld(space)
end

return main
