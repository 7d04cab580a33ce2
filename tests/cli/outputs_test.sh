#!/usr/bin/env bash
# What --screenshot, --gif and --record may replace.
# shellcheck source=bundles.sh
source "$(dirname "$0")/bundles.sh"

# refused OPTION FILE [ARGS...]: the run does not start, and the file stays as it was.
refused() {
    cp "$2" before
    reticle 2 game "${ONE_FRAME[@]}" "$@"
    expect_has err "$1: $2 "
    [ ! -s out ] || fail "the program ran"
    cmp "$2" before
}

test_each_output_replaces_its_own_kind_and_no_other() {
    tab game Main
    touch shot.png
    for _ in 1 2; do
        reticle 0 game "${ONE_FRAME[@]}" --screenshot shot.png --gif clip.gif --record run.txt
    done
    expect_equal "$(identify -regard-warnings -format '%m %w ' shot.png clip.gif)" 'PNG 8 GIF 8 '
    refused --screenshot clip.gif
    refused --gif run.txt
    refused --record shot.png
    reticle 0 game "${ONE_FRAME[@]}" --record /dev/null
}

test_the_users_own_files_are_kept() {
    tab game Main
    picture art.png 8x8
    convert art.png art.gif
    echo '3 touch began 1 1' >by-hand.txt
    ln -s game/Main.lua link
    refused --screenshot art.png
    refused --gif art.gif
    refused --record by-hand.txt
    refused --record link

    reticle 0 game "${ONE_FRAME[@]}" --screenshot painted.png
    mogrify -negate painted.png
    refused --screenshot painted.png
}

test_an_earlier_output_that_is_now_an_input_is_kept() {
    tab game Main
    reticle 0 game "${ONE_FRAME[@]}" --screenshot game/sky.png --record run.txt
    reticle 0 game "${ONE_FRAME[@]}" --screenshot game/sky.png
    refused --record run.txt --input ./run.txt
    echo 'print(spriteSize(asset.sky))' >game/Main.lua
    refused --screenshot game/sky.png
}

test_two_outputs_cannot_share_a_file() {
    tab game Main
    reticle 2 game "${ONE_FRAME[@]}" --screenshot both --gif ./both
    expect_has err 'both name'
}

run_tests
