test("model packs can be listed, and each model has normals and texture coordinates", function()
    for _, pack in ipairs({ "Primitives", "Blocky Characters", "CastleKit", "SpaceKit", "Watercraft", "Nature",
        "RacingKit" }) do
        local names = assetList(pack, "models")
        expect.equal(#names > 0, true, pack)
        for _, name in ipairs(names) do
            local model = craft.model(pack .. ":" .. name)
            expect.equal({ #model.normals, #model.uvs }, { model.vertexCount, model.vertexCount }, name)
            expect.near(vec3(model:normal(model.vertexCount)):len(), 1, 1e-4)
        end
    end
    expect.equal(asset.builtin.Primitives.all[1].type, MODELS)
end)

test("a model may be spelt in four ways", function()
    local pack = asset.builtin.SpaceKit
    for _, key in ipairs({ pack.spaceCraft2, pack.spaceCraft2_obj, pack["spaceCraft2.obj"] }) do
        expect.equal(key.name, "spaceCraft2.obj")
        expect.equal(craft.model(key).vertexCount, craft.model("SpaceKit:spaceCraft2").vertexCount)
    end
end)

test("models have the sizes of the real ones", function()
    for name, corners in pairs({
        ["Primitives:Sphere"] = { vec3(-1, -1, -1), vec3(1, 1, 1) },
        ["Primitives:RoundedCube"] = { vec3(-1, -1, -1), vec3(1, 1, 1) },
        ["Primitives:Capsule"] = { vec3(-0.5, -1, -0.5), vec3(0.5, 1, 0.5) },
        ["Primitives:Monkey"] = { vec3(-1.35, -1, -0.85), vec3(1.35, 1, 0.85) },
        ["Blocky Characters:Never Seen"] = { vec3(-4, 0, -2), vec3(4, 16, 2) },
        ["CastleKit:wall"] = { vec3(-5, 0, -5), vec3(5, 10, 5) },
        ["SpaceKit:spaceCraft9"] = { vec3(-5, 0, -5), vec3(5, 3, 5) },
        ["Watercraft:watercraftPack_003"] = { vec3(-1.5, 0, -3.5), vec3(1.5, 3, 3.5) },
    }) do
        local bounds = craft.model(name).bounds
        expect.equal(bounds.min:dist(corners[1]) < 0.1 and bounds.max:dist(corners[2]) < 0.1, true, name)
    end
end)

test("the normals of a round model point outward", function()
    for _, name in ipairs({ "Sphere", "Capsule", "RoundedCube", "Cone" }) do
        local model = craft.model("Primitives:" .. name)
        for i = 1, model.vertexCount do
            expect.equal(vec3(model:position(i)):dot(vec3(model:normal(i))) > 0.3, true, name)
        end
    end
end)

test("a model has the colour that its name gives", function()
    local red, blue = craft.model("CastleKit:knightRed").colors[1], craft.model("CastleKit:knightBlue").colors[1]
    expect.equal({ red.r > 2 * red.b, blue.b > 2 * blue.r }, { true, true })
end)
