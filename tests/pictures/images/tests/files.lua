-- Corners.png is 2 by 2 pixels: red and green below, blue and (200, 100, 50) at alpha 0.4 above.
-- Dense@2x.png is 8 by 4 pixels of green. Halves.jpg is 16 by 16, red above and blue below.

local function bytesOf(key)
    local file <close> = assert(io.open(key.path, "rb"))
    return file:read("a")
end

local function occurrences(text, part)
    return select(2, text:gsub(part:gsub("%p", "%%%0"), ""))
end

test("readImage gives a fresh, upright, premultiplied image", function()
    local picture = readImage(asset.Corners)
    expect.equal({ pixelOf(picture, 1, 1), pixelOf(picture, 2, 1), pixelOf(picture, 1, 2), pixelOf(picture, 2, 2) },
        { RED, GREEN, BLUE, color(80, 40, 20, 102) })
    expect.equal({ picture.premultiplied, picture.scale }, { true, 1 })
    picture:set(1, 1, BLACK)
    expect.equal(pixelOf(readImage("Project:Corners"), 1, 1), RED)

    local photo = readImage("Project:Halves")
    expect.near({ pixelOf(photo, 8, 2), pixelOf(photo, 8, 15) }, { BLUE, RED }, 4)
end)

test("a sprite is drawn by key or by name, and a @2x file is half its size", function(t)
    sprite(asset.Corners, 10, 10, 20)
    sprite("Project:Dense", 50, 10)
    expect.equal({ t.pixel(5, 5), t.pixel(15, 15) }, { RED, color(80, 40, 20) })
    expect.equal({ t.pixel(51.5, 10.5), t.pixel(52.5, 10.5), t.pixel(50, 11.5) }, { GREEN, BLACK, BLACK })
    expect.equal({ spriteSize("Project:Dense") }, { 4, 2 })
    expect.equal(readImage("Project:Dense").rawWidth, 8)
end)

test("saveImage overwrites and deletes, and sprites follow", function(t)
    local picture = image(3, 2)
    for _, shade in ipairs({ color(0, 255, 0), color(200, 100, 50, 102) }) do
        picture:set(3, 2, shade)
        saveImage("Documents:Saved", picture)
        background(0)
        sprite("Documents:Saved", 15, 10, 30)
        local share = shade.a / 255
        expect.near(t.pixel(25, 15), color(shade.r * share, shade.g * share, shade.b * share), 0.5)
    end

    local read = readImage("Documents:Saved")
    expect.equal({ read.width, read.height, read.scale }, { 3, 2, ContentScaleFactor })
    saveImage(asset.documents .. "Again.png", read)
    expect.equal(pixelOf(readImage(asset.documents.Again), 3, 2), color(80, 40, 20, 102))

    saveImage("Documents:Saved", nil)
    expect.equal(readImage("Documents:Saved"), nil)
    expect.equal({ spriteSize("Documents:Saved") }, { 0, 0 })
    expect.error(function() saveImage("Documents:Empty", image(0, 0)) end, "a PNG cannot be 0 by 0 pixels")
end)

test("image decodes bytes, and says what is wrong with broken ones", function(t)
    local png, jpeg = bytesOf(asset.Corners), bytesOf(asset.Halves)
    expect.equal({ pixelOf(image(png), 2, 1), image(jpeg).width }, { GREEN, 16 })
    expect.equal({ image(png:sub(1, 50)), image(jpeg:sub(1, -10)), image("<html>") }, {})
    for _, cause in ipairs({ "PNG is broken: it ends too soon", "JPEG is broken: it ends too soon", "neither" }) do
        expect.equal(occurrences(t.output(), cause), 1, cause)
    end
end)

test("a missing picture draws nothing and warns once, with the nearest name", function(t)
    function draw()
        sprite("Project:Cornrs", 5, 5, 10)
    end
    t.step(3)
    expect.equal({ t.pixel(5, 5), occurrences(t.output(), 'did you mean "Project:Corners"') }, { BLACK, 1 })
end)

test("a picture from the author's Dropbox is a stand-in until the program saves it", function(t)
    function draw()
        background(0)
        sprite("Dropbox:Logo", 50, 50)
    end
    t.step(2)
    expect.equal({ t.pixel(20, 20) ~= BLACK, spriteSize("Dropbox:Logo") }, { true, 100, 100 })
    expect.equal({ occurrences(t.output(), "a stand-in is used"), readImage("Dropbox:Logo") }, { 1 })
    saveImage("Dropbox:Logo", image(3, 4))
    expect.equal({ spriteSize("Dropbox:Logo") }, { 3, 4 })
end)

test("a missing picture appears once the program has written its file", function(t)
    function draw()
        sprite("Documents:Late", 5, 5, 10)
    end
    t.step()
    local file = assert(io.open((asset.documents .. "Late.png").path, "wb"))
    file:write(bytesOf(asset.Corners))
    file:close()
    t.step(60)
    expect.equal(t.pixel(2, 2), RED)
end)

test("built-in art has a stand-in of the right size, with a clear surround and a colour of its own", function(t)
    expect.equal({ spriteSize("Planet Cute:Character Boy") }, { 101, 171 })
    local boy, girl = readImage("Planet Cute:Character Boy"), readImage(asset.builtin.Planet_Cute.Character_Cat_Girl)
    expect.equal({ pixelOf(boy, 1, 1), pixelOf(boy, 50, 45).a }, { CLEAR, 255 })
    expect.equal(pixelOf(boy, 50, 45) == pixelOf(girl, 50, 45), false)
    boy:set(1, 1, RED)
    expect.equal(pixelOf(readImage("Planet Cute:Character Boy"), 1, 1), CLEAR)
    expect.equal(occurrences(t.output(), "reticle assets add"), 1)
end)
