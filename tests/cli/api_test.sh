#!/usr/bin/env bash
# The Lua API as a whole, driven by the definitions in types/. The Lua half is in tests/api.
# SEEDS="$(seq 100)" misuses it for longer, and TRACE=true prints the name of each call.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# project CODE: a project whose setup runs CODE, beside the modules and files that they need.
# Paths reach the Lua heap, so their length decides when finalizers run, and with that the whole course of a misuse.
# Each project gets a new folder whose path has the same length everywhere.
project() {
    SCRATCH=${SCRATCH:-$(pwd -P)}
    cd "$(mktemp -d "$SCRATCH/$(printf "%0$((200 - ${#SCRATCH}))d" 0)XXXX")" || exit
    export XDG_DATA_HOME=$PWD/data-home
    echo "function setup() $1 end" | write game/Main.lua
    cp -r "$ROOT/tests/api" game/
    cat "$ROOT"/types/*.lua >game/types.txt
    cp "$ROOT/docs/images/text.png" game/picture.png
    : >nothing # as an input file, it makes the clocks the same on every run
    echo 'return 1' >game/note.txt
    printf 'v 0 0 0\nv 90 0 0\nv 0 90 0\nf 1 2 3\n' >game/triangle.obj
}

test_the_definitions_and_the_engine_agree() {
    project 'require("api.agreement")'
    lua5.4 -e 'for name, value in pairs(_G) do
        print(name)
        for key in pairs(type(value) == "table" and value or {}) do print(name .. "." .. key) end
    end' >game/lua.txt
    reticle 0 game --headless --frames 2
    expect_equal "$(cat out)" checked
}

test_every_name_of_codea_exists() {
    local names=$ROOT/../shared/codea/api-names.txt
    [ -f "$names" ] || skip "no list of Codea's names"
    project 'for path in readText(asset .. "names.txt"):gmatch("\t(%S+)") do
        print(require("api.definitions").find(path) == nil and "missing " .. path or "found")
    end'
    cp "$names" game/names.txt
    reticle 0 game --headless --frames 1
    expect_equal "$(grep -v '^found$' out)" ""
    expect_equal "$(wc -l <out)" "$(grep -c . "$names")"
}

test_every_name_of_craft_exists() {
    local names=$ROOT/../shared/codea/craft-names.txt
    [ -f "$names" ] || skip "no list of Craft's names"
    project 'for name in readText(asset .. "names.txt"):gmatch("[^\n]+") do
        local ok, value = pcall(assert(load("return " .. name)))
        print(ok and value ~= nil and "found" or "missing " .. name)
    end'
    cp "$names" game/names.txt
    reticle 0 game --headless --frames 1
    expect_equal "$(grep -v '^found$' out)" ""
    expect_equal "$(wc -l <out)" "$(grep -c . "$names")"
}

test_a_missing_part_of_codea_is_named() {
    echo 'local bridge = objc.viewer' >bridge.lua
    reticle 1 bridge.lua --headless
    expect_has err "This program uses objc"
    echo 'style.fill(255)' >modern.lua
    reticle 1 modern.lua --headless
    expect_has err "Codea 4"
    echo 'aircraft.fly()' >slip.lua
    reticle 1 slip.lua --headless
    expect_lacks err "This program"
}

test_no_misuse_crashes_the_engine() {
    for seed in ${SEEDS:-1 2}; do
        project "require('api.misuse')(8, ${TRACE:-false})"
        reticle 0 game --headless --size 200x150 --memory 256 --input nothing --seed "$seed"
        expect_has out "survived"
    done
}

# Its finalizers make the least difference in memory change all that follows.
test_the_whole_api_behaves_alike_on_every_run() {
    for run in first second; do
        project "require('api.misuse')(3, true)"
        reticle 0 game --headless --size 200x150 --memory 256 --input nothing
        mv out "$SCRATCH/$run"
    done
    expect_has "$SCRATCH/first" survived
    cmp "$SCRATCH/first" "$SCRATCH/second"
}

test_objects_may_lose_their_finalizers() {
    project 'for _, make in pairs(require("api.samples")) do
        (getmetatable(make()) or {}).__gc = nil
    end
    require("api.misuse")(3)'
    ASAN_OPTIONS=detect_leaks=0 reticle 0 game --headless --size 200x150 --memory 256 --input nothing
    expect_has out "survived"
}

run_tests
