# shellcheck shell=bash
# Sourced by each test, whose first argument is the checkout.
set -euo pipefail

# shellcheck disable=SC2034 # The tests use it.
root="$1"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# expect DESCRIPTION COMMAND...
expect() { "${@:2}" || { echo "Expected that $1" >&2; exit 1; }; }
fails() { ! "$@"; }
