#!/usr/bin/env bash
# The check of the engine's rules finds each kind of breach, and nothing else.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

cd "$work" || exit
git init --quiet
mkdir -p engine/core tools

# accepts FILE CONTENTS
accepts() {
    echo "$2" >"$1"
    local status=0
    "$root/scripts/check_rules.sh" &>/dev/null || status=$?
    rm "$1"
    return "$status"
}

for code in 'throw 1;' 'dynamic_cast<A*>(b);' 'typeid(a);' 'std::vector<int> a;' 'f("//", std::string{});' 'std::unordered_map<A, B> a;'; do
    expect "the engine may not say $code" fails accepts engine/core/a.h "$code"
    expect "a tool may say $code" accepts tools/a.cpp "$code"
done
expect "comments, strings and views pass" accepts engine/core/a.cpp 'std::string_view a = "throw"; // no std::vector'
expect "a GLSL file is found" fails accepts tools/a.comp ''
