-- Random poses of random skins: queries against a colour-coded picture, and against skinning in Lua.

local WIDE, HIGH, TRIANGLES = 80, 60, 960

local function randomPose(tube, time)
    local pose = tube:pose("pulse", time, false)
    for _, bone in ipairs(tube.bones) do
        pose:turn(bone, quat.angleAxis(between(-50, 50), randomVector(1):normalize()))
    end
    return pose
end

local function codeShader(move, shade)
    return shader([[
        uniform mat4 modelViewProjection;
        attribute vec4 position;
        attribute highp vec4 normal, color;
        varying highp vec4 code;
        void main() { code = color; gl_Position = modelViewProjection * ]] .. move .. "; }", [[
        varying highp vec4 code;
        void main() { ]] .. shade .. " gl_FragColor = code; }")
end

-- Each channel holds a hexadecimal digit of the number of the figure and the triangle.
local function paint(shape, figure)
    local colors = {}
    for i = 0, 3 * TRIANGLES - 1 do
        local code = figure * TRIANGLES + i // 3
        colors[i + 1] = color(code % 16 * 17, code // 16 % 16 * 17, code // 256 * 17)
    end
    shape.colors = colors
end

local function drawTubes(tubes, picture)
    setContext(picture, true)
    background(0)
    perspective(45, WIDE / HIGH, 10, 80)
    camera(0, 0, 34, 0, 0, 0)
    for figure, tube in ipairs(tubes) do
        pushMatrix()
        reticle.tag(figure)
        translate(randomVector(6):unpack())
        rotate(between(0, 360), randomVector(1):unpack())
        scale(between(0.7, 1.4) * (figure == 2 and -1 or 1), between(0.7, 1.4), 1)
        tube:draw(randomPose(tube, math.random()))
        popMatrix()
    end
    setContext()
end

-- Pixels by which a corner may be off. A browser's software renderer has the least precision that OpenGL allows.
local SLACK = reticle.platform == "web" and 1 / 12 or 1 / 49

-- Such rounding can also widen a triangle that is seen edge on, and is too thin for any pick to find.
local slivers = reticle.platform == "web" and 2 or 0

local function codeAt(picture, x, y)
    local hit = reticle.pick(vec2(x, y), { target = picture })
    return hit and hit.object * TRIANGLES + hit.triangle - 1 or 0
end

-- Returns how many pixels showed a figure, and how many of all were not what a pick at their centres named.
local function compare(picture, step)
    local shown, different, density = 0, 0, picture.rawWidth // WIDE
    for i = math.random(step) - 1, WIDE * HIGH - 1, step do
        local x, y = i % WIDE + 0.5 / density, i // WIDE + 0.5 / density
        local r, g, b = picture:rawGet(i % WIDE * density + 1, i // WIDE * density + 1)
        local code = (r + 8) // 17 + (g + 8) // 17 * 16 + (b + 8) // 17 * 256
        shown = shown + (code > 0 and 1 or 0)
        if codeAt(picture, x, y) ~= code then
            different = different + 1
            -- The renderer rounds corners to a fraction of a pixel.
            local isClose = false
            for dx = -SLACK, SLACK, 1 / 200 do
                for dy = -SLACK, SLACK, 1 / 200 do
                    isClose = isClose or codeAt(picture, x + dx, y + dy) == code
                end
            end
            if not isClose and slivers > 0 then
                isClose, slivers = true, slivers - 1
            end
            expect.equal(isClose, true, ("the pixel at %g, %g"):format(x, y))
        end
    end
    return shown, different
end

local SHADERS = {
    { "no shader", 1 },
    { "a plain shader", 3, "position", "" },
    { "a shader that discards", 89, "position", "if (code.r > 0.8) discard;" },
    { "a shader that moves vertices", 151, "(position + vec4(0.2 * position.y, 0.0, 0.0, 0.0))", "" },
}

for seed, case in ipairs(SHADERS) do
    test("a pick on random poses names what the picture shows, with " .. case[1], function(t)
        math.randomseed(seed)
        local tubes, picture = {}, image(WIDE, HIGH)
        for figure = 1, 3 do
            tubes[figure] = loadGltf((tubeFile(4 * figure)))
            tubes[figure].meshes[1].shader = case[3] and codeShader(case[3], case[4])
            paint(tubes[figure].meshes[1], figure)
        end
        local shown, different = 0, 0
        for _ = 1, 6 do
            show(t, function() drawTubes(tubes, picture) end)
            local count, wrong = compare(picture, case[2])
            shown, different = shown + count, different + wrong
        end
        expect.equal(shown > 2000 / case[2] and different <= 2 + shown * SLACK, true, different .. " of " .. shown)
    end)
end

local function skinInLua(vertices, origins, pose, time)
    local posed = {}
    for i, vertex in ipairs(vertices) do
        local morphed = vertex.at + vertex.moves[1] * time + vertex.moves[2] * (2 * time - 1)
        posed[i] = vec3()
        for bone, weight in pairs(vertex.weights) do
            posed[i] = posed[i] + pose:node("b" .. bone) * (morphed - origins[bone]) * weight
        end
    end
    return posed
end

local function centerOf(points)
    local low, high = vec3(1e9, 1e9, 1e9), vec3(-1e9, -1e9, -1e9)
    for _, point in ipairs(points) do
        for axis = 1, 3 do
            low[axis], high[axis] = math.min(low[axis], point[axis]), math.max(high[axis], point[axis])
        end
    end
    return (low + high) / 2
end

local function heaviestAt(vertices, corners, shares)
    local totals, best = {}, nil
    for i, corner in ipairs(corners) do
        for bone, weight in pairs(vertices[corner].weights) do
            totals[bone] = (totals[bone] or 0) + weight * shares[i]
        end
    end
    for bone, total in pairs(totals) do
        best = (not best or total > totals[best]) and bone or best
    end
    return "b" .. best
end

test("the first cast of a frame, its bone, a ball and the centre agree with skinning in Lua", function(t)
    math.randomseed(11)
    local file, vertices, origins = tubeFile(9)
    file.materials, file.meshes[1].primitives[1].material = { { doubleSided = true } }, 0
    local tube, indices = loadGltf(file), file.meshes[1].primitives[1].indices
    for _ = 1, 12 do
        local time = math.random()
        local pose = randomPose(tube, time)
        local posed = skinInLua(vertices, origins, pose, time)
        showPosed(t, tube, pose)
        -- Each is so short that it skins little, and so must itself reach the piece that it needs.
        for _ = 1, 15 do
            local triangle, shares = math.random(TRIANGLES), vec3(between(1, 9), between(1, 9), between(1, 9))
            shares = shares / (shares.x + shares.y + shares.z)
            local corners = { indices[3 * triangle - 1] + 1, indices[3 * triangle] + 1, indices[3 * triangle + 1] + 1 }
            local a, b, c = posed[corners[1]], posed[corners[2]], posed[corners[3]]
            local point, step = a * shares.x + b * shares.y + c * shares.z, (b - a):cross(c - a):normalize() / 5000
            local hit = reticle.cast(point + step, point - step)
            expect.near({ hit.triangle, hit.point, hit.bone },
                { triangle, point, heaviestAt(vertices, corners, shares) }, 1e-4)
        end
        expect.near(reticle.center("figure"), centerOf(posed), 1e-4)
        showPosed(t, tube, pose)
        for _ = 1, 5 do
            local vertex = posed[math.random(#posed)]
            expect.near(reticle.overlap(vertex, 0.001)[1].point, vertex, 1e-4)
        end
    end
end)
