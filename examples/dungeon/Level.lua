-- The stonework, built from a map.
Level = {}

CELL, CEILING = 3, 3.8 -- metres

-- # wall   a arch   o column   b barrels   t wall torch   f cold fire   r revolver   s spider   k skeleton   @ you
-- It is built once, so press Ctrl+R after an edit. Torch.shader has room for 12 torches and fires.
MAP = {
    "#############",
    "#bt.#####.tb#",
    "#k..a.t.a.sk#",
    "#.s.#####...#",
    "##a#######a##",
    "##.#b.f.b#.##",
    "##ta.oko.at##",
    "####t.s.t####",
    "######a######",
    "######t######",
    "######a######",
    "#####brt#####",
    "######a######",
    "######@######",
    "#############",
}

local PROPS = { a = "arch", o = "column", b = "barrels", t = "wallTorch", f = "coldFire" }
local SIDES = { vec3(0, 0, -1), vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1) }
local UP = vec3(0, 1, 0)

local function letterAt(place)
    local column, row = math.floor(place.x / CELL + 0.5), math.floor(place.z / CELL + 0.5)
    return MAP[row]:sub(column, column)
end

-- The middle of the floor of every cell whose letter matches a pattern.
function Level.find(pattern)
    local places = {}
    for row, line in ipairs(MAP) do
        for column in line:gmatch("()" .. pattern) do
            table.insert(places, vec3(column * CELL, 0, row * CELL))
        end
    end
    return places
end

local function buildCell(place, floor, ceiling)
    local cell = { pos = place, walls = {} }
    cell.brick, cell.stone, cell.wood, cell.iron = Shape(asset.Wall), Shape(asset.Stone, 2), Shape(asset.Wood), Shape()
    cell.iron:paint(color(96, 90, 90), 1)
    pushMatrix()
    translate(place:unpack())
    floor:sheet(UP * 0, vec3(CELL, 0, 0), vec3(0, 0, -CELL), 3)
    ceiling:sheet(UP * CEILING, vec3(CELL, 0, 0), vec3(0, 0, CELL), 2)
    ceiling:box(vec3(0, CEILING - 0.15, CELL / 2), vec3(CELL, 0.3, 0.3))
    for _, side in ipairs(SIDES) do
        if letterAt(place + side * CELL) == "#" then
            table.insert(cell.walls, side)
            cell.brick:sheet(side * CELL / 2 + UP * CEILING / 2, side:cross(UP) * CELL, UP * CEILING, 5)
        end
    end
    if PROPS[letterAt(place)] then
        Props[PROPS[letterAt(place)]](cell)
    end
    popMatrix()
    return cell
end

function Level.setup()
    Level.cells, Level.floor, Level.ceiling = {}, Shape(asset.Floor), Shape(asset.Wood)
    Level.floor:paint(color(255), 0.4)
    Level.ceiling:paint(color(170))
    for i, place in ipairs(Level.find("[^#]")) do
        Level.cells[i] = buildCell(place, Level.floor, Level.ceiling)
    end
end

-- Untagged draws are scenery: they stop shots and feet. The nearest go first, so that hidden pixels cost little.
function Level.draw()
    for _, cell in ipairs(Level.cells) do
        cell.distance = cell.pos:dist(player.pos)
    end
    table.sort(Level.cells, function(a, b) return a.distance < b.distance end)
    for _, cell in ipairs(Level.cells) do
        Light.draw(cell.iron, cell.wood, cell.stone, cell.brick)
    end
    Light.draw(Level.floor, Level.ceiling)
end

-- Where a walker at `place` gets to with one `step`, sliding along whatever is in the way. The floor is level.
function Level.walk(place, step, radius)
    local waist = reticle.move(place + UP * (radius + 0.2), step, { radius = radius, slope = 0, ignore = monsters })
    return vec3(waist.x, place.y, waist.z)
end
