-- Painting and visiting many blocks: the brush, boxes and rays.
local cells, native, spaces = require("voxels.cells"), require("native"), require("voxels.spaces")
local check, isFinite, raise, read = spaces.check, spaces.isFinite, spaces.raise, spaces.read
local abs, floor, huge, max, min, sqrt = math.abs, math.floor, math.huge, math.max, math.min, math.sqrt

local STYLES = { [REPLACE] = true, [UNION] = true, [INTERSECT] = true, [CLEAR] = true }
local SOLID_ID, WHITE = 1, 0xFFFFFFFF
local FAR = 1 << 31 -- no coordinate beyond this is of any use
local OVERSHOOT = 1024 -- how far a ray goes on once it must have passed every block

local methods = {}

function methods:fill(...)
    local space = check(self)
    local id, state = cells.resolve(space.world, SOLID_ID, WHITE, ...)
    if id then
        space.brushId, space.brushState = id, state
    end
end

function methods:fillStyle(style)
    if not STYLES[style] then
        raise("fillStyle: REPLACE, UNION, INTERSECT or CLEAR is expected, got %s", tostring(style))
    end
    check(self).brushStyle = style
end

-- A function that paints columns with the brush as it is now: the blocks that it meets may change that.
local function painter(space)
    local id, state, style = space.brushId or SOLID_ID, space.brushState or WHITE, space.brushStyle or REPLACE
    if style == CLEAR then
        id, state = 0, 0
    end
    return function(x, z, bottom, top)
        local y = max(bottom, 0)
        while y <= top and spaces.holds(space, x, y, z) do
            local chunk, gridX, gridZ = space:chunkAt(x, z, true), x + space.left, z + space.front
            y = native.paint(space.grid, gridX, y, gridZ, top, id, state, style)
            if y <= top and y < space.sizeY then
                local oldId, oldState = native.read(space.grid, gridX, y, gridZ)
                cells.write(chunk, x, y, z, oldId, oldState, id, state)
            end
            y = y + 1
        end
    end
end

-- The part of a range that lies in a space of that size. It is empty for NaN.
local function clip(low, high, size)
    if low < size and high >= 0 then
        return floor(max(low, 0)), floor(min(high, size - 1))
    end
    return 0, -1
end

local function eachColumn(space, x1, z1, x2, z2, visit)
    z1, z2 = clip(z1, z2, space.sizeZ)
    x1, x2 = clip(x1, x2, space.sizeX)
    for x = x1, x2 do
        for z = z1, z2 do
            visit(x, z)
        end
    end
end

function methods:block(...)
    local x, y, z = spaces.position(...)
    painter(check(self))(x, z, y, y)
end

function methods:box(...)
    local space = check(self)
    local paint = painter(space)
    local x1, y1, z1, x2, y2, z2 = spaces.corners(...)
    eachColumn(space, x1, z1, x2, z2, function(x, z)
        paint(x, z, y1, y2)
    end)
end

function methods:sphere(...)
    local space = check(self)
    local paint = painter(space)
    local middleX, middleY, middleZ, radius = spaces.position(...)
    if type(radius) ~= "number" then
        raise("sphere: a radius is expected, got %s", type(radius))
    end
    radius = radius + 0.0
    eachColumn(space, middleX - radius, middleZ - radius, middleX + radius, middleZ + radius, function(x, z)
        local left = radius * radius - (x - middleX) ^ 2 - (z - middleZ) ^ 2
        if left >= 0 and radius >= 0 then
            local reach = sqrt(left) // 1
            paint(x, z, clip(middleY - reach, middleY + reach, space.sizeY))
        end
    end)
end

local function isNear(x, y, z)
    return abs(x + 0.0) < FAR and abs(y + 0.0) < FAR and abs(z + 0.0) < FAR
end

-- It has one block in each layer across its longest direction.
function methods:line(...)
    local space = check(self)
    local paint = painter(space)
    local x1, y1, z1, x2, y2, z2 = spaces.twoPositions(...)
    if not (isNear(x1, y1, z1) and isNear(x2, y2, z2)) then
        return
    end
    local from, to, size = x1, x2, space.sizeX
    if abs(y2 - y1) > abs(to - from) then
        from, to, size = y1, y2, space.sizeY
    end
    if abs(z2 - z1) > abs(to - from) then
        from, to, size = z1, z2, space.sizeZ
    end
    local first, last = clip(min(from, to), max(from, to), size)
    for layer = first, last do
        local share = from == to and 0 or (layer - from) / (to - from)
        local y = floor(y1 + (y2 - y1) * share + 0.5)
        paint(floor(x1 + (x2 - x1) * share + 0.5), floor(z1 + (z2 - z1) * share + 0.5), y, y)
    end
end

function methods:iterateBounds(...)
    local space = check(self)
    local x1, y1, z1, x2, y2, z2, visit = spaces.corners(...)
    if type(visit) ~= "function" or not (isNear(x1, y1, z1) and isNear(x2, y2, z2)) then
        raise("iterateBounds: two corners within %d of the origin, and a function, are expected", FAR)
    end
    for x = x1, x2 do
        for y = y1, y2 do
            for z = z1, z2 do
                visit(x, y, z, (read(space, x, y, z)))
            end
        end
    end
end

-- Only what lies inside counts, and there must be some.
function methods:isRegionLoaded(...)
    local space = check(self)
    local x1, y1, z1, x2, y2, z2 = spaces.corners(...)
    x1, x2 = clip(x1, x2, space.sizeX)
    y1, y2 = clip(y1, y2, space.sizeY)
    z1, z2 = clip(z1, z2, space.sizeZ)
    local inside = x1 <= x2 and y1 <= y2 and z1 <= z2
    if not (inside and space.generator) then
        return inside
    end
    for x = x1 - x1 % space.chunkX, x2, space.chunkX do
        for z = z1 - z1 % space.chunkZ, z2, space.chunkZ do
            if not space:chunkAt(x, z) then
                return false
            end
        end
    end
    return true
end

-- For one axis of a ray: its cell, the way that it steps, the distance to its next step, and that between steps.
local function startAxis(origin, direction)
    local cell = floor(origin)
    if direction == 0 then
        return cell, 0, huge, huge
    end
    return cell, direction > 0 and 1 or -1, (cell + (direction > 0 and 1 or 0) - origin) / direction, 1 / abs(direction)
end

function methods:raycast(origin, direction, distance, visit)
    local space = check(self)
    local fromX, fromY, fromZ = spaces.components(origin)
    local dx, dy, dz = spaces.components(direction)
    if not (fromX and dx and type(distance) == "number" and type(visit) == "function") then
        raise("raycast: an origin, a direction, a distance and a function are expected")
    end
    local length = sqrt(dx * dx + dy * dy + dz * dz)
    if not isNear(fromX, fromY, fromZ) then
        return
    elseif not (isFinite(length) and length > 0) then
        dx, dy, dz, length = 0, 0, 0, 1
    end
    local past = abs(fromX) + abs(fromY) + abs(fromZ) + space.sizeX + space.sizeY + space.sizeZ + OVERSHOOT
    distance = distance > past and past or distance
    local x, stepX, nextX, strideX = startAxis(fromX, dx / length)
    local y, stepY, nextY, strideY = startAxis(fromY, dy / length)
    local z, stepZ, nextZ, strideZ = startAxis(fromZ, dz / length)
    local face = vec3(0, 0, 0)
    while not visit(vec3(x, y, z), (read(space, x, y, z)), face) and min(nextX, nextY, nextZ) <= distance do
        if nextX <= nextY and nextX <= nextZ then
            x, nextX, face = x + stepX, nextX + strideX, vec3(-stepX, 0, 0)
        elseif nextY <= nextZ then
            y, nextY, face = y + stepY, nextY + strideY, vec3(0, -stepY, 0)
        else
            z, nextZ, face = z + stepZ, nextZ + strideZ, vec3(0, 0, -stepZ)
        end
    end
end

-- Adds the methods that every space has to a table, and returns it.
return function(target)
    for _, source in ipairs({ cells.methods, methods }) do
        for name, method in next, source do
            target[name] = method
        end
    end
    return target
end
