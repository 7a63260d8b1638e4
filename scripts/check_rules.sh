#!/usr/bin/env bash
# Checks the rules that no compiler flag enforces, in the checkout that is the current folder.
set -euo pipefail

containers='vector|deque|list|forward_list|w?string|basic_string|queue|priority_queue|stack|(unordered_|flat_)?(multi)?(map|set)'
# Comments and string literals are skipped.
skipped='//.*|"(?:\\.|[^"\\\n])*+"'
banned="(?:$skipped)(*SKIP)(*FAIL)|\\b(throw|dynamic_cast|typeid|std::(pmr::)?($containers))\\b"

status=0
# git grep exits with 1 when nothing matches, and with more when it fails.
breaches="$(git grep --untracked --line-number --perl-regexp "$banned" -- {engine,game}/'*'.{h,cpp})" || (($? == 1))
if [[ -n "$breaches" ]]; then
    echo "$breaches"
    echo "The engine uses no throw, dynamic_cast, typeid or std container: see <sprawl/memory/containers.h>" >&2
    status=1
fi
if git ls-files --cached --others --exclude-standard | grep -iE '\.(glsl|hlsli?|slang|comp|vert|frag|geom|tesc|tese|rgen|rchit|rmiss|spv)$'; then
    echo "Shaders are written in C++: see docs/shaders.md" >&2
    status=1
fi
exit "$status"
