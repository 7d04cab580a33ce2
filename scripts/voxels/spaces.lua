-- Finds the space behind a value, and reads the arguments that many methods share.
local native = require("native")
local floor, type = math.floor, type

---@class voxels.Space
---@field world voxels.World
---@field owner any what scripts hold
---@field grid userdata
---@field sizeX integer
---@field sizeY integer
---@field sizeZ integer
---@field left integer where its own x = 0 lies in the grid
---@field front integer likewise for z
---@field chunkAt fun(space: voxels.Space, x: integer, z: integer, writing: boolean?): voxels.Chunk?
---@field quiet boolean? its blocks get no callbacks
---@field [string] any

-- What scripts do in one chunk of a terrain, or in a whole volume.
---@class voxels.Chunk
---@field space voxels.Space
---@field updates table<integer, table<integer, boolean>> sets of cells, by the tick at which they are due
---@field dynamics table<integer, table> instances, by cell
---@field [string] any

local spaces = {}

local byOwner = setmetatable({}, { __mode = "k" })

function spaces.raise(message, ...)
    native.raise(message:format(...))
end

function spaces.new(world, owner, grid, chunkAt)
    local space = { world = world, owner = owner, grid = grid, chunkAt = chunkAt }
    space.sizeX, space.sizeY, space.sizeZ, space.left, space.front = 0, 0, 0, 0, 0
    byOwner[owner] = space
    return space
end

function spaces.newChunk(space)
    return { space = space, updates = {}, dynamics = {} }
end

---@return voxels.Space
function spaces.check(owner)
    local space = byOwner[owner]
    if not space then
        spaces.raise("a volume or scene.voxels is expected, got %s; call its methods with a colon", type(owner))
    end
    return space
end

-- The components of a vec3, or nothing.
function spaces.components(value)
    local kind = type(value)
    if (kind == "userdata" or kind == "table") and type(value.z) == "number" then
        return value.x, value.y, value.z
    end
end

-- A cell, from a vec3 or three numbers, and then the other arguments. A number too large for a cell stays a float.
function spaces.position(x, y, z, ...)
    if type(x) == "number" and type(y) == "number" and type(z) == "number" then
        return floor(x), floor(y), floor(z), ...
    end
    local a, b, c = spaces.components(x)
    if not a then
        spaces.raise("a position is a vec3 or three numbers, got %s, %s, %s", type(x), type(y), type(z))
    end
    return floor(a), floor(b), floor(c), y, z, ...
end

local function secondCorner(x, y, z, ...)
    return x, y, z, spaces.position(...)
end

-- Two cells, and then the other arguments.
function spaces.twoPositions(...)
    return secondCorner(spaces.position(...))
end

-- The lower and the upper corner of a box, and the next argument.
function spaces.corners(...)
    local x1, y1, z1, x2, y2, z2, rest = spaces.twoPositions(...)
    if x1 > x2 then
        x1, x2 = x2, x1
    end
    if y1 > y2 then
        y1, y2 = y2, y1
    end
    if z1 > z2 then
        z1, z2 = z2, z1
    end
    return x1, y1, z1, x2, y2, z2, rest
end

function spaces.isFinite(number)
    return number - number == 0
end

function spaces.holds(space, x, y, z)
    return x >= 0 and y >= 0 and z >= 0 and x < space.sizeX and y < space.sizeY and z < space.sizeZ
end

-- A cell's id and state, or nothing if it is outside or has not been generated.
function spaces.read(space, x, y, z)
    if spaces.holds(space, x, y, z) and (not space.streams or space:chunkAt(x, z)) then
        return native.read(space.grid, x + space.left, y, z + space.front)
    end
end

-- One integer for a cell.
function spaces.cell(x, y, z)
    return x << 36 | z << 12 | y
end

function spaces.place(cell)
    return cell >> 36, cell & 0xFFF, cell >> 12 & 0xFFFFFF
end

return spaces
