-- Times two kinds of work, and prints the seconds of each. The debugger's breakpoint goes in `unused`.

local function unused()
    return 0
end

local function fibonacci(n)
    return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end

local Ball = class()

function Ball:init(i)
    self.x, self.speed = i, i % 7 + 0.5
end

function Ball:update()
    self.x = self.x + self.speed
    if self.x > 1000 or self.x < 0 then
        self.speed = -self.speed
    end
    self.size = math.sqrt(math.abs(self.x))
end

local function play()
    local balls = {}
    for i = 1, 1000 do
        balls[i] = Ball(i)
    end
    for _ = 1, 3000 do
        for _, ball in ipairs(balls) do
            ball:update()
        end
    end
end

function setup()
    local socket = require("socket")
    local start = socket.gettime()
    fibonacci(32)
    local middle = socket.gettime()
    play()
    print("seconds", middle - start, socket.gettime() - middle, unused ~= nil)
end
