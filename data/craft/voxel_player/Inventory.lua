-- A bar of blocks to place, in the lower right. Its last square opens a grid of all that can be placed, and a tap on
-- one of those puts it in the chosen slot.

local Inventory = class()
BasicPlayer.Inventory = Inventory

local SLOTS = 8
local SAVE = "Project:Hotbar"
local MARGIN, PAD_WIDTH, LARGEST = 12, 200, 56 -- points

local function placeable()
    local list = {}
    for _, block in ipairs(scene.voxels.blocks:all()) do
        list[#list + 1] = block.id > 0 and block.canPlace ~= false and block or nil
    end
    return list
end

-- The names in the saved bar, by slot; or nil.
local function readSlots()
    local _, saved = pcall(json.decode, select(2, pcall(readText, SAVE)))
    if type(saved) == "table" and type(saved.slots) == "table" then
        local names = {}
        for i, slot in pairs(saved.slots) do
            names[i] = type(slot) == "table" and slot.block or nil
        end
        return names
    end
end

function Inventory:init()
    local names, all = readSlots(), placeable()
    self.slots, self.selected, self.isOpen = {}, 1, false
    for i = 1, SLOTS do
        if names then
            self.slots[i] = scene.voxels.blocks:get(names[i])
        else
            self.slots[i] = all[i]
        end
    end
    touches.addHandler(self, -2)
end

function Inventory:save()
    local slots = {}
    for i = 1, SLOTS do
        slots[i] = { block = self.slots[i] and self.slots[i].name }
    end
    saveText(SAVE, json.encode({ slots = slots }))
end

function Inventory:chosen()
    return self.slots[self.selected]
end

function Inventory:update()
    for i = 1, SLOTS do
        self.selected = reticle.key(tostring(i)) and i or self.selected
    end
end

-- The left of the bar, and the side of a square.
local function layout()
    local side = math.max(math.min(LARGEST, (WIDTH - PAD_WIDTH - MARGIN) / (SLOTS + 1)), 1)
    return math.max(PAD_WIDTH, (WIDTH - side * (SLOTS + 1)) / 2), side
end

-- Row 0 is the bar. The grid fills its rows from the top.
function Inventory:touched(touch)
    if touch.state ~= BEGAN then
        return true
    end
    local left, side = layout()
    local column, row = math.floor((touch.x - left) / side) + 1, math.floor((touch.y - MARGIN) / side)
    local inColumns, wasOpen = column >= 1 and column <= SLOTS, self.isOpen
    if row == 0 and inColumns then
        self.selected = column
    elseif row == 0 and column == SLOTS + 1 then
        self.isOpen = not wasOpen
    elseif wasOpen and inColumns and row >= 1 and row <= SLOTS then
        self.slots[self.selected] = placeable()[(SLOTS - row) * SLOTS + column]
        self:save()
    else
        self.isOpen = false
        return wasOpen
    end
    return true
end

local function drawSquare(column, row, block, isLit)
    local left, side = layout()
    local x, y = left + (column - 0.5) * side, MARGIN + (row + 0.5) * side
    fill(isLit and 235 or 20, isLit and 200 or 150)
    rect(x - side / 2 + 2, y - side / 2 + 2, side - 4, side - 4)
    fill(isLit and 20 or 255)
    if block and block.icon then
        sprite(block.icon, x, y, side - 8, side - 8)
    elseif block then
        text(block.name:sub(1, 6), x, y)
    end
    return x, y
end

function Inventory:draw()
    fontSize(12)
    for i = 1, SLOTS do
        drawSquare(i, 0, self.slots[i], i == self.selected)
    end
    local x, y = drawSquare(SLOTS + 1, 0, nil, self.isOpen)
    for dot = -1, 1 do
        ellipse(x + 11 * dot, y, 7)
    end
    if self.isOpen then
        local all = placeable()
        for i = 0, SLOTS * SLOTS - 1 do
            drawSquare(i % SLOTS + 1, SLOTS - i // SLOTS, all[i + 1])
        end
    end
end
