#!/usr/bin/env bash
# A program cannot destroy or read the user's files.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

trash() { reticle 0 trash "$@" --data data; }
trashed() { trash list && cut -f 1 out | sort | paste -sd ' '; }

test_each_way_to_destroy_a_file_keeps_it_in_the_trash() {
    local name
    for name in saved opened appended updated covered moved removed cleared; do
        echo "the user's $name" | write data/Documents/$name.txt
    done
    mkdir data/Documents/empty
    picture data/Documents/art.png 3x3
    tab data/Documents/Old.codea Main
    echo history | write data/Documents/Old.codea/.git/HEAD
    chmod a-w data/Documents/Old.codea/.git/HEAD
    cp -r data/Documents before
    tab Game.codea Tab
    write Game.codea/Main.lua <<'EOF'
local lfs = require("lfs")
saveProjectTab("Tab", "")
lfs.chdir(asset.documents.path)
saveText("Documents:saved", "1") saveText("Documents:saved", "2") saveText("Documents:cleared", nil)
io.open("opened.txt", "w"):write("1"):close()
io.open("appended.txt", "a"):write("1"):close()
io.open("updated.txt", "r+"):write("1"):close()
assert(os.rename("moved.txt", "covered.txt") and os.remove("covered.txt") and os.remove("removed.txt"))
assert(lfs.rmdir("empty") and os.remove("Old.codea/Main.lua") and not lfs.rmdir("Old.codea"))
saveImage("Documents:art", image(1, 1))
deleteProject("Old")
assert(not io.open("../Trash/files/saved.txt") and not os.remove("../Trash/files/saved.txt"))
EOF
    prints Game/Tab Game.codea --data data
    expect_equal "$(grep -c 'reticle trash list' err)" 1
    expect_equal "$(LC_ALL=C trashed)" \
        'Main.lua Old.codea Tab.lua appended.txt art.png cleared.txt covered.txt empty moved.txt opened.txt removed.txt saved.txt updated.txt'
    for name in Old.codea Main.lua Tab.lua art.png empty {appended,cleared,covered,moved,opened,removed,saved,updated}.txt; do
        trash restore "$name"
    done
    diff -r before data/Documents
    expect_has Game.codea/Tab.lua Game/Tab
    reticle 2 trash restore absent --data data
}

test_a_programs_own_file_needs_no_trash_until_the_user_edits_it() {
    write game/Main.lua <<'EOF'
saveText("Documents:score", tostring(readLocalData("runs", 0)))
saveLocalData("runs", readLocalData("runs", 0) + 1)
saveProjectData("runs", readLocalData("runs"))
io.open("log", "a"):write("line"):close()
local first, second = io.open("log", "a"), io.open("log", "a")
first:write(("x"):rep(20000)) second:write("y") first:close() second:close()
io.open("draft", "w"):write("x"):close()
assert(os.rename("draft", "final") and require("lfs").mkdir("box") and os.remove("box"))
EOF
    prints '' game --data data
    mv game renamed
    prints '' renamed --data data
    expect_equal "$(trashed)" 'The trash is empty.'
    echo edited >data/Documents/score.txt
    prints '' renamed --data data
    expect_equal "$(trashed) $(cat data/Trash/files/score.txt)" 'score.txt edited'

    touch -d '29 days ago' data/Trash/origins/score.txt
    expect_equal "$(trashed)" score.txt
    touch -d '31 days ago' data/Trash/origins/score.txt
    prints '' renamed --data data
    expect_equal "$(ls data/Trash/files)" ''
}

test_read_only_files_and_packs_are_refused() {
    echo kept | write data/Documents/Set.codea/locked.txt
    echo kept | write data/Packs/Art.assets/a.txt
    chmod a-w data/Documents/Set.codea/locked.txt
    write Main.lua <<'EOF'
saveText("Documents:mine", "")
for _, file in ipairs({ "Documents/Set.codea/locked.txt", "Packs/Art.assets/a.txt", "packs/art.assets/a.txt" }) do
    local path = os.getenv("HOME") .. "/" .. file
    assert(io.open(path))
    assert(not (io.open(path, "w") or io.open(path, "a") or io.open(path, "r+") or os.remove(path)), file)
    assert(not (os.rename(path, "taken") or os.rename(asset.documents.mine.path, path) or pcall(saveText, path, "")), file)
end
assert(not pcall(deleteProject, "Set") and not os.rename("data", "taken"))
print("held")
EOF
    prints held . --data data
    expect_equal "$(cat data/Documents/Set.codea/locked.txt data/Packs/Art.assets/a.txt | paste -sd ' ')" 'kept kept'
}

test_hidden_files_are_the_users_and_a_programs_own_stay_with_its_saves() {
    echo token | write game/conf/.netrc
    echo token | write data/Documents/.token
    ln -s conf/.netrc game/alias
    write game/Main.lua <<'EOF'
local function listing(path)
    local names = {}
    for name in require("lfs").dir(path) do names[#names + 1] = name end
    return table.concat(names, " ", 3)
end
print(readText(asset .. "conf/.netrc"), readText(asset.documents .. ".token"), "[" .. listing("conf") .. "]")
assert(not io.open("alias") and not io.open("alias", "w") and not os.rename("conf", "open"))
saveText(asset .. "conf/.netrc", "a")
io.open(asset.documents.path .. "/.token", "w"):write("b"):close()
EOF
    prints 'nil nil []' game --data data
    expect_has err 'cannot read the hidden file'
    prints 'a b [.netrc]' game --data data
    cp -a game copy
    prints 'nil nil []' copy --data data
    expect_equal "$(cat game/conf/.netrc data/Documents/.token | paste -sd ' ')" 'token token'
}

test_a_file_among_unrelated_ones_has_no_neighbours() {
    export HOME=$PWD/home XDG_CONFIG_HOME=$PWD/config TMPDIR=$PWD/temporary
    # shellcheck disable=SC2016
    echo 'XDG_DOWNLOAD_DIR="$HOME/Mes \"choses\""' | write config/user-dirs.dirs
    local folder
    for folder in home home/Desktop home/Documents 'home/Mes "choses"' temporary home/Desktop/own; do
        echo "print(readText('Project:tax'), (pcall(readProjectTab, 'Work:Main')), #asset) -- $folder
            saveText('Project:save', 'x') assert(readText('Project:save'))" | write "$folder/game.lua"
        printf return >"$folder/tax.txt"
        tab "$folder/Work.codea" Main
        if [ "$folder" = home/Desktop/own ]; then
            prints 'return true 3' "$folder/game.lua"
        else
            prints 'nil false 1' "$folder/game.lua"
            expect_has err 'give it a folder of its own'
        fi
    done
}

test_a_run_adds_only_so_much_to_the_disk() {
    write game/Main.lua <<'EOF'
local part = ("x"):rep(700 * 1024)
for _ = 1, 5 do
    saveText("Project:a", part)
    assert(io.open("b", "w"):write(part):close())
end
print(select(2, pcall(saveText, "Documents:c", part)):match("may add 2 MB"), (pcall(saveLocalData, "c", part)))
local log, sparse, draft = io.open("log", "a"), io.open("sparse", "w"), io.open("b", "w")
log:seek("set")
sparse:seek("set", 3 << 20)
print((log:write(part)), (sparse:write("x")), (draft:write(part, part)), (draft:close()), #readText(asset .. "b"))
assert(os.remove("a.txt") and log:write(part))
local files = 0
while pcall(saveText, "Project:many/" .. files, "") do files = files + 1 end
print(files < 2000)
EOF
    prints 'may add 2 MB false nil nil nil nil 716800 true' game --disk 2
}

test_a_picture_that_is_still_in_icloud_is_not_called_missing() {
    echo 'sprite("Project:Hero", 0, 0)' | write game/Main.lua
    touch game/.Hero.png.icloud
    prints '' game
    expect_has err 'is still in iCloud'
}

run_tests
