# How the scripts talk to their user, all on standard error.
# shellcheck shell=bash

say() {
  printf '%s\n' "$@" >&2
}

fail() {
  say "error: $1" "${@:2}"
  exit 1
}

# Takes the rest of a command line, whose first word is an option that needs a value.
expect_value() {
  (($# > 1)) || fail "$1 needs a value; see --help"
}
