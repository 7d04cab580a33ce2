-- Writes glTF files. An accessor is given in place, as { "VEC3", numbers... }.

local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

local function addAccessor(file, values, isIndex)
    local bytes, index = {}, #file.accessors
    for i = 2, #values do
        bytes[i - 1] = string.pack(isIndex and "<I2" or "<f", values[i])
    end
    bytes = table.concat(bytes)
    file.buffers[index + 1] = { uri = "data:;base64," .. require("mime").b64(bytes), byteLength = #bytes }
    file.bufferViews[index + 1] = { buffer = index, byteLength = #bytes }
    file.accessors[index + 1] = { bufferView = index, type = values[1], count = (#values - 1) // WIDTHS[values[1]],
        componentType = isIndex and 5123 or 5126 }
    return index
end

local function withAccessors(file, value, key)
    if type(value) ~= "table" then
        return value
    elseif WIDTHS[value[1]] then
        return addAccessor(file, value, key == "indices" or tostring(key):find("JOINTS"))
    end
    local copy = {}
    for name, item in pairs(value) do
        copy[name] = withAccessors(file, item, name)
    end
    return copy
end

function gltfText(description)
    local file = { asset = { version = "2.0" }, buffers = {}, bufferViews = {}, accessors = {} }
    for name, value in pairs(description) do
        file[name] = withAccessors(file, value)
    end
    return json.encode(file)
end

function loadGltf(description)
    saveText(asset .. "figure.gltf", gltfText(description))
    return reticle.model(asset .. "figure.gltf")
end

function clip(name, node, path, interpolation, times, values)
    return { name = name, channels = { { sampler = 0, target = { node = node, path = path } } },
        samplers = { { input = times, output = values, interpolation = interpolation } } }
end

-- An arm along x from 0 to 20, and from -1 to 1 in y, with its elbow at 10. The weights change over from x = 8 to 12.
-- A rigid glove runs from 20 to 24. The morph target lifts the top of the shoulder by 6. The arm's own node is far
-- away, which a skin ignores.
function armFile()
    local half = math.sqrt(0.5)
    return {
        scenes = { { nodes = { 0, 3 } } },
        nodes = {
            { name = "shoulder", children = { 1 } },
            { name = "elbow", translation = { 10, 0, 0 }, children = { 2 } },
            { name = "glove", translation = { 10, 0, 0 }, mesh = 1 },
            { name = "arm", translation = { 0, 500, 0 }, mesh = 0, skin = 0 },
        },
        skins = { { joints = { 1, 0 }, inverseBindMatrices = { "MAT4",
            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -10, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } } },
        materials = { { doubleSided = true } },
        meshes = {
            { primitives = { { mode = 5, material = 0, attributes = {
                POSITION = { "VEC3", 0, 1, 0, 0, -1, 0, 8, 1, 0, 8, -1, 0, 12, 1, 0, 12, -1, 0, 20, 1, 0, 20, -1, 0 },
                JOINTS_0 = { "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0,
                    1, 0, 0, 0 },
                WEIGHTS_0 = { "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0,
                    0, 2, 0, 0, 0, 2, 0, 0 },
            }, targets = { {
                POSITION = { "VEC3", 0, 6, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 },
            } } } } },
            { primitives = { { mode = 5,
                attributes = { POSITION = { "VEC3", 0, 2, 0, 0, -2, 0, 4, 2, 0, 4, -2, 0 } } } } },
        },
        animations = {
            clip("bend", 1, "rotation", "LINEAR", { "SCALAR", 0, 2 }, { "VEC4", 0, 0, 0, 1, 0, 0, -half, -half }),
            clip("hop", 0, "translation", "STEP", { "SCALAR", 0.1, 0.7, 3 }, { "VEC3", 0, 1, 0, 0, 5, 0, 0, 9, 0 }),
            clip("glide", 0, "translation", "CUBICSPLINE", { "SCALAR", 1, 3 },
                { "VEC3", 0, 99, 0, 0, 2, 0, 0, 4, 0, 0, -8, 0, 0, 6, 0, 0, 99, 0 }),
            clip("swell", 3, "weights", "LINEAR", { "SCALAR", 0, 4 }, { "SCALAR", 0, 1 }),
            clip(nil, 2, "scale", "LINEAR", { "SCALAR", 0, 0.5 }, { "VEC3", 1, 1, 1, 3, 3, 3 }),
        },
    }
end

local function append(list, ...)
    table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

-- A tube up y, of 2 * 12 * 40 triangles, on a random tree of bones named "b1" and up. The clip "pulse" drives two morph
-- targets. Also returns its vertices, each { at, moves, weights by bone }, and where each bone is at rest.
function tubeFile(boneCount)
    local nodes, joints, binds, origins = {}, {}, { "MAT4" }, {}
    for i = 1, boneCount do
        local parent = i > 1 and math.random(math.max(1, i - 2), i - 1)
        origins[i] = vec3(between(-1, 1), 20 * (i - 1) / boneCount - 10, 0)
        nodes[i] = { name = "b" .. i, translation = { (origins[i] - (origins[parent] or vec3())):unpack() } }
        if parent then
            nodes[parent].children = nodes[parent].children or {}
            append(nodes[parent].children, i - 1)
        end
        joints[i] = i - 1
        append(binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -origins[i].x, -origins[i].y, 0, 1)
    end
    local attributes = { POSITION = { "VEC3" }, JOINTS_0 = { "VEC4" }, WEIGHTS_0 = { "VEC4" } }
    local targets, indices, vertices = { { POSITION = { "VEC3" } }, { POSITION = { "VEC3" } } }, { "SCALAR" }, {}
    for i = 0, 12 * 41 - 1 do
        local row, angle = i // 12, i * math.pi / 6
        local vertex = { at = vec3(2 * math.sin(angle), row / 2 - 10, 2 * math.cos(angle)), weights = {} }
        vertex.moves = { randomVector(0.4), vec3(row % 20 < 5 and 3 or 0, 0, 0) }
        local shares = vec4(1, math.random(), math.random(0, 1) * math.random(), 0.2 * math.random())
        for slot = 1, 4 do
            local bone = math.min(boneCount, row * boneCount // 41 + slot % 3 + 1)
            local weight = shares[slot] / shares:dot(vec4(1, 1, 1, 1))
            vertex.weights[bone] = (vertex.weights[bone] or 0) + weight
            append(attributes.JOINTS_0, bone - 1)
            append(attributes.WEIGHTS_0, weight)
        end
        append(attributes.POSITION, vertex.at:unpack())
        append(targets[1].POSITION, vertex.moves[1]:unpack())
        append(targets[2].POSITION, vertex.moves[2]:unpack())
        append(vertices, vertex)
        if row < 40 then
            local beside = row * 12 + (i + 1) % 12
            append(indices, i, beside, beside + 12, i, beside + 12, i + 12)
        end
    end
    append(nodes, { mesh = 0, skin = 0 })
    return {
        nodes = nodes, skins = { { joints = joints, inverseBindMatrices = binds } },
        meshes = { { primitives = { { attributes = attributes, targets = targets, indices = indices } } } },
        animations = { clip("pulse", boneCount, "weights", "LINEAR", { "SCALAR", 0, 1 }, { "SCALAR", 0, -1, 1, 1 }) },
    }, vertices, origins
end
