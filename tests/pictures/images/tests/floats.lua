test("a copy of a half-float image keeps values above 1", function(t)
    local bright = image(4, 4, image.rgba16f)
    setContext(bright)
    background(0)
    noSmooth()
    blendMode(ADDITIVE)
    fill(200, 0, 0)
    for _ = 1, 3 do
        rect(2, 0, 2, 4)
    end
    setContext()
    blendMode(NORMAL)

    background(0)
    spriteMode(CORNER)
    tint(51, 255, 255)
    sprite(bright:copy(2, 1, 2, 2), 0, 0, 20, 20)
    expect.near({ t.pixel(5, 5), t.pixel(15, 5) }, { color(0), color(120, 0, 0) }, 1)
end)
