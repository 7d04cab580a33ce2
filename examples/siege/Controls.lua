-- Mouse and keys, a gamepad and fingers, all read as one set of wishes.

fingers, isTouching = {}, false
local dragged = vec2()

function touchButtons()
    return { fire = vec2(WIDTH - 100, 170), missile = vec2(WIDTH - 220, 90), jump = vec2(WIDTH - 100, 290) }
end

-- The left half of the screen is a stick. The right half turns the view, from a button too.
local function roleAt(point)
    for name, center in pairs(touchButtons()) do
        if point:dist(center) < 55 then return name end
    end
    return point.x < WIDTH / 2 and "move" or "turn"
end

function touched(touch)
    local point, finger = vec2(touch.x, touch.y), fingers[touch.id]
    if touch.state == BEGAN then
        isTouching, viewer.pointerLocked = not reticle.mouse.left, reticle.mouse.left
        fingers[touch.id] = isTouching and { role = roleAt(point), start = point, at = point } or nil
    elseif finger then
        dragged, finger.at = finger.role == "move" and dragged or dragged + point - finger.at, point
        fingers[touch.id] = touch.state == MOVING and finger or nil
    end
end

local function axis(less, more)
    return (reticle.key(more) and 1 or 0) - (reticle.key(less) and 1 or 0)
end

function readControls(dt)
    local mouse, pad = reticle.mouse, reticle.gamepad()
    local input = {
        move = vec2(axis("a", "d"), axis("s", "w")),
        turn = vec2(axis("left", "right"), axis("down", "up")) * 110 * dt + dragged * 0.22,
        fire = mouse.left or reticle.key("f"),
        missile = mouse.right or reticle.key("e"),
        jump = reticle.key("space"),
    }
    if pad then
        local stick = vec2(pad.rightx, -pad.righty)
        input.move, input.turn = input.move + vec2(pad.leftx, -pad.lefty), input.turn + stick * stick:len() * 170 * dt
        input.fire, input.missile = input.fire or pad.righttrigger > 0.3, input.missile or pad.lefttrigger > 0.3
        input.jump = input.jump or pad.a
    end
    for _, finger in pairs(fingers) do
        if finger.role == "move" then
            input.move = input.move + (finger.at - finger.start) / 60
        elseif finger.role ~= "turn" then
            input[finger.role] = true
        end
    end
    input.move, dragged = input.move / math.max(input.move:len(), 1), vec2()
    input.isAssisted = not viewer.pointerLocked and input.turn:len() + input.move:len() > 0 -- a mouse needs no help
    input.turn = input.turn + (viewer.pointerLocked and mouse.delta * 0.12 or vec2())
    return input
end
