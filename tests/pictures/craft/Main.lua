-- What the picture tests of Craft share. The camera is orthographic, at 100 points a unit, with the sun behind it.

RED, GREEN, BLUE = color(255, 0, 0), color(0, 255, 0), color(0, 0, 255)
BLACK, WHITE, YELLOW = color(0), color(255), color(255, 255, 0)

function setup()
    scene = craft.scene()
    lens = scene.camera:get(craft.camera)
    lens.ortho, lens.orthoSize, scene.camera.z = true, HEIGHT / 200, -10
    scene.sky.active, scene.ambientColor = false, BLACK
    scene.sun.eulerAngles = vec3(-90, 0, 0)
    sun = scene.sun:get(craft.light)
end

function draw()
    scene:draw()
end

-- A square of side 2 at the origin, which faces the camera. `properties` are for its material.
function panel(kind, properties)
    local entity = scene:entity()
    entity.model = craft.model.cube(vec3(2, 2, 0))
    entity.material = craft.material(kind:find(":") and kind or "Materials:" .. kind)
    for name, value in pairs(properties or {}) do
        entity.material[name] = value
    end
    return entity
end

-- At a place in the world, after one more frame.
function expectPixel(t, x, y, expected, tolerance)
    t.step()
    local pixel = t.pixel(WIDTH / 2 - 100 * x, HEIGHT / 2 + 100 * y)
    expect.near(pixel, expected, tolerance or 1.5, ("at %g, %g"):format(x, y))
end

function plain(fill)
    local picture = image(2, 2)
    for i = 0, 3 do
        picture:set(i % 2 + 1, i // 2 + 1, fill)
    end
    return picture
end

-- Red and green below, blue and yellow above.
function quarters()
    local picture = image(16, 16)
    for x = 1, 16 do
        for y = 1, 16 do
            picture:set(x, y, ({ RED, GREEN, BLUE, YELLOW })[(x - 1) // 8 + (y - 1) // 8 * 2 + 1])
        end
    end
    return picture
end

-- The grey that Standard shows for this much light.
function shown(light)
    return color(255 * light ^ (1 / 2.2))
end
