#!/usr/bin/env bash
# An exported executable, on a system that has none of Reticle's libraries or fonts.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# What a system with OpenGL has: Debian 12 and 13 each bring these with their base and libgl1.
USUAL='^(ld-linux.*|linux-vdso|lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s|z|zstd|crypto|X11|xcb|Xau|Xdmcp))\.so'

export_game() {
    write game/Main.lua <<'LUA'
function setup() font("Courier") fontSize(100) print("width " .. math.floor(textSize("iiii") + 0.5)) end
LUA
    reticle 0 export game -o shipped
    ENGINE=$RETICLE RETICLE=$PWD/shipped
    export XDG_CACHE_HOME=$PWD/cache
}

# Every letter of Courier is 0.6 of its size wide.
plays() {
    reticle 0 --headless --size 16x16 --frames 1
    expect_equal "$(cat out)" 'width 240'
}

test_it_needs_only_the_c_library_and_carries_the_rest_with_licences() {
    export_game
    expect_equal "$(readelf -d shipped | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p')" libc.so.6
    grep -aoE 'library [0-9]+ engine-[0-9a-f]+/lib/.*' shipped | sed 's|.*/||' | sort >carried
    expect_equal "$(ldd "$ENGINE" | awk '{ sub(".*/", "", $1); print $1 }' | grep -vE "$USUAL" | sort)" "$(cat carried)"
    reticle 0 --licences
    for notice in 'The Reticle authors' 'Lua.org' '== libzip' '== libopenal' 'Open Font License' 'GNU LESSER GENERAL'; do
        expect_has out "$notice"
    done
}

test_it_plays_with_its_own_fonts() {
    export_game
    plays
    sed -i 's|/etc/fonts/fonts.conf|/no/fonts/at/all.conf|' cache/reticle/games/fonts-*/fonts.conf # of the same size
    plays
    expect_has cache/reticle/games/fonts-*/fonts.conf /no/fonts
}

test_it_unpacks_a_library_only_if_the_system_lacks_it() {
    export_game
    LC_ALL=C sed -i 's|/lib/libcgif\.so|/lib/libzzzz.so|; s|\x00libcgif\.so|\x00libzzzz.so|' shipped
    plays
    ls cache/reticle/games/engine-*/lib >unpacked
    expect_has unpacked libzzzz.so
    expect_lacks unpacked libzip.so
}

test_it_mends_its_cache_and_says_when_it_is_damaged() {
    export_game
    plays
    truncate -s 1000 cache/reticle/games/engine-*/reticle
    rm -r cache/reticle/games/fonts-*/files
    plays
    XDG_CACHE_HOME=$PWD/game/Main.lua HOME=$PWD/home plays
    test -d home/.cache/reticle/games
    truncate -s 5M shipped
    reticle 2 --headless
    expect_has err 'The file is damaged'
}

run_tests
