-- Damaged files and wrong arguments.

test("a wrong name, number or pose is an error that says what would do", function()
    local arm = loadGltf(armFile())
    local pose, turn = arm:pose(), quat.angleAxis(5, vec3(0, 0, 1))
    expect.error(function() arm:pose("bnd", 0) end, 'pose: the model has no clip "bnd" (did you mean "bend"?)')
    expect.error(function() arm:pose(6, 0) end, 'no clip 6 (it has "bend", "glide", "hop", "swell")')
    expect.error(function() arm:pose("bend", 0 / 0) end, "pose: time must be")
    expect.error(function() arm:pose("bend", 0, "once") end, "true or false")
    expect.error(function() pose:node("Elbo") end, 'node: the model has no bone "Elbo" (did you mean "elbow"?)')
    expect.error(function() pose:mix(pose, 1, "sholder") end, 'did you mean "shoulder"?')
    expect.error(function() pose:mix(pose, 0 / 0) end, "mix: t must be")
    expect.error(function() pose:mix(arm, 1) end, "must be a pose")
    expect.error(function() pose:turn("elbow", quat(0 / 0, 0, 0, 1)) end, "a finite quat")
    expect.error(function() pose:turn(2, turn) end, "must be a name")
    expect.error(function() arm:draw("bend") end, "draw: the pose must be a pose")
    expect.error(function() arm:part("hand", { bones = { "elbow", "glov" } }) end, 'did you mean "glove"?')
    expect.error(function() arm:part("hand", { bones = "glove" }) end, "bones must be a list")
    expect.error(function() arm:part("hand", { bones = { "glove" }, radius = 2 }) end, "cannot also have radius")
    expect.error(function() loadGltf((tubeFile(3))):draw(pose) end, "the pose is of another model")
    arm.meshes[2]:resize(21)
    expect.error(function() arm:draw(pose) end, "now has 21 vertices, and its skin is for 18")
end)

test("a damaged skin or clip is refused", function()
    local damage = {
        ["joint 7 of a skin that has only 2"] = function(_, attributes) attributes.JOINTS_0[2] = 7 end,
        ["with weight -1"] = function(_, attributes) attributes.WEIGHTS_0[6] = -1 end,
        ["element 1 of a skin's weights is NaN"] = function(_, attributes) attributes.WEIGHTS_0[6] = 0 / 0 end,
        ["8 positions, 8 joints and 0 weights"] = function(_, attributes) attributes.WEIGHTS_0 = nil end,
        ["3 joints, and only 2 inverse bind matrices"] = function(file) file.skins[1].joints[3] = 2 end,
        ["bind matrices is infinite"] = function(file) file.skins[1].inverseBindMatrices[2] = 1 / 0 end,
        ["bind matrices has the wrong type"] = function(file) file.skins[1].inverseBindMatrices[1] = "VEC4" end,
        ["joint 0 of a skin is below a loop of nodes"] = function(file)
            file.scenes[1].nodes, file.nodes[3].children = { 3 }, { 0 }
        end,
        ['"hop", the time 0.7 comes after 2'] = function(file) file.animations[2].samplers[1].input[2] = 2 end,
        ['"bend", there are 3 times for 2 keys'] = function(file) file.animations[1].samplers[1].input[4] = 5 end,
        ["clip 5, element 0 of the keys is NaN"] = function(file) file.animations[5].samplers[1].output[2] = 0 / 0 end,
        ["a morph target has 1 vertices, and its mesh 8"] = function(file)
            file.meshes[1].primitives[1].targets[1].POSITION = { "VEC3", 0, 0, 0 }
        end,
    }
    for message, spoil in pairs(damage) do
        local file = armFile()
        spoil(file, file.meshes[1].primitives[1].attributes)
        expect.error(function() loadGltf(file) end, message)
    end
end)

test("a mesh may have 256 bones, and no more", function(t)
    local function bentBy(count)
        local file = tubeFile(count)
        local attributes = file.meshes[1].primitives[1].attributes
        for i = 2, #attributes.JOINTS_0 do
            attributes.JOINTS_0[i] = math.min((i - 2) // 4, count - 1)
        end
        return loadGltf(file)
    end
    local tube = bentBy(256)
    -- The tube's top half is the last bone's.
    local pose = tube:pose():turn("b256", quat.angleAxis(180, vec3(0, 0, 1)))
    showPosed(t, tube, pose)
    local x = pose:node("b256")[13]
    expect.equal({ pixelAt(t, 2 * x, 15), castAt(2 * x, 15).bone }, { color(255), "b256" })
    expect.error(function() bentBy(257) end, "more than 256 bones")
end)
