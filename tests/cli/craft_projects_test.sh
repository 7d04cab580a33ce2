#!/usr/bin/env bash
# How the projects that come with Craft are loaded, checked and exported.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

REPORT='print(type(touches), type(_G["Orbit" .. "Viewer"]), type(ui))'

test_only_what_is_listed_loads_with_what_it_needs() {
    echo "$REPORT" | write Game.codea/Main.lua
    info Game.codea Main
    prints 'nil nil nil' Game.codea
    info Game.codea Main Craft:Cameras
    prints 'table table nil' Game.codea
    info Game.codea Main UI
    prints 'table nil table' Game.codea
    expect_equal "$(cat err)" ''
    info Game.codea Main Documents:UI
    prints 'nil nil nil' Game.codea
    expect_has err 'the dependency "Documents:UI" is missing'
}

test_a_library_brings_those_that_it_lists() {
    echo "$REPORT" | write Game.codea/Main.lua
    info Game.codea Main Lib
    info Lib.codea A Craft:UI
    echo 'Knob = class(ui.button) print(type(Knob.touched))' | write Lib.codea/A.lua
    prints 'function table nil table' Game.codea
}

test_the_users_own_project_of_that_name_wins() {
    echo "$REPORT" | write Game.codea/Main.lua
    info Game.codea Main Craft:Cameras,Craft:Touches
    tab Touches.codea Mine
    prints 'Touches/Mine nil table nil' Game.codea
}

test_a_project_may_have_the_name_of_one_that_it_uses() {
    echo "$REPORT" | write UI.codea/Main.lua
    info UI.codea Main Craft:UI
    prints 'table nil table' UI.codea
}

test_using_a_viewer_loads_cameras_unless_the_program_defines_it() {
    echo "print(craft.scene().camera:add(OrbitViewer).zoom)" | write uses/game.lua
    prints 5 uses/game.lua
    echo "FirstPersonViewer = class() print(FirstPersonViewer.init) $REPORT -- OrbitViewer" | write defines/game.lua
    prints 'nil nil nil nil' defines/game.lua
}

test_check_knows_their_globals_and_finds_nothing_in_them() {
    echo 'function setup() touches.addHandler(ui.panel({})) print(OrbitViewer()) end' | write Game.codea/Main.lua
    info Game.codea Main Craft:UI
    reticle 0 check Game.codea
    expect_has out 'no problems found'
    info Game.codea Main
    reticle 1 check Game.codea
    expect_has out 'Main.lua:1: error'
}

test_an_export_lists_them_and_the_dependencies_of_dependencies() {
    echo "print(type(OrbitViewer))" | write src/Game.codea/Main.lua
    info src/Game.codea Main Lib
    info src/Lib.codea A Deep,Craft:UI
    tab src/Lib.codea A
    tab src/Deep.codea A
    reticle 0 export src/Game.codea -o game.zip
    prints 'Deep/A Lib/A table' game.zip
    expect_equal "$(unzip -p game.zip Game.codea/Info.plist | grep -oE '(Craft|Documents):\w+' | paste -sd ' ')" \
        'Craft:Touches Craft:Cameras Craft:UI Documents:Deep Documents:Lib'
}

run_tests
