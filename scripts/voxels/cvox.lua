-- The JSON of a .cvox file. src/craft/voxels/cvox.h has the layers on either side of it.
local native = require("native")
local mime = native.newMime()
local decode, encode, null, tointeger = json.decode, json.encode, json.null, math.tointeger

local KEYS = { "block_updates", "entities", "size", "ticks", "version", "x", "y", "z" }

---@class voxels.File
---@field x integer its size
---@field y integer
---@field z integer
---@field runs string
---@field updates any what a stored chunk adds
---@field entities any

local cvox = {}

local function side(size, axis)
    return type(size) == "table" and type(size[axis]) == "number" and tointeger(size[axis])
end

---@return voxels.File?
---@return string? problem
function cvox.decode(bytes)
    local text, problem = native.inflate(bytes)
    if not text then
        return nil, problem
    end
    local parsed, root = pcall(decode, text)
    if not parsed or type(root) ~= "table" then
        return nil, "it does not hold a JSON object"
    end
    local file = { x = side(root.size, "x"), y = side(root.size, "y"), z = side(root.size, "z") }
    if not (file.x and file.y and file.z and type(root.block_data) == "string") then
        return nil, "it lacks a size or its blocks"
    end
    file.runs, file.updates, file.entities = mime.unb64(root.block_data) or "", root.block_updates, root.entities
    return file
end

---@param file voxels.File
function cvox.encode(file, ticks)
    local root = {
        version = "1.0",
        size = { x = file.x, y = file.y, z = file.z },
        ticks = ticks,
        block_updates = file.updates or null,
        entities = file.entities or null,
    }
    -- Base64 needs no escapes, and looking for them would take most of the time.
    return native.deflate('{"block_data":"' .. mime.b64(file.runs) .. '",' .. encode(root, { keyorder = KEYS }):sub(2))
end

return cvox
