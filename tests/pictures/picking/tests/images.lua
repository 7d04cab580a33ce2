-- A draw keeps the holes that its image had, whatever becomes of the image.

local function objectAt(x, y)
    local hit = reticle.pick(vec2(x, y))
    return hit and hit.object or "hole"
end

local function goFlat()
    ortho()
    viewMatrix(matrix())
    spriteMode(CORNER)
    noSmooth()
end

test("one scratch image can serve for several sprites and meshes in a frame", function(t)
    local scratch, square = image(40, 40), mesh()
    square:addRect(20, 20, 40, 40)
    square.texture = scratch
    for _ = 1, 3 do
        show(t, function()
            goFlat()
            for i = 0, 3 do
                reticle.tag()
                setContext(scratch)
                background(0, 0, 0, 0)
                fill(255)
                rect(10 * i, 0, 10, 40)
                setContext()
                place(i, i % 2 == 0 and square or { draw = function() sprite(scratch, 0, 0) end }, 100 * i, 0, 0)
            end
        end)
        for i = 0, 3 do
            for stripe = 0, 3 do
                local x = 100 * i + 10 * stripe + 5
                expect.equal({ t.pixel(x, 20).r, objectAt(x, 20) }, stripe == i and { 255, i } or { 0, "hole" })
            end
            expect.near(reticle.cast(vec2(100 * i - 20, 20), vec2(900, 20), { radius = 2 }).point.x, 110 * i, 1.1)
        end
    end
end)

test("a hole that is dug counts once it has been drawn", function(t)
    local ground = image(2, 1)
    ground:set(1, 1, 255, 255, 255)
    local function scene()
        goFlat()
        reticle.tag("ground")
        sprite(ground, 0, 0, 200, 100)
    end
    show(t, scene)
    ground:set(1, 1, 0, 0, 0, 0)
    ground:set(2, 1, 255, 255, 255)
    expect.equal({ objectAt(50, 50), objectAt(150, 50) }, { "ground", "hole" })
    show(t, scene)
    expect.equal({ objectAt(50, 50), objectAt(150, 50) }, { "hole", "ground" })
end)

test("a filter may change the image that a cast is crossing, and let go of it", function(t)
    local block = image(2, 1)
    block:set(2, 1, 255, 255, 255)
    show(t, function()
        goFlat()
        reticle.tag("block")
        sprite(block, 0, 0, 200, 100)
    end)
    local function spoil()
        if block then
            block:set(2, 1, 0, 0, 0, 0)
            block = nil
            collectgarbage()
        end
        return true
    end
    expect.near(reticle.cast(vec2(-50, 30), vec2(300, 30), { filter = spoil }).point.x, 100, 1e-3)
end)

test("a shader that is asked again reads its pictures as they were", function(t)
    local mask, card = image(2, 1), mesh()
    card:addRect(100, 50, 200, 100)
    card.shader = shader(shader().vertexProgram, [[
        uniform sampler2D mask;
        varying vec2 vTexCoord;
        void main() {
            if (texture2D(mask, vTexCoord).r < 0.5) discard;
            gl_FragColor = vec4(1.0);
        }]])
    card.shader.mask = mask
    show(t, function()
        goFlat()
        for side = 1, 2 do
            mask:set(side, 1, 255, 0, 0)
            mask:set(3 - side, 1, 0, 0, 0)
            place(side, card, 0, 100 * side, 0)
        end
    end)
    expect.equal({ objectAt(50, 150), objectAt(150, 150), objectAt(50, 250), objectAt(150, 250) },
        { 1, "hole", "hole", 2 })
    expect.near(reticle.cast(vec2(300, 150), vec2(0, 150)).point.x, 100, 0.6)
end)
