RED, GREEN, BLUE, BLACK = color(255, 0, 0), color(0, 255, 0), color(0, 0, 255), color(0, 0, 0)

-- Each test sets `scene` to what it wants drawn.
function draw()
    background(0)
    if scene then
        scene()
    end
end

function show(t, body)
    scene = body
    t.step()
end

-- 16 points square: red at the bottom left, green at the bottom right, blue at the top left, and a hole.
function quarters()
    local picture = image(16, 16)
    for x = 1, 16 do
        for y = 1, 16 do
            picture:set(x, y, y <= 8 and (x <= 8 and RED or GREEN) or x <= 8 and BLUE or color(0, 0, 0, 0))
        end
    end
    return picture
end

function expectQuarters(t, center, reach)
    local x, y = center.x, center.y
    local seen = { t.pixel(x - reach, y - reach), t.pixel(x + reach, y - reach), t.pixel(x - reach, y + reach) }
    expect.near(seen, { RED, GREEN, BLUE }, 2)
    expect.near(t.pixel(x + reach, y + reach), BLACK, 2)
end
