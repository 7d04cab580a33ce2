-- Every query passes where a shader discards. The square is 20 across, and its hole has a radius of 6.

local HOLE = "if (length(uv - 0.5) < 0.3) discard;"
local PLAIN = "gl_Position = modelViewProjection * position;"
-- The last could be anywhere under another camera.
local MOVES = { PLAIN, "gl_Position = modelViewProjection * (position + vec4(amount, 0.0, 0.0, 0.0));",
    "gl_Position = modelViewProjection * position + modelViewProjection[0] * amount;" }
local PIXEL = 0.11 -- at a depth of 100

local function eachRing(t, check)
    for i, move in ipairs(MOVES) do
        local ring, shift = shadedSquare(move, HOLE), 300 * (i - 1) -- the last two are off the screen
        if i > 1 then
            ring.shader.amount = shift
        end
        show(t, function() place("ring", ring, 0, 0, -100) end)
        check(function(x, y, z) return vec3(x + shift, y, z) end)
    end
end

local function showFlat(t, shape, instances)
    show(t, function()
        ortho()
        viewMatrix(matrix())
        translate(500, 400)
        scale(10)
        place("ring", shape, 0, 0, 0, instances)
    end)
end

test("a ray and a sphere go through the hole, and a wider sphere meets its rim", function(t)
    eachRing(t, function(at)
        expect.equal(reticle.cast(at(5.9, 0, 0), at(5.9, 0, -200)), nil)
        expect.near(reticle.cast(at(6.1, 0, 0), at(6.1, 0, -200)).distance, 100, 1e-2)
        expect.equal(reticle.cast(at(0, 0, 0), at(0, 0, -200), { radius = 5.7 }), nil)
        expect.near(reticle.cast(at(0, 0, 0), at(0, 0, -200), { radius = 10 }).distance, 92, 2 * PIXEL, "6, 8, 10")
        local hit = reticle.cast(at(0, 3, 0), at(0, 3, -200), { radius = 5 })
        expect.near(hit.distance, 96, 2 * PIXEL, "3, 4, 5")
        expect.near(hit.point.y, 6, 2 * PIXEL)
        expect.near(reticle.cast(at(8, 8, 0), at(8, 8, -200), { radius = 1 }).distance, 99, 1e-2)
    end)
end)

test("a sphere that lies in the hole meets the rim as it moves sideways", function(t)
    eachRing(t, function(at)
        expect.near(reticle.cast(at(0, 0, -100), at(-50, 0, -100), { radius = 2 }).distance, 4, 2 * PIXEL)
    end)
end)

test("an object shows through a peephole that a shader discards", function(t)
    for radius, expected in pairs({ ["0.008"] = "thief", ["-1.0"] = false }) do
        local door = shadedSquare(PLAIN, "if (length(uv - vec2(0.61, 0.33)) < " .. radius .. ") discard;")
        show(t, function()
            place("thief", shadedSquare(PLAIN, ""), 0, 0, -120)
            place(nil, door, 0, 0, -100)
        end)
        local hit = reticle.sees(vec3(0, 0, 0), "thief")
        expect.equal({ hit and hit.object or false, reticle.lock():update() or false }, { expected, expected })
        expect.near(hit and hit.point or 0, expected and vec3(2.64, -4.08, -120) or 0, 0.25)
    end
end)

test("overlaps, walkers and shots find the hole too", function(t)
    eachRing(t, function(at)
        expect.equal(reticle.overlap(at(0, 0, -100), 5.7), {})
        expect.near(reticle.overlap(at(0, 0, -92), 11)[1].distance, 10, 2 * PIXEL)
        expect.near(reticle.move(at(0, 0, -80), vec3(0, 0, -40), { radius = 5 }), at(0, 0, -120), 1e-3)
        expect.near(reticle.move(at(8, 0, -80), vec3(0, 0, -40), { radius = 1 }).z, -99, 0.05)
        local shots = reticle.shots({ radius = 1 })
        for _, x in ipairs({ -8, -4, 0, 4 }) do
            shots:fire(at(x, 0, 0), vec3(0, 0, -200), { data = x })
        end
        local hits = shots:update(1)
        expect.equal({ #hits, hits[1].data, shots.count }, { 1, -8, 3 })
    end)
end)

test("in 2D a cast stops at the outline that the picture shows, and faces away from it", function(t)
    showFlat(t, shadedSquare(PLAIN, "if (length(uv - 0.5) > 0.3) discard;"))
    for degrees = 0, 350, 25 do
        local out, centre = vec2(1, 0):rotate(math.rad(degrees)), vec2(500, 400)
        local hit = reticle.cast(centre + out * 300, centre)
        expect.near(hit.distance, 240, 0.6)
        expect.near(hit.normal, vec3(out.x, out.y, 0), 0.3)
        expect.equal({ t.pixel((centre + out * 58):unpack()).r, t.pixel((centre + out * 62):unpack()).r }, { 255, 0 })
        expect.near(reticle.cast(centre + out * 300, centre, { radius = 15 }).distance, 225, 0.6)
    end
    expect.equal(reticle.cast(vec2(0, 465), vec2(900, 465)), nil)
    expect.equal(reticle.overlap(vec2(585, 485), 50), {})
    expect.near(reticle.overlap(vec2(590, 400), 50)[1].distance, 30, 0.6)
end)

test("a hole may cut across many small triangles", function(t)
    local grid = shadedSquare("uv = position.xy; " .. PLAIN, "if (uv.x < 0.5 * uv.y + 0.1) discard;")
    grid:clear()
    for i = 0, 29 * 29 - 1 do
        grid:addRect((i % 29 - 14) * 0.6, (i // 29 - 14) * 0.6, 0.6, 0.6)
    end
    showFlat(t, grid)
    for y = -79.5, 80, 7.3 do
        expect.near(reticle.cast(vec2(0, 400 + y), vec2(900, 400 + y)).distance, 501 + y / 2, 0.6, y)
    end
    expect.near(reticle.overlap(vec2(451, 400), 70)[1].distance, 100 / math.sqrt(5), 0.6)
end)

test("holes follow gl_FragCoord, and each instance has its own", function(t)
    showFlat(t, shadedSquare(PLAIN, ("if (gl_FragCoord.x < %.1f) discard;"):format(537 * ContentScaleFactor)))
    expect.near(reticle.cast(vec2(0, 430), vec2(900, 430)).distance, 537, 0.6)

    local row = shadedSquare(
        "uv.x += shift.y; gl_Position = modelViewProjection * (position + vec4(shift.x, 0, 0, 0));",
        "if (uv.x < 1.25) discard;")
    local shifts = row:buffer("shift")
    shifts.instanced = true
    shifts:set({ vec2(-30, 0), vec2(0, 0.5), vec2(30, 2) })
    showFlat(t, row, 3)
    local hit = reticle.cast(vec2(0, 400), vec2(1000, 400), { radius = 4 })
    expect.near({ hit.instance, hit.distance }, { 2, 546 }, 0.6, "only the last quarter of the second shows")
end)

test("a texture's holes are where the shader that discards them has put them", function(t)
    local bars = image(3, 1)
    bars:set(3, 1, 255, 255, 255, 255)
    local fence = mesh()
    fence:addRect(0, 0, 18, 18)
    fence.texture = bars
    fence.shader = shader("uniform mat4 modelViewProjection; attribute vec4 position; attribute vec2 texCoord;"
        .. "varying vec2 uv; void main() { uv = texCoord; " .. PLAIN .. "}", [[
        uniform sampler2D texture;
        varying vec2 uv;
        void main() {
            gl_FragColor = texture2D(texture, fract(uv * 3.0));
            if (gl_FragColor.a < 0.5) discard;
        }]])
    noSmooth()
    show(t, function() place("fence", fence, 0, 0, -100) end)
    for x = -8, 8, 2 do
        local isBar = x % 6 == 2
        expect.equal(pickAt(x, 0, -100) ~= nil, isBar)
        expect.equal(reticle.cast(vec3(x, 0, 0), vec3(x, 0, -200)) ~= nil, isBar)
        expect.equal(reticle.cast(vec3(x, 0, 0), vec3(x, 0, -200), { radius = 0.6 }) ~= nil, isBar)
    end
end)

test("and where a shader that only shifts or flips the texture has put them", function(t)
    local sheet = image(3, 1)
    sheet:set(3, 1, 255, 255, 255, 255)
    noSmooth()
    for pass, barAt in pairs({ ["texCoord"] = 6, ["1.0 - texCoord"] = -6, ["texCoord + vec2(0.333, 0.0)"] = 0 }) do
        local card = mesh()
        card:addRect(0, 0, 18, 18)
        card.texture = sheet
        card.shader = shader("uniform mat4 modelViewProjection; attribute vec4 position; attribute vec2 texCoord;"
            .. "varying vec2 uv; void main() { uv = " .. pass .. "; " .. PLAIN .. "}", [[
            uniform sampler2D texture;
            varying vec2 uv;
            void main() { gl_FragColor = texture2D(texture, fract(uv)); }]])
        show(t, function() place("card", card, 0, 0, -100) end)
        for x = -6, 6, 6 do
            local isBar = x == barAt
            expect.equal({ t.pixel(512 + FOCAL * x / 100, 384).r == 255, pickAt(x, 0, -100) ~= nil }, { isBar, isBar })
            expect.equal(reticle.cast(vec3(x, 0, 0), vec3(x, 0, -200), { radius = 1 }) ~= nil, isBar)
        end
    end
end)
