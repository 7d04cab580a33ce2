#!/usr/bin/env bash
# `reticle export`.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

make_game() {
    info src/Game.codea Main Shelf:Lib
    write src/Game.codea/Main.lua <<'EOF'
print(spriteSize(asset.art.ship), spriteSize("Planet Cute:Heart"), spriteSize("Mine:gem" .. 1), (spriteSize("Dropbox:bee")))
print(readText(asset.documents.level), readLocalData("runs", 0), "\^")
saveLocalData("runs", 1)
EOF
    tab shelf/Lib.codea A Main
    tab src/Game.codea/tests Never
    picture src/Game.codea/art/ship.png 1x1
    picture 'data/Packs/Planet Cute.assets/Heart.png' 2x2
    picture data/Packs/Mine.assets/gem1.png 3x3
    picture data/Packs/Unused.assets/x.png 1x1
    picture data/Documents/Dropbox.assets/bee.png 4x4
    printf maze >data/Documents/level.txt
    printf private >data/Documents/diary.txt
}

test_the_executable_needs_nothing_that_it_was_made_from() {
    make_game
    reticle 0 export src/Game.codea -o Lib --data data --library shelf
    rm -r src shelf data
    XDG_CACHE_HOME=$PWD/cache RETICLE=$PWD/Lib prints 'Lib/A 1 2 3 4 maze 0 ^' --seed=1
    XDG_CACHE_HOME=$PWD/cache RETICLE=$PWD/Lib prints 'Lib/A 1 2 3 4 maze 1 ^' --seed=1
    expect_equal "$(cat err)" ''
    XDG_CACHE_HOME=$PWD/cache RETICLE=$PWD/Lib reticle 0 --help
    expect_has out 'A game made with Reticle'
}

test_the_zip_holds_bundles_for_codea() {
    make_game
    reticle 0 export src/Game.codea -o src/Game.codea/game.zip --data data --library shelf
    cp src/Game.codea/game.zip first.zip
    reticle 0 export src/Game.codea -o src/Game.codea/game.zip --data data --library shelf
    cmp first.zip src/Game.codea/game.zip
    diff <(unzip -Z1 first.zip | LC_ALL=C sort) - <<'EOF'
Documents/Dropbox.assets/bee.png
Documents/level.txt
Game.codea/Info.plist
Game.codea/Main.lua
Game.codea/art/ship.png
Lib.codea/A.lua
Lib.codea/Info.plist
Lib.codea/Main.lua
Packs/Mine.assets/gem1.png
EOF
    unzip -q first.zip -d unpacked
    expect_has unpacked/Game.codea/Info.plist '<string>Documents:Lib</string>'
    expect_has unpacked/Game.codea/Main.lua '"^"'
}

test_a_single_file_becomes_tabs_and_takes_only_the_files_that_it_names() {
    write here/game.lua <<'EOF'
--# Zed
print(spriteSize("Project:ship"), require("lib.util"), io.open("map.dat"):read("a"))
--# Main
print("main")
EOF
    echo 'return 5' | write here/lib/util.lua
    picture here/ship@2x.png 2x2
    picture here/holiday.png 1x1
    printf map >here/map.dat
    tab here Unrelated
    reticle 0 export here/game.lua -o game.zip
    expect_equal "$(unzip -Z1 game.zip | cut -d/ -f2- | LC_ALL=C sort | paste -sd ' ')" \
        'Info.plist Main.lua Zed.lua lib/util.lua map.dat ship@2x.png'
    prints '1 5 map main' game.zip
}

test_nothing_is_written_for_a_broken_program_or_over_another_file() {
    echo 'x = = 1' | write game/Main.lua
    reticle 1 export game -o exported
    expect_has err 'game/Main.lua:1: unexpected symbol'
    [ ! -e exported ] || fail "something was exported"

    tab game Main
    reticle 2 export game -o game/Main.lua
    expect_has err 'not an earlier export'
    zip -qr game.zip game
    reticle 2 export game.zip -o game.zip
    reticle 1 export game -o absent/exported
    expect_has err 'cannot write absent/exported'
    reticle 2 export game
    expect_has err 'needs -o FILE'
}

# holds ZIP EXPECTED: expects those entries, besides the project's Main.lua and Info.plist.
holds() {
    expect_equal "$(unzip -Z1 "$1" | grep -vxE 'G.codea/(Main.lua|Info.plist)' | LC_ALL=C sort | paste -sd ' ')" "$2"
}

test_only_what_is_named_is_taken_from_outside() {
    for name in Documents/{face,wave1,wave2,hero,hero@2x,tile7,Private/id} Packs/Bought.assets/{orc,elf}; do
        picture "data/$name.png" 1x1
    done
    for name in hero.txt wave.txt score.txt notes.txt; do
        echo words >data/Documents/$name
    done
    write G.codea/Main.lua <<'EOF'
function show(n)
    sprite("Documents:" .. n)
    sprite(asset.documents[n], asset.documents .. n, "Bought:" .. n, "Private:" .. n)
    sprite("Documents:wave" .. n)
    sprite("Documents:" .. "hero")
    sprite(string.format("Documents:tile%d", n), "Bought:elf")
    saveText("Documents:score", readText("Documents:score"))
    folders = { asset.documents .. "../Documents", asset.builtin .. "Bought.assets" }
    io.open(os.getenv("HOME") .. "/Documents/notes.txt")
end
EOF
    reticle 0 export G.codea -o G.zip --data data
    local taken=(Documents/{hero.png,hero@2x.png,notes.txt,tile7.png,wave1.png,wave2.png} Packs/Bought.assets/elf.png)
    holds G.zip "${taken[*]}"
    expect_equal "$(sed -n 's/^  //p' out | paste -sd ' ')" "${taken[*]}"
    expect_has err 'G.codea/Main.lua:2: the export cannot follow'
    expect_has err 'score.txt is left out, as the program itself saves it'

    echo 'print((spriteSize("Documents:" .. "fa" .. string.lower("CE"))), (spriteSize("Project:" .. string.lower("FAR"))))' >G.codea/Main.lua
    picture elsewhere/far.png 5x5
    reticle 0 export G.codea -o G.zip --data data --include data/Packs/Bought.assets --include elsewhere/far.png
    holds G.zip 'Documents/face.png G.codea/far.png Packs/Bought.assets/elf.png Packs/Bought.assets/orc.png'
    prints '1 5' G.zip
    reticle 2 export G.codea -o G.zip --include absent
    tab elsewhere Main
    reticle 1 export G.codea -o G.zip --include elsewhere/Main.lua
}

test_links_hidden_files_and_recordings_stay_behind() {
    tab G.codea Main
    picture data/Documents/passport.png 1x1
    echo key | write G.codea/.secrets/key
    echo words | write G.codea/a/real.txt
    ln -s ../data/Documents G.codea/art
    ln -s .secrets/key G.codea/key.txt
    ln -s a/real.txt G.codea/same.txt
    ln -s .. G.codea/a/loop
    reticle 0 G.codea "${ONE_FRAME[@]}" --record G.codea/typed.txt
    reticle 0 export G.codea -o G.codea/old.zip --data data
    reticle 0 export G.codea -o G.zip --data data
    holds G.zip 'G.codea/a/real.txt G.codea/same.txt'
    expect_has err 'G.codea/art: the link to'
}

test_required_projects_and_the_parts_of_models_come_along() {
    echo 'require(asset.documents.Lib) print(greet()) ship = asset.documents.ship' | write G.codea/Main.lua
    echo 'function greet() return readText(asset.word), require(asset.documents.more) end' | write data/Documents/Lib.codea/A.lua
    echo 'sprite("Documents:demo")' >data/Documents/Lib.codea/Main.lua
    echo '<dict/>' >data/Documents/Lib.codea/Data.plist
    printf hello >data/Documents/Lib.codea/word.txt
    echo 'return 8' >data/Documents/more.lua
    echo 'mtllib hull.mtl' >data/Documents/ship.obj
    printf '%s\n' 'map_Kd -s 1 1 1 maps\old paint.png' >data/Documents/hull.mtl
    picture 'data/Documents/maps/old paint.png' 1x1
    picture data/Documents/paint.png 1x1
    picture data/Documents/demo.png 1x1
    reticle 0 export G.codea -o G.zip --data data
    holds G.zip "$(echo Documents/{Lib.codea/{A.lua,Main.lua,word.txt},hull.mtl,'maps/old paint.png',more.lua,ship.obj})"
    reticle 0 export G.codea -o game --data data
    XDG_CACHE_HOME=$PWD/cache RETICLE=$PWD/game prints 'hello 8' --seed=1
}

test_a_single_file_ships_no_saves_and_no_unnamed_neighbours() {
    write here/G.lua <<'EOF'
saveText(asset .. "best.txt", "9")
saveProjectTab("Scores", "scores = { 9 }")
function show(n) sprite("Project:" .. n) sprite("boat") return readText("Project:best"), io.open("map" .. n) end
EOF
    for name in G boat holiday; do
        picture here/$name.png 1x1
    done
    echo words >here/map1.dat
    prints '' here/G.lua
    reticle 0 export here/G.lua -o G.zip
    holds G.zip 'G.codea/boat.png G.codea/map1.dat'
    expect_has out '  G.codea/boat.png'
    expect_has err 'G.lua:3: the export cannot follow'
}

test_only_an_unchanged_export_of_the_same_kind_is_replaced() {
    tab G.codea Main
    zip -qr backup.zip G.codea
    reticle 2 export G.codea -o backup.zip
    reticle 0 export G.codea -o G.zip
    cp G.zip no-extension
    reticle 2 export G.codea -o no-extension
    zip -q G.zip backup.zip
    reticle 2 export G.codea -o G.zip
    for name in G.exe G.APK G.app; do
        reticle 2 export G.codea -o $name
        expect_has err '.html'
    done
}

test_a_zip_warns_of_each_unguarded_use_of_reticle() {
    write G.codea/Main.lua <<'EOF'
-- reticle.pick()
local desktop = reticle ~= nil
function aim() return reticle.pick(1, 2) end
function lock() return reticle.pick(3, 4) end
function draw()
    if reticle then aim() end
    if desktop then reticle.tag(1) end
    hit = reticle and reticle.pick(5, 6)
    reticle.tag(2)
    reticle.tag(3)
    lock()
    if not reticle then return end
    reticle.tag(4)
end
local S = reticle
function touched() S.tag(5) end
EOF
    reticle 0 export G.codea -o G.zip
    expect_equal "$(grep 'Codea has no' err | cut -d: -f2 | paste -sd ' ')" '4 9 10 16'
    reticle 0 export G.codea -o game
    expect_lacks err Codea
}

test_an_export_holds_the_one_tab_of_another_project_that_it_reads() {
    write games/Notes.codea/Main.lua <<<'-- private'
    write games/Notes.codea/Poem.lua <<<'-- roses'
    write games/G.codea/Main.lua <<<$'print(readProjectTab("Notes:Poem"))\nfunction never(tab) readProjectTab("Notes:" .. tab) end'
    reticle 0 export games/G.codea -o G.zip
    expect_has out Notes/Poem.lua
    expect_has err 'Main.lua:2: the export lacks the tab of "Notes"'
    expect_equal "$(unzip -Z1 G.zip | grep Notes)" G.codea/Dependencies/Notes/Poem.lua
    rm -r games
    reticle 0 G.zip --headless --size 8x8 --frames 1
    expect_has out roses
}

run_tests
