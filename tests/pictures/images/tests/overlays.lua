-- The colours of a red field at the middle and the corner of a stand-in that covers it.
local function over(name)
    local field = image(60, 60)
    setContext(field)
    background(220, 0, 0)
    sprite(name, 30, 30, 60, 60)
    setContext()
    return color(field:get(30, 30)), color(field:get(2, 2))
end

test("a stand-in for something see-through hides nothing, and has no hard edge", function()
    for _, name in ipairs({ "Small World:Glow", "Cargo Bot:Smoke Particle", "Dropbox:soft shadow",
        "Dropbox:blackSmoke04", "Dropbox:LENS_FLARES" }) do
        local middle, corner = over(name)
        expect.equal(middle.r > middle.g + 60 and middle ~= corner, true, name)
        expect.equal(corner, color(220, 0, 0), name)
    end
    local middle, corner = over("Cargo Bot:Background Fade")
    expect.equal(middle, color(220, 0, 0))
    expect.near(corner, color(110, 0, 0), 2)
end)

test("only a whole word makes a stand-in see-through", function()
    for _, name in ipairs({ "Dropbox:Mister", "Dropbox:Industry", "Planet Cute:Rock" }) do
        local field = image(60, 60)
        setContext(field)
        sprite(name, 30, 30, 60, 60)
        setContext()
        expect.equal(select(4, field:get(30, 30)), 255, name)
    end
end)
