#!/usr/bin/env bash
# `reticle assets`.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

test_an_installed_pack_replaces_the_stand_ins() {
    picture 'Planet Cute.spritepack/Heart.png' 3x4
    picture 'Planet Cute.spritepack/Key@2x.png' 10x12
    write game.lua <<'EOF'
print(spriteSize("Planet Cute:Heart"))
print(spriteSize(asset.builtin.Planet_Cute.Key))
print(spriteSize(asset.builtin.Planet_Cute.Rock))
EOF
    prints '101 171 101 171 101 171' game.lua --data data
    expect_equal "$(grep -c 'is not installed' err)" 1

    reticle 0 assets add --data data 'Planet Cute.spritepack/'
    expect_has out 'Installed Planet Cute: 2 files'
    prints '3 4 5 6 101 171' game.lua --data data
    expect_lacks err 'is not installed'
    expect_has err 'the pack "Planet Cute" has no "Rock"'
}

test_a_page_carries_the_emoji_of_its_stand_ins() {
    echo 'sprite("Planet Cute:Heart") print("Press:any key")' | write drawn/Main.lua
    echo 'sprite("Planet Cute:Key")' | write named/Main.lua
    echo 'sprite(asset.builtin.Space_Art.UFO)' | write keyed/Main.lua
    for game in drawn named keyed; do
        reticle 0 write-fonts "$game-fonts" "$game"
    done
    expect_lacks drawn-fonts/list.txt Emoji
    expect_has named-fonts/list.txt Emoji
    expect_has keyed-fonts/list.txt Emoji
}

test_packs_come_in_folders_and_zips() {
    reticle 0 assets list
    expect_has out 'No packs'
    picture many/preview.png 1x1
    picture many/A.assets/a.png 1x1
    picture many/deeper/B.assets/b.png 1x1
    picture Plain/p.png 1x1
    picture Plain/._p.png 1x1
    picture Wrapped/w.png 1x1
    zip -qr download.zip Wrapped
    zip -qj Loose.zip Wrapped/w.png Plain/p.png
    for source in many Plain download.zip Loose.zip Plain; do
        reticle 0 assets add $source
    done
    reticle 0 assets list
    expect_equal "$(paste -sd '|' out)" 'A: 1 file|B: 1 file|Loose: 2 files|Plain: 1 file|Wrapped: 1 file'

    echo 'print((spriteSize("Loose:w")), readImage("Loose:x"), #asset.builtin.Loose)' >game.lua
    prints '1 nil 2' game.lua
}

test_what_is_no_pack_is_refused() {
    echo words | write texts/a.txt
    echo words >broken.zip
    reticle 2 assets add texts
    expect_has err 'cannot install texts: it holds no pack, picture or sound'
    reticle 2 assets add broken.zip
    expect_has err 'cannot install broken.zip: it is damaged'
    reticle 2 assets add absent
    expect_has err 'no such file'
    reticle 2 assets add
    reticle 2 assets remove
    reticle 2 assets list --json
    expect_has err 'assets list has no option --json'
}

test_a_pack_replaces_only_its_own_unchanged_install() {
    picture art/day/Tiles/sun.png 1x1
    picture art/night/tiles/moon.png 1x1
    reticle 2 assets add --data data art
    expect_has err 'would both be the pack'
    [ ! -e data/Packs ] || fail "something was installed"

    reticle 0 assets add --data data art/day
    reticle 2 assets add --data data art/night
    expect_has err 'the pack "Tiles" is there already'
    picture art/day/Tiles/cloud.png 1x1
    reticle 0 assets add --data data art/day
    expect_has out 'Tiles: 2 files'

    picture data/Packs/Tiles.assets/mine.png 1x1
    reticle 2 assets add --data data art/day
    reticle 0 assets add --data data data/Packs/Tiles.assets
    expect_has out 'Tiles: 3 files'
}

run_tests
