#!/usr/bin/env bash
# Pools of shots under a memory limit, in two runs, and across a live reload.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

test_a_pool_is_charged_to_the_memory_limit_and_gives_it_back() {
    write a.lua <<'LUA'
local from, velocity = vec2(0, 0), vec2(1, 0)
local function fillUp(pool)
    print(select(2, pcall(function() while true do pool:fire(from, velocity) end end)))
    return pool.count
end
local first = reticle.shots()
local most = fillUp(first)
print(most > 100000, fillUp(reticle.shots()) < most)
first:clear()
collectgarbage()
print(fillUp(first) == most)
LUA
    reticle 0 a.lua --headless --frames 1 --size 64x64 --memory 16
    expect_has out '.lua:3: fire: out of memory'
    expect_has out '16 MB'
    expect_equal "$(grep -v fire: out | tr '\t\n' '  ')" 'true true true '
}

test_two_runs_give_the_same_bits() {
    write a.lua <<'LUA'
local pool, foes, sum = reticle.shots({ radius = 1, drag = 0.3, turn = 200, pierce = 1 }), { {}, {}, {} }, 0
function draw()
    for i = 1, 200 do
        pool:fire(vec2(math.random(64), 0), vec2(0, 90):rotate(math.random() - 0.5), { target = foes[i % 5], data = i })
    end
    for order, hit in ipairs(pool:update(DeltaTime)) do
        sum = sum + order * hit.data * hit.point.x
    end
    print(("%d %a"):format(pool.count, sum))
    for i, foe in ipairs(foes) do
        reticle.tag(foe)
        ellipse(16 * i, 30 + 5 * math.sin(i * ElapsedTime), 9)
    end
end
LUA
    reticle 0 a.lua --headless --frames 40 --size 64x64 --record run
    mv out first
    reticle 0 a.lua --headless --input run
    cmp first out
    [ "$(tail -n 1 out | cut -d ' ' -f 2)" != 0x0p+0 ] || fail "nothing was hit"
}

test_a_reload_keeps_the_shots_and_changes_their_functions() {
    write game/Main.lua <<'LUA'
function setup()
    pool = reticle.shots({
        filter = function(object)
            return object == "a"
        end,
    })
    pool:fire(vec2(0, 10), vec2(100, 0), { data = function() return "old" end })
end
function draw()
    for i, name in ipairs({ "a", "b" }) do
        reticle.tag(name)
        rect(20 * i, 0, 5, 20)
    end
end
function fly() local hit = pool:update(1)[1] return hit.object, hit.data() end
LUA
    play
    edit Main.lua 's/object == "a"/object == "b"/; s/"old"/"new"/'
    ask 'pool.count' 1
    ask 'fly()' 'b new'
    stop
}

run_tests
