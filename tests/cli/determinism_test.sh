#!/usr/bin/env bash
# Nothing that a program can see depends on where the system put memory, and the hook reaches every coroutine.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

test_tables_keyed_by_any_value_have_one_order() {
    write a.lua <<'LUA'
function setup()
    local keyed, lpeg = {}, require("lpeg")
    for i, builtIn in ipairs { math.sin, math.cos, tint, stroke, mesh, rotate, ipairs, string.rep, noise } do
        local large = lpeg.P(("x"):rep(200 + i))
        keyed[coroutine.running()] = 0
        for j, key in ipairs { builtIn, large, {}, vec3(), function() return i end, coroutine.create(print) } do
            keyed[key] = 10 * i + j
        end
    end
    for key, number in pairs(keyed) do print(number, ("%p"):format(key)) end
    print(print, keyed, ("%p"):format(("y"):rep(900)))
end
LUA
    for run in 1 2 3; do
        reticle 0 a.lua --headless --size 8x8 --frames 1
        mv out "$run.txt"
    done
    expect_equal "$(cut -f 2 1.txt | sort -u | wc -l)" 56
    cmp 1.txt 2.txt
    cmp 1.txt 3.txt
}

test_that_order_does_not_depend_on_the_folder_or_on_other_garbage() {
    local folder length=0
    for folder in a "a much longer path/with $(printf 'x%.0s' {1..90})/game"; do
        length=$((length + 777))
        write "$folder/Main.lua" <<LUA
local foes = {}
function draw()
    for i = 1, $length do local _ = { asset.path .. i, vec2() } end
    for _ = 1, 9 do foes[{ id = math.random(1000) }], foes[vec2(math.random(1000), 0)] = true, true end
    local ids = {}
    for foe in pairs(foes) do
        ids[#ids + 1] = type(foe) == "table" and foe.id or foe.x
        if math.random() < 0.3 then foes[foe] = nil end
    end
    print(table.concat(ids, " "))
end
LUA
        reticle 0 "$folder" --headless --size 8x8 --frames 30
        mv out "$length.txt"
    done
    expect_equal "$(wc -l <777.txt)" 29
    cmp 777.txt 1554.txt
}

test_timeout_stops_a_loop_while_a_coroutine_closes() {
    write a.lua <<'LUA'
local thread = coroutine.create(function()
    local _ <close> = setmetatable({}, { __close = function() while true do end end })
    coroutine.yield()
end)
coroutine.resume(thread)
function setup() coroutine.close(thread) end
LUA
    reticle 1 a.lua --headless --size 8x8 --timeout 1
    expect_has err 'stopped by --timeout after 1 s'
    expect_lacks err 'cannot be interrupted'
}

run_tests
