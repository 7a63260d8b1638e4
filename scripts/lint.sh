#!/usr/bin/env bash
# lint.sh BUILD_FOLDER [FILE...]: runs every check, and fails if any did. See ./run lint.
set -euo pipefail

cd "$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
export build="$1" passed="$SPRAWL_ENV/tidy-passed"
shift
wanted=("${@:-/}")
jobs="${SPRAWL_BUILD_JOBS:-$(nproc)}"

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

# Source, object and command, with tabs between. Of the generated sources, only a folder's unity build holds code of ours.
translation_units() {
    sed -n -E 's/^ *"(command|file|output)": "(.*)",?$/\2/p' "$build/compile_commands.json" | paste - - - |
        awk -F '\t' -v build="$build/" '
            index($3, build) == 1 { $3 = substr($3, length(build) + 1) }
            index($2, build) != 1 || ($2 ~ /\/Unity\// && $2 !~ /\/unity_shaders_/) { print $2 "\t" $3 "\t" $1 }' |
        while IFS= read -r unit; do
            local source="${unit%%$'\t'*}" names
            names="$source"
            [[ "$source" != */Unity/* ]] || names="$(<"$source")"
            ! grep -q -F -f <(printf '%s\n' "${wanted[@]}") <<<"$names" || echo "$unit"
        done | grep .
}

# Skips a unit whose command, settings and included files are the same as when it last passed.
# shellcheck disable=SC2329 # xargs calls it.
tidy() {
    local source object command key
    IFS=$'\t' read -r source object command <<<"$1"
    key="$({
        echo "${command//"$PWD"/}"
        cat .clang-tidy environment.yml tools/tidy_scope/plugin.cpp
        ninja -C "$build" -t deps "$object" | sed -n 's/^    //p' | (cd "$build" && xargs -d '\n' cat "$source")
    } | sha256sum | cut -d ' ' -f 1)"
    [[ ! -e "$passed/$key" ]] || return 0
    clang-tidy --quiet --load "$build/lib/libtidy_scope.so" -p "$build" "$source" && touch "$passed/$key"
}
export -f tidy

status=0
files '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror || status=1
files run .ci/run '*.sh' | xargs -0 shellcheck --external-sources || status=1
scripts/check_rules.sh || status=1
scripts/node_tools.sh
files '*.js' | xargs -0 node_modules/.bin/eslint --max-warnings 0 || status=1
node_modules/.bin/tsc --checkJs || status=1

# clang-tidy needs the precompiled headers, and the cache needs each object's list of includes.
units="$(translation_units)" || { echo "No translation unit matches: $*" >&2; exit 1; }
cut -f 2 <<<"$units" | xargs -d '\n' ninja -C "$build" -j "$jobs" --quiet tidy_scope
mkdir -p "$passed"
# shellcheck disable=SC2016 # The inner shell expands it.
xargs -d '\n' -n 1 -P "$jobs" bash -c 'tidy "$1"' tidy <<<"$units" 2> >(grep -v 'warnings\? generated' >&2) || status=1
exit "$status"
