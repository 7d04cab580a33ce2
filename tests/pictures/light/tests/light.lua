test("a mesh takes its colour times the ambient light and the sun's cosine", function(t)
    local box = reticle.box(2)
    expectMiddle(t, color(200 * (0.2 + 0.6), 100 * (0.2 + 0.6 * 0.4), 0), function()
        reticle.light({ direction = vec3(0, -4, -3), color = color(255, 102, 255), ambient = color(51) })
        fill(200, 100, 0)
        box:draw()
    end)
end)

test("pictures, vertex colours and alpha count, and a mesh without normals is lit from both sides", function(t)
    local square, picture = mesh(), image(1, 1)
    picture:set(1, 1, 200, 100, 50, 255)
    square:addRect(0, 0, 2, 2)
    square.texture, square.normals = picture, nil
    square:setColors(255, 255, 0, 128)
    for _, angle in ipairs({ 60, 240 }) do
        expectMiddle(t, color(50, 25, 0), function()
            reticle.light({ direction = FRONT_ON, color = WHITE, ambient = BLACK })
            rotate(angle, 0, 1, 0)
            square:draw()
        end)
    end
end)

test("it is part of the style, and leaves shapes and shaders alone", function(t)
    local box = reticle.box()
    reticle.light({ color = BLACK, ambient = color(100) })
    expectMiddle(t, color(100), function()
        pushStyle()
        reticle.light({ color = BLACK, ambient = color(10) })
        popStyle()
        box:draw()
    end)
    expectMiddle(t, WHITE, function() rect(-1, -1, 2, 2) end)
    expectMiddle(t, WHITE, function()
        reticle.light()
        box:draw()
    end)
end)

test("points fade with the square of what is left of their range, and fog grows with depth", function(t)
    local box = reticle.box(2)
    local points = { { position = vec3(0, 0, 3), color = color(0, 200, 0), range = 4 } }
    expectMiddle(t, color(0, 50, 0), function()
        reticle.light({ color = BLACK, ambient = BLACK, points = points })
        box:draw()
    end)
    expectMiddle(t, color(0, 25, 100), function()
        local fog = { color = color(0, 0, 200), near = 8, far = 10 }
        reticle.light({ color = BLACK, ambient = BLACK, points = points, fog = fog })
        box:draw()
    end)
end)

local function gltf(material)
    local corners = require("mime").b64(string.pack("<fffffffff", -2, -2, 0, 2, -2, 0, 0, 2, 0))
    saveText(asset .. "face.gltf", json.encode({
        asset = { version = "2.0" },
        scenes = { { nodes = { 0 } } },
        nodes = { { mesh = 0 } },
        meshes = { { primitives = { { attributes = { POSITION = 0 }, material = 0 } } } },
        materials = { material },
        accessors = { { bufferView = 0, componentType = 5126, count = 3, type = "VEC3" } },
        bufferViews = { { buffer = 0, byteLength = 36 } },
        buffers = { { byteLength = 36, uri = "data:application/octet-stream;base64," .. corners } },
    }))
    return asset .. "face.gltf"
end

test("a glTF material is shaded physically, here and in Craft", function(t)
    local file = gltf({
        pbrMetallicRoughness = { baseColorFactor = { 0.1, 0.1, 0.1, 1 }, metallicFactor = 1, roughnessFactor = 0.5 },
        emissiveFactor = { 0.2, 0, 0 },
    })
    local function shown(light) return 255 * light ^ (1 / 2.2) end
    local expected = color(shown(0.6), shown(0.4), shown(0.4)) -- head on, a metal gives its colour / (4 roughness ^ 4)
    local model = reticle.model(file)
    expect.near(middle(t, function()
        reticle.light({ direction = FRONT_ON, color = WHITE, ambient = BLACK })
        model:draw()
    end), expected, 4)

    local scene = craft.scene()
    scene:entity().model = craft.model(file)
    scene.camera.z, scene.camera.eulerAngles, scene.sun.eulerAngles = 10, vec3(0, 180, 0), vec3(90, 0, 0)
    scene.ambientColor = BLACK
    expectMiddle(t, expected, function() scene:draw() end)
end)

test("senseless options are refused", function()
    expect.error(function() reticle.light({ colour = WHITE }) end, "colour")
    expect.error(function() reticle.light({ direction = vec3(0, 0, 0) }) end, "direction")
    expect.error(function() reticle.light({ ambient = 0.5 }) end, "ambient must be a color")
    expect.error(function() reticle.light({ fog = { near = 5, far = 5 } }) end, "far must be more than near")
    expect.error(function() reticle.light({ points = { {} } }) end, "position")
    local points = {}
    for i = 1, 32 do
        points[i] = { position = vec3(i, 0, 0) }
    end
    expect.error(function() reticle.light({ points = points }) end, "at most 31")
end)
