-- Getting and setting single blocks.
local native, scripted = require("native"), require("voxels.scripted")
local spaces, types = require("voxels.spaces"), require("voxels.types")
local check, holds, position, idOf = spaces.check, spaces.holds, spaces.position, types.idOf
local read, write, type, unpack = native.read, native.write, type, table.unpack

local KEYS = { id = true, name = true, state = true, color = true }

local cells = { methods = {} }
local methods = cells.methods

local function applyKey(kind, state, key, value)
    if key == "color" then
        return (kind.values.tinted or kind.usedBits == 0) and native.packColor(value) or state
    elseif key == "state" then
        local bits = math.tointeger(value) or spaces.raise("a state is a whole number, got %s", tostring(value))
        return bits & 0xFFFFFFFF
    elseif kind.fields[key] then
        return types.writeField(kind.fields[key], state, value)
    elseif key ~= "id" and key ~= "name" then
        native.warn(("the block type %q has no state field %q"):format(kind.values.name, tostring(key)))
    end
    return state
end

-- Both walk a list of keys and values, which `position` may have padded with nils.
local function findType(key, value, ...)
    if key == "id" or key == "name" then
        return true, value
    elseif key ~= nil then
        return findType(...)
    end
end

local function applyKeys(kind, state, key, value, ...)
    if key == nil then
        return state
    end
    return applyKeys(kind, applyKey(kind, state, key, value), ...)
end

-- A table as such a list, with the whole state before any part of it.
local function listOf(options)
    if options[1] ~= nil then
        return unpack(options)
    end
    local list = options.state and { "state", options.state } or {}
    for key, value in next, options do
        if key ~= "state" then
            list[#list + 1], list[#list + 2] = key, value
        end
    end
    return unpack(list)
end

local function resolveList(world, id, state, first, second, ...)
    local hasType, block = true, first
    if second ~= nil or KEYS[first] or world.types[id].fields[first] then
        hasType, block = findType(first, second, ...)
    else
        first = nil
    end
    local newId = id
    if hasType then
        newId = idOf(world, block)
    end
    if newId then
        local kind = world.types[newId]
        return newId, applyKeys(kind, newId == id and state or kind.firstState, first, second, ...)
    end
end

-- What a cell with that id and state becomes, given the arguments of `set`; or nothing, for an unknown name.
function cells.resolve(world, id, state, first, ...)
    if type(first) == "table" and not getmetatable(first) then
        return resolveList(world, id, state, listOf(first))
    end
    return resolveList(world, id, state, first, ...)
end

-- Writes to a cell of a chunk that is ready for it, and calls the blocks that come and go.
function cells.write(chunk, x, y, z, oldId, oldState, id, state)
    local space = chunk.space
    write(space.grid, x + space.left, y, z + space.front, id, state)
    if id ~= oldId and not space.quiet then
        local all = space.world.types
        if all[id].scripted or all[oldId].scripted then
            scripted.replace(chunk, x, y, z, oldId, oldState, id)
        end
    end
end

local function set(space, x, y, z, ...)
    if holds(space, x, y, z) then
        local chunk = space:chunkAt(x, z, true)
        local oldId, oldState = read(space.grid, x + space.left, y, z + space.front)
        local id, state = cells.resolve(space.world, oldId, oldState, ...)
        if id then
            cells.write(chunk, x, y, z, oldId, oldState, id, state)
        end
    end
end

function methods:set(...)
    set(check(self), position(...))
end

local function valueOf(kind, id, state, key)
    if key == "id" then
        return id
    elseif key == "name" then
        return kind.values.name
    elseif key == "state" then
        return state
    elseif key == "color" then
        return types.unpackColor(state)
    end
    local field = kind.fields[key]
    return field and types.readField(field, state)
end

local function valuesOf(kind, id, state, key, following, ...)
    if type(key) == "table" then
        return valuesOf(kind, id, state, unpack(key))
    elseif following == nil then
        return valueOf(kind, id, state, key)
    end
    return valueOf(kind, id, state, key), valuesOf(kind, id, state, following, ...)
end

local function get(space, x, y, z, ...)
    local id, state = spaces.read(space, x, y, z)
    if not id then
        return nil
    elseif ... == nil then
        return scripted.instance(space, id, x, y, z)
    end
    return valuesOf(space.world.types[id], id, state, ...)
end

function methods:get(...)
    return get(check(self), position(...))
end

function scripted.methods:get(...)
    local space, lastState = check(self.voxels), rawget(self, scripted.LAST_STATE)
    if lastState then
        return valuesOf(space.world.types[self.class.id], self.class.id, lastState, ...)
    end
    return get(space, self.x, self.y, self.z, ...)
end

function scripted.methods:set(...)
    if not rawget(self, scripted.LAST_STATE) then
        set(check(self.voxels), self.x, self.y, self.z, ...)
    end
end

function methods:size()
    local space = check(self)
    return space.sizeX, space.sizeY, space.sizeZ
end

function methods:blockID(name)
    return idOf(check(self).world, name) or 0
end

function methods:updateBlock(...)
    scripted.schedule(check(self), position(...))
end

return cells
