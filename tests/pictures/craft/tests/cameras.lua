test("the sky runs from sky to horizon to ground, and without it the clear colour shows", function(t)
    local sky = scene.sky.material
    sky.sky, sky.horizon, sky.ground, scene.sky.active = BLUE, WHITE, GREEN, true
    expectPixel(t, 0, 0, WHITE, 4)
    scene.camera.eulerAngles = vec3(-90, 0, 0)
    expectPixel(t, 0, 0, BLUE)
    scene.camera.eulerAngles = vec3(-30, 0, 0)
    expectPixel(t, 0, 0, color(128, 128, 255))
    scene.camera.eulerAngles = vec3(90, 0, 0)
    expectPixel(t, 0, 0, GREEN)
    scene.sky.active, lens.clearColor = false, RED
    expectPixel(t, 0, 0, RED)
end)

-- The camera's angles for each of a cube texture's views.
local VIEWS = { vec3(0, -90, 0), vec3(0, 90, 0), vec3(90, 0, 0), vec3(-90, 0, 0), vec3(0, 0, 0), vec3(0, 180, 0) }

local function expectUpright(t, cube, view)
    scene.sky.active, scene.sky.material.envMap, scene.camera.eulerAngles = true, cube, VIEWS[view]
    expectPixel(t, 2, -2, RED)
    expectPixel(t, -2, -2, GREEN)
    expectPixel(t, 2, 2, BLUE)
end

test("each view of a cube texture is seen upright from inside", function(t)
    for view = 1, 6 do
        local views = { plain(WHITE), plain(WHITE), plain(WHITE), plain(WHITE), plain(WHITE), plain(WHITE) }
        views[view] = quarters()
        expectUpright(t, view % 2 == 0 and craft.cubeTexture(views) or craft.cubeTexture(table.unpack(views)), view)
    end
    scene.sky.eulerAngles, scene.camera.eulerAngles = vec3(0, 90, 0), vec3(0, 270, 0)
    expectPixel(t, 2, -2, RED)
end)

test("a cross unfolds round the view along +z", function(t)
    for view, cell in ipairs({ vec2(2, 1), vec2(0, 1), vec2(1, 0), vec2(1, 2), vec2(1, 1), vec2(3, 1) }) do
        local cross, corner = image(64, 48), cell * 16 + vec2(8, 8)
        setContext(cross)
        sprite(quarters(), corner.x, corner.y)
        setContext()
        expectUpright(t, craft.cubeTexture(cross), view)
    end
end)

test("a second camera covers the first inside its viewport", function(t)
    panel("Basic", { diffuse = RED })
    local second = scene:entity():add(craft.camera, 2, 1, 20, true)
    second.entity.z, second.clearColor = -5, BLUE
    second:viewport(0, 0, 0.25, 0.25)
    expectPixel(t, 0, 0, RED)
    expect.equal({ t.pixel(WIDTH / 8, HEIGHT / 8), t.pixel(2, 2) }, { RED, BLUE })
    expect.equal({ t.pixel(WIDTH / 4 - 1, 2), t.pixel(WIDTH / 4, 2) }, { BLUE, BLACK })
    second.entity.active = false
    t.step()
    expect.equal(t.pixel(2, 2), BLACK)
end)

test("a camera that clears neither colour nor depth draws among what is there", function(t)
    panel("Basic", { diffuse = RED })
    local far = panel("Basic", { diffuse = GREEN })
    far.position, far:get(craft.renderer).mask, lens.mask = vec3(1, 0, 1), 2, 1
    local second = scene:entity():add(craft.camera, lens.orthoSize, 0.1, 1000, true)
    second.entity.z, second.mask, second.clearColorEnabled = -10, 2, false
    expectPixel(t, 0.5, 0, GREEN)
    second.clearDepthEnabled = false
    expectPixel(t, 0.5, 0, RED)
    expectPixel(t, 1.5, 0, GREEN)
end)

test("a camera draws into an image, which keeps its clear pixels", function()
    panel("Basic", { diffuse = RED })
    local picture = image(40, 20)
    lens.orthoSize, lens.clearColorEnabled = 2, false
    setContext(picture, true)
    lens:draw()
    setContext()
    expect.equal({ color(picture:get(17, 7)), color(picture:get(14, 10)) }, { RED, color(0, 0, 0, 0) })
end)

test("2D drawing goes on top, with its own matrices, clip and style", function(t)
    panel("Basic", { diffuse = RED }).z = -9
    draw = function()
        translate(WIDTH / 2, HEIGHT / 2)
        fill(0, 0, 255, 128)
        clip(0, 0, WIDTH / 2 + 50, HEIGHT)
        scene:draw()
        rect(0, 0, 80, 80)
    end
    expectPixel(t, -0.2, 0.2, color(127, 0, 128))
    expectPixel(t, -0.6, 0.2, BLACK)
end)

test("debug lines show in the next draw only", function(t)
    scene.debug:line(vec3(-1, 2.005, 0), vec3(1, 2.005, 0), GREEN)
    expectPixel(t, 0, 2.005, GREEN)
    expectPixel(t, 0, 2.005, BLACK)
    scene.debug:bounds(bounds(vec3(-1, -1, 0), vec3(1, 1.005, 1)), YELLOW)
    expectPixel(t, 0, 1.005, YELLOW)
    expect.equal(t.pixel(WIDTH / 2, HEIGHT / 2), BLACK)
end)

test("bloom spreads the light that is above its threshold, and leaves picks alone", function(t)
    local e, bloom = panel("Basic", { diffuse = vec3(0, 4, 0) }), craft.bloomEffect()
    expect.equal({ bloom.threshold, bloom.softThreshold, bloom.intensity, bloom.iterations }, { 1, 0.5, 1, 8 })
    lens.hdr, lens.colorTextureEnabled, bloom.threshold, bloom.softThreshold = true, true, 2, 0
    lens:addPostEffect(bloom)
    local function glow(x)
        t.step()
        return t.pixel(WIDTH / 2 + x, HEIGHT / 2).g
    end
    bloom.intensity = 0.125
    local near, far = glow(110), glow(200)
    assert(near > far and far > 0 and near < 255 and t.pixel(WIDTH / 2 + 110, HEIGHT / 2).r == 0, near)
    assert(reticle.pick(vec2(WIDTH / 2, HEIGHT / 2)).object == e)
    bloom.intensity = 0.0625
    expect.near(glow(110), near / 2, 1)
    bloom.iterations = 2
    expect.equal(glow(200), 0)
    bloom.iterations, lens.hdr = 8, false
    expect.equal(glow(110), 0)
end)
