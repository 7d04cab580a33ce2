-- The towers of each level.

CRYSTAL_GLOW = vec3(0.1, 3.4, 2.8)

local STONES = { vec3(0.86, 0.74, 0.6), vec3(0.76, 0.62, 0.5), vec3(0.92, 0.84, 0.72) }
local BEAM = vec3(0.62, 0.16, 0.12)
local STOREY = 1.75

local function block(position, size, tone, turn)
    local entity = piece(stage, models.block, matt(tone), position, size)
    entity.eulerAngles = vec3(0, turn, 0)
    local body = entity:add(craft.rigidbody, DYNAMIC, size.x * size.y * size.z)
    body.friction, body.awake = 0.8, false
    entity:add(craft.shape.box, size) -- a shape ignores the entity's scale
    entity:add(Debris)
    return entity
end

-- A component that clears away what has fallen off the island.
Debris = class()

function Debris:init(entity)
    self.entity = entity
end

function Debris:update()
    if self.entity.y < -40 then
        self.entity:destroy()
    end
end

local function crystal(position)
    local size = vec3(0.55, 1, 0.55)
    local entity = block(position + vec3(0, size.y / 2, 0), size, BEAM, 0)
    entity.model, entity.material = models.crystal, glowing(CRYSTAL_GLOW)
    local light = entity:add(craft.light, POINT)
    light.color, light.intensity, light.distance = color(80, 255, 235), 0.7, 3
    return entity
end

-- Each storey is four pillars under a slab. Returns the crystal on top.
local function tower(foot, storeys, turn)
    for storey = 0, storeys - 1 do
        local reach, y = 0.95 - storey * 0.11, storey * STOREY
        for corner = 1, 4 do
            local spot = vec2(reach, reach):rotate(math.rad(corner * 90 - turn))
            local tone = STONES[(storey + corner) % #STONES + 1]
            block(foot + vec3(spot.x, y + 0.75, spot.y), vec3(0.5, 1.5, 0.5), tone, turn)
        end
        block(foot + vec3(0, y + 1.625, 0), vec3(2 * reach + 0.9, 0.25, 2 * reach + 0.9), BEAM, turn)
    end
    return crystal(foot + vec3(0, storeys * STOREY, 0))
end

-- Returns the crystals.
function buildTowers(number)
    local all = { tower(vec3(0, 0, 0), 4, 0) }
    local count = math.min(number + 2, 6)
    for i = 1, count do
        local angle = 360 * i / count + 25 * number
        local spot = vec2(5.2, 0):rotate(math.rad(angle))
        all[#all + 1] = tower(vec3(spot.x, 0, spot.y), 1 + (i + number) % 3, -angle)
    end
    return all
end
