#!/usr/bin/env bash
# Spreads a living city's poses over GNU parallel, with the program in the second argument.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

[[ "$(parallel --version 2>/dev/null)" == "GNU parallel"* ]] || exit 77
sprawl="$2"
cd "$work" || exit
export PARALLEL_HOME="$work"

"$sprawl" cook --generate 0.25 -o city.world >/dev/null
cat >poses <<'END'
{"name": "north", "eye": [3, 2, 60], "look": [3, 2, -200]}
{"name": "wet", "eye": [3, 2, 20], "look": [100, 2, 0], "time": "22:00", "weather": "rain"}
{"name": "above", "eye": [20, 60, 20], "look": [0, 0, 0]}
{"name": "south", "eye": [3, 2, -60], "look": [3, 2, 200]}
END
echo "[$(paste -sd, poses)]" >forwards.json
echo "[$(tac poses | paste -sd,)]" >backwards.json
render=("$sprawl" render city.world --size 96x54 --frames 2 --quality low --format npy
    --layer color --layer depth --layer normal --layer kind --layer instance)

"${render[@]}" --poses forwards.json -o whole --workers 4 >/dev/null
parallel --quote --jobs 3 --halt now,fail=1 "${render[@]}" --poses backwards.json -o shards --workers 1 --shard {}/3 \
    ::: 0 1 2 >/dev/null
files=(shards/*)
expect "each pose has five layers and a record" test "${#files[@]}" -eq 24
expect "the shards give the bytes of one run" diff -r whole shards

"${render[@]}" --poses forwards.json -o empty --shard 0/4 --set life=off >/dev/null
expect "there was life in the pictures" fails cmp -s whole/north.kind.npy empty/north.kind.npy
