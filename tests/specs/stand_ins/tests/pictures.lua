-- Of every few pixels: the share that is opaque, the share that is clear, and the mean colour of the opaque ones.
local function survey(name)
    local picture = readImage(name)
    local step = math.max(1, picture.width // 40)
    local count, opaque, clear, sum = 0, 0, 0, vec3()
    for y = 1, picture.height, step do
        for x = 1, picture.width, step do
            local r, g, b, a = picture:get(x, y)
            count, clear = count + 1, clear + (a == 0 and 1 or 0)
            if a == 255 then opaque, sum = opaque + 1, sum + vec3(r, g, b) end
        end
    end
    return opaque / count, clear / count, sum / math.max(opaque, 1)
end

local function strongest(name)
    local mean = select(3, survey(name))
    return mean.x > math.max(mean.y, mean.z) and "red" or mean.y > mean.z and "green" or "blue"
end

test("a thing has a shape of its own on a clear ground", function()
    for _, name in ipairs({ "Planet Cute:Character Princess Girl", "Planet Cute:Key", "Small World:Tree 2",
        "Space Art:Red Ship", "SpaceCute:Rocketship", "Platformer Art:Mushroom", "Any Pack:bigStar07" }) do
        local opaque, clear = survey(name)
        expect.equal(opaque > 0.1 and clear > 0.2, true, name)
    end
end)

test("a thing has the colour that its name gives, or else its usual one", function()
    for name, wanted in pairs({
        ["Planet Cute:Gem Green"] = "green", ["Planet Cute:Gem Blue"] = "blue", ["Any Pack:gem_red"] = "red",
        ["Planet Cute:Heart"] = "red", ["Any Pack:Blue Hearts"] = "blue", ["Small World:Bush"] = "green",
        ["Any Pack:Frog"] = "green", ["Any Pack:BlueFrog"] = "blue", ["UI:Red Button 11"] = "red",
        ["Platformer Art:Water"] = "blue", ["Surfaces:Basic Bricks Color"] = "red", ["Surfaces:Moss Color"] = "green",
    }) do
        expect.equal(strongest(name), wanted, name)
    end
end)

test("every listed picture shows something", function()
    for _, pack in ipairs({ "Planet Cute", "Small World", "Space Art", "Platformer Art", "Tyrian Remastered", "UI" }) do
        for _, item in ipairs(spriteList(pack)) do
            expect.equal(select(2, survey(pack .. ":" .. item)) < 1, true, item)
        end
    end
end)

test("materials and backgrounds are opaque", function()
    for _, name in ipairs({ "Platformer Art:Block Brick", "Any Pack:wood", "SpaceCute:Background",
        "Surfaces:Desert Cliff AO", "Environments:Night Up" }) do
        expect.equal(survey(name), 1, name)
    end
end)

test("a block of Planet Cute fills 120 points, so that rows 80 apart and layers 40 apart leave no gap", function()
    for item, height in pairs({ ["Grass Block"] = 120, ["Wall Block"] = 120, ["Stone Block Tall"] = 160 }) do
        local block = readImage("Planet Cute:" .. item)
        for _, x in ipairs({ 1, 50, 101 }) do
            for y = 1, height do
                expect.equal(select(4, block:get(x, y)), 255, item)
            end
            expect.equal(select(4, block:get(x, height + 3)), 0, item)
        end
    end
end)

test("a surface has relief, tiles, and has a flat normal map", function()
    local heights = readImage("Surfaces:Desert Cliff Height")
    local side, lowest, highest = heights.width, 255, 0
    for i = 1, side do
        expect.near(heights:get(1, i), (heights:get(side, i)), 4)
        expect.near(heights:get(i, 1), (heights:get(i, side)), 4)
        lowest, highest = math.min(lowest, (heights:get(i, i))), math.max(highest, (heights:get(i, i)))
    end
    expect.equal(highest - lowest > 80, true)
    expect.equal(color(readImage("Surfaces:Basic Bricks Normal"):get(70, 9)), color(128, 128, 255))
end)

test("an environment is a list of six faces that meet", function()
    local names = json.decode(readText(asset.builtin.Environments.Sunny))
    expect.equal({ #names, craft.cubeTexture(names) ~= nil }, { 6, true })
    local side, down, up = readImage(names[1]), readImage(names[3]), readImage(names[4])
    expect.near(color(side:get(100, side.height)), color(up:get(100, 1)), 2)
    expect.near(color(side:get(100, 1)), color(down:get(100, 1)), 2)
    local night = json.decode(readText("Environments:Night"))
    expect.equal(select(3, survey(night[4])).z < select(3, survey(names[4])).z / 2, true)
    expect.equal(readText("Planet Cute:Heart"), nil)
end)
