-- Drag to look around, and tap a crate to make it jump.
-- Change a number or a function: the running game follows.

CAMERA_DISTANCE = 9
CAMERA_HEIGHT = 4

function setup()
    viewer.mode = FULLSCREEN
    crates = {
        Crate(vec3(-2.5, 0, 0), color(255, 122, 89)),
        Crate(vec3(0, 0, 0), color(255, 204, 77)),
        Crate(vec3(2.5, 0, 0), color(92, 200, 255)),
    }
    turn = 0.5 -- radians
    score = 0
end

local function drawFloor()
    pushMatrix()
    translate(0, -0.5, 0)
    rotate(90, 1, 0, 0)
    noStroke()
    noSmooth()
    fill(44, 52, 78)
    rect(-4.5, -3, 9, 6)
    popMatrix()
end

function draw()
    background(24, 28, 44)
    perspective(45)
    camera(CAMERA_DISTANCE * math.sin(turn), CAMERA_HEIGHT, CAMERA_DISTANCE * math.cos(turn), 0, 0, 0)
    drawFloor()
    for _, crate in ipairs(crates) do
        crate:update()
        crate:draw()
    end

    ortho()
    viewMatrix(matrix())
    smooth()
    fill(235)
    fontSize(28)
    text(score == 0 and "Tap a crate" or "Hits " .. score, WIDTH / 2, HEIGHT - 48)
end

function touched(touch)
    if touch.state == MOVING then
        turn = turn - touch.delta.x / 200
    elseif touch.state == BEGAN and reticle then -- Codea has no `reticle`
        local hit = reticle.pick(touch)
        if hit and hit.object then
            hit.object:jump()
            score = score + 1
        end
    end
end
