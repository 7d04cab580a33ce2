test("volumes meet each instance where its shader put it", function(t)
    local crowd = shadedSquare("gl_Position = modelViewProjection * (position + vec4(shift, 0.0, 0.0));")
    local shifts = crowd:buffer("shift")
    shifts.instanced = true
    shifts:resize(2)
    shifts[1], shifts[2] = vec2(-50, 0), vec2(30, 0)
    show(t, function() place("crowd", crowd, 0, 0, -300, 2) end)
    local hits = reticle.overlap(vec3(0, 0, -300), 25, { visible = true })
    expect.near({ #hits, hits[1].instance, hits[1].distance, hits[1].exposure }, { 1, 2, 20, 1 }, 1e-3)
    expect.equal(#reticle.overlap(vec3(0, 0, -300), 19), 0)
    expect.equal(reticle.sees(vec3(0, 0, -280), "crowd", { forward = vec3(-1, 0, 0), cone = 45 }).instance, 1)
    expect.near({ reticle.move(vec3(-45, 0, 0), vec3(0, 0, -400), { radius = 2 }).z,
        reticle.move(vec3(0, 0, 0), vec3(0, 0, -400), { radius = 2 }).z }, { -298, -400 }, 1e-3)
end)

test("the overlay outlines an overlap's sphere and a walker's capsule", function(t)
    local function isGreenNear(x, y)
        local picture = viewer.snapshot()
        local density = picture.width / WIDTH
        for row = (y - 2) * density, (y + 2) * density do
            if color(picture:get(x * density, row)).g > 80 then
                return true
            end
        end
        return false
    end
    local function scene()
        ortho()
        viewMatrix(matrix())
        reticle.tag("box")
        fill(0)
        rect(300, 300, 20, 20)
    end
    reticle.debug = true
    show(t, scene)
    reticle.overlap(vec2(250, 300), 100)
    reticle.move(vec2(600, 300), vec2(50, 0), { radius = 20, height = 150 })
    reticle.sees(vec2(100, 600), "box", { range = 10 })
    show(t, scene)
    reticle.debug = false
    expect.equal({ isGreenNear(250, 400), isGreenNear(250, 380), isGreenNear(650, 450) }, { true, false, true })
end)
