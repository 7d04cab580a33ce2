-- The sky, the floor and the cube. Haze is painted into the vertices.

local HAZE, ZENITH = color(255, 208, 184), color(104, 140, 236)
local TILES = { color(112, 100, 204), color(134, 118, 216) }

local sky, floor, box

-- Makes a mesh from a function that calls quad(a, b, c, d, colorAt) for each face.
local function build(faces)
    local vertices, colors = {}, {}
    faces(function(a, b, c, d, colorAt)
        for _, corner in ipairs { a, b, c, a, c, d } do
            vertices[#vertices + 1], colors[#colors + 1] = corner, colorAt(corner)
        end
    end)
    local m = mesh()
    m.vertices, m.colors = vertices, colors
    return m
end

local function skyFaces(quad)
    local function at(around, up)
        local a, b = around * math.pi / 12, up * math.pi / 24
        return vec3(math.cos(a) * math.cos(b), math.sin(b), math.sin(a) * math.cos(b)) * 1500
    end
    for i = 1, 24 do
        for j = 0, 11 do
            quad(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1), function(p)
                return ZENITH:mix(HAZE, math.exp(-p.y / 300))
            end)
        end
    end
end

local function floorFaces(quad)
    for x = -80, 76, 4 do
        for z = -80, 76, 4 do
            quad(vec3(x, 0, z), vec3(x + 4, 0, z), vec3(x + 4, 0, z + 4), vec3(x, 0, z + 4), function(p)
                return HAZE:mix(TILES[(x + z) // 4 % 2 + 1], math.max(0, 1 - p:len() / 80) ^ 1.5)
            end)
        end
    end
end

function makeScenery()
    sky, floor, box = build(skyFaces), build(floorFaces), reticle.box(2.6)
    box:setColors(color(255))
end

local function drawAt(m, position)
    translate(position.x, position.y, position.z)
    m:draw()
    resetMatrix()
end

function drawScenery(eye, cube)
    background(HAZE)
    drawAt(sky, eye)
    drawAt(floor, vec3(eye.x // 8 * 8, 0, eye.z // 8 * 8))

    translate(cube.x, 0.05, cube.z)
    rotate(90, 1, 0, 0)
    noStroke()
    fill(40, 20, 90, 110)
    ellipse(0, 0, 6) -- an ellipse's edge fades over two units, which makes a soft shadow
    resetMatrix()

    translate(cube.x, cube.y, cube.z)
    rotate(ElapsedTime * 20, 0, 1, 0)
    reticle.light { direction = vec3(-1, -3, -2), color = color(110, 100, 60), ambient = color(190, 180, 220) }
    box:draw()
    reticle.light()
    resetMatrix()
end
