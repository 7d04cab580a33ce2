-- Meshes the chunks that have changed, first asking blocks with a buildModel for their boxes.
local native, scripted, spaces = require("native"), require("voxels.scripted"), require("voxels.spaces")
local concat, floor, pack = table.concat, math.floor, string.pack

local BOX = "=I4I4c6BB" -- an RtBlockBox
local SIDE = 255

local meshing = {}

-- A model keeps its volume, so that it can follow the volume's file.
local volumeOf = setmetatable({}, { __mode = "k" }) -- luacheck: ignore 241

-- What buildModel is given. It starts as a whole cube.
local Model = {}
Model.__index = Model

function Model:clear()
    self.boxes = {}
end

local function coordinate(value)
    return value > 0 and floor(value < SIDE and value or SIDE) or 0
end

function Model:addElement(element)
    if type(element) ~= "table" then
        spaces.raise("addElement: a table with `lower` and `upper` is expected, got %s", type(element))
    end
    local low = { spaces.components(element.lower or vec3(0, 0, 0)) }
    local high = { spaces.components(element.upper or vec3(SIDE, SIDE, SIDE)) }
    if not (low[3] and high[3]) then
        spaces.raise("addElement: `lower` and `upper` must be vec3s")
    end
    local box = { turns = 0, shaded = element.ao ~= false, texture = native.texture(self.types, element.textures) }
    for i = 1, 3 do
        local a, b = coordinate(low[i]), coordinate(high[i])
        box[i], box[i + 3] = a < b and a or b, a < b and b or a
    end
    self.boxes[#self.boxes + 1] = box
end

function Model:rotateY(quarters)
    if type(quarters) ~= "number" or not spaces.isFinite(quarters) then
        spaces.raise("rotateY: a number of quarter turns is expected, got %s", tostring(quarters))
    end
    for _ = 1, floor(quarters % 4) do
        for _, box in ipairs(self.boxes) do
            box[1], box[3], box[4], box[6] = SIDE - box[6], box[1], SIDE - box[3], box[4]
            box.turns = (box.turns + 1) % 4
        end
    end
end

local function build(space, index, x, y, z, packed)
    local model = setmetatable({ types = space.world.nativeTypes }, Model)
    model.boxes = { { 0, 0, 0, SIDE, SIDE, SIDE, turns = 0, shaded = true, texture = 0 } }
    scripted.instance(space, native.read(space.grid, x, y, z), x, y, z):buildModel(model)
    for _, box in ipairs(model.boxes) do
        local corners = string.char(table.unpack(box, 1, 6))
        packed[#packed + 1] = pack(BOX, index, box.texture, corners, box.turns, box.shaded and 1 or 0)
    end
end

local function meshChunk(space, left, bottom, front)
    local packed = {}
    local index, x, y, z = native.nextScripted(space.grid, left, bottom, front, 0, true)
    while index do
        build(space, index, x, y, z, packed)
        index, x, y, z = native.nextScripted(space.grid, left, bottom, front, index + 1, true)
    end
    native.mesh(space.grid, left, bottom, front, concat(packed))
end

local function meshSpace(space)
    local number, x, y, z = native.nextDue(space.grid, 0)
    while number do
        meshChunk(space, x, y, z)
        number, x, y, z = native.nextDue(space.grid, number)
    end
end

local function meshVolume(space)
    meshSpace(space)
    space.model = space.model and native.join(space.grid, space.model)
    space.world.changed[space] = nil
end

local function noteChangedTypes(world)
    if world.typesChanged then
        world.typesChanged = false
        for space in next, world.volumes do
            world.changed[space] = true
        end
    end
end

-- The same model each time. From now on it follows the volume.
function meshing.modelOf(space)
    noteChangedTypes(space.world)
    if space.world.changed[space] then
        meshVolume(space)
    end
    space.model = space.model or native.join(space.grid)
    volumeOf[space.model] = space
    return space.model
end

function meshing.meshWorld(terrain)
    local world = terrain.world
    meshSpace(terrain)
    noteChangedTypes(world)
    local changed = {}
    for space in next, world.changed do
        changed[#changed + 1] = native.presence(space.grid) and space or nil
    end
    for _, space in ipairs(changed) do
        meshVolume(space)
    end
end

return meshing
