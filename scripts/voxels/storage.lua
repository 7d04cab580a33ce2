-- Keeps a terrain's edited chunks in a folder of the project, each as a .cvox file. Its "block_updates" are pairs of a
-- cell and the ticks left, and its "entities" pairs of a cell and the fields of a dynamic block.
local cvox, native = require("voxels.cvox"), require("native")
local scripted, spaces = require("voxels.scripted"), require("voxels.spaces")

local DEEPEST = 16
local INFINITIES = { inf = math.huge, ["-inf"] = -math.huge }
local ENGINE_FIELDS = { x = true, y = true, z = true, name = true, class = true, voxels = true, entity = true }

local storage = {}

function storage.folderOf(name)
    if type(name) ~= "string" or not name:find("^[^./:%c][^/:%c]*$") then
        spaces.raise("storage needs the name of a folder, with no slash or colon, got %s", tostring(name))
    end
    return "Project:" .. name
end

local function pathOf(chunk)
    local space = chunk.space
    return ("%s/chunk_%d_%d.cvox"):format(space.storage, chunk.x // space.chunkX, chunk.z // space.chunkZ)
end

-- A value as JSON holds it exactly: a boolean, a string with a letter for its kind, or a list of keys and values.
local function freeze(value, open, depth)
    local kind = math.type(value) or type(value)
    if kind == "boolean" then
        return value
    elseif kind == "integer" then
        return "i" .. value
    elseif kind == "float" then
        return ("f%a"):format(value)
    elseif kind == "string" then
        return "s" .. value
    elseif kind ~= "table" or open[value] or depth > DEEPEST or depth > 1 and getmetatable(value) then
        return nil
    end
    open[value] = true
    local list = {}
    for key, item in next, value do
        if type(key) ~= "table" and not (depth == 1 and ENGINE_FIELDS[key]) then
            key, item = freeze(key), freeze(item, open, depth + 1)
            if key ~= nil and item ~= nil then
                list[#list + 1], list[#list + 2] = key, item
            end
        end
    end
    open[value] = nil
    return list
end

local function thaw(value)
    if type(value) == "string" then
        local kind, text = value:sub(1, 1), value:sub(2)
        return kind == "s" and text or tonumber(text) or INFINITIES[text] or 0 / 0
    elseif type(value) ~= "table" then
        return value
    end
    local fields = {}
    for i = 1, #value - 1, 2 do
        fields[thaw(value[i])] = thaw(value[i + 1])
    end
    return fields
end

function storage.save(chunk)
    local space = chunk.space
    local runs, problem = native.exportRuns(space.grid, chunk.x, 0, chunk.z)
    local file = { x = space.chunkX, y = space.sizeY, z = space.chunkZ, updates = {}, entities = {} }
    file.runs = runs or spaces.raise("voxels: cannot store a chunk: %s", problem)
    for tick, cells in next, chunk.updates do
        local wait = tick == scripted.CREATION and tick or math.max(tick - space.world.tick, 0)
        for cell in next, cells do
            table.insert(file.updates, { freeze(cell), freeze(wait) })
        end
    end
    for cell, instance in next, chunk.dynamics do
        table.insert(file.entities, { freeze(cell), freeze(instance, {}, 1) })
    end
    native.writeFile(pathOf(chunk), cvox.encode(file, space.world.tick))
end

-- A list of pairs as { cell, value }, where each value has the given type.
local function readPairs(list, kind)
    local read = {}
    for i, pair in ipairs(list or {}) do
        read[i] = { thaw(pair[1]), thaw(pair[2]) }
        assert(math.type(read[i][1]) == "integer" and type(read[i][2]) == kind)
    end
    return read
end

-- Returns the fields of the chunk's dynamic blocks by cell, or nil and a message.
local function import(chunk, file)
    local space = chunk.space
    local hasUpdates, updates = pcall(readPairs, file.updates, "number")
    local hasEntities, entities = pcall(readPairs, file.entities, "table")
    if file.x ~= space.chunkX or file.y ~= space.sizeY or file.z ~= space.chunkZ then
        return nil, "it is for chunks of another size"
    elseif not (hasUpdates and hasEntities) then
        return nil, "its scripted blocks are damaged"
    end
    local imported, problem = native.importChunk(space.grid, file.runs, chunk.x, 0, chunk.z)
    if not imported then
        return nil, problem
    end
    for _, update in ipairs(updates) do
        local schedule = update[2] == scripted.CREATION and scripted.scheduleAt or scripted.scheduleIn
        schedule(chunk, update[1], update[2])
    end
    local saved = {}
    for _, entity in ipairs(entities) do
        saved[entity[1]] = entity[2]
    end
    return saved
end

-- Fills an empty chunk from its file, and returns what scripted.start needs; or nothing if there is none. A file that
-- cannot be read is never written over.
function storage.load(chunk)
    local bytes, problem = native.readFile(pathOf(chunk))
    local file, saved
    if bytes then
        file, problem = cvox.decode(bytes)
    end
    if file then
        saved, problem = import(chunk, file)
    end
    if problem then
        chunk.unstorable = true
        native.warn(('voxels: cannot read "%s", so that chunk is not stored: %s'):format(pathOf(chunk), problem))
    end
    return saved
end

-- Other files in the folder stay.
function storage.delete(folder)
    for _, name in ipairs(native.listFolder(folder)) do
        if name:find("^chunk_%d+_%d+%.cvox$") then
            native.writeFile(folder .. "/" .. name, nil)
        end
    end
end

return storage
