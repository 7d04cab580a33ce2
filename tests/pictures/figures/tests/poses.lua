-- Poses of the arm in Files.lua, worked out by hand.

local Z, WHITE, BLACK = vec3(0, 0, 1), color(255), color(0)

local function placeOf(pose, bone)
    return pose:node(bone) * vec3(0, 0, 0)
end

local function boneAt(x, y, options)
    local hit = castAt(x, y, options)
    return hit and hit.bone .. " " .. hit.part
end

test("a model lists its clips and bones, and its bounds are those at rest", function()
    local arm = loadGltf(armFile())
    expect.equal(arm.clips, { bend = 2, hop = 3, glide = 3, swell = 4, [5] = 0.5 })
    expect.equal(arm.bones, { "shoulder", "elbow", "glove", "arm" })
    expect.near({ arm.bounds.min, arm.bounds.max }, { vec3(0, -2, 0), vec3(24, 2, 0) })
end)

test("linear keys turn evenly by the shorter way, and time wraps or holds", function()
    local arm = loadGltf(armFile())
    local at30 = vec3(10 + 5 * math.sqrt(3), 5, 0)
    for _, time in ipairs({ 2 / 3, 2 / 3 + 2000, 2 / 3 - 4 }) do
        expect.near(placeOf(arm:pose("bend", time), "glove"), at30, 1e-5)
    end
    expect.near(placeOf(arm:pose("bend", 2), "glove"), vec3(20, 0, 0), 1e-5)
    expect.near(placeOf(arm:pose("bend", 7, false), "glove"), vec3(10, 10, 0), 1e-5)
    expect.near(placeOf(arm:pose("bend", -0.5, false), "glove"), vec3(20, 0, 0), 1e-5)
    expect.near(arm:pose(5, 0.25):node("glove") * vec3(1, 1, 0), vec3(22, 2, 0), 1e-5)
end)

test("step keys hold until the next, and cubic keys follow their tangents", function()
    local arm = loadGltf(armFile())
    for time, y in pairs({ [0] = 1, [0.69] = 1, [0.7] = 5, [2.9] = 5, [3] = 9 }) do
        expect.equal(placeOf(arm:pose("hop", time, false), "shoulder").y, y)
    end
    -- Half way, (2 + 6) / 2 + 2 s * (4 + 8) / 8. At a quarter, the shares are 27/32, 9/64, -3/64 and 5/32.
    for time, y in pairs({ [0.5] = 2, [2] = 7, [1.5] = 4.5, [3] = 6 }) do
        expect.near(placeOf(arm:pose("glide", time, false), "shoulder").y, y)
    end
end)

test("mix makes a new pose, whole or from a bone down, and turn changes one in place", function()
    local arm = loadGltf(armFile())
    local high, bent = arm:pose("hop", 3, false), arm:pose("bend", 2, false)
    expect.near(placeOf(high:mix(bent, 1 / 3), "glove"), vec3(10 + 5 * math.sqrt(3), 6 + 5, 0), 1e-5)
    expect.near(placeOf(high:mix(bent, 1, "elbow"), "glove"), vec3(10, 19, 0), 1e-5)
    expect.near(placeOf(high:mix(bent, 1, "glove"), "glove"), vec3(20, 9, 0), 1e-5)
    expect.near(placeOf(high:mix(bent, 8), "glove"), vec3(10, 10, 0), 1e-5)
    expect.near(placeOf(high, "glove"), vec3(20, 9, 0))
    -- The bent forearm's own y is the model's -x, and a quarter turn about it takes the forearm to -z.
    expect.equal(rawequal(bent:turn("elbow", quat.angleAxis(90, vec3(0, 1, 0))), bent), true)
    expect.near(placeOf(bent, "glove"), vec3(10, 0, -10), 1e-5)
end)

test("the picture, casts, picks and centres all show the pose as it was drawn", function(t)
    local arm = loadGltf(armFile())
    showPosed(t, arm)
    expect.equal({ boneAt(9.9, 0), boneAt(10.1, 0.5), boneAt(22, 0) },
        { "shoulder shoulder", "elbow elbow", "elbow glove" })
    local pose = arm:pose("bend", 2, false)
    showPosed(t, arm, pose)
    pose:turn("elbow", quat.angleAxis(90, Z))
    expect.equal({ pixelAt(t, 16, 0), pixelAt(t, 10, 6), pixelAt(t, 11.5, 12) }, { BLACK, WHITE, WHITE })
    expect.equal({ boneAt(16, 0), boneAt(10, 6), boneAt(11.5, 12) }, { nil, "elbow elbow", "elbow glove" })
    expect.near(castAt(14, 6, { radius = 5 }).distance, 46, 1e-4, "3, 4, 5 from the forearm's edge")
    local near = reticle.pick(vec2(417, 360), { radius = 8 })
    expect.near({ near.bone, near.offset }, { "elbow", 7 }, 0.1)
    expect.near(reticle.center("figure"), vec3(6, 6.5, 0), 1e-4)
    expect.near(reticle.center("figure", "elbow"), vec3(10, 8, 0), 1e-4)
    local lock = reticle.lock({ part = "glove", cone = 1 })
    expect.near({ lock:update(vec2(400, 360)), lock.point }, { "figure", vec3(10, 12, 0) }, 1e-4)
    expect.equal(reticle.lock({ cone = 1 }):update(vec2(520, 300)), nil)
end)

test("a morph target moves the picture and the hits, and rests at the file's weight", function(t)
    local file = armFile()
    showPosed(t, loadGltf(file), loadGltf(file):pose("swell", 2))
    expect.equal({ pixelAt(t, 4, 3.8), pixelAt(t, 4, 4.3), boneAt(4, 3.99), boneAt(4, 4.01) },
        { WHITE, BLACK, "shoulder shoulder" })
    file.meshes[1].weights = { 1.5 }
    local arm = loadGltf(file)
    showPosed(t, arm)
    expect.near({ arm.bounds.max.y, pixelAt(t, 4, 9.7), boneAt(4, 9.99) }, { 10, WHITE, "shoulder shoulder" })
end)

test("a part of bones takes in those below, and other regions move with the skin", function(t)
    local arm = loadGltf(armFile())
    arm:part("lower", { bones = { "elbow" } }):part("watch", { center = vec3(18, 0, 0), radius = 0.5 })
    showPosed(t, arm, arm:pose("bend", 2, false))
    expect.equal({ boneAt(4, 0), boneAt(10, 5), boneAt(10, 8), boneAt(10, 12) },
        { "shoulder shoulder", "elbow lower", "elbow watch", "elbow lower" })
    expect.near(reticle.center("figure", "lower"), vec3(10, 8, 0), 1e-4)
    expect.near(reticle.center("figure", "watch"), vec3(10, 8, 0), 0.2)
    expect.equal(boneAt(10, 5, { filter = function(_, part) return part ~= "lower" end }), nil)
    arm:part("lower", nil)
    showPosed(t, arm)
    expect.equal(boneAt(15, 0), "elbow elbow")
end)

test("a light falls on the posed normals", function(t)
    local arm = loadGltf(armFile())
    reticle.light({ direction = -Z, color = color(200), ambient = color(0) })
    showPosed(t, arm, arm:pose():turn("elbow", quat.angleAxis(60, vec3(0, 1, 0))))
    -- Half the light, with a gamma of 2.2.
    expect.near({ pixelAt(t, 4, 0), pixelAt(t, 13, 0) }, { color(200), color(200 * 0.5 ^ (1 / 2.2)) }, 2)
end)

test("a node that rests with no size is there once a clip gives it one", function(t)
    local file = armFile()
    file.nodes[3].scale = { 0, 0, 0 }
    local arm = loadGltf(file)
    showPosed(t, arm)
    expect.near({ arm.bounds.max.x, pixelAt(t, 22, 0), pixelAt(t, 2, 1.5), boneAt(22, 0) }, { 20, BLACK, BLACK }, 1e-3)
    showPosed(t, arm, arm:pose(5, 0.25))
    expect.equal({ pixelAt(t, 27, 3), boneAt(27, 3) }, { WHITE, "elbow glove" })
end)

test("of more than four joints, a vertex follows its heaviest", function(t)
    local file = armFile()
    local attributes = file.meshes[1].primitives[1].attributes
    attributes.JOINTS_1, attributes.WEIGHTS_1 = attributes.JOINTS_0, attributes.WEIGHTS_0
    attributes.JOINTS_0, attributes.WEIGHTS_0 = { "VEC4" }, { "VEC4" }
    for i = 2, 33 do
        attributes.JOINTS_0[i], attributes.WEIGHTS_0[i] = 1, 1e-7
    end
    local arm = loadGltf(file)
    showPosed(t, arm, arm:pose("bend", 2, false))
    expect.equal(boneAt(10, 6), "elbow elbow")
end)

test("a skeleton that is outside the scene still bends its skin, and shows no meshes of its own", function(t)
    local file = armFile()
    file.scenes[1].nodes = { 3 }
    local arm = loadGltf(file)
    showPosed(t, arm, arm:pose("bend", 2, false))
    expect.equal({ boneAt(10, 6), boneAt(10, 12) }, { "elbow elbow" })
end)

test("a ball and a line of sight meet the pose", function(t)
    local arm = loadGltf(armFile())
    showPosed(t, arm, arm:pose("bend", 2, false))
    expect.equal(#reticle.overlap(vec3(18, 0, 0), 3), 0)
    local hit = reticle.overlap(vec3(14, 6, 4), 5.5)[1]
    expect.near({ hit.bone, hit.part, hit.point, hit.distance }, { "elbow", "elbow", vec3(11, 6, 0), 5 }, 1e-4)
    expect.near(reticle.sees(vec3(10, 7, 20), "figure", { forward = -Z, cone = 2 }).point.y, 7, 0.8)
    expect.equal(reticle.sees(vec3(18, 0, 20), "figure", { forward = -Z, cone = 2 }), nil)
end)

test("a pool's shots pass where the arm was, and name the bone where it is", function(t)
    local arm = loadGltf(armFile())
    showPosed(t, arm, arm:pose("bend", 2, false))
    local shots = reticle.shots({})
    shots:fire(vec3(16, 0, 5), -10 * Z)
    shots:fire(vec3(10, 6, 5), -10 * Z)
    local hits = shots:update(1)
    expect.near({ #hits, hits[1].bone, hits[1].point, shots.count }, { 1, "elbow", vec3(10, 6, 0), 1 }, 1e-4)
end)
