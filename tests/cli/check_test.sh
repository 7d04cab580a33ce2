#!/usr/bin/env bash
# `reticle check`.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

test_each_kind_of_trouble_has_a_place_and_a_fix() {
    info Game.codea Main Documents:Lib
    picture Game.codea/ship.png 1x1
    write Game.codea/Main.lua <<'EOF'
function setup()
    world = physics3d.world(craft.scene())
    sprite("Project:shp")
    sprite(asset.shpi)
    sprite("Planet Cute:Heart")
    sprite(asset.builtin.Planet_Cute.Charcter_Boy)
    http.request("http://localhost", print)
    mic.start()
    elipse(1, 2, 3)
    io.open("ran", "w"):close()
end
function touched()
    objc.viewer:close()
    style.fill(255)
end
EOF
    reticle 1 check Game.codea
    while read -r line; do
        expect_has out "$line"
    done <<'EOF'
Game.codea/Info.plist:3: error: the dependency "Documents:Lib" is missing
Game.codea/Main.lua:2: error: physics3d.world is part of Codea 4
Game.codea/Main.lua:3: warning: no image "Project:shp" in Game.codea (did you mean "Project:ship"?)
Game.codea/Main.lua:4: warning: no asset "shpi" in Game.codea
Game.codea/Main.lua:5: note: the pack "Planet Cute" is not installed
Game.codea/Main.lua:6: warning: the pack "Planet Cute" has no "Charcter Boy"
Game.codea/Main.lua:7: note: http.request uses the network
Game.codea/Main.lua:8: note: mic.start needs a microphone
Game.codea/Main.lua:9: error: neither the program nor Reticle defines elipse
Game.codea/Main.lua:13: warning: objc.viewer is Codea's bridge to iOS
Game.codea/Main.lua:14: warning: style.fill is part of Codea 4
did you mean ellipse?
run with --allow-net
Game: 3 errors, 5 warnings, 3 notes
EOF
    [ ! -e Game.codea/ran ] || fail "the program ran"
    [ ! -e "$XDG_DATA_HOME" ] || fail "the check wrote to the data folder"
}

test_syntax_errors_are_found_in_every_tab_and_module() {
    printf -- '--# A\nx = = 1\n--# B\nrequire("lib.util")\nrequire("lib.lost")\n--# C\nif x then\n' | write src/game.lua
    printf '\nreturn }' | write src/lib/util.lua
    reticle 1 check src/game.lua
    expect_has out "src/game.lua:2: error: unexpected symbol near '='"
    expect_has out 'src/game.lua:5: error: there is no module "lib.lost"'
    expect_has out "src/game.lua:8: error: 'end' expected (to close 'if' at line 7)"
    expect_has out 'src/lib/util.lua:2: error:'
}

test_a_codea_4_project_is_named_as_one() {
    tab Game.codea Main
    echo '<dict><key>Runtime Type</key><string>modern</string></dict>' >Game.codea/Info.plist
    reticle 1 check Game.codea
    expect_has out 'Info.plist:1: error: the project is for Codea 4'
}

test_a_sound_program_raises_no_alarm() {
    picture game/tile1.png 1x1
    write game/Main.lua <<'EOF'
-- craft.scene() and sprite("Project:old") are only in a comment
style = { fill = fill }
local craft = { speed = 1 }
local socket, re = require("socket"), require("re")
function setup()
    print("Score: 5", "\^", "objc.viewer", craft.speed, socket.gettime(), math.atan2(1, 2))
    style.fill(0)
    best = readText("Project:best") or readText(asset.best)
    saveImage("Documents:shot", image(1, 1))
    sprite("Documents:shot")
    sprite("Project:tile" .. 1)
    sprite(asset .. "tile" .. 1)
    if asset.bonus then print(asset.path, #asset.all) end
    shader("Effects:Ripple")
    if debugging then dump() end
end
function unused() return missing() end
EOF
    reticle 0 check game
    expect_equal "$(cat out)" 'game: no problems found'

    echo 'if objc then objc.viewer:close() end' >game/Extra.lua
    reticle 0 check game
    expect_has out '0 errors, 0 warnings, 1 note'
}

test_json_holds_the_same_findings() {
    printf '\nshader("Project:a\\"b")\n' | write 'g\ame/Main.lua'
    reticle 1 check 'g\ame' --json
    write read.lua <<'EOF'
local report = json.decode(readText("report"))
local first = report.findings[1]
print(report.version, report.errors, #report.findings, first.file, first.line, first.severity, first.kind)
print(first.message, #first.fix > 0)
EOF
    cp out report.json
    prints '1 1 1 g\ame/Main.lua 2 error missing-asset no shader "Project:a"b" in g\ame true' read.lua
}

test_wrong_calls() {
    reticle 2 check absent
    expect_has err 'cannot open absent'
    reticle 2 check
    reticle 2 check a b
    expect_has err "does not expect 'b'"
    reticle 2 check a --data
    expect_has err '--data needs a value'
}

test_what_a_program_runs_without_is_no_error() {
    info Game.codea Main Documents:Checks
    write Game.codea/Main.lua <<'EOF'
function setup()
    if testing then runChecks() end
    sprite("Documents:photo")
    button = { "Dropbox:Back" }
    if not Checks then return end
    reportChecks()
end
EOF
    reticle 0 check Game.codea
    expect_has out 'warning: the dependency "Documents:Checks" is missing'
    expect_has out 'Main.lua:3: warning: no image "Documents:photo"'
    expect_has out 'Main.lua:4: note: pictures that Dropbox lacks are drawn as stand-ins'
}

# finds PROGRAM STATUS EXPECTED...: checks a one-tab program, which must have exactly those findings.
finds() {
    printf '%b\n' "$1" | write game/Main.lua
    reticle "$2" check game
    shift 2
    expect_equal "$(grep -c '^game/' out)" $#
    for line; do
        expect_has out "$line"
    done
}

test_undefined_globals_are_found_wherever_they_may_be_met() {
    finds 'function explode() end\nfunction touched(t)\nif t.x > 1 then explod() end end' 0 \
        'Main.lua:3: warning: neither the program nor Reticle defines explod'
    expect_has out 'did you mean explode?'
    finds 'require("ltn12")\n_G.made = print\nmade()\nlost()' 1 'Main.lua:4: error: neither the program nor Reticle defines lost'
    finds 'parameter.color("Tint")\nprint(Tint.r)\nfunction Boat:sail() end\nx = Fleet[1]' 1 \
        'Main.lua:3: error: neither the program nor Reticle defines Boat' 'Main.lua:4: error: neither'
    finds 'function setup() hero = {} end\nhero.x = 1' 1 'Main.lua:2: error: hero is not yet defined'
    finds 'function make() hero = {} end\nmake()\nhero.x = 1' 0
    finds 'function trial() Suite.run() end\nfunction draw() if testing then trial() end end' 0
    finds 'function draw() old() end\nfunction draw() end' 0
    finds '_G["a" .. 1] = print\na1()' 0
}

test_a_file_that_is_run_must_exist() {
    echo 'function helped() end' | write game/lib/help.lua
    finds 'dofile("lib/help.lua")\nhelped()\ndofile("lib/gone.lua")\ndofile(asset .. "lost.lua")\nrequire(asset.nil_key)' 1 \
        'Main.lua:3: error: there is no file "lib/gone.lua"' 'Main.lua:4: error: there is no file "lost.lua"' \
        'Main.lua:5: error: no asset "nil_key"'
    finds 'io.open("made.lua", "w"):close()\ndofile("made.lua")' 0
}

test_a_tab_is_never_offered_as_a_picture() {
    tab game Boat
    finds 'sprite(asset.Boot)\nsprite(asset.Boat)' 0 'Main.lua:1: warning: no asset "Boot"' \
        'Main.lua:2: warning: the only file of that name is the code in Boat.lua'
    expect_lacks out 'did you mean'
}

test_the_old_direction_of_mix_is_noted() {
    finds 'c = color(1):mix(color(2), 1) -- displayMode' 0
    finds 'displayMode(OVERLAY)\nc = color(1):mix(color(2), 1)' 0 'Main.lua:2: note: color:mix runs as it did before 2020'
}

test_bytes_that_are_not_utf8_stay_and_are_reported_once() {
    finds '\nprint(("\xC4\xE3"):byte(1, -1))\n-- \xFF' 0 'Main.lua:2: warning: Main.lua is not UTF-8: the byte 0xC4'
    prints '196 227' game
    expect_equal "$(grep -c 'Main.lua:2: .* is not UTF-8' err)" 1
}

test_a_warning_of_a_run_names_the_file_and_line_as_the_check_does() {
    printf '%s\n' '--# Main' 'require("lib.art")' '--# Late' '' 'sprite("Project:gone")' | write play/toy.lua
    echo 'sprite("Project:lost")' | write play/lib/art.lua
    prints '' play/toy.lua
    expect_equal "$(cut -d: -f1,2 err | paste -sd ' ')" 'play/lib/art.lua:1 play/toy.lua:5'
}

run_tests
