-- The courtyard at dusk. It is drawn with no tag, which makes it scenery.

local SIZE, SUN, HAZE = 44, vec3(-0.7, -0.6, 0.45), color(226, 150, 120)
local STONE, DARK, WOOD = color(214, 196, 176), color(150, 140, 146), color(190, 130, 80)
BRAZIERS = { vec3(0, 2.1, 0), vec3(-15, 1.3, -4), vec3(15, 1.3, 4) }
local stone, ground, shadows, sky

function paint(size, shade)
    local picture = image(size, size)
    for x = 1, size do
        for y = 1, size do
            picture:set(x, y, shade((x - 0.5) / size, (y - 0.5) / size))
        end
    end
    return picture
end

local function masonry(u, v)
    local row = math.floor(v * 4)
    local along = u * 2 + row / 2
    local edge = math.min(2 * math.min(along % 1, -along % 1), v * 4 % 1, -v * 4 % 1)
    local grey = 205 + 26 * math.sin(row * 7 + math.floor(along) % 2 * 11) + 26 * noise(u * 24, v * 24)
    return color(math.min(255, grey * math.min(1, 0.62 + edge * 3.6)))
end

-- All blocks go into one mesh, with the masonry laid on at one scale. Stretched out, it passes for planks.
local function buildStone()
    local vertices, normals, coordinates, colors = {}, {}, {}, {}
    local function block(x, y, z, width, height, depth, ink)
        local box = reticle.box(vec3(width, height, depth))
        local facing = box.normals
        for i, corner in ipairs(box.vertices) do
            local p, n, next = corner + vec3(x, y + height / 2, z), facing[i], #vertices + 1
            local shade = p.y > 0.01 and 1 or 0.7
            vertices[next], normals[next], colors[next] = p, n, color(ink.r * shade, ink.g * shade, ink.b * shade)
            local uv = n.y ~= 0 and vec2(p.x, p.z) or vec2(p.x + p.z, p.y)
            coordinates[next] = ink == WOOD and vec2(0.125 + uv.x / 400, uv.y / 1.3) or uv / 2.4
        end
    end
    for side = -1, 1, 2 do
        block(0, 0, side * 21, SIZE, 4.5, 2, STONE)
        block(side * 21, 0, 0, 2, 4.5, 40, STONE)
        for along = -16.5, 16.5, 3 do
            block(along, 4.5, side * 20.4, 1.6, 1, 0.8, STONE)
            block(side * 20.4, 4.5, along, 0.8, 1, 1.6, STONE)
        end
        for _, at in ipairs({ vec2(20.5, 20.5), vec2(20.5, -20.5), vec2(3.5, 21), vec2(-3.5, 21) }) do
            block(side * at.x, 0, side * at.y, 4, 8, 4, STONE)
            block(side * at.x, 8, side * at.y, 5, 1.2, 5, DARK)
        end
        block(0, 0, side * 20, 3, 3.8, 0.3, WOOD)
        block(side * 6, 0, side * 8, 5, 1.2, 0.8, STONE)
        block(side * -8, 0, side * 6, 0.8, 2.6, 5, STONE)
        block(side * -6, 0, side * 11, 1.3, 1.3, 1.3, WOOD)
        block(side * 13, 0, side * -9, 2.6, 1.3, 1.3, WOOD)
        block(side * 13.4, 1.3, side * -9, 1.3, 1.3, 1.3, WOOD)
        block(side * 12, 0, side * 11, 1.4, 4.2, 1.4, DARK)
    end
    for step = 0, 2 do
        block(0, step * 0.25, 0, 7 - step * 1.6, 0.25, 7 - step * 1.6, DARK)
    end
    for _, fire in ipairs(BRAZIERS) do
        block(fire.x, 0, fire.z, 0.5, fire.y - 0.3, 0.5, DARK)
        block(fire.x, fire.y - 0.3, fire.z, 0.9, 0.25, 0.9, DARK)
    end
    stone = mesh()
    stone.vertices, stone.normals, stone.texCoords, stone.colors = vertices, normals, coordinates, colors
    stone.texture, stone.culling = paint(256, masonry), BACK
end

-- The shadows are the stone itself, flattened along the sunlight.
local function buildGround()
    local silhouette = mesh()
    shadows, silhouette.vertices = image(512, 512), stone.vertices
    setContext(shadows)
    ortho(-SIZE / 2, SIZE / 2, -SIZE / 2, SIZE / 2)
    applyMatrix(matrix(1, 0, 0, 0, -SUN.x / SUN.y, -SUN.z / SUN.y, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1))
    fill(16, 16, 56)
    silhouette:draw()
    resetMatrix()
    setContext()
    ground = mesh()
    ground.texture = stone.texture
    ground:setRectTex(ground:addRect(0, 0, SIZE, SIZE), 0, 0, 22, 14)
    ground:setColors(178, 186, 170)
end

function makeLevel()
    buildStone()
    buildGround()
    sky = reticle.sphere(200)
    sky:setColors(HAZE)
    for i, vertex in ipairs(sky.vertices) do
        local height = math.min(1, math.max(0, vertex.y / 110)) ^ 0.7
        sky:color(i, 255 - 215 * height, 170 - 118 * height, 116)
    end
end

function drawLevel()
    background(HAZE)
    reticle.tag(false)
    sky:draw()
    reticle.tag()
    local lamps = {}
    for i, fire in ipairs(BRAZIERS) do
        lamps[i] = { position = fire + UP, color = color(255, 130, 40), range = 9 + noise(ElapsedTime * 6, i) }
    end
    lamps[#lamps + 1] = flash
    reticle.light({
        direction = SUN, color = color(250, 195, 135), ambient = color(108, 108, 146), points = lamps,
        fog = { color = HAZE, near = 18, far = 130 },
    })
    stone:draw()
    pushMatrix()
    rotate(90, 1, 0, 0)
    ground:draw()
    reticle.tag(false)
    translate(0, 0, -0.005)
    tint(255, 135)
    sprite(shadows, 0, 0, SIZE)
    popMatrix()
end
