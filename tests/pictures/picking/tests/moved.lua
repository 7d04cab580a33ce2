-- Casts, locks and centres meet a mesh where its shader put it.

local function castAt(x, y, options)
    return reticle.cast(vec3(x, y, 0), vec3(x, y, -500), options)
end

-- Each moves a vertex `amount` to the right. Only the first leaves the camera out of it.
local SHIFTS = {
    "gl_Position = modelViewProjection * (position + vec4(amount, 0.0, 0.0, 0.0));",
    "gl_Position = modelViewProjection * position + modelViewProjection[0] * amount;",
}

test("a cast, a lock and a centre follow a vertex shader from frame to frame", function(t)
    for _, shift in ipairs(SHIFTS) do
        local square = shadedSquare(shift)
        square:part("top", { min = vec3(-10, 5, 0), max = vec3(10, 10, 0) })
        for frame, amount in ipairs({ 25, 25, -40, 33 }) do
            local z = -150 - 10 * frame
            square.shader.amount = amount
            show(t, function() place("flag", square, 0, 3, z) end)
            local hit = castAt(amount + 5, 9)
            expect.near({ hit.object, hit.part, hit.point, hit.normal, hit.uv },
                { "flag", "top", vec3(amount + 5, 9, z), vec3(0, 0, 1), vec2(0.75, 0.8) }, 1e-3)
            expect.equal(castAt(0, 0), nil)
            expect.near(castAt(amount + 13, 0, { radius = 5 }).distance, -z - 4, 1e-3, "3, 4, 5 from its edge")
            expect.near(reticle.project("flag"), reticle.project(vec3(amount, 3, z)), 1e-2)
            local lock = reticle.lock({ part = "top" })
            expect.near({ lock:update(), lock.point }, { "flag", vec3(amount, 10.5, z) }, 0.01)
        end
    end
end)

test("each instance is met where it stands, also once it has been moved, and in 2D", function(t)
    local crowd = shadedSquare("gl_Position = modelViewProjection * (position + vec4(shift, 0.0, 0.0));")
    local shifts = crowd:buffer("shift")
    shifts.instanced = true
    shifts:resize(3)
    shifts[1], shifts[2], shifts[3] = vec2(-50, 0), vec2(30, 0), vec2(70, 40)
    local function scene() place("crowd", crowd, 0, 0, -300, 3) end
    show(t, scene)
    expect.equal({ castAt(-45, 2).instance, castAt(35, -2).instance, castAt(70, 45, { radius = 1 }).instance },
        { 1, 2, 3 })
    expect.equal({ castAt(70, 45).triangle <= 2, castAt(0, 0) }, { true, nil, "nothing" })
    expect.equal(reticle.lock({ cone = 3.7 }):update(), nil, "the nearest edge is at atan(20 / 300) = 3.81 degrees")
    expect.equal(reticle.lock({ cone = 3.9 }):update(), "crowd")
    shifts[2] = vec2(0, 0)
    expect.equal(castAt(0, 0), nil, "not until it is drawn there")
    show(t, scene)
    expect.equal({ castAt(0, 0).instance, castAt(35, 0) }, { 2, nil, "nothing" })

    show(t, function()
        ortho()
        viewMatrix(matrix())
        scale(2, 2, 0)
        place("crowd", crowd, 100, 100, 0, 3)
    end)
    local hit = reticle.cast(vec2(0, 280), vec2(900, 280))
    expect.near({ hit.point, hit.instance }, { vec3(320, 280, 0), 3 }, 1e-3)
end)

test("a cast passes where a shader discards", function(t)
    for amount, shift in pairs({ [0] = "gl_Position = modelViewProjection * position;", [40] = SHIFTS[1] }) do
        local ring = shadedSquare(shift, "if (length(uv - 0.5) < 0.25) discard;")
        ring.culling = BACK
        if amount ~= 0 then
            ring.shader.amount = amount
        end
        show(t, function() place("ring", ring, 0, 0, -100) end)
        expect.equal(castAt(amount + 4.8, 0), nil)
        for _, spot in ipairs({ vec2(5.2, 0), vec2(7, 7), vec2(-7, 7), vec2(10, -10) }) do
            expect.near(castAt(amount + spot.x, spot.y).distance, 100, 1e-3)
        end
    end
end)
