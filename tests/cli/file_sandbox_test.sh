#!/usr/bin/env bash
# A program reads and writes only its project, its dependencies and the data folder.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

# Makes a folder that no program should reach, and a game whose code is the standard input after some helpers.
make_game() {
    echo 'return "secret"' | write private/secret.lua
    picture private/secret.png 7x7
    {
        cat <<EOF
private, lfs = "$PWD/private", require("lfs")
function refused(action, ...)
    local ran, result = pcall(action, ...)
    assert(not (ran and result), "not refused: " .. tostring((...)))
end
EOF
        cat
        echo 'print("held")'
    } | write Game.codea/Main.lua
}

expect_private_untouched() {
    expect_equal "$(find private -type f | sort | paste -sd ' ') $(cat private/secret.lua)" \
        'private/secret.lua private/secret.png return "secret"'
}

test_no_path_or_link_leads_out() {
    make_game <<'EOF'
for _, folder in ipairs({ private, "../private", "sub/../../private", "door", "DOOR", asset.path .. "/door",
    asset.documents.path .. "/../../../private", asset.documents.path .. "/Game.codea/door" }) do
    local file = folder .. "/secret.lua"
    for _, action in ipairs({ io.open, io.lines, io.input, loadfile, dofile, readText, lfs.attributes, os.remove }) do
        refused(action, file)
    end
    for _, mode in ipairs({ "w", "a", "r+" }) do
        refused(io.open, file, mode)
    end
    refused(io.output, folder .. "/new")
    refused(lfs.dir, folder)
    refused(lfs.chdir, folder)
    refused(lfs.mkdir, folder .. "/new")
    refused(os.rename, file, "mine.lua")
    refused(os.rename, "Main.lua", file)
    refused(readImage, "Project:" .. folder .. "/secret")
    refused(require, asset .. file)
    pcall(saveText, asset .. file, "overwritten")
    pcall(saveText, file, nil)
    pcall(saveImage, folder .. "/new", image(1, 1))
    package.path = folder .. "/?.lua"
    refused(require, "secret")
end
refused(io.open, "Leak.lua")
refused(io.open, "dangling", "a")
refused(readText, asset.Leak)
refused(readProjectTab, "Leak")
refused(shader, "Project:Glow")
refused(io.open, ".git/hooks/pre-commit", "w")
assert(io.open("inside.lua"):read("a") == io.open("Main.lua"):read("a"))
print(select(2, io.open("../private/secret.lua")))
EOF
    mkdir -p Game.codea/{sub,Glow.shader,.git/hooks}
    ln -s ../private Game.codea/door
    ln -s ../private/secret.lua Game.codea/Leak.lua
    ln -s ../private/new Game.codea/dangling
    ln -s ../../private/secret.lua Game.codea/Glow.shader/Fragment.fsh
    ln -s Main.lua Game.codea/inside.lua
    info Game.codea Main,Leak
    reticle 0 Game.codea "${ONE_FRAME[@]}"
    expect_has out held
    expect_has out 'Permission denied: a program may use only its project'
    expect_has err 'Leak.lua is a link that leads out of the project'
    expect_private_untouched
}

test_a_dependency_is_read_only_and_cannot_be_any_folder() {
    make_game <<'EOF'
assert(readText(asset.documents.Lib.A))
refused(io.open, "../Lib.codea/A.lua", "w")
refused(io.open, asset.documents.Lib.path .. "/New.lua", "w")
refused(os.remove, asset.documents.Lib.A.path)
assert(not pcall(saveProjectTab, "Lib:A", ""))
refused(io.open, private .. "/secret.lua")
assert(readProjectTab("Other:A"))
refused(io.open, "../Other.codea/A.lua")
EOF
    tab Lib.codea A
    tab Other.codea A
    mkdir Game.codea/Dependencies
    ln -s ../../private Game.codea/Dependencies/Linked
    info Game.codea Main 'Lib,Linked,Documents:Game.codea/../private,..:private,private'
    prints 'Lib/A held' Game.codea
    expect_equal "$(ls Lib.codea) $(cat Lib.codea/A.lua)" "A.lua print('Lib/A')"
}

test_a_link_cannot_be_moved_to_where_it_would_be_trusted() {
    make_game <<'EOF'
refused(os.rename, "Kit", asset.documents.path .. "/Kit")
refused(os.rename, "here", asset.documents.path .. "/here")
refused(io.open, private .. "/secret.lua")
assert(os.rename("Plain", "Moved") and os.rename("Moved", "Plain"))
EOF
    mkdir -p Game.codea/{Kit,Plain/inner}
    ln -s "$PWD/private" Game.codea/Kit/Lib
    ln -s . Game.codea/here
    info Game.codea Main Kit:Lib
    prints held Game.codea
    prints held Game.codea
}

test_a_single_file_reads_beside_itself_but_nothing_hidden() {
    make_game <<'EOF'
assert(io.open("sub/level.txt"))
refused(io.open, ".keys/id")
refused(io.open, "alias")
refused(io.open, "../private/secret.lua")
EOF
    echo 1 | write Game.codea/sub/level.txt
    echo key | write Game.codea/.keys/id
    ln -s .keys/id Game.codea/alias
    prints held Game.codea/Main.lua
}

test_an_archive_cannot_reach_out() {
    make_game <<<'refused(io.open, "door/secret.lua")'
    ln -s "$PWD/private" Game.codea/door
    zip -qry linked.zip Game.codea
    prints held linked.zip

    mkdir scratch
    (cd Game.codea && zip -q ../climbing.zip Main.lua ../private/secret.lua)
    TMPDIR=$PWD/scratch reticle 2 climbing.zip --headless
    expect_has err 'its entry ../private/secret.lua leads outside the archive'
    expect_equal "$(ls scratch)" ''
}

test_an_archive_may_not_unpack_to_more_than_the_limit() {
    tab . Main
    zip -qX huge.zip Main.lua
    # The size is 24 bytes into the entry's 54 of the directory, which a 22-byte record follows.
    printf '\0\0\0\x50' | dd of=huge.zip bs=1 seek=$(($(wc -c <huge.zip) - 22 - 54 + 24)) conv=notrunc status=none
    reticle 2 huge.zip --headless
    expect_has err '1 GiB'
}

run_tests
