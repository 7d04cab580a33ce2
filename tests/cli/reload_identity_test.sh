#!/usr/bin/env bash
# Edits after which it is hard to say what has become of a function, a class or a variable.
# SEEDS="$(seq 50)" makes more random edits.
# shellcheck source=live.sh
source "$(dirname "$0")/live.sh"

# arm LINE...: a program that has stored the callbacks of these lines, and could store them again.
arm() {
    printf '%s\n' 'stored = {}' 'function on(_, f) stored[#stored + 1] = f end' 'function arm()' "$@" 'end' \
        'function keyboard() arm() end' 'function setup() arm() end' \
        'function said() local all = {} for i, f in ipairs(stored) do all[i] = f() end return table.unpack(all) end'
}

# says EVENT WORD
says() { echo "on('$1', function() return '$2' end)"; }

# rearm REPORT EXPECTED LINE...
rearm() {
    expecting "$1" save game/Main.lua < <(arm "${@:3}")
    ask 'said()' "$2"
}

test_callbacks_keep_their_identity_among_others() {
    arm "$(says tap ant)" "$(says tap bee)" "$(says key cat)" | write game/Main.lua
    play
    rearm reloaded 'ant bug cat' "$(says tap new)" "$(says tap ant)" "$(says tap bug)" "$(says key cat)"
    rearm reloaded 'ant bug cow' "$(says key cow)" "$(says tap bug)" "$(says tap ant)"
    rearm reloaded 'ant bug cow' "$(says key cow)" "$(says tap ant)"
    rearm reloaded 'ant bug cow' "$(says key cow)" "$(says tap bug)" "$(says tap ant)"
    rearm reloaded 'ape bat cow' "$(says key cow)" "$(says tap bat)" "$(says tap ape)"
    rearm reloaded 'ape bat ape' "$(says key ape)" "$(says tap bat)" "$(says tap ape)"
    stop
}

test_one_of_two_like_callbacks_is_edited() {
    arm "$(says tap ant)" "$(says tap ant)" | write game/Main.lua
    play
    rearm reloaded 'bee ant' "$(says tap bee)" "$(says tap ant)"
    stop
}

test_a_callback_that_may_have_become_either_of_two_restarts() {
    local doubt='restarted because the function at Main.lua:4 is in use, and it is unclear'
    arm "$(says tap ant)" | write game/Main.lua
    play
    rearm "$doubt" 'bee cat' "$(says tap bee)" "$(says tap cat)"
    rearm "$doubt" 'dog cat' "$(says key dog)" "$(says tap cat)"
    expecting restarted save game/Main.lua < <(arm "$(says tap ant) $(says tap ant)")
    rearm "$doubt" 'ant eel' "$(says tap ant) $(says tap eel)"
    stop
}

test_callbacks_are_known_by_their_tables_and_conditions() {
    write game/Main.lua <<'LUA'
function menu() return {
    { id = "play", run = function() return 1 end },
    { id = "quit", run = function() return 2 end },
} end
function pick(kind)
    if kind == "a" then return function() return 3 end end
    if kind == "b" then return function() return 4 end end
end
LUA
    play
    tell 'items, a, b = menu(), pick("a"), pick("b")'
    edit Main.lua '2i { id = "help", run = function() return 5 end },
6i if kind == "c" then return function() return 6 end end
s/return \([1-4]\)/return 1\1/'
    ask 'items[1].run(), items[2].run(), a(), b()' '11 12 13 14'
    stop
}

# move ORDER: moves the lines between the two marks of From.lua to the end of To.lua, in two saves.
move() {
    sed '/^--</,/^-->/d' game/From.lua >from
    { cat game/To.lua && sed -n '/^--</,/^-->/p' game/From.lua; } >to
    if [ "$1" = paste-first ]; then expecting reloaded save game/To.lua <to; fi
    expecting reloaded save game/From.lua <from
    answer frames
    await "frames > $ANSWER" true
    if [ "$1" = cut-first ]; then expecting reloaded save game/To.lua <to; fi
}

moving_loses_nothing() {
    write game/From.lua <<'LUA'
local STEP = 1
function step() return STEP end
--<
local STEP2, made = 2, 0
local Spark = class()
function Spark:glow() return "dim" end
Drone = class()
function Drone:init() made = made + 1 self.spark = Spark() end
function Drone:fly() return "low" end
function census() return made, STEP2 end
-->
LUA
    write game/To.lua <<<'function other() end'
    write game/Main.lua <<'LUA'
function setup() drone, frames = Drone(), 0 kept = { census } end
function draw() drone:fly() drone.spark:glow() Drone():is_a(Drone) census() frames = frames + 1 end
LUA
    play
    move "$1"
    edit To.lua 's/"low/"high/; s/dim/bright/; s/made, STEP2/made - frames, 10 * STEP2/'
    ask 'drone:fly(), drone.spark:glow(), drone:is_a(Drone), kept[1]()' 'high bright true 1 20'
    expect_lacks err restarted
    expect_lacks err traceback
    stop
}

test_a_class_and_its_locals_are_cut_and_then_pasted() { moving_loses_nothing cut-first; }
test_a_class_and_its_locals_are_pasted_and_then_cut() { moving_loses_nothing paste-first; }

test_a_local_that_is_copied_with_a_function_is_a_new_variable() {
    printf '%s\n' 'local SIZE = 1' 'function one() return SIZE end' 'function two() return SIZE end' | write game/A.lua
    write game/Main.lua <<<'function draw() end'
    play
    expecting reloaded save game/B.lua < <(grep -v one game/A.lua)
    edit A.lua '/two/d'
    edit B.lua 's/= 1/= 2/'
    ask 'one(), two()' '1 2'
    stop
}

test_a_deleted_function_stays_only_while_it_is_called() {
    write game/Main.lua <<'LUA'
function needed() return 1 end
function optional() return 2 end
function draw() needed() if optional then optional() end end
LUA
    play
    edit Main.lua '1,2d' 'needed is deleted and still called'
    ask 'needed(), optional' '1 nil'
    edit Main.lua 's/needed()//'
    ask needed nil
    stop
}

test_a_mixin_that_a_loop_copied_follows_its_edits() {
    write game/Main.lua <<'LUA'
Wings = { span = 2, flap = function() return "flap" end }
function Wings.land() return "land" end
Bird = class()
for name, value in pairs(Wings) do Bird[name] = value end
Hawk = class(Bird)
function give(to, from) for name, value in pairs(from) do to[name] = value end return to end
function setup() hawk, kite, toy = Hawk(), give({}, Wings), { land = Wings.land } end
LUA
    play
    edit Main.lua '2a function Wings.dive() return "dive" end'
    ask 'hawk.dive(), kite.dive(), toy.dive' 'dive dive nil'
    edit Main.lua 's/span = 2,/& soar = function() return "soar" end,/; /Wings.dive/d'
    ask 'hawk.soar(), kite.soar(), hawk.dive, kite.dive' 'soar soar nil nil'
    tell 'kite.glide = 1'
    edit Main.lua '2a function Wings.glide() return "glide" end' 'restarted because Wings.glide is new'
    ask 'hawk.glide(), kite.glide()' 'glide glide'
    stop
}

test_deleting_an_override_uncovers_what_it_hid() {
    write game/Main.lua <<'LUA'
Base, Sub, kinds = { HEALTH = 1 }, {}, {}
setmetatable(Sub, { __index = Base })
function Base.name() return "base" end
function Sub.name() return "sub" end
Fins = { swim = function() return "fins" end, rest = function() end }
for name, value in pairs(Fins) do Sub[name] = value end
function Sub.swim() return "own" end
table.insert(kinds, Base)
function draw() Sub.name() Sub.swim() end
LUA
    play
    edit Main.lua '4d; s/HEALTH = 1/HEALTH = 2/'
    ask 'Sub.name(), kinds[1].HEALTH' 'base 2'
    edit Main.lua '/"own"/d' 'restarted because Sub.swim is deleted, and a mixin may take its place'
    ask 'Sub.swim()' fins
    stop
}

test_tables_of_functions_gain_and_lose_entries() {
    write game/Main.lua <<'LUA'
states = {
    menu = { enter = function() return 1 end, leave = function() return 2 end },
    play = { enter = function() return 3 end },
}
function setup() kept = { states.menu.enter, states.play.enter } end
LUA
    play
    edit Main.lua '2i intro = { enter = function() return 5 end },
s/return \([13]\)/return 1\1/; s/leave = function() return 2/exit = function() return 4/'
    ask 'kept[1](), kept[2](), states.intro.enter(), states.menu.leave, states.menu.exit()' '11 13 5 nil 4'
    stop
}

test_the_first_method_of_a_mixin_restarts() {
    printf '%s\n' 'Tail = {}' 'Cat = {}' 'for k, v in pairs(Tail) do Cat[k] = v end' | write game/Main.lua
    play
    edit Main.lua '1a function Tail.wag() return 1 end' 'restarted because Tail.wag is new'
    ask 'Cat.wag()' 1
    stop
}

test_what_the_top_level_computed_is_never_left_out_of_date() {
    write game/Main.lua <<'LUA'
ROWS, SPEED = 2, 1
function area() return 6 end
function build() return { "old" } end
AREA, level, grid = area(), build(), {}
for row = 1, ROWS do grid[row] = row end
table.insert(grid, "last")
LUA
    play
    edit Main.lua 's/2, 1/2, 5/; s/6/7/'
    ask 'SPEED, AREA' '5 7'
    edit Main.lua 's/2, 5/3, 5/' 'restarted because the top-level statement at Main.lua:5 used a value that changed'
    edit Main.lua 's/old/new/' 'restarted because build changed, and only the top level calls it'
    ask '#grid, level[1]' '4 new'
    edit Main.lua '/last/d' 'restarted because a top-level statement of Main.lua changed'
    ask '#grid' 3
    stop
}

test_a_file_that_stays_cut_short_restarts() {
    printf '%s\n' 'list = {}' 'table.insert(list, 1)' 'function last() end' | write game/Main.lua
    play
    edit Main.lua '2,3d'
    wait_for err 'restarted because top-level statements were deleted from the end of a file'
    ask '#list' 0
    stop
}

test_constants_added_to_init_reach_live_objects() {
    write game/Main.lua <<'LUA'
TOP = 4
Ship = class()
function Ship:init(x)
    self.target = 1
end
Scout, Wreck = class(Ship), class(Ship)
function Scout:init() Ship.init(self) end
function Wreck:init() end
function setup() ship, scout, wreck = Ship(), Scout(), Wreck() end
LUA
    play
    tell 'ship.target, scout.flash = nil, 9'
    edit Main.lua '4a self.flash = 0 self.hits, self.aim = {}, vec2(-1, 2 * TOP) self.x = x if x then self.odd = 1 end'
    ask 'ship.flash, scout.flash, wreck.flash, scout.aim.y, ship.hits ~= scout.hits' '0 9 nil 8.0 true'
    ask 'ship.target, ship.x, ship.odd, Ship.flash, Scout.flash' 'nil nil nil nil nil'
    stop
}

test_a_coroutine_that_goes_on_with_old_code_is_named() {
    write game/Main.lua <<'LUA'
function pause() return 1 end
function patrol() while true do coroutine.yield(pause() + 10) end end
function draw() guard = guard or coroutine.wrap(patrol) guard() end
LUA
    play
    await 'guard ~= nil' true
    edit Main.lua 's/return 1/return 2/' 'reloaded Main.lua'
    edit Main.lua 's/+ 10/+ 20/' 'a coroutine goes on with the old code of patrol at Main.lua:2'
    edit Main.lua 's/+ 20/+ 30/' 'the old code of patrol'
    edit Main.lua 's/+ 30/+ 10/' 'reloaded Main.lua'
    stop
}

test_an_old_program_mixes_colours_the_old_way_throughout() {
    write game/A.lua <<<'function red() return color(80, 0, 0):mix(color(0, 0, 0), 0.25).r end EARLY = red()'
    write game/Main.lua <<<'function keyboard() displayMode(FULLSCREEN) end'
    play
    edit A.lua 's/80/40/'
    ask 'red()' 10.0
    edit Main.lua 's/displayMode(FULLSCREEN)//'
    ask 'red()' 30.0
    stop
    echo 'print(color(80, 0, 0):mix(color(0, 0, 0), 0.25).r) function setup() supportedOrientations(ANY) end' >old.lua
    reticle 0 old.lua --headless --frames 1
    expect_equal "$(cat out)" 20.0
}

# After any save, every stored callback has its own latest body. A save that makes one change never restarts.
test_random_edits_never_give_a_callback_anothers_body() {
    local seed step changes
    for seed in ${SEEDS:-1}; do
        rm -rf game && mkdir game
        lua5.4 "$ROOT/tests/cli/random_edits.lua" "$seed" 30 >steps
        cp 0.lua game/Main.lua
        play
        while read -r step changes; do
            expecting "$([ "$changes" != 1 ] || echo reloaded)" save game/Main.lua <"$step.lua"
            ask "$seed, $step, wrong()" "$seed $step none"
        done <steps
        expect_equal "$(wc -l <steps)" 30
        stop
    done
}

run_tests
