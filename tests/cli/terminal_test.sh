#!/usr/bin/env bash
# A program's control characters never reach a terminal, but do reach a pipe.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

GAME=$'ga\e[6nme'

# on_terminal ARGS...: runs on a pseudo-terminal, into `out`, where only the colour green may be raw.
on_terminal() {
    SHELL=bash script -qc "$(printf '%q ' "$RETICLE" "$@")" /dev/null </dev/null >out || true
    ! sed 's/\x1b\[32m//g' out | LC_ALL=C grep -qP '[\x07\x1b\x9b]' || fail "a control character got through"
}

test_output_warnings_and_errors() {
    write "$GAME/Main.lua" <<'LUA'
print("\27[32mgreen\tprint\27[1J")
io.write("\27[", 32, "mwrite\u{9b}1J\n")
io.stdout:write("\27"):write("[1Jsplit\n")
io.stderr:write("stderr\x9b1J\n")
warning("warning\7")
sound("Project:\27[1J")
local name = "\27[1J"
error(name)
LUA
    on_terminal "$GAME" --headless --frames 1
    for text in $'\e[32mgreen\tprint\\x1b[1J' $'\e[32mwrite\\u{9b}1J' '\x1b[1Jsplit' 'stderr\x9b1J' 'warning\x07' \
        'Main.lua:8: \x1b[1J'; do
        expect_has out "$text"
    done
    reticle 1 "$GAME" --headless --frames 1
    expect_has out $'print\e[1J'
}

test_check_test_and_export() {
    write "$GAME/Main.lua" <<<$'function draw() sprite("Project:\e[1J\xc2\x9b") end'
    write "$GAME/tests/a.lua" <<<'test("a\27[1J", function() end) test("b\7", function() print("\7") error("\7") end)'
    on_terminal check "$GAME"
    expect_has out '\x1b[1J'
    on_terminal check "$GAME" --json
    expect_has out '\u001b[1J'
    on_terminal test "$GAME"
    expect_has out 'a\x1b[1J'
    on_terminal export "$GAME" -o "$GAME.zip"
    expect_has out '\x1b['
}

run_tests
