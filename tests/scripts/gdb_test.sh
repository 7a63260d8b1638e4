#!/usr/bin/env bash
# Types the tutorial's commands into gdb, with the test program in the second argument, and expects what the page shows.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

type -P gdb >/dev/null || exit 77
cd "$root" || exit
fence='```'
sed -n "/^${fence}text/,/^$fence/{/^$fence/!p}" docs/shader-debugging.md >"$work/session"
sed -n 's/^(gdb) //p' "$work/session" >"$work/commands"
gdb -nx -batch -x scripts/sprawl_gdb.py -x "$work/commands" "$2" >"$work/output" 2>&1 || true

mapfile -t shown < <(sed '/^(gdb) /d; s/ \.\.\.$//' "$work/session")
expect "the page shows a session" test "${#shown[@]}" -gt 5
for line in "${shown[@]}"; do
    grep -qF -- "$line" "$work/output" || { cat "$work/output" >&2; expect "gdb prints: $line" false; }
done
