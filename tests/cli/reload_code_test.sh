#!/usr/bin/env bash
# Edits that change a running program's code and keep its state.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

edit_a_body_changes_wherever_the_function_is_kept() {
    write game/Main.lua <<'LUA'
score = 0
local function bonus() return 1 end
function onTween() heard = "tween 1" end
function onPress() heard = "press 1" end
function counter()
    local count = 0
    return function() count = count + 1 return count end
end
function setup()
    stored, keyed, nextCount = { bonus }, { [bonus] = "key" }, counter()
    timer = tween.delay(1000, onTween)
    parameter.action("Press", onPress)
    parameter.number("Level", 0, 9, 0, function() heard = "level 1" end)
    waiting = coroutine.wrap(function(held) while true do coroutine.yield(held()) end end)
    waiting(bonus)
end
function sameKey() return keyed[bonus] end
LUA
    play
    tell 'score = 7; nextCount(); nextCount()'
    edit Main.lua 's/return 1 end/return 2 end/; s/ 1" end/ 2" end/; s/count + 1/count + 10/'
    ask 'score, stored[1](), sameKey(), nextCount(), waiting()' '7 2 key 12 2'
    tell 'tween.update(2000)'
    ask heard 'tween 2'
}

edit_a_closure_that_cannot_follow_restarts() {
    write game/Main.lua <<'LUA'
function counter(step)
    local count = 0
    return function() count = count + 1 return count end
end
function draw() end
LUA
    play
    tell 'early = counter(5)'
    edit Main.lua 's/count + 1/count + step/' "restarted because the function at Main.lua:3 now uses 'step'"
    ask 'early, counter(5)()' 'nil 5'
    edit Main.lua 's/draw() end/draw() return end/' 'reloaded Main.lua'
}

edit_a_method_changes_in_objects_and_subclasses() {
    write game/Enemy.lua <<'LUA'
Enemy = class()
Enemy.SPEED = 1
function Enemy:init() self.health = 3 end
function Enemy:cry() return "grr" end
function Enemy:name() return "enemy" end
Boss = class(Enemy)
function Boss:name() return "boss" end
King = class(Boss)
LUA
    echo 'function setup() enemy, king = Enemy(), King() end' >game/Main.lua
    play
    tell 'king.health = 1'
    edit Enemy.lua 's/grr/roar/; s/SPEED = 1/SPEED = 2/; s/health = 3/health = 5/'
    ask 'enemy:cry(), king:cry(), king.SPEED, king.health, King().health, king:is_a(Enemy)' 'roar roar 2 1 5 true'

    edit Enemy.lua '/^Boss = /i function Enemy:flee() return "away" end
/^King/i function Boss:cry() return "kneel" end'
    ask 'king:flee(), king:cry(), enemy:cry()' 'away kneel roar'

    edit Enemy.lua '/flee/d; /Boss:name/d'
    ask 'king.flee, enemy.flee, king:name(), king.health' 'nil nil enemy 1'
}

edit_functions_and_tabs_come_and_go() {
    write game/Main.lua <<'LUA'
function setup() score = 0 end
function old() return 1 end
function noise() return "mine" end
LUA
    play
    tell 'score = 4'
    edit Main.lua 's/function old/function new/; /noise/d'
    ask 'old, new(), noise(0), score' 'nil 1 0.0 4'

    expecting reloaded save game/Extra.lua <<<'local two = 2; LIST = {}; table.insert(LIST, two); function extra() return two end'
    ask 'extra(), LIST[1], score' '2 2 4'
    expecting reloaded rm game/Extra.lua
    ask 'extra, score' 'nil 4'
}

edit_changed_assignments_run_with_what_depends_on_them() {
    write game/Main.lua <<'LUA'
TILE = 8
local G <const> = vec2(0, -9)
W = 40 * TILE
local half, lives = W / 2, 3
function span() return TILE * 2 end
SPAN = span()
score = 0
function report() return G.y, half, lives end
function die() lives = lives - 1 end
LUA
    play
    tell 'score = 5; die()'
    edit Main.lua 's/TILE = 8/TILE = 10/; s/-9/-3/'
    ask 'W, SPAN, score, report()' '400 20 5 -3.0 200.0 2'
}

edit_a_constructor_is_patched_in_place() {
    write game/Main.lua <<'LUA'
TOP = 1
player = { x = 0, speed = 5, top = TOP, gone = 1, gun = { ammo = 6, damage = 1 }, "a", "b" }
function player.jump() return 1 end
local moves = { function() return "left" end, function() return "right" end }
function move(i) return moves[i]() end
function setup() alias, gun = player, player.gun end
LUA
    play
    tell 'player.x = 99; gun.ammo = 2'
    edit Main.lua 's/speed = 5/speed = 8, added = true/; s/TOP = 1/TOP = 2/; s/gone = 1, //; s/damage = 1/damage = 4/; s/"b"/"c"/'
    ask 'alias == player, player.x, player.speed, player.added, player.top, player.gone' 'true 99 8 true 2 nil'
    ask 'gun.ammo, gun.damage, player[2], player.jump()' '2 4 c 1'
    edit Main.lua 's/function() return "right"/function() return "up" end, function() return "right"/'
    ask 'move(1), move(2), move(3)' 'left up right'
}

edit_old_and_new_functions_share_file_level_locals() {
    write game/Main.lua <<'LUA'
local shots = {}
local unused = 41
local shadowed = "first"
function first() return shadowed end
local shadowed = "second"
function fire() shots[#shots + 1] = true end
function count() return 0 end
LUA
    play
    tell 'fire(); fire()'
    edit Main.lua 's/return 0 end/unused = unused + 1 return #shots, unused, shadowed, first() end/'
    tell 'fire()'
    ask 'count()' '3 42 second first'
}

edit_comments_move_the_lines_of_errors() {
    write game/Main.lua <<'LUA'
loads = (loads or 0) + 1
function setup() stored = function() error("here") end end
LUA
    play
    edit Main.lua '1i -- one\n\n-- three'
    ask 'loads, (select(2, pcall(stored)):match(":(%d+): here"))' '1 5'
}

edit_a_required_file_changes_in_place() {
    write game/lib/dice.lua <<'LUA'
local rolls = 0
return { sides = 6, roll = function() rolls = rolls + 1 return "old", rolls end }
LUA
    write game/Main.lua <<'LUA'
function setup() dice = require("lib.dice") end
function reticle.reloaded(files) told = table.concat(files, ",") end
LUA
    play
    tell 'dice.roll()'
    edit lib/dice.lua 's/old/new/; s/6/20/'
    ask 'told, dice.sides, dice.roll()' 'lib/dice.lua 20 new 2'
}

edit_values_follow_a_table_under_another_name() {
    write game/lib/rules.lua <<<'return { speed = 5, lives = 3 }'
    write game/lib/sizes.lua <<<'local sizes = {} sizes.tile = 2 return sizes'
    write game/Main.lua <<'LUA'
local rules, sizes = require("lib.rules"), require("lib.sizes")
Look = { sky = { blue = 1 } }
local sky = Look.sky
RANGE, lives, SIDE, BLUE = 10 * rules.speed, rules.lives, 4 * sizes.tile, sky.blue
LUA
    play
    tell 'lives = 1'
    edit lib/rules.lua 's/5/8/'
    edit lib/sizes.lua 's/2/3/'
    edit Main.lua 's/blue = 1/blue = 9/'
    ask 'RANGE, lives, SIDE, BLUE' '80 1 12 9'
}

edit_a_required_project_changes_what_it_exported() {
    write game/Tools.codea/Saw.lua <<<'TEETH = 1 function cut() return 1 end function blunt() end'
    write game/Hidden.codea/Key.lua <<<'KEY = 1'
    write game/Main.lua <<<'require(asset.Tools) hidden = require(asset.Hidden, require.option.noImport)'
    play
    edit Tools.codea/Saw.lua 's/1/2/g; s/blunt() end/sharpen() return 3 end/'
    edit Hidden.codea/Key.lua 's/1/4/'
    ask 'TEETH, cut(), sharpen(), blunt, KEY, hidden.KEY' '2 2 3 nil nil 4'
}

edit_a_function_that_setup_passes_on_restarts_unless_it_is_kept() {
    write game/Main.lua <<'LUA'
local function build() size = "small" end
local function done() return "old" end
function pressed() return "up" end
function setup()
    pcall(build)
    timer = tween.delay(1000, done)
    parameter.action("Go", pressed)
end
LUA
    play
    edit Main.lua 's/old/new/; s/"up"/"down"/'
    ask 'timer.callback(), pressed()' 'new down'
    edit Main.lua 's/small/large/' 'restarted because build changed'
    ask size large
}

edit_one_of_two_like_functions_on_a_line() {
    write game/Main.lua <<<'function a() end function b() end function c() end function setup() kept = { a, b, c } end'
    play
    edit Main.lua 's/b() end/b() return 2 end/'
    ask 'a(), b(), c(), kept[1](), kept[3](), kept[2]()' 'nil 2 nil nil nil 2'
}

edit_one_of_two_like_fields_on_a_line() {
    write game/Main.lua <<<'states = { menu = { enter = function() end, exit = function() end }, function() end }'
    play
    edit Main.lua 's/exit = function() end/exit = function() return 2 end/'
    ask 'states.menu.enter(), states[1](), states.menu.exit()' 'nil nil 2'
    edit Main.lua 's/enter = function() end/enter = function() return 1 end/'
    ask 'states[1](), states.menu.enter(), states.menu.exit()' 'nil 1 2'
}

edit_a_dependency_changes_too() {
    write Library.codea/Tools.lua <<<'function tool() return 1 end'
    write game/Main.lua <<<'function setup() score = 0 end'
    write game/Info.plist <<<'<plist><dict><key>Dependencies</key><array><string>Documents:Library</string></array></dict></plist>'
    play
    tell 'score = 3'
    edit ../Library.codea/Tools.lua 's/1/2/'
    ask 'tool(), score' '2 3'
}

edit_shaders_take_new_source() {
    write game/Main.lua <<'LUA'
VERTEX = "attribute vec4 position; void main() { gl_Position = position; }"
FRAGMENT = [[uniform highp float blue; void main() { gl_FragColor = vec4(1.0, 0.0, blue, 1.0); }]]
function setup()
    named, inline = mesh(), mesh()
    named:addRect(-1, 0, 2, 2)
    named.shader = shader(VERTEX, FRAGMENT)
    named.shader.blue = 1
    inline:addRect(1, 0, 2, 2)
    inline.shader = shader(VERTEX, [[void main() { gl_FragColor = vec4(0.2, 0.2, 0.2, 1.0); }]])
end
function colours()
    named:draw()
    inline:draw()
    local picture = viewer.snapshot()
    return table.concat({ picture:get(10, 10) }, ","), table.concat({ picture:get(50, 10) }, ",")
end
LUA
    play
    ask 'colours()' '255,0,255,255 51,51,51,255'
    edit Main.lua 's/1.0, 0.0, blue/0.0, 1.0, blue/; s/0.2, 0.2, 0.2/0.4, 0.4, 0.4/'
    ask 'colours()' '0,255,255,255 102,102,102,255'
    edit Main.lua 's/1.0, blue/1.0, bleu/' 'but a shader does not compile'
    grep -m1 -E 'bleu|but a shader' err >first
    expect_has first bleu
    ask 'colours()' '0,255,255,255 102,102,102,255'
}

edit_a_picture_is_replaced_in_place() {
    write game/Main.lua <<'LUA'
function setup() score = 0 end
function draw() sprite(asset.Tile, 32, 32, 64, 64) end
function colour() draw() return viewer.snapshot():get(32, 32) end
LUA
    convert -size 4x4 xc:red PNG32:game/Tile.png
    convert -size 8x8 xc:blue PNG32:blue.png
    play
    tell 'score = 2'
    ask 'colour()' '255 0 0 255'
    expecting 'reloaded Tile.png' save game/Tile.png <blue.png
    ask 'score, colour()' '2 0 0 255 255'
}

test_a_single_file_keeps_its_tabs_and_line_numbers() {
    printf -- '--# Main\nlocal n = 0\nfunction bump() n = n + 1 return n end\n--# Other\nlocal n = 50\nfunction other() return n end\n' >one.lua
    start one.lua --headless --watch --size 64x64
    tell 'bump()'
    sed 's/n + 1/n + 2/; s/^--# Other/\n\n&/; s/other() return n/other() return n, debug.getinfo(1).currentline/' one.lua >edited
    expecting reloaded save one.lua <edited
    ask 'bump(), other()' '3 50 8'
    stop
}

test_reloading_survives_a_program_that_replaces_lua_itself() {
    write game/Main.lua <<'LUA'
function value() return 1 end
function setup()
    pairs, ipairs, table.insert, math.max = 1, 2, 3, 4
    setmetatable(_G, { __index = function(_, name) if name == "fresh" then error("undeclared") end end })
end
LUA
    play
    edit Main.lua 's/return 1 end/return fresh end fresh = 2/'
    ask 'value()' 2
    stop
}

save_both_ways
run_tests
