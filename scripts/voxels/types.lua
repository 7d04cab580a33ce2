-- scene.voxels.blocks, and the types that it holds.
local native, spaces = require("native"), require("voxels.spaces")
local raise = spaces.raise
local floor, max, min, tointeger = math.floor, math.max, math.min, math.tointeger

local WHITE = 0xFFFFFFFF
local STATE_BITS = 32
local GEOMETRIES = { [EMPTY] = true, [SOLID] = true, [TRANSPARENT] = true, [TRANSLUCENT] = true }
local PASSES = { [OPAQUE] = false, [CUTOUT] = false, [TRANSLUCENT] = true, [TRANSPARENT] = true } -- whether it blends

-- What the engine knows of a type. Scripts hold `class`, which passes assignments on to `values`.
---@class voxels.Type
---@field id integer
---@field class table
---@field values table
---@field fields table<string, {shift: integer, mask: integer, low: integer, high: integer, isFlag: boolean}>
---@field firstState integer
---@field scripted boolean
---@field [string] any

---@class voxels.World
---@field types table<integer, voxels.Type> by id
---@field [string] any

local types = {}

function types.unpackColor(state)
    return color(state >> 24, state >> 16 & 255, state >> 8 & 255, state & 255)
end

function types.readField(field, state)
    local bits = state >> field.shift & field.mask
    if field.isFlag then
        return bits == 1
    end
    return field.low + bits
end

-- The state with one field changed. A number outside the range goes to its nearer end.
function types.writeField(field, state, value)
    if field.isFlag then
        value = value and value ~= 0 and 1 or 0
    elseif type(value) ~= "number" or value ~= value then
        raise("the state field '%s' takes a number, got %s", field.name, tostring(value))
    end
    local bits = floor(max(field.low, min(value, field.high))) - field.low
    return state & ~(field.mask << field.shift) | bits << field.shift
end

local function publish(world, kind)
    local values = kind.values
    kind.scripted = kind.id > 0 and (values.scripted or values.dynamic) and true or false
    kind.firstState = values.tinted and WHITE or kind.fieldDefaults
    if kind.id > 0 and world.types[kind.id] == kind then
        local hasModel = type(values.buildModel) == "function"
        -- A dynamic block with no look of its own is shown by what it puts on its entity.
        local hidden = values.dynamic and values.geometry ~= SOLID and not (hasModel or kind.decorated or values.tinted)
        native.define(
            world.nativeTypes, kind.id, values.geometry, kind.firstState, PASSES[values.renderPass], values.tinted,
            kind.scripted, hasModel, hidden, kind.textures, kind.colors
        )
        world.typesChanged = true
    end
end

local function addField(world, kind, name, low, high, default, isFlag)
    low, high = tointeger(low), tointeger(high)
    if type(name) ~= "string" or not (low and high and low <= high) then
        raise("a state field needs a name, and a range of whole numbers with the lower first")
    end
    local bits = 0
    while (high - low) >> bits ~= 0 do
        bits = bits + 1
    end
    if kind.usedBits + bits > STATE_BITS then
        raise("the state of '%s' has no room for '%s': it has %d bits in all", kind.values.name, name, STATE_BITS)
    end
    local field = { name = name, shift = kind.usedBits, mask = (1 << bits) - 1 }
    field.low, field.high, field.isFlag = low, high, isFlag
    kind.fieldDefaults = types.writeField(field, kind.fieldDefaults, default or low)
    kind.fields[name], kind.usedBits = field, kind.usedBits + bits
    publish(world, kind)
end

-- A function that sets one face of a list, or all, and may be called with a dot or a colon.
local function faceSetter(world, kind, list, convert)
    return function(face, value, third)
        if face == kind.class then
            face, value = value, third
        end
        if not (tointeger(face) and face >= EAST and face <= ALL) then
            raise("a face is NORTH, EAST, SOUTH, WEST, UP, DOWN or ALL, got %s", tostring(face))
        end
        value = convert(value)
        for each = face == ALL and EAST or face, min(face, DOWN) do
            list[each + 1] = value
        end
        kind.decorated = true
        publish(world, kind)
    end
end

local function newValues(world, kind, name)
    return {
        id = kind.id,
        name = name,
        geometry = kind.id == 0 and EMPTY or SOLID,
        renderPass = OPAQUE,
        tinted = false,
        scripted = false,
        dynamic = false,
        static = {},
        setColor = faceSetter(world, kind, kind.colors, native.packColor),
        setTexture = faceSetter(world, kind, kind.textures, function(picture)
            return native.texture(world.nativeTypes, picture)
        end),
        state = {
            addFlag = function(_, field, default)
                addField(world, kind, field, 0, 1, default, true)
            end,
            addRange = function(_, field, low, high, default)
                addField(world, kind, field, low, high, default, false)
            end,
        },
    }
end

local function assign(world, kind, key, value)
    if key == "id" or key == "name" then
        return native.warn(("a block type's %s is read-only, so it keeps its value"):format(key))
    elseif key == "geometry" and not GEOMETRIES[value] then
        raise("a block's geometry is SOLID, TRANSPARENT, TRANSLUCENT or EMPTY, got %s", tostring(value))
    elseif key == "renderPass" and PASSES[value] == nil then
        raise("a block's renderPass is OPAQUE or TRANSLUCENT, got %s", tostring(value))
    end
    kind.values[key] = value
    publish(world, kind)
end

local function newType(world, id, name)
    local kind = { id = id, fields = {}, usedBits = 0, fieldDefaults = 0, firstState = 0, scripted = false }
    kind.textures, kind.colors = {}, { WHITE, WHITE, WHITE, WHITE, WHITE, WHITE }
    local values = newValues(world, kind, name)
    kind.values = values
    kind.class = setmetatable({}, {
        __index = function(_, key)
            local value = values[key]
            if value == nil then
                value = values.static[key]
            end
            if value == nil then
                value = native.statics[key]
            end
            return value
        end,
        __newindex = function(_, key, value)
            assign(world, kind, key, value)
        end,
    })
    return kind
end

local function register(world, name)
    if type(name) ~= "string" then
        raise("blocks:new: a name is expected, got %s", type(name))
    elseif world.typeCount > native.LAST_ID then
        raise("blocks:new: a scene has at most %d block types", native.LAST_ID + 1)
    end
    local kind = newType(world, world.typeCount, name)
    world.types[kind.id] = kind
    publish(world, kind)
    world.typeCount, world.named[name:lower()] = kind.id + 1, kind
    return kind.class
end

-- The type of that name, in any case.
---@return voxels.Type?
function types.named(world, name)
    return world.named[name] or world.named[name:lower()]
end

-- The id for an id, a name or a type; or nothing, after a warning, for an unknown name.
function types.idOf(world, value)
    if type(value) == "string" then
        local kind = types.named(world, value)
        if not kind then
            native.warn(("there is no block type %q; add it with scene.voxels.blocks:new"):format(value))
        end
        return kind and kind.id
    end
    local id = type(value) == "table" and value.id or value
    if type(id) ~= "number" or not (id >= 0 and id <= native.LAST_ID) then
        raise("a block is a name, or an id from 0 to %d, got %s", native.LAST_ID, tostring(id))
    end
    return floor(id)
end

local function newRegistry(world)
    local function get(_, key)
        local kind = type(key) == "string" and types.named(world, key) or rawget(world.types, key)
        return kind and kind.class
    end
    local blocks = { get = get }
    function blocks.new(_, name)
        return register(world, name)
    end
    function blocks.all()
        local all = {}
        for id = 0, world.typeCount - 1 do
            all[id + 1] = world.types[id].class
        end
        return all
    end
    -- Pictures load when setTexture names them, so it is enough that the pack is there.
    function blocks.addAssetPack(_, pack)
        if not pcall(assetList, pack) then
            native.warn(("addAssetPack: there is no asset pack %q"):format(tostring(pack)))
        end
    end
    return setmetatable(blocks, { __index = get })
end

-- Gives a world its first two types. An id that has none, as a file may hold, is a white cube.
function types.init(world)
    local unknown = newType(world, -1, "Unknown")
    world.nativeTypes, world.typeCount, world.named = native.newTypes(), 0, {}
    world.types = setmetatable({}, {
        __index = function()
            return unknown
        end,
    })
    world.blocks = newRegistry(world)
    register(world, "Empty")
    register(world, "Solid").tinted = true
end

return types
