-- What both engines play: 50,000 shots among 200 drifting circles. A shot that hits or runs out of life is replaced.
local World = { SHOTS = 50000, SHOT_RADIUS = 2, LIFE = 4, CIRCLE_RADIUS = 8, DT = 1 / 60 }

local WIDTH, HEIGHT, SHOT_SPEED = 1024, 768, 120
local WARM_FRAMES = 30
local random, sin, cos = math.random, math.sin, math.cos

function World.circles()
    local circles = {}
    for i = 1, 200 do
        circles[i] = { x = random() * WIDTH, y = random() * HEIGHT, vx = 60 * cos(i), vy = 60 * sin(i), hits = 0 }
    end
    return circles
end

function World.drift(circles)
    for i = 1, #circles do
        local circle = circles[i]
        circle.x, circle.y = (circle.x + circle.vx * World.DT) % WIDTH, (circle.y + circle.vy * World.DT) % HEIGHT
    end
end

-- The position and velocity of a new shot.
function World.launch()
    local angle = random() * 2 * math.pi
    return random() * WIDTH, random() * HEIGHT, SHOT_SPEED * cos(angle), SHOT_SPEED * sin(angle)
end

-- Returns a function to call after each frame. After `frames` it prints the median milliseconds that one took, and
-- the hits in each, and returns true.
function World.stopwatch(clock, frames, circles)
    local times, frame, last = {}, 0, 0
    return function()
        local now = clock()
        frame = frame + 1
        times[#times + 1], last = frame > WARM_FRAMES and now - last or nil, now
        if #times < frames then
            return false
        end
        local hits = 0
        for _, circle in ipairs(circles) do
            hits = hits + circle.hits
        end
        table.sort(times)
        print(1000 * times[math.ceil(frames / 2)], hits / frame)
        return true
    end
end

return World
