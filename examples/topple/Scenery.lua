-- The sky, the islands, and the models and materials that everything shares.

local GRASS, ROCK, PINE = vec3(0.1, 0.36, 0.13), vec3(0.3, 0.2, 0.24), vec3(0.05, 0.26, 0.17)
local HAZE = color(226, 128, 104)
local materials = {}

function matt(tone)
    if not materials[tone] then
        materials[tone] = craft.material(asset.builtin.Materials.Standard)
        materials[tone].diffuse, materials[tone].roughness = tone, 0.85
    end
    return materials[tone]
end

-- Light above 1 blooms.
function glowing(tone)
    local material = matt(tone)
    material.diffuse, material.emissive = tone / 4, tone * 0.6
    return material
end

function piece(parent, model, material, position, size)
    local entity = scene:entity()
    entity.parent, entity.model, entity.material = parent, model, material
    entity.position, entity.scale = position, size
    return entity
end

-- A flat-shaded solid around the y axis. `rings` are (radius, height) from the top down.
local function lathe(sides, rings, roughness)
    local positions, indices = {}, {}
    for r, ring in ipairs(rings) do
        for side = 1, sides do
            local angle = 2 * math.pi * side / sides
            local jitter = r > 2 and (roughness or 0) * noise(side * 1.7, r * 2.3) or 0
            local spot = vec2(ring.x * (1 + jitter), 0):rotate(angle)
            positions[#positions + 1] = vec3(spot.x, ring.y + jitter * ring.x * 0.6, spot.y)
            if r > 1 then
                local here, beside = #positions, (r - 1) * sides + side % sides + 1
                for _, index in ipairs({ here, beside, beside - sides, here, beside - sides, here - sides }) do
                    indices[#indices + 1] = index
                end
            end
        end
    end
    local model = craft.model()
    model.positions, model.indices = positions, indices
    return model
end

-- Its lawn is at `position`.
local function island(parent, position, radius, trees)
    local size = vec3(radius, radius, radius)
    piece(parent, models.lawn, matt(GRASS), position, size)
    piece(parent, models.rock, matt(ROCK), position, size)
    for i = 1, trees do
        local spot = vec2(radius * (0.87 - 0.05 * (i % 2)), 0):rotate(i * 2.4)
        local height = 0.9 + 0.3 * (i % 3)
        piece(parent, models.pine, matt(PINE), position + vec3(spot.x, 0, spot.y), vec3(height, height, height))
    end
end

local function makeModels()
    local v = vec2
    return {
        block = craft.model.cube(),
        spark = craft.model.icosphere(1, 1, true),
        crystal = lathe(6, { v(0, 0.62), v(0.62, 0.15), v(0.3, -0.5), v(0, -0.5) }),
        lawn = lathe(18, { v(0, 0), v(0.97, 0), v(1.01, -0.04), v(0.95, -0.08) }),
        rock = lathe(18, { v(0, -0.05), v(0.96, -0.06), v(0.84, -0.26), v(0.55, -0.5), v(0.28, -0.75), v(0, -1) }, 0.3),
        pine = lathe(6, { v(0, 1.7), v(0.34, 0.9), v(0.2, 0.9), v(0.52, 0.25), v(0.08, 0.25), v(0.08, 0) }),
    }
end

function buildScenery()
    models = makeModels()
    local sky = scene.sky.material
    sky.sky, sky.horizon, sky.ground = color(10, 14, 70), HAZE, color(26, 16, 76)
    scene.fogEnabled, scene.fogColor, scene.fogNear, scene.fogFar = true, color(190, 108, 104), 25, 140
    scene.ambientColor = color(24, 22, 52)
    scene.sun.eulerAngles = vec3(-55, -35, 0)
    scene.sun:get(craft.light).color = color(215, 160, 115)

    local lens = scene.camera:get(craft.camera)
    lens.hdr = true
    local bloom = craft.bloomEffect()
    bloom.softThreshold, bloom.intensity, bloom.iterations = 0.05, 0.7, 5
    lens:addPostEffect(bloom)

    local land = scene:entity()
    land:setTag() -- it stops picks, but is not an object
    land:add(craft.rigidbody, STATIC).friction = 1
    land:add(craft.shape.model, lathe(18, { vec2(0, 0), vec2(9.2, 0), vec2(9.6, -0.4), vec2(0, -9.5) }))
    island(land, vec3(0, 0, 0), 9.5, 9)
    for i = 1, 16 do
        local spot = vec2(48 + 12 * (i % 4), 0):rotate(i * 2.4)
        island(land, vec3(spot.x, (i * 7) % 22 - 15, spot.y), 3 + i % 3 * 1.5, 3)
    end
end
