-- glTF's rules for materials and accessors. The square runs from 0 to 100; texture coordinates start at its top left.

local function floats(...)
    return string.pack("<" .. ("f"):rep(select("#", ...)), ...)
end

local function dataUri(bytes)
    return "data:application/octet-stream;base64," .. require("mime").b64(bytes)
end

-- `arrays` gives each attribute as { type, bytes[, componentType] }. `change` may edit the file's JSON.
local function square(material, arrays, change)
    local primitive = { attributes = {}, material = 0, mode = 5 }
    local file = {
        asset = { version = "2.0" }, scenes = { { nodes = { 0 } } }, nodes = { { mesh = 0 } },
        meshes = { { primitives = { primitive } } }, materials = { material }, buffers = {}, bufferViews = {},
        accessors = {}, images = { { uri = "the%20skin.png" } }, textures = { { source = 0 } },
    }
    material.name = "paint"
    arrays = arrays or {}
    arrays.POSITION = { "VEC3", floats(0, 0, 0, 100, 0, 0, 0, 100, 0, 100, 100, 0) }
    arrays.TEXCOORD_0 = arrays.TEXCOORD_0 or { "VEC2", floats(0, 1, 1, 1, 0, 0, 1, 0) }
    for name, array in pairs(arrays) do
        local index = #file.buffers
        file.buffers[index + 1] = { uri = dataUri(array[2]), byteLength = #array[2] }
        file.bufferViews[index + 1] = { buffer = index, byteLength = #array[2] }
        file.accessors[index + 1] = { bufferView = index, count = 4, type = array[1], componentType = array[3] or 5126,
            normalized = array[3] and true }
        primitive.attributes[name] = index
    end
    if change then
        change(file, primitive, file.accessors[primitive.attributes.POSITION + 1])
    end
    saveText(asset .. "square.gltf", json.encode(file))
    return reticle.model(asset .. "square.gltf")
end

local function textured(view, factor, mode, cutoff)
    view.index = 0
    return { pbrMetallicRoughness = { baseColorTexture = view, baseColorFactor = factor }, alphaMode = mode,
        alphaCutoff = cutoff }
end

local function showModel(t, model)
    show(t, function() place("square", vec2(0, 0), function() model:draw() end) end)
end

local RED, GREEN, BLUE, BLACK = color(255, 0, 0), color(0, 255, 0), color(0, 0, 255), color(0)

-- 30 pixels a side: red, green and blue columns above, and white below.
local function saveColumns()
    saveImage("Project:the skin", paintedImage(30, function(u, v)
        return v < 0.5 and color(255) or u < 1 / 3 and RED or u < 2 / 3 and GREEN or BLUE
    end))
end

test("factors and vertex colours are linear, and multiply the picture as light", function(t)
    saveColumns()
    showModel(t, square({ pbrMetallicRoughness = { baseColorFactor = { 0.5, 0.05, 1, 0.1 } } }))
    expect.near(t.pixel(50, 50), color(188, 63, 255), 1)

    local colors = { "VEC3", floats(1, 0, 1, 0, 1, 1, 1, 0, 1, 0, 1, 1) }
    showModel(t, square({ pbrMetallicRoughness = { baseColorFactor = { 1, 1, 0.25, 1 } } }, { COLOR_0 = colors }))
    expect.near(t.pixel(50, 50), color(187, 188, 137), 2)

    -- 60 is 0.0452 of full light, and a fifth of that is 24. Multiplying sRGB values would give 29.
    saveImage("Project:the skin", paintedImage(3, function() return color(60) end))
    showModel(t, square(textured({}, { 0.2, 1, 1, 1 }), { COLOR_0 = { "VEC4", ("\255\51\255\0"):rep(4), 5121 } }))
    expect.near(t.pixel(50, 50), color(24, 24, 60), 1)
end)

test("samplers repeat, clamp or mirror a picture of any size", function(t)
    saveColumns()
    for wrap, expected in pairs({ [10497] = { RED, BLUE }, [33071] = { BLUE, BLUE }, [33648] = { BLUE, RED } }) do
        showModel(t, square(textured({}), { TEXCOORD_0 = { "VEC2", floats(1, 1, 2, 1, 1, 0, 2, 0) } }, function(file)
            file.samplers, file.textures[1].sampler = { { wrapS = wrap } }, 0
        end))
        expect.equal({ t.pixel(15, 80), t.pixel(85, 80) }, expected, tostring(wrap))
    end
end)

test("a texture's set of coordinates is scaled, turned and then moved", function(t)
    saveColumns()
    local second = { "VEC2", floats(0, 2, 2, 2, 0, 0, 2, 0) }
    -- u = v1 / 2 and v = 1 - u1 / 2: the picture's top is at the right, and its left at the top.
    local transform = { texCoord = 1, scale = { 0.5, 0.5 }, rotation = math.pi / 2, offset = { 0, 1 } }
    showModel(t, square(textured({ extensions = { KHR_texture_transform = transform } }), { TEXCOORD_1 = second }))
    expect.equal({ t.pixel(80, 85), t.pixel(80, 15), t.pixel(20, 85) }, { RED, BLUE, color(255) })
end)

test("alpha is ignored, blended or cut out, and a pick agrees", function(t)
    saveImage("Project:the skin", paintedImage(30, function(u)
        return color(255, 0, 0, u < 1 / 3 and 51 or u < 2 / 3 and 102 or 204)
    end))
    local function look(material)
        showModel(t, square(material))
        local row = {}
        for i, x in ipairs({ 15, 50, 85 }) do
            row[i] = ("%d %s"):format(t.pixel(x, 50).r // 10, objectAt(x, 50))
        end
        return table.concat(row, ", ")
    end
    expect.equal(look(textured({}, { 1, 1, 1, 0.5 })), "25 square, 25 square, 25 square")
    expect.equal(look(textured({}, nil, "BLEND")), "5 nothing, 10 nothing, 20 square")
    expect.equal(look(textured({}, nil, "MASK", 0.3)), "0 nothing, 25 square, 25 square")
    expect.equal(look(textured({}, { 1, 1, 1, 0.5 }, "MASK", 0.3)), "0 nothing, 0 nothing, 25 square")
    expect.equal(look(textured({}, nil, "MASK", 0.9)), "0 nothing, 0 nothing, 0 nothing")
    expect.equal(look(textured({}, nil, "MASK", 0)), "25 square, 25 square, 25 square")
end)

test("what the vertices' alpha cuts out is a hole to picks and casts", function(t)
    local fading = { "VEC4", floats(1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1) }
    for _, x in ipairs({ 30, 65 }) do
        showModel(t, square({ alphaMode = "MASK", alphaCutoff = x / 100 }, { COLOR_0 = fading }))
        expect.equal({ t.pixel(x - 2, 40), objectAt(x - 2, 40) }, { BLACK, "nothing" })
        expect.equal({ t.pixel(x + 2, 40), objectAt(x + 2, 40) }, { color(255), "square" })
        expect.near(reticle.cast(vec2(-10, 40), vec2(200, 40)).point.x, x, 0.6)
    end
end)

test("a face has no back unless its material is double-sided, and keeps its front in a mirror", function(t)
    local function seen(model, x, z)
        show(t, function()
            translate(100, 0)
            scale(x, 1, z)
            place("square", vec2(0, 0), function() model:draw() end)
        end)
        return { t.pixel(70, 30), objectAt(70, 30) }
    end
    expect.equal(seen(square({}), -1, -1), { BLACK, "nothing" })
    expect.equal(seen(square({ doubleSided = true }), -1, -1), { color(255), "square" })
    expect.equal(seen(square({}), -1, 1), { color(255), "square" })
end)

test("sparse accessors replace elements, and a fan shares its first vertex", function()
    local patch = { "SCALAR", string.pack("<I4fff", 3, 250, 100, 7) }
    local model = square({}, { _PATCH = patch }, function(_, fan, positions)
        local view = fan.attributes._PATCH
        positions.sparse = { count = 1, indices = { bufferView = view, componentType = 5125 },
            values = { bufferView = view, byteOffset = 4 } }
        fan.mode = 6
    end)
    expect.equal({ model.bounds.max, model.meshes[1].size, model.meshes[1]:vertex(6) },
        { vec3(250, 100, 7), 6, vec3() })
end)

test("sizes that a damaged file states are not believed", function()
    for message, change in pairs({
        ["runs past the end"] = function(_, _, positions) positions.byteOffset = 4 end,
        ["too large for the memory limit"] = function(_, primitive, positions)
            positions.count, positions.bufferView, primitive.attributes.TEXCOORD_0 = 2000000000, nil, nil
        end,
        ["4 of another attribute"] = function(_, _, positions) positions.count = 3 end,
        ["not valid glTF"] = function(file) file.nodes[1].children = { 0 } end,
        ["\"gone.bin\" is missing"] = function(file) file.buffers[1].uri = "gone.bin" end,
        ["without compression"] = function(file) file.extensionsRequired = { "KHR_draco_mesh_compression" } end,
    }) do
        expect.error(function() square({}, nil, change) end, message)
    end
end)
