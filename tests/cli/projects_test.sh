#!/usr/bin/env bash
# The forms that a project can take, and files as people have them.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

test_a_bundle_loads_its_listed_tabs_in_order() {
    info Game.codea 'Zed,Main,Gone,My Tab'
    tab Game.codea Zed Main 'My Tab' Unlisted
    printf -- '--# Marker\nlocal x = 1\n--# Another\nprint(x)\n' >>Game.codea/Zed.lua
    prints 'Game/Zed 1 Game/Main Game/My Tab' Game.codea/
    expect_has err 'Game.codea/Info.plist:2: the tab "Gone" has no file'
    expect_has err 'Unlisted.lua is not in the Buffer Order'
}

test_a_folder_of_tabs_follows_the_list_beside_it() {
    info Game 'Zed,Main'
    tab Game/tabs Main Unlisted Zed
    prints 'tabs/Zed tabs/Main' Game
    prints 'tabs/Zed tabs/Main' Game/tabs
}

test_dependencies_load_first_without_their_main() {
    info all/Documents/Game.codea Main 'Documents:Near,Inner,Tools:Far,Documents:Lent,Documents:Game,Documents:Lost'
    tab all/Documents/Game.codea Main
    info all/Documents/Near.codea 'B,Main,A' Documents:Deep,Tools:Far,Documents:Game,Documents:Gone
    tab all/Documents/Near.codea A B Main
    tab all/Documents/Deep.codea A
    tab all/Documents/Unlisted.codea A
    tab all/Documents/Game.codea/Dependencies/Inner A
    tab all/Tools/Far.codea A
    tab shelf/Lent.codea A
    echo 'print(readProjectTab("Unlisted:A"):len(), debug.getinfo(1).source)' >>all/Documents/Near.codea/A.lua
    prints 'Deep/A Near/B Near/A 20 @Documents/Game/Dependencies/Near/A.lua Inner/A Far/A Lent/A Game/Main' \
        all/Documents/Game --library shelf
    expect_has err 'Info.plist:3: the dependency "Documents:Lost" is missing'
    expect_equal "$(wc -l <err)" 1
}

test_a_dependency_finds_its_own_assets() {
    info Game.codea Main Lib
    echo 'print(readText(asset.notes.a), spriteSize("Project:gem"))' | write Lib.codea/A.lua
    printf hi | write Lib.codea/notes/a.txt
    picture Lib.codea/gem.png 2x3
    tab Game.codea Main
    prints 'hi 2 3 Game/Main' Game.codea
}

test_a_renamed_project_still_finds_itself_in_the_documents() {
    echo 'print(readText(asset.documents.Old_Name.notes.a))' | write download/Main.lua
    printf hi | write download/notes/a.txt
    prints hi download
}

test_a_plain_folder_loads_in_an_order_that_works() {
    echo 'Ant = class(Bug) print(Ant.legs)' | write game/Ant.lua
    echo 'Bug = class() Bug.legs = require("util").legs' >game/Bug.lua
    echo 'print("once") return { legs = 6 }' >game/util.lua
    tab game/tests Never
    prints 'once 6' game
}

test_a_single_file_has_tabs_and_reports_its_own_lines() {
    printf -- '--# Main\nlocal x = 1\nprint(table.concat(listProjectTabs(), "+"))\n--# Ship\nprint(x)\nerror("sunk")\n' >game.lua
    reticle 1 game.lua "${ONE_FRAME[@]}"
    expect_equal "$(paste -sd ' ' out)" 'Main+Ship nil'
    expect_has err 'game.lua:6: sunk'
}

test_a_zip_of_any_form_opens() {
    info Game.codea Main Documents:Lib
    tab Game.codea Main
    tab Lib.codea A
    echo junk | write __MACOSX/Game.codea/._Main.lua
    zip -qr both.zip Game.codea Lib.codea __MACOSX
    prints 'Lib/A Game/Main' both.zip

    tab repo-main/src B A
    zip -qr repo.zip repo-main
    prints 'src/A src/B' repo.zip

    printf -- '--# A\nlocal x = 1\n--# B\nprint(x, readText("Project:note"))\n' >one.lua
    printf hello >note.txt
    zip -q one.zip one.lua note.txt
    mkdir scratch
    TMPDIR=$PWD/scratch prints 'nil hello' one.zip
    expect_equal "$(ls scratch)" ''
}

test_the_next_zip_clears_away_what_a_killed_one_left() {
    tab Game.codea Main
    zip -qr game.zip Game.codea
    mkdir -p scratch/reticle-master
    export TMPDIR=$PWD/scratch/
    start game.zip --headless --watch --size 8x8
    wait_for out Game/Main
    (mkdir second && cd second && prints Game/Main ../game.zip)
    expect_equal "$(find scratch -name Main.lua | wc -l)" 1

    kill -KILL "$PID"
    finish 137 2>/dev/null
    prints Game/Main game.zip
    expect_equal "$(ls scratch)" reticle-master
}

test_untidy_files_give_the_same_result() {
    local composed=$'Caf\xc3\xa9' decomposed=$'Cafe\xcc\x81' game='My Gämé.codea'
    info "$game" "main,$composed,Wide"
    mv "$game/Info.plist" "$game/info.plist"
    sed -i 's|<dict>|<dict><key>Description</key><string>R \& D</string>|; s/$/\r/' "$game/info.plist"
    printf '\xef\xbb\xbfprint(#[[a\r\nb]])\r\n' >"$game/Main.LUA"
    printf 'print\xc2\xa0("\xc3\xa9", spriteSize("Project:%s"))\r' "$composed" >"$game/$decomposed.lua"
    echo 'print("ü")' | iconv -f UTF-8 -t UTF-16 >"$game/Wide.lua"
    printf '\0\5\26\7' >"$game/._Main.lua"
    picture "$game/${decomposed,}@2x.PNG" 6x4
    prints '3 é 3 2 ü' "$game/"
    expect_equal "$(cat err)" ''
}

test_a_broken_plist_is_named_and_the_order_is_worked_out() {
    tab Game.codea Main
    echo 'bplist00 and then nothing of use' >Game.codea/Info.plist
    prints Game/Main Game.codea
    expect_has err 'Game.codea/Info.plist:1: Info.plist is broken: it is a damaged binary property list'
}

test_what_cannot_open_says_why() {
    tab two/A.codea Main
    tab two/B.codea Main
    zip -qr whole.zip two/A.codea
    head -c 200 whole.zip >cut.zip
    zip -qr -P secret locked.zip two/A.codea
    mkdir empty
    picture art.png 1x1
    while IFS='|' read -r project cause; do
        reticle 2 "$project" --headless
        expect_has err "cannot open $project: $cause"
    done <<'EOF'
absent|there is no such file or folder
empty|it holds no .lua file
two|it holds 2 projects, such as A.codea and B.codea
cut.zip|it is damaged
locked.zip|cannot read its entry two/A.codea/Main.lua
art.png|a project is a .codea bundle
EOF
}

test_a_bundle_saves_in_itself_and_in_the_data_folder() {
    info Game.codea Main
    write Game.codea/Main.lua <<'EOF'
print(readLocalData("runs", 0), readProjectData("flag"), readText("Documents:note"))
saveLocalData("runs", 1) saveProjectData("flag", true) saveText("Documents:note", "hi")
saveProjectTab("Added", "print('added')")
EOF
    prints '0 nil nil' Game.codea --data data
    prints '1 true hi added' Game.codea --data data
    expect_has Game.codea/Data.plist '<string>§</string>'
    expect_has data/Local/Game.plist '<key>Version</key>'
    expect_equal "$(cat data/Documents/note.txt)" hi
}

test_a_single_file_and_a_zip_save_only_in_the_data_folder() {
    write here/game.lua <<'EOF'
--# Main
print(readText("Project:level"), readText("Project:spare"), readProjectData("runs"))
saveText("Project:level", "new") saveText("Project:spare", nil) saveProjectData("runs", 1)
saveProjectTab("Note", "print('rewritten')")
--# Note
print('original')
EOF
    printf old >here/level.txt
    printf spare >here/spare.txt
    (cd here && zip -q packed.zip ./*)
    local before project
    before=$(cksum here/*)
    for project in here/game.lua here/packed.zip; do
        prints 'old spare nil original' $project
        prints 'new nil 1 rewritten' $project
    done
    expect_equal "$(cksum here/*)" "$before"
}

test_a_save_that_does_not_fit_is_an_error_and_keeps_the_old_file() {
    echo 'saveText("Project:save", ("x"):rep(1 << 24))' | write game/Main.lua
    printf old >game/save.txt
    ulimit -f 8192
    reticle 1 game "${ONE_FRAME[@]}"
    expect_has err 'game/Main.lua:1: cannot write'
    expect_equal "$(cat game/save.txt) $(find game -type f | wc -l)" 'old 2'
}

test_a_library_hears_of_a_new_file() {
    echo 'asset.updated = function(library) print("now", #library, library.level.name) close() end print("ready")' |
        write game/Main.lua
    start game --headless --watch --size 8x8
    wait_for out ready
    echo 1 >game/level.txt
    finish 0
    expect_has out $'now\t2\tlevel.txt'
}

test_a_plist_that_was_copied_from_a_web_page_keeps_its_order() {
    info Game.codea 'Zed Two,Main,Alpha' 'Documents:My Lib'
    sed -i 's/^/  /; s/ /\xc2\xa0/g' Game.codea/Info.plist
    tab Game.codea 'Zed Two' Alpha
    tab 'My Lib.codea' Tools
    write Game.codea/Main.lua <<<'print(readProjectData("a\u{a0}b")) saveProjectData("a\u{a0}b", #"c\u{a0}d")'
    prints 'My Lib/Tools Game/Zed Two nil Game/Alpha' Game.codea
    expect_equal "$(cat err)" ''
    prints 'My Lib/Tools Game/Zed Two 4 Game/Alpha' Game.codea
}

run_tests
