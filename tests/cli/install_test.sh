#!/usr/bin/env bash
# Reticle as it is installed: the files, the Debian package, the man page and completion.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
BUILD=$(dirname "$RETICLE")

# Does what a new user does, with the copy under the prefix $1.
use_installed() {
    RETICLE=$1/bin/reticle
    reticle 0 new Game
    reticle 0 run Game.codea --headless --frames 3 --screenshot game.png
    expect_equal "$(identify -format %wx%h game.png)" 1024x768
    reticle 0 test Game.codea
    expect_has out ' 0 failed'

    reticle 0 --help
    expect_has out "$1/share/reticle/examples"
    diff -r --exclude='*.diff.png' "$ROOT/examples" "$1/share/reticle/examples"
    reticle 0 "$1/share/reticle/examples/dungeon" --headless --frames 2 --size 320x240
    expect_equal "$(cat err)" ''
    for file in man/man1/reticle.1 bash-completion/completions/reticle fish/vendor_completions.d/reticle.fish \
        doc/reticle/copyright doc/reticle/docs/install.md; do
        [ -s "$1/share/$file" ] || fail "share/$file was not installed"
    done
}

test_an_installed_copy_works_outside_the_checkout() {
    cmake --install "$BUILD" --prefix "$PWD/my prefix" >/dev/null
    use_installed "$PWD/my prefix"
    [ -s 'my prefix/share/zsh/site-functions/_reticle' ] || fail "completion for zsh was not installed"
}

test_the_package_works_and_depends_on_all_that_is_loaded() {
    grep -q '^RETICLE_SANITIZE:BOOL=OFF' "$BUILD/CMakeCache.txt" || skip "only the release build is packaged"
    cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD" >out
    dpkg-deb --field reticle_*.deb Depends | tr ',' '\n' | awk '{ print $1 }' >depends
    # The executable names what it links, and the sources what they load. SDL loads OpenGL.
    {
        readelf --dynamic "$RETICLE" | sed -nE 's/.*NEEDED.*\[(lib.*)\]/\1/p'
        grep -rh rt_shared_library_open "$ROOT/src" | sed -nE 's/.*open\("([^"]+)", ([0-9]+).*/lib\1.so.\2/p'
        printf '%s\n' libEGL.so.1 libGL.so.1
    } |
        sed "s|^|*/$(cc -print-multiarch)/|; s|.*/libnoise|/usr/lib/libnoise|" | xargs dpkg-query --search | cut -d: -f1 |
        sed -E 's/^(libcurl4|libmicrohttpd12)t64$/\1/' | sort -u >needed # Debian 13 renamed those, and provides the old names
    expect_has needed libcurl4
    expect_equal "$(grep -vxFf depends needed)" ''
    expect_has depends fonts-liberation2

    dpkg-deb --extract reticle_*.deb root
    use_installed "$PWD/root/usr"
    [ -s root/usr/share/zsh/vendor-completions/_reticle ] || fail "completion for zsh was not packaged"
}

options_in() { grep -oE -- '(^|[^a-z-])(--[a-z][a-z-]+|-o)\b' | sed 's/^[^-]//' | sort -u; }

# Writes the files `options` and `commands`, from what the executable says.
read_help() {
    reticle 0 --help
    options_in <out >options
    sed -nE 's/^  reticle \[?([a-z]+).*/\1/p' out | sort -u >commands
    expect_has options --allow-net
    expect_has commands export
}

test_the_man_page_agrees_with_the_help() {
    read_help
    groff -man -ww -rHY=0 -Tascii -P-cbou "$ROOT/packaging/reticle.1" >page 2>err
    expect_equal "$(cat err)" ''
    options_in <page | diff options -
    sed -nE '/^SYNOPSIS/,/^DESCRIPTION/s/^ +reticle \[?([a-z]+).*/\1/p' page | sort -u | diff commands -
}

# Each of these prints what its shell offers at the end of the line $1.
offered_by_bash() {
    # shellcheck source=../../packaging/reticle.bash
    source "$ROOT/packaging/reticle.bash"
    read -ra COMP_WORDS <<<"$1."
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    COMP_WORDS[-1]=${COMP_WORDS[-1]%.}
    _reticle reticle "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    printf '%s\n' "${COMPREPLY[@]}"
}

offered_by_fish() {
    # shellcheck disable=SC2016 # the variables are fish's
    fish --no-config -c 'source $argv[1]; complete -C $argv[2]' "$ROOT/packaging/reticle.fish" "$1" | cut -f1
}

# check_completion SHELL
check_completion() {
    local offered=offered_by_$1 command
    read_help
    mkdir empty
    (cd empty && $offered 'reticle ') | sort | diff commands -
    while read -r command; do $offered "reticle $command -"; done <commands | sort -u | diff options -
    expect_equal "$($offered 'reticle new Game --template ' | xargs)" '2d 3d'
    expect_equal "$($offered 'reticle assets l')" list
    expect_equal "$($offered 'reticle test --fr')" ''
    touch 'My Game.lua'
    expect_equal "$($offered 'reticle run My')" 'My Game.lua'
}

test_bash_completes_what_the_help_lists() { check_completion bash; }
test_fish_completes_what_the_help_lists() { check_completion fish; }

# zsh completes only on a terminal, so its file is read instead.
test_zsh_completes_what_the_help_lists() {
    read_help
    zsh -n "$ROOT/packaging/reticle.zsh"
    options_in <"$ROOT/packaging/reticle.zsh" | diff options -
    sed -nE 's/^([a-z]+)\) _arguments.*/\1/p' "$ROOT/packaging/reticle.zsh" | sort | diff commands -
}

run_tests
