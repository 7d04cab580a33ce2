-- Each test sets `scene` to what it wants drawn.
function draw()
    background(0)
    if scene then
        scene()
    end
end

-- Draws `body` from now on, and plays a frame so that shots can meet it.
function show(t, body)
    scene = body
    t.step()
end

function disc(object, x, y, radius)
    reticle.tag(object)
    ellipse(x, y, 2 * radius)
end

function lookOn()
    perspective(60)
    camera(0, 30, 80, 0, 0, 0)
end

function box(object, center, size)
    reticle.tag(object)
    pushMatrix()
    translate(center.x, center.y, center.z)
    reticle.box(size):draw()
    popMatrix()
end

-- The position, velocity and data of a pool's first shot.
function firstShot(pool)
    for position, velocity, data in pool:each() do -- luacheck: ignore 512
        return position, velocity, data
    end
end

function between(low, high)
    return low + (high - low) * math.random()
end
