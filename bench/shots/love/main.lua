-- The shots in LÖVE, written for its compiler: FFI arrays, a grid, no garbage, and one SpriteBatch. Each shot is tested
-- where its step ends, which is cheaper than along it. bench/shots/run adds the picture, lib/world.lua and
-- lib/settings.lua.
local ffi = require("ffi")
local World = require("lib.world")
local settings = require("lib.settings")
local graphics, floor, min, max = love.graphics, math.floor, math.min, math.max

local CELL, COLUMNS, ROWS = 16, 64, 48
local REACH = World.CIRCLE_RADIUS + World.SHOT_RADIUS

local circles = World.circles()
local shots = ffi.new("struct { double x, y, vx, vy, life; }[?]", World.SHOTS)
local cells = ffi.new("int32_t[?]", COLUMNS * ROWS)
local links = ffi.new("struct { double x, y; int32_t circle, next; }[?]", 9 * #circles + 1)
local batch

local function fillGrid()
    ffi.fill(cells, ffi.sizeof(cells))
    local count = 0
    for i = 1, #circles do
        local x, y = circles[i].x, circles[i].y
        for row = max(floor((y - REACH) / CELL), 0), min(floor((y + REACH) / CELL), ROWS - 1) do
            for column = max(floor((x - REACH) / CELL), 0), min(floor((x + REACH) / CELL), COLUMNS - 1) do
                count = count + 1
                local link = links[count]
                link.x, link.y, link.circle, link.next = x, y, i, cells[row * COLUMNS + column]
                cells[row * COLUMNS + column] = count
            end
        end
    end
end

local function moveShots()
    local dt = World.DT
    for i = 0, World.SHOTS - 1 do
        local shot = shots[i]
        local x, y = shot.x + shot.vx * dt, shot.y + shot.vy * dt
        shot.x, shot.y, shot.life = x, y, shot.life - dt
        local column, row = floor(x / CELL), floor(y / CELL)
        local link = column >= 0 and column < COLUMNS and row >= 0 and row < ROWS and cells[row * COLUMNS + column] or 0
        while link > 0 do
            local dx, dy = links[link].x - x, links[link].y - y
            if dx * dx + dy * dy <= REACH * REACH and shot.life > 0 then
                local circle = circles[links[link].circle]
                circle.hits, shot.life = circle.hits + 1, 0
            end
            link = links[link].next
        end
        if shot.life <= 0 then
            shot.x, shot.y, shot.vx, shot.vy = World.launch()
            shot.life = World.LIFE
        end
    end
end

local function draw()
    graphics.clear(20 / 255, 20 / 255, 30 / 255)
    fillGrid()
    moveShots()
    World.drift(circles)
    for i = 1, #circles do
        graphics.circle("fill", circles[i].x, circles[i].y, World.CIRCLE_RADIUS)
    end
    batch:clear()
    for i = 0, World.SHOTS - 1 do
        batch:add(shots[i].x - 2, shots[i].y - 2)
    end
    graphics.draw(batch)
    graphics.present()
end

-- LÖVE's own loop sleeps for a millisecond in each frame, which would count against it.
function love.run()
    batch = graphics.newSpriteBatch(graphics.newImage("shot.png"), World.SHOTS, "stream")
    local finished = World.stopwatch(love.timer.getTime, settings.frames, circles)
    return function()
        love.event.pump()
        draw()
        return finished() and 0 or nil
    end
end
