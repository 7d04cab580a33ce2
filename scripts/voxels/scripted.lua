-- Instances of blocks, their callbacks, and the clock that schedules their updates.
local native, spaces = require("native"), require("voxels.spaces")
local floor, sort = math.floor, table.sort

local TICKS_A_SECOND = 60
local LAST_TICK = 1 << 50

local scripted = {}

-- In place of a tick: the block is yet to be told that it has been created.
scripted.CREATION = -1

-- The key under which the instance of a block that has gone keeps its last state.
scripted.LAST_STATE = {}
-- The methods of every instance. voxels.cells adds `get` and `set`.
scripted.methods = {}

function scripted.methods:xyz()
    return self.x, self.y, self.z
end

function scripted.methods:schedule(ticks)
    scripted.schedule(spaces.check(self.voxels), self.x, self.y, self.z, ticks)
end

local instanceMetatable = {
    __index = function(instance, key)
        local value = rawget(instance, "class")[key]
        if value == nil then
            return scripted.methods[key]
        end
        return value
    end,
}

local function newInstance(space, kind, x, y, z)
    local instance = { x = x, y = y, z = z, name = kind.values.name, class = kind.class, voxels = space.owner }
    return setmetatable(instance, instanceMetatable)
end

-- The instance of the block with that id in a cell.
function scripted.instance(space, id, x, y, z)
    local kind = space.world.types[id]
    local chunk = kind.values.dynamic and space:chunkAt(x, z)
    return chunk and chunk.dynamics[spaces.cell(x, y, z)] or newInstance(space, kind, x, y, z)
end

local function call(instance, name, ...)
    local callback = instance.class[name]
    if type(callback) == "function" then
        callback(instance, ...)
        return true
    end
end

local function markBusy(chunk)
    if not chunk.asleep then
        chunk.space.world.busy[chunk] = true
    end
end

local entities = setmetatable({}, { __mode = "k" }) -- of dynamic instances, whatever scripts do with the field

local function admit(chunk, kind, x, y, z)
    local space = chunk.space
    local instance = newInstance(space, kind, x, y, z)
    if kind.values.dynamic then
        local entity = space.world.scene:entity()
        entity.parent, entity.position, entity.active = space.entity, vec3(x, y, z), not chunk.asleep
        instance.entity, entities[instance] = entity, entity
        chunk.dynamics[spaces.cell(x, y, z)] = instance
        markBusy(chunk)
    end
    return instance
end

local function dismiss(chunk, cell)
    local instance = chunk.dynamics[cell]
    if instance then
        chunk.dynamics[cell] = nil
        entities[instance]:destroy()
    end
    return instance
end

local function isUnborn(chunk, cell)
    return chunk.updates[scripted.CREATION] and chunk.updates[scripted.CREATION][cell]
end

-- Tells both blocks that a cell has changed from one type to another.
function scripted.replace(chunk, x, y, z, oldId, oldState, id)
    local space, cell = chunk.space, spaces.cell(x, y, z)
    local old, new = space.world.types[oldId], space.world.types[id]
    local gone = dismiss(chunk, cell) or old.scripted and newInstance(space, old, x, y, z)
    if isUnborn(chunk, cell) then
        chunk.updates[scripted.CREATION][cell] = nil
    elseif gone then
        gone[scripted.LAST_STATE] = oldState
        call(gone, "destroyed")
    end
    if new.scripted and not chunk.dynamics[cell] and spaces.read(space, x, y, z) == id then
        call(admit(chunk, new, x, y, z), "created")
    end
end

-- Forgets a chunk's instances and updates, with no callbacks.
function scripted.forget(chunk)
    for cell in next, chunk.dynamics do
        dismiss(chunk, cell)
    end
    chunk.updates, chunk.space.world.busy[chunk] = {}, nil
end

-- The same for the instances that a smaller size has left outside.
function scripted.dismissOutside(chunk)
    for cell in next, chunk.dynamics do
        if not spaces.holds(chunk.space, spaces.place(cell)) then
            dismiss(chunk, cell)
        end
    end
end

function scripted.setAsleep(chunk, asleep)
    chunk.asleep, chunk.space.world.busy[chunk] = asleep, not asleep or nil
    for _, instance in next, chunk.dynamics do
        entities[instance].active = not asleep
    end
end

local function restore(instance, fields)
    local function fill()
        for key, value in next, fields or {} do
            instance[key] = value
        end
    end
    fill()
    if not call(instance, "load") then
        call(instance, "created")
        fill()
    end
end

-- Starts the scripted blocks that have appeared in the parts of the grid that `origins` lists, as x, y, z, x, y, z...
-- If they were stored, `saved` has the fields of dynamic ones by cell, and the others are left in peace. With
-- `later`, new ones wait for the chunk's next update.
function scripted.start(chunk, origins, saved, later)
    local space, found = chunk.space, {}
    for i = 1, #origins, 3 do
        local index, x, y, z = -1, origins[i], origins[i + 1], origins[i + 2]
        while index do
            index, x, y, z = native.nextScripted(space.grid, x, y, z, index + 1, false)
            found[#found + 1] = index and { spaces.cell(x, y, z), (native.read(space.grid, x, y, z)) }
        end
    end
    for _, block in ipairs(found) do
        local cell, kind = block[1], space.world.types[block[2]]
        local x, y, z = spaces.place(cell)
        if not (chunk.dynamics[cell] or isUnborn(chunk, cell)) and native.read(space.grid, x, y, z) == kind.id then
            if not saved and later then
                scripted.scheduleAt(chunk, cell, scripted.CREATION)
            elseif not saved then
                call(admit(chunk, kind, x, y, z), "created")
            elseif kind.values.dynamic then
                restore(admit(chunk, kind, x, y, z), saved[cell])
            end
        end
    end
end

function scripted.scheduleAt(chunk, cell, tick)
    chunk.updates[tick] = chunk.updates[tick] or {}
    chunk.updates[tick][cell] = true
    markBusy(chunk)
end

function scripted.scheduleIn(chunk, cell, ticks)
    local wait = ticks > 0 and floor(ticks < LAST_TICK and ticks or LAST_TICK) or 0
    scripted.scheduleAt(chunk, cell, chunk.space.world.tick + wait)
end

function scripted.schedule(space, x, y, z, ticks)
    if ticks ~= nil and type(ticks) ~= "number" then
        spaces.raise("a number of ticks is expected, got %s", type(ticks))
    end
    local chunk = spaces.read(space, x, y, z) and not space.quiet and space:chunkAt(x, z)
    if chunk then
        scripted.scheduleIn(chunk, spaces.cell(x, y, z), ticks or 0)
    end
end

local function byTickAndCell(a, b)
    if a.tick ~= b.tick then
        return a.tick < b.tick
    elseif a.cell ~= b.cell then
        return a.cell < b.cell
    end
    return a.order < b.order
end

-- Takes the updates that are due from a chunk, and lists its dynamic blocks.
local function collect(chunk, now, due, dynamics)
    for tick, cells in next, chunk.updates do
        if tick <= now then
            chunk.updates[tick] = nil
            for cell in next, cells do
                due[#due + 1] = { tick = tick, cell = cell, order = #due, chunk = chunk }
            end
        end
    end
    for _, instance in next, chunk.dynamics do
        dynamics[#dynamics + 1] = instance
    end
end

function scripted.update(world, seconds)
    world.time = world.time + (seconds > 0 and seconds < 1e9 and seconds or 0)
    world.tick = floor(world.time * TICKS_A_SECOND + 1e-3)
    if not next(world.busy) then
        return
    end
    local due, dynamics = {}, {}
    for chunk in next, world.busy do
        local present, active = true, true
        if chunk.space.entity then
            present, active = native.presence(chunk.space.grid)
        end
        if not present or not (next(chunk.updates) or next(chunk.dynamics)) then
            scripted.forget(chunk)
        elseif active then
            collect(chunk, world.tick, due, dynamics)
        end
    end
    sort(due, byTickAndCell)
    for _, update in ipairs(due) do
        local space, x, y, z = update.chunk.space, spaces.place(update.cell)
        local id = spaces.read(space, x, y, z)
        if id and world.types[id].scripted and update.tick == scripted.CREATION then
            if not update.chunk.dynamics[update.cell] then
                call(admit(update.chunk, world.types[id], x, y, z), "created")
            end
        elseif id and world.types[id].scripted then
            call(scripted.instance(space, id, x, y, z), "blockUpdate", world.tick)
        end
    end
    for _, instance in ipairs(dynamics) do
        if not rawget(instance, scripted.LAST_STATE) then
            call(instance, "update", seconds)
        end
    end
end

return scripted
