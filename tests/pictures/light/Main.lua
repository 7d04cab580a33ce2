-- What the tests of reticle.light and the solids share.

FRONT_ON, BLACK, WHITE = vec3(0, 0, -1), color(0), color(255)

-- The pixel in the middle of the view, after `scene` is drawn in white, seen along -z from 10 away.
function middle(t, scene)
    draw = function()
        background(0)
        ortho(-4, 4, -3, 3, 0, 100)
        camera(0, 0, 10, 0, 0, 0)
        fill(255)
        scene()
    end
    t.step()
    return t.pixel(WIDTH / 2, HEIGHT / 2)
end

function expectMiddle(t, expected, scene)
    expect.near(middle(t, scene), expected, 1.5)
end
