-- The shots in Reticle. bench/shots/run adds the picture, lib/world.lua and lib/settings.lua.
local World = require("lib.world")
local settings = require("lib.settings")

local circles = World.circles()
local shots = reticle.shots({ radius = World.SHOT_RADIUS, life = World.LIFE })
local picture = readImage(asset .. "shot.png")
local finished = World.stopwatch(require("socket").gettime, settings.frames, circles)

function setup()
    viewer.mode = FULLSCREEN_NO_BUTTONS
end

function draw()
    background(20, 20, 30)
    for _, hit in ipairs(shots:update(World.DT)) do
        local circle = hit.object
        circle.hits = circle.hits + 1
    end
    for _ = shots.count + 1, World.SHOTS do
        local x, y, vx, vy = World.launch()
        shots:fire(vec2(x, y), vec2(vx, vy))
    end
    World.drift(circles)
    for _, circle in ipairs(circles) do
        reticle.tag(circle)
        ellipse(circle.x, circle.y, 2 * World.CIRCLE_RADIUS)
    end
    shots:draw(picture)
    if finished() then
        close()
    end
end
