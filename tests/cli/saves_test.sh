#!/usr/bin/env bash
# Saves belong to one project, and follow it.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

# counter FILE [WORD]: writes a program that prints how often it has run before. WORD makes its code its own.
counter() {
    write "$1" <<EOF
local runs = readLocalData("runs", 0) -- ${2:-first}
print(runs) -- how often the ${2:-first} has run
saveLocalData("runs", runs + 1) -- ${2:-first}
EOF
}

# Moves as to another disk: a new file, with the old time of change.
carry() {
    touch -d '1 hour ago' "$1"
    cp -a "$1" "$2"
    rm -r "$1"
}

test_a_copy_and_a_namesake_share_nothing() {
    write a/Maze.lua <<'EOF'
print(readLocalData("k"), readProjectData("k"), readText("Project:save"), readText(os.getenv("HOME") .. "/home.txt"))
saveLocalData("k", 1) saveProjectData("k", 2) saveText("Project:save", "3") saveText(os.getenv("HOME") .. "/home", "4")
saveProjectTab("Extra", "print('tab')")
EOF
    prints 'nil nil nil nil' a/Maze.lua
    cp -a a b
    prints 'nil nil nil nil' b/Maze.lua
    prints '1 2 3 4 tab' a/Maze.lua
}

test_saves_follow_a_rename_and_a_move() {
    counter a/Maze.codea/Main.lua
    prints 0 a/Maze.codea
    mv a/Maze.codea Cave.codea
    counter Cave.codea/Main.lua rewritten
    prints 1 Cave.codea
    carry Cave.codea a/Deep.codea
    prints 2 a/Deep.codea
    echo '-- an edit since the last run' >>a/Deep.codea/Main.lua
    carry a/Deep.codea Deep.codea
    prints 3 Deep.codea
}

test_a_new_project_at_the_old_path_starts_empty() {
    counter a/Maze.codea/Main.lua
    prints 0 a/Maze.codea
    mkdir b && mv a/Maze.codea b/Cave.codea
    counter a/Maze.codea/Main.lua
    prints 0 a/Maze.codea
    prints 1 b/Cave.codea

    rm -r a/Maze.codea
    counter a/Maze.codea/Main.lua other
    prints 0 a/Maze.codea
}

test_a_copy_does_not_take_the_saves_of_a_renamed_original() {
    counter Maze.codea/Main.lua
    prints 0 Maze.codea
    cp -r Maze.codea Copy.codea
    mv Maze.codea Cave.codea
    prints 0 Copy.codea
    prints 1 Cave.codea
}

test_an_original_that_was_out_of_sight_gets_its_saves_back() {
    counter Maze.codea/Main.lua
    prints 0 Maze.codea
    mkdir .away && mv Maze.codea .away/
    cp -r .away/Maze.codea .
    prints 1 Maze.codea
    prints 2 .away/Maze.codea
    prints 3 .away/Maze.codea
    prints 2 Maze.codea
}

test_saves_outlast_an_editor_and_a_fresh_clone() {
    counter one/maze.lua
    prints 0 one/maze.lua
    mv one/maze.lua one/maze.lua~
    counter one/maze.lua rewritten
    prints 1 one/maze.lua

    counter clone/Main.lua
    prints 0 clone
    rm -r clone
    counter clone/Main.lua
    echo '-- a line from a later commit' >>clone/Main.lua
    prints 1 clone
}

# long_counter FILE WORD LINES: as `counter`, with that many more lines of its own.
long_counter() {
    counter "$1" "$2"
    seq -f "$2_level_number_%g = 'unlocked'" "$3" >>"$1"
}

test_an_unrelated_download_at_the_same_path_starts_empty() {
    long_counter one/game.lua maze 30
    prints 0 one/game.lua
    long_counter one/game.lua maze 600 # it has grown
    prints 1 one/game.lua
    sed -i "s/ = /=/; s/'/\"/g; s/^/  /" one/game.lua # and been through a formatter
    prints 2 one/game.lua
    cp one/game.lua maze.txt
    long_counter one/game.lua tetris 90 # in place
    prints 0 one/game.lua
    expect_has err 'is not the program that was there before'
    prints 1 one/game.lua
    expect_lacks err before
    mv maze.txt one/game.lua
    prints 3 one/game.lua

    for name in Raid Cave; do
        counter $name.codea/Main.lua $name
        rm -f download.zip && zip -qr download.zip $name.codea
        prints 0 download.zip
    done
}

test_another_projects_saves_are_out_of_reach() {
    echo 'saveLocalData("pin", "s3cret") saveText("Project:pin", "s3cret") saveProjectTab("Pin", "--s3cret")' |
        write bank/bank.lua
    echo 'saveProjectData("pin", "s3c" .. "ret") io.open(".pin", "w"):write("s3c", "ret"):close()' |
        write data/Documents/Vault.codea/Main.lua
    prints '' bank/bank.lua --data data
    prints '' data/Documents/Vault.codea --data data
    rm -r bank
    write bank.tabs.lua <<'EOF'
local lfs, home = require("lfs"), os.getenv("HOME")
local function search(path)
    if lfs.attributes(path, "mode") == "file" then
        return io.open(path):read("a"):find("s3c" .. "ret") and print(path)
    end
    for name in lfs.dir(path) do
        if name ~= "." and name ~= ".." then
            pcall(search, path .. "/" .. name)
        end
    end
end
search(".")
for _, place in ipairs({ "Local/bank.plist", "local/BANK.plist", "Saved/bank/pin.txt", "Saved/bank.tabs/Pin.lua",
    "Projects/bank/Owner.txt", "Documents/Vault.codea/Data.plist" }) do
    assert(not io.open(home .. "/" .. place) and not os.remove(home .. "/" .. place), place)
end
assert(not io.open(home .. "/Projects/bank/Owner.txt", "w"))
assert(not os.rename(home .. "/Documents/Vault.codea", home .. "/Documents/Vault"))
print("held")
EOF
    prints held bank.tabs.lua --data data
}

# release VERSION LEVEL: makes Maze.zip, whose files say which version they are from.
release() {
    rm -rf Maze.codea Maze.zip
    info Maze.codea "Main,Rules$3"
    write Maze.codea/Main.lua <<'EOF'
print(readLocalData("best"), readProjectData("volume"), readProjectData("speed"), readText("Project:level"),
    readText("Project:same"), readText("Project:gone"), readText("Project:late"), readText("Documents:map"))
if not readLocalData("best") then
    saveLocalData("best", 70) saveProjectData("volume", 3) saveText("Project:gone", nil) saveText("Documents:map", "mine")
    for _, name in ipairs({ "level", "same", "late" }) do saveText("Project:" .. name, "mine") end
    saveProjectTab("Rules", "print('my rules')") saveProjectTab("Scores", "print('my scores')")
end
EOF
    echo "print('rules $1')" >Maze.codea/Rules.lua
    echo "<plist><dict><key>volume</key><integer>$2</integer><key>speed</key><integer>$2</integer></dict></plist>" \
        >Maze.codea/Data.plist
    printf %s "$1" | tee Maze.codea/level.txt Maze.codea/gone.txt | write Documents/map.txt
    printf same >Maze.codea/same.txt
    [ -z "$3" ] || { printf %s "$1" >Maze.codea/late.txt && touch Maze.codea/More.lua; }
    zip -qr Maze.zip Maze.codea Documents
}

test_a_new_version_shows_what_it_ships_and_keeps_the_players_values() {
    release one 10 ''
    prints 'nil 10 10 one same one nil one rules one' Maze.zip
    prints '70 3 10 mine mine nil mine mine my rules my scores' Maze.zip
    release two 20 ,More
    prints '70 3 20 two mine two two two rules two my scores' Maze.zip
    expect_has err 'is in the trash'
    prints '70 3 20 two mine two two two rules two my scores' Maze.zip
    expect_lacks err trash
}

test_an_edit_to_a_single_file_wins_over_its_saved_tab() {
    printf -- '--# Main\nif not readLocalData("done") then saveProjectTab("A", "print(2)") saveLocalData("done", 1) end
--# A\nprint(1)\n' | write one/game.lua
    prints 1 one/game.lua
    prints 2 one/game.lua
    sed -i 's/^print(1)/print(3)/' one/game.lua
    prints 3 one/game.lua
}

test_programs_that_save_together_lose_nothing() {
    local name
    for name in a b c; do
        echo "for i = 1, 150 do saveGlobalData('$name' .. i, i) saveGlobalData('$name', i) end" | write $name/Main.lua
        "$RETICLE" $name "${ONE_FRAME[@]}" </dev/null &
    done
    wait
    echo 'print(#listGlobalData(), readGlobalData("a"), readGlobalData("b"), readGlobalData("c149"))' | write n/Main.lua
    prints '453 150 150 149' n
    expect_equal "$(cd "$XDG_DATA_HOME/reticle" && echo Global.*)" Global.plist
}

test_a_large_store_outlasts_a_kill_and_a_torn_record() {
    write game/Main.lua <<'EOF'
local values = { -9, 1 / 3, true, "two\nlines", "\1\255", "" }
local wrong = 0
for i = 1, 600 do
    wrong = wrong + (readLocalData("k" .. i) == values[i % 7] and 0 or 1)
    saveLocalData("k" .. i, "at first")
    saveLocalData("k" .. i, values[i % 7])
end
print("wrong " .. wrong)
EOF
    start game --headless --size 8x8 --data data
    wait_for out 'wrong 515'
    kill -9 "$PID"
    finish 137 2>/dev/null
    printf '4 20 2\nk1cut sho' >>data/Local/game.journal
    prints 'wrong 0' game --data data
    expect_equal "$(ls data/Local)" game.plist
    prints 'wrong 0' game --data data
}

test_a_corrupt_store_is_set_aside_and_a_newer_one_left_alone() {
    counter game/Main.lua
    prints 0 game --data data
    head -c -30 data/Local/game.plist >cut.plist
    cp cut.plist data/Local/game.plist
    prints 0 game --data data
    expect_has err 'game.plist is corrupt'
    echo garbage >data/Local/game.plist
    prints 0 game --data data
    cmp cut.plist data/Local/game.plist.corrupt
    expect_equal "$(cat data/Local/game.plist.corrupt-2)" garbage

    sed -i '0,/<integer>1</s//<integer>2</' data/Local/game.plist
    cp data/Local/game.plist newer.plist
    reticle 1 game --data data "${ONE_FRAME[@]}"
    expect_has err 'newer Reticle'
    cmp newer.plist data/Local/game.plist
}

NOTES='17 0.25 Ada edited nil made rewritten added'

test_the_saves_and_recordings_of_version_1_come_through() {
    cp -r "$ROOT"/tests/fixtures/saves-1/* .
    reticle 0 Raid.codea --data data --headless --input raid.recording
    expect_equal "$(tr '\t' ' ' <out | paste -sd ' ')" '36 day one 0 10.0 20.0 4071 2 12.0 22.0 4071'
    prints '36 day one' Raid.codea --data data
    prints "$NOTES" single/notes.lua --data data
    prints "$NOTES" single/notes.lua --data data

    mkdir other && cp -r Raid.codea single other/
    prints '24 day one' other/Raid.codea --data data
    prints 'nil nil nil shipped spare nil original dropped' other/single/notes.lua --data data
    printf newer >single/level.txt
    prints "${NOTES/edited/newer}" single/notes.lua --data data
}

run_tests
