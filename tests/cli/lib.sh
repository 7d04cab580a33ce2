# shellcheck shell=bash
# What the command-line tests share. A test file sources this, defines functions named test_*, and calls run_tests.
# Usage: bash NAME_test.sh RETICLE [PATTERN]
# Each test runs with `set -e` in an empty folder of its own, which also holds its data folder.

RETICLE=$(realpath "${1:?usage: bash $0 RETICLE [PATTERN]}")
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
PATTERN=${2:-}
export RETICLE ROOT

fail() {
    echo "$*"
    for file in out err; do
        [ ! -s "$file" ] || { echo "--- $file" && tail -n 30 "$file"; }
    done
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# write FILE: standard input becomes FILE, in a folder made if needed.
write() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# reticle STATUS ARGS...: runs to the end, into the files `out` and `err`, and expects that exit status.
reticle() {
    local expected=$1 status=0
    shift
    timeout 120 "$RETICLE" "$@" >out 2>err </dev/null || status=$?
    [ "$status" = "$expected" ] || fail "reticle $*: exit status $status, not $expected"
    sed -i '/still running after 5 s/d' err # as anything may be on a busy machine
    expect_lacks err 'Sanitizer'
}

expect_equal() { [ "$1" = "$2" ] || fail "expected '$2', got '$1'"; }
expect_has() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2'"; }

expect_lacks() {
    [ -f "$1" ] || fail "there is no file $1"
    ! grep -qF -- "$2" "$1" || fail "$1 has '$2'"
}

# wait_until COMMAND...: polls until it succeeds, for a minute at most.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "waited in vain for: $*"
        sleep 0.02
    done
}

wait_for() { wait_until grep -qsF -- "$2" "$1"; }

# start ARGS...: runs in the background as $PID, into `out` and `err`. `say LINE` types on its standard input.
start() {
    rm -f in out err
    mkfifo in
    "$RETICLE" "$@" <in >out 2>err &
    PID=$!
    exec 3>in
}

say() { echo "$1" >&3; }

# finish STATUS: waits for what `start` began, and expects that exit status.
finish() {
    local status=0
    wait "$PID" || status=$?
    [ "$status" = "$1" ] || fail "exit status $status, not $1"
    expect_lacks err 'Sanitizer'
}

# Starts an X server for this test alone.
start_display() {
    Xvfb -displayfd 4 -screen 0 1600x1200x24 -nolisten tcp -noreset 4>display >xvfb.log 2>&1 &
    wait_until test -s display
    DISPLAY=:$(cat display)
    export DISPLAY
}

# Waits for the window of what `start` began, sets $WINDOW, and gives it the keyboard.
find_window() {
    WINDOW=$(timeout 60 xdotool search --sync --onlyvisible --pid "$PID") || fail "no window opened"
    xdotool windowfocus --sync "$WINDOW"
}

run_one() {
    set -eo pipefail
    cd "$2"
    unset DISPLAY WAYLAND_DISPLAY
    export XDG_DATA_HOME=$2/data-home
    trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
    "$1"
}

run_tests() {
    local passed=0 failed=0 skipped=0 name scratch
    for name in $(compgen -A function test_ | grep -- "$PATTERN"); do
        scratch=$(mktemp -d)
        (run_one "$name" "$scratch")
        case $? in
        0) passed=$((passed + 1)) ;;
        77) skipped=$((skipped + 1)) && echo "SKIP $name" ;;
        *) failed=$((failed + 1)) && echo "FAIL $name" ;;
        esac
        rm -rf "$scratch"
    done
    echo "$passed passed, $failed failed, $skipped skipped"
    [ "$failed" = 0 ] || exit 1
    [ "$((passed + skipped))" != 0 ] || { echo "no test matches '$PATTERN'" && exit 1; }
    [ "$passed" != 0 ] || exit 77
}
