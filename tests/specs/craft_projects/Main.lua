-- What the specs of Craft's own projects share. Touches comes with Cameras and UI.

function setup()
    scene = craft.scene()
end

function draw()
    scene:update(DeltaTime)
    background(0)
    if panel then
        panel:update()
        panel:draw()
    end
end

-- Plays one change of a finger, and a frame.
function finger(t, state, x, y, id)
    t.input(("touch %s %g %g %d"):format(state, x, y, id or 1))
    t.step()
end
