-- Posed models are checked against the picture, so these tests run on each kind of OpenGL and at each scale.

local scene

function draw()
    if scene then
        background(0)
        scene()
    end
end

-- Plays one frame that `drawing` draws.
function show(t, drawing)
    scene = drawing
    t.step()
    scene = nil
end

-- Plays a frame of a model seen along -z, with a unit to ten points and the origin at (300, 300).
function showPosed(t, model, pose)
    show(t, function()
        ortho(-30, WIDTH / 10 - 30, -30, HEIGHT / 10 - 30, 1, 200)
        camera(0, 0, 100, 0, 0, 0)
        reticle.tag("figure")
        model:draw(pose)
    end)
end

function castAt(x, y, options)
    return reticle.cast(vec3(x, y, 50), vec3(x, y, -50), options)
end

function pixelAt(t, x, y)
    return t.pixel(300 + 10 * x, 300 + 10 * y)
end

function between(low, high)
    return low + (high - low) * math.random()
end

function randomVector(size)
    return vec3(between(-size, size), between(-size, size), between(-size, size))
end
