# shellcheck shell=bash disable=SC2154 # common.sh sets $root and $work.
# For the two ways in which another project embeds the job system.

# write_project FOLDER: examples/jobs, which gets Sprawl by the CMake code on standard input.
write_project() {
    mkdir "$1"
    cp "$root/examples/jobs/main.cpp" "$1"
    cat >"$1/CMakeLists.txt" <<TEXT
cmake_minimum_required(VERSION 3.25)
project(Mine CXX)
$(cat)
add_executable(mine main.cpp)
target_link_libraries(mine PRIVATE Sprawl::jobs)
set_target_properties(mine PROPERTIES EXPORT_COMPILE_COMMANDS ON)
TEXT
}

# configure_as_told ARGUMENT...: runs CMake; and if it refuses the machine's compiler, the command that it prints.
configure_as_told() {
    type -P c++ >/dev/null || local -x CXX="$toolchain/bin/clang++"
    cmake "$@" &>"$work/refusal" && return
    expect "the refusal has a command: $(cat "$work/refusal")" grep -q -e --fresh "$work/refusal"
    quietly eval "$(grep -e --fresh "$work/refusal")"
}

# check_project BUILD_FOLDER
check_project() {
    expect "it builds" quietly cmake --build "$1"
    expect "it prints what the example does" diff <("$1/mine") "$root/examples/jobs/output.txt"
    expect "it does not link Vulkan" fails grep -i vulkan <(ldd "$1/mine")
    expect "no other library is looked for" fails grep -iE '^(vulkan|jolt|geos|sdl3|glslang|sprawl_clang)' "$1/CMakeCache.txt"
    expect "its build type stays" grep -q '^CMAKE_BUILD_TYPE:STRING=$' "$1/CMakeCache.txt"
    expect "it is compiled as C++23" grep -qE -e '-std=gnu\+\+2[3b]' "$1/compile_commands.json"
    expect "and with no other flag of Sprawl's" fails grep -E ' -(W|w|O|f|m|DNDEBUG)' "$1/compile_commands.json"
}
