#!/usr/bin/env bash
# The manual's samples run, and its links lead somewhere.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

pages() { find "$ROOT/README.md" "$ROOT/docs" -name '*.md'; }

# extract LANGUAGE: writes each block that is fenced as LANGUAGE to PAGE.LINE.lua.
extract() {
    local files
    mapfile -t files < <(pages)
    awk -v fence="\`\`\`$1" '
        /^```/ && sample { close(sample); sample = ""; next }
        sample { print > sample }
        $0 == fence { page = FILENAME; sub(/.*\//, "", page); sample = page "." FNR ".lua" }' "${files[@]}"
}

test_every_whole_sample_plays_with_a_tap() {
    extract lua
    printf '%s\n' '3 touch began 512 384' '4 touch moving 520 390' '5 touch ended 520 390' >input
    for sample in *.lua; do
        reticle 0 "$sample" --headless --frames 8 --input input
    done
}

test_every_fragment_compiles() {
    extract 'lua fragment'
    printf '%s\n' *.lua | lua5.4 -e 'for path in io.lines() do assert(loadfile(path)) end'
}

test_the_first_game_passes_its_own_test() {
    mkdir -p Gallery/tests
    awk '/^```lua/ { block++; inside = 1; next } /^```/ { inside = 0 } inside { print > "block" block }' "$ROOT/docs/first-game.md"
    sed '/background/r block3' block1 | cat - block4 >Gallery/Main.lua
    mv block2 Gallery/Balloon.lua
    mv block5 Gallery/tests/popping.lua
    reticle 0 test Gallery
}

test_every_link_leads_to_a_file() {
    local page target links=0
    while read -r page; do
        while read -r target; do
            [ -e "$(dirname "$page")/$target" ] || fail "$page links to $target"
            links=$((links + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done < <(pages)
    [ "$links" -gt 0 ] || fail "no link was found"
}

test_the_command_line_page_has_every_option() {
    reticle 0 --help
    grep -oE -- '--[a-z-]+' out >options || fail "--help names no option"
    grep -oE -- '--[a-z-]+' "$ROOT/docs/command-line.md" >documented
    expect_equal "$(grep -vxFf documented options)" ''
}

run_tests
