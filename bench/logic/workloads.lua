-- Game logic with no drawing, in the Lua that Reticle and LuaJIT share. Each workload returns a function that plays one
-- frame and gives a number, by which the two are checked to have done the same work.
local Workloads = {}

local DT = 1 / 60

-- A generator whose products stay exact in LuaJIT's doubles.
local function generator()
    local state = 12345
    return function()
        state = state * 16807 % 2147483647
        return state / 2147483647
    end
end

--- 2,000 homing missiles: vector operators, fields and methods.
function Workloads.missiles(vec3)
    local random, missiles, time = generator(), {}, 0
    for i = 1, 2000 do
        missiles[i] = { position = vec3(random() * 100, random() * 100, random() * 100), velocity = vec3(0, 20, 0) }
    end
    return function()
        time = time + DT
        local target = vec3(50 + 40 * math.cos(time), 10, 50 + 40 * math.sin(time))
        local near = 0
        for i = 1, #missiles do
            local missile = missiles[i]
            local offset = target - missile.position
            local velocity = missile.velocity + (offset:normalize() * 30 - missile.velocity) * (2 * DT)
            local position = missile.position + velocity * DT
            if position.y < 0 then
                velocity.y = -velocity.y
            end
            if offset:len() < 50 then
                near = near + 1
            end
            missile.position, missile.velocity = position, velocity
        end
        return near + missiles[1].position.x
    end
end

--- 200 boids: table fields, ipairs and math.sqrt.
function Workloads.boids()
    local random, boids = generator(), {}
    for i = 1, 200 do
        boids[i] = { x = random() * 800, y = random() * 600, vx = random() * 60 - 30, vy = random() * 60 - 30 }
    end
    return function()
        for _, boid in ipairs(boids) do
            local ax, ay, neighbours = 0, 0, 0
            for _, other in ipairs(boids) do
                local dx, dy = other.x - boid.x, other.y - boid.y
                local distance = math.sqrt(dx * dx + dy * dy)
                if distance > 0 and distance < 80 then
                    local pull = distance < 20 and -50 / distance or 0.5
                    ax, ay = ax + dx * pull + other.vx - boid.vx, ay + dy * pull + other.vy - boid.vy
                    neighbours = neighbours + 1
                end
            end
            if neighbours > 0 then
                boid.vx, boid.vy = boid.vx + ax / neighbours * DT, boid.vy + ay / neighbours * DT
            end
            boid.x, boid.y = (boid.x + boid.vx * DT) % 800, (boid.y + boid.vy * DT) % 600
        end
        return boids[1].x
    end
end

--- 5,000 short-lived objects: method calls, table.insert and garbage.
function Workloads.objects()
    local Spark = {}
    Spark.__index = Spark

    function Spark.new(x, y, life)
        return setmetatable({ x = x, y = y, vx = x - 0.5, vy = y - 0.5, life = life }, Spark)
    end

    function Spark:update(dt)
        self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
        self.life = self.life - dt
    end

    function Spark:isAlive()
        return self.life > 0
    end

    local random, sparks = generator(), {}
    return function()
        local alive = {}
        for _, spark in ipairs(sparks) do
            spark:update(DT)
            if spark:isAlive() then
                table.insert(alive, spark)
            end
        end
        while #alive < 5000 do
            table.insert(alive, Spark.new(random(), random(), random() * 0.2))
        end
        sparks = alive
        return sparks[1].x
    end
end

--- A flood fill of a 128 by 128 grid: arrays and integers.
function Workloads.fill()
    local SIZE = 128
    local random, walls, steps = generator(), {}, {}
    local DX, DY = { 1, -1, 0, 0 }, { 0, 0, 1, -1 }
    for y = 1, SIZE do
        walls[y], steps[y] = {}, {}
        for x = 1, SIZE do
            walls[y][x] = random() < 0.2
        end
    end
    return function()
        for y = 1, SIZE do
            local row = steps[y]
            for x = 1, SIZE do
                row[x] = -1
            end
        end
        local xs, ys, head, tail = { 64 }, { 64 }, 1, 1
        steps[64][64] = 0
        while head <= tail do
            local x, y = xs[head], ys[head]
            head = head + 1
            for side = 1, 4 do
                local nx, ny = x + DX[side], y + DY[side]
                if nx >= 1 and nx <= SIZE and ny >= 1 and ny <= SIZE and not walls[ny][nx] and steps[ny][nx] < 0 then
                    steps[ny][nx] = steps[y][x] + 1
                    tail = tail + 1
                    xs[tail], ys[tail] = nx, ny
                end
            end
        end
        return tail
    end
end

--- Prints the milliseconds of processor time that a frame takes, in the best of five stretches, and the last result.
function Workloads.time(name, vec3)
    local STRETCHES, FRAMES = 5, 20
    local frame, best, result = Workloads[name](vec3), math.huge, nil
    for _ = 1, STRETCHES do
        local start = os.clock()
        for _ = 1, FRAMES do
            result = frame()
        end
        best = math.min(best, os.clock() - start)
    end
    print(("%.4f %.6f"):format(1000 * best / FRAMES, result))
end

return Workloads
