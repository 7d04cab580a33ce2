-- Tap to move, and collect the coins.
-- Change a number or a function: the running game follows.

COIN_RADIUS = 16

function setup()
    viewer.mode = FULLSCREEN
    player = Player(vec2(WIDTH / 2, HEIGHT / 2))
    coin = vec2(WIDTH * 0.75, HEIGHT / 2)
    score = 0
end

local function collect()
    if player.position:dist(coin) < PLAYER_RADIUS + COIN_RADIUS then
        score = score + 1
        coin = vec2(WIDTH * (0.1 + 0.8 * math.random()), HEIGHT * (0.1 + 0.7 * math.random()))
        sound(SOUND_PICKUP, 7)
    end
end

function draw()
    player:update()
    collect()

    background(24, 28, 44)
    noStroke()
    fill(255, 204, 77)
    ellipse(coin.x, coin.y, 2 * COIN_RADIUS + 4 * math.sin(5 * ElapsedTime))
    player:draw()

    fill(235)
    fontSize(28)
    text(score == 0 and "Tap the coin" or "Score " .. score, WIDTH / 2, HEIGHT - 48)
end

function touched(touch)
    player.goal = touch.pos
end
