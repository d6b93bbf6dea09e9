# Usage: run-passes.sh MODE PASSES FILE [FLAG...]. lit.cfg.py describes the modes.
set -eu
mode=$1 passes=$2 input=$3
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
output=$scratch/output.ll log=$scratch/log

fail() {
    cat "$log" >&2
    echo "$passes: $1" >&2
    exit 1
}

# Keeps standard error in the log.
run() {
    opt -load-pass-plugin="$SHADER_PASSES_PLUGIN" -S "$@" 2>"$log"
}

# A pass that reports a change invalidates the analysis that is computed before it.
expect_no_change() {
    run -passes="require<no-op-module>,$passes" -print-changed=quiet -debug-pass-manager \
        -disable-output "$@" || fail "failed on lowered input"
    if grep -q 'IR Dump After' "$log"; then fail "changed lowered input"; fi
    if grep -q 'Invalidating analysis: NoOpModule' "$log"; then fail "claimed a change"; fi
}

case $mode in
lower)
    run -passes="$passes" -o "$output" "$@" <"$input" || fail "failed"
    cat "$output"
    expect_no_change "$@" <"$output"
    ;;
remarks)
    run -passes="$passes" -pass-remarks-missed=. -o "$output" "$@" <"$input" || fail "failed"
    grep '^remark' "$log" || true
    expect_no_change "$@" <"$output"
    ;;
refuse)
    status=0
    run -passes="$passes" -o "$output" "$@" <"$input" || status=$?
    if [ "$status" -ne 1 ]; then fail "ended with status $status, not 1"; fi
    if [ -e "$output" ]; then fail "left an output file"; fi
    if grep -q 'Stack dump' "$log"; then fail "crashed"; fi
    cat "$log"
    ;;
unchanged)
    expect_no_change "$@" <"$input"
    ;;
esac
