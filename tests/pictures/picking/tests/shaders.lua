local PLAIN = "gl_Position = modelViewProjection * position;"
local SHIFTED = "gl_Position = modelViewProjection * (position + vec4(amount, 0.0, 0.0, 0.0));"

test("a pick follows a vertex shader, with the uniforms that each draw had", function(t)
    local square, wall = shadedSquare(SHIFTED), shadedSquare()
    square:part("top", { min = vec3(-10, 0, 0), max = vec3(10, 10, 0) })
    show(t, function()
        square.shader.amount = 30
        place("right", square, 0, 0, -100)
        square.shader.amount = -30
        place("left", square, 0, 0, -100)
        place(nil, wall, -33, 0, -80)
    end)
    square.shader.amount = 0
    local hit = pickAt(35, 4, -100)
    expect.near({ hit.object, hit.part, hit.point, hit.normal, hit.uv },
        { "right", "top", vec3(35, 4, -100), vec3(0, 0, 1), vec2(0.75, 0.7) }, 0.01)
    expect.equal({ pickAt(-22, -4, -100).object, pickAt(-22, -4, -100).part }, { "left" })
    expect.equal(pickAt(-35, 0, -100).object, nil, "the wall is in front")
    expect.equal(pickAt(0, 0, -100), nil)
    hit = pickAt(19, 0, -100, { radius = 15 })
    expect.near({ hit.object, hit.offset }, { "right", FOCAL / 100 }, 1.1)
    expect.equal(reticle.cast(vec3(0, 0, 0), vec3(0, 0, -200)), nil, "nor does a cast see the stored vertices")
    expect.equal({ t.pixel(512, 384), t.pixel(790, 384) }, { color(0, 255), color(255) }, "the picture is untouched")
end)

test("a lock sees past where a moved mesh was stored, and not past where it is", function(t)
    local cover, prey = shadedSquare(SHIFTED), shadedSquare()
    for amount, expected in pairs({ [0] = false, [30] = "prey" }) do
        cover.shader.amount = amount
        show(t, function()
            place(nil, cover, 0, 0, -100)
            place("prey", prey, 0, 0, -200)
        end)
        expect.equal(reticle.lock():update() or false, expected)
    end
end)

test("a pick passes where a shader discards, and tells instances apart", function(t)
    local ring, wall = shadedSquare(PLAIN, "if (length(uv - 0.5) < 0.25) discard;"), shadedSquare()
    show(t, function()
        place("ring", ring, 0, 0, -100)
        place("wall", wall, 0, 0, -150)
    end)
    expect.equal({ pickAt(0, 0, -100).object, pickAt(4.5, 0, -100).object }, { "wall", "wall" })
    expect.near({ pickAt(6, 0, -100).object, pickAt(6, 0, -100).point }, { "ring", vec3(6, 0, -100) }, 1e-3)

    local crowd = shadedSquare("gl_Position = modelViewProjection * (position + vec4(shift, 0.0, 0.0));")
    local shifts = crowd:buffer("shift")
    shifts.instanced = true
    shifts:resize(300)
    for i = 1, 300 do
        shifts[i] = vec2((i - 1) % 20 * 30 - 300, (i - 1) // 20 * 30 - 210)
    end
    show(t, function() place("crowd", crowd, 0, 0, -700, 300) end)
    expect.equal({ pickAt(-300, -210, -700).instance, pickAt(270, 210, -700).instance }, { 1, 300 })
    expect.equal(pickAt(15, 0, -700), nil)
end)

test("a translucent colour is no hole, whether or not a shader moves the mesh", function(t)
    for _, vertex in ipairs({ PLAIN, SHIFTED }) do
        local ghost = shadedSquare(vertex, "gl_FragColor = vec4(1.0, 1.0, 1.0, 0.2); return;")
        show(t, function() place("ghost", ghost, 0, 0, -100) end)
        expect.equal(pickAt(0, 0, -100).object, "ghost")
    end
end)
