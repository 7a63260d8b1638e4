#!/usr/bin/env bash
# A project that gets Sprawl by FetchContent, and wants only the job system.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/scripts/embedding.sh
source "$(dirname "$0")/embedding.sh"

cd "$work" || exit
leave_toolchain
commit_copy sprawl
write_project "my project" <<TEXT
include(FetchContent)
FetchContent_Declare(Sprawl GIT_REPOSITORY "file://$work/sprawl" GIT_TAG main)
set(SPRAWL_COMPONENTS jobs)
FetchContent_MakeAvailable(Sprawl)
TEXT
expect "it is configured" configure_as_told -S "my project" -B "my build"
check_project "my build"

sed -i /SPRAWL_COMPONENTS/d "my project/CMakeLists.txt"
expect "the whole engine is configured too" quietly cmake "my build"
expect "and builds" quietly cmake --build "my build"
expect "only what is linked" test "$(find "my build" -name '*.a' -printf '%f\n' | sort | xargs)" = \
    "libsprawl_core.a libsprawl_jobs.a libsprawl_memory.a libsprawl_trace.a"
