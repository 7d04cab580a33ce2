-- Usage: lua random_edits.lua SEED STEPS
-- Writes 0.lua, 1.lua and so on: one program, whose callbacks are inserted, removed, moved, copied and edited. Prints
-- each step's number and how many changes it made. A callback returns its own id and version, and the program's
-- `wrong` compares those with what the text should have given it.

local EVENTS = { "hit", "hit", "hit", "tap" }
local CALLBACK = [[on("EVENT", function() local ID = "ID" return ID, VERSION end)]]
local PROGRAM = [[
stored = {}
function on(_, f) stored[#stored + 1] = { id = f(), f = f } end
function arm()
%s
end
function setup() arm() end
function reticle.reloaded() if #stored < 60 then arm() end end
function wrong()
    local versions = { %s }
    for _, callback in ipairs(stored) do
        local id, version = callback.f()
        if id ~= callback.id or version ~= (versions[id] or version) then
            return ("%%s answers as %%s %%s"):format(callback.id, id, version)
        end
    end
    return #stored > 0 and "none"
end
]]

local random, callbacks, made = math.random, {}, 0

local function insert(event, version)
    made = made + 1
    table.insert(callbacks, random(#callbacks + 1), { id = "c" .. made, event = event, version = version })
end

local function edit()
    local callback = callbacks[random(#callbacks)]
    callback.version = callback.version + 1
end

local function move()
    local callback = table.remove(callbacks, random(#callbacks))
    table.insert(callbacks, random(#callbacks + 1), callback)
end

local function add()
    insert(EVENTS[random(#EVENTS)], 1)
end

local function copy()
    local original = callbacks[random(#callbacks)]
    insert(original.event, original.version)
end

local function remove()
    return #callbacks > 2 and table.remove(callbacks, random(#callbacks)) or edit()
end

-- No text can tell a removal and an insertion in one place from an edit, so a save does only one of the two.
local KINDS = { { edit, edit, move, add, copy }, { edit, edit, move, remove, remove } }

local function write(step)
    local lines, versions = {}, {}
    for i, callback in ipairs(callbacks) do
        lines[i] = CALLBACK:gsub("%u+", { EVENT = callback.event, ID = callback.id, VERSION = callback.version })
        versions[i] = callback.id .. " = " .. callback.version
    end
    local file <close> = assert(io.open(step .. ".lua", "w"))
    file:write(PROGRAM:format(table.concat(lines, "\n"), table.concat(versions, ", ")), "-- ", step, "\n")
end

math.randomseed(tonumber(arg[1]))
for _ = 1, 5 do
    add()
end
write(0)
for step = 1, tonumber(arg[2]) do
    local kinds, changes = KINDS[random(#KINDS)], random(4)
    for _ = 1, changes do
        kinds[random(#kinds)]()
    end
    write(step)
    print(step, changes)
end
