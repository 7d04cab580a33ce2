-- A multisampled view, on each kind of OpenGL and at each scale.
viewer.fixedSize = vec2(64, 48)
viewer.samples = 4

local scene

function draw()
    if scene then
        scene()
    end
end

-- Plays one frame that `drawing` draws.
function show(t, drawing)
    scene = drawing
    t.step()
    scene = nil
end

function triangle(a, b, c, colour)
    local shape = mesh()
    shape.vertices = { a, b, c }
    shape:setColors(colour)
    shape:draw()
end

-- The view's pixel in a column and row that count from 0.
function pixel(column, row)
    return color(viewer.snapshot():rawGet(column + 1, row + 1))
end
