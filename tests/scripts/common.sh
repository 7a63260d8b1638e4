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
# quietly COMMAND...: its output goes to $work/log, and is shown if it fails.
quietly() { "$@" &>"$work/log" || { cat "$work/log" >&2; return 1; }; }

# Leaves the shell as a user has it outside ./run, with the machine's own CMake if that is recent enough.
leave_toolchain() {
    toolchain="$SPRAWL_ENV/toolchain"
    PATH="${PATH//"$toolchain/bin:"/}"
    unset CC CXX VK_ADD_DRIVER_FILES VK_ADD_LAYER_PATH
    if ! type -P make >/dev/null || ! cmake -P <(echo 'cmake_minimum_required(VERSION 3.25)') &>/dev/null; then
        export PATH="$toolchain/bin:$PATH" CMAKE_GENERATOR=Ninja
    fi
}

# commit_copy FOLDER: makes a repository there of the checkout as it is now.
commit_copy() {
    mkdir -p "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$1" -x
    git -C "$1" init --quiet --initial-branch=main
    git -C "$1" add --all
    git -C "$1" -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit --quiet --message Copy
}
